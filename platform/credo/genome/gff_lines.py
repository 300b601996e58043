"""The lines of GFF3 and GTF files."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import quote, unquote

from credo.genome.features import Part
from credo.model import TextFile

_GTF_PAIR = re.compile(r'(\w+) +(?:"([^"]*)"|([^\s;"]+)) *(?:;|$)')
_IS_GFF3 = re.compile(r'[^\s=;"]+ *=')
_RESERVED = re.compile(r"[%;=&,\x00-\x1f\x7f]")
#: GFF3 lets these have several values. In any other a comma is text, though it should be escaped.
_LISTS = frozenset(
    {"Parent", "Alias", "Note", "Dbxref", "db_xref", "Ontology_term", "inference", "gene_synonym"}
    | {"transl_except"}
)


class Row(NamedTuple):
    """A line that describes a feature, or one part of one."""

    line: int
    contig: str
    type: str
    part: Part
    phase: int
    attributes: dict[str, list[str]]

    def first(self, *tags: str) -> str:
        """Give the value of the first of some attributes that it has."""
        return next((self.attributes[tag][0] for tag in tags if tag in self.attributes), "")


def read_lines(file: TextFile) -> Iterator[tuple[str, Row | None]]:
    """Yield each line up to the DNA, with its row unless it is blank or a comment."""
    for line in file:
        if line.startswith(("##FASTA", ">")):
            return
        is_row = line.strip() and not line.lstrip().startswith("#")
        yield line, _row(file, line) if is_row else None


def escaped(text: str) -> str:
    return _RESERVED.sub(lambda mark: quote(mark[0], safe=""), text)


def _row(file: TextFile, line: str) -> Row:
    cells = [cell.strip() for cell in line.rstrip().split("\t")]
    cells += [""] * (len(cells) == 8 and line.count("\t") > 7)
    if len(cells) != 9 or not all(re.fullmatch(r"[0-9]{1,18}", cell) for cell in cells[3:5]):
        raise file.error("this is no feature of nine columns, with a start and an end", line)
    contig, _, type, start, end, _, strand, phase, attributes = cells
    if not 0 < int(start) <= int(end):
        raise file.error("a feature starts at 1 or later, and not after its end", f"{start}..{end}")
    if type == "CDS" and strand not in ("+", "-"):
        raise file.error("a CDS needs the strand + or -", strand)
    part = Part(int(start), int(end), -1 if strand == "-" else 1)
    offset = int(phase) if phase in ("1", "2") else 0
    return Row(file.line, unquote(contig), type, part, offset, _attributes(attributes))


def _attributes(text: str) -> dict[str, list[str]]:
    # A spreadsheet puts quotes around a cell that has a comma or a quote.
    if len(text) > 1 and text[0] == text[-1] == '"':
        text = text[1:-1].replace('""', '"')
    found: dict[str, list[str]] = {}
    if _IS_GFF3.match(text):
        for tag, _, value in (pair.strip().partition("=") for pair in text.split(";")):
            values = value.split(",") if tag in _LISTS and "(pos:" not in value else [value]
            if value:
                found.setdefault(tag.strip(), []).extend(map(unquote, values))
    elif pairs := _GTF_PAIR.findall(text):
        for tag, value in ((tag, quoted or bare) for tag, quoted, bare in pairs):
            if value:
                found.setdefault(tag, []).append(value)
    return found
