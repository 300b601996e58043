"""KofamScan's assignments of KEGG orthologs: detail, detail-tsv, mapper and mapper-one-line."""

import re
from collections.abc import Iterator
from typing import Any

from credo.model import Claim, Link, Origin, Reader, Record, Ref, Skip, TextFile
from credo.model.dialect import TITLE, decimal_mark, delimiter_of, split_cells, title_of
from credo.model.numbers import parse_number, parse_signed
from credo_adapters.files.alignments import best_alignments
from credo_adapters.files.evidence import CURATED

#: The confidence of a row that just misses its threshold, or whose ortholog has none.
_WEAK = 0.25
_COLUMNS = ("mark", "gene name", "KO", "thrshld", "score", "E-value")
_KO = re.compile(r"K\d{5}")
_HEADER = re.compile(r'"?#\W+gene name\W+KO\W+thrshld')
_DETAIL = re.compile(r'"?\*?"?[\s,;]+\S+?[\s,;]+"?K\d{5}"?[\s,;]\W*(?:\d[\d.,eE+-]*\W+){2}')
_DELIMITED = re.compile(r'"?\*?"? *([\t,;])')
_UNASSIGNED = "proteins without a match"


class KofamScan(Reader):
    def recognises(self, file: TextFile) -> bool:
        return not file.columns and (_is_detailed(file) or _is_mapper(file))

    def read(self, file: TextFile) -> Iterator[Claim]:
        yield Origin("KofamScan")
        yield from best_alignments(_detailed(file) if _is_detailed(file) else _mapped(file))


def _is_detailed(file: TextFile) -> bool:
    return any(_HEADER.match(line) or _DETAIL.match(line) for line in file.head[:10])


def _is_mapper(file: TextFile) -> bool:
    """Its rows have a gene and nothing but its orthologs, of which there may be none."""
    delimiter = delimiter_of(file)
    lines = [line for line in file.head if not line.startswith("#")]
    rows = (split_cells(line, delimiter) for line in lines[len(title_of(file, delimiter)) :])
    cells = [cell for row in rows for cell in row[1:] if cell]
    return bool(cells) and all(map(_KO.fullmatch, cells))


def _mapped(file: TextFile) -> Iterator[Claim]:
    """Read the mapper formats, which list only what is above its threshold."""
    delimiter = delimiter_of(file)
    # A gene without an ortholog looks like a title of one word.
    above = {line for line in title_of(file, delimiter) if not _KO.search(line)}
    for line in file:
        gene, *cells = split_cells(line, delimiter)
        orthologs = list(filter(None, cells))
        if gene.startswith("#") or not (gene or orthologs):
            continue
        if line.rstrip("\n") in above and (orthologs or " " in gene):
            yield Skip(TITLE, gene)
        elif not orthologs:
            yield Skip(_UNASSIGNED, gene)
        else:
            yield from (_link(file, gene, ortholog, CURATED) for ortholog in orthologs)


def _detailed(file: TextFile) -> Iterator[Claim]:
    header = next(filter(_HEADER.match, file.head), None)
    mark = decimal_mark(file, delimiter_of(file))
    lines = iter(file)
    if header is not None:
        next(line for line in lines if line.rstrip("\n") == header)
    for line in lines:
        if not any(row := _cells(line)) or line.lstrip('"').startswith("#"):
            continue
        if len(row) < len(_COLUMNS):
            raise file.error(f"column {len(row) + 1} ({_COLUMNS[len(row)]}) is missing")
        if row[2] in ("", "-"):
            yield Skip(_UNASSIGNED, row[1])
            continue
        link = _link(file, row[1], row[2], _judged(file, row, mark))
        if definition := "".join(row[6:7]):
            yield Record(link.target, {"name": definition})
        yield link


def _cells(line: str) -> list[str]:
    if delimited := _DELIMITED.match(line):
        return split_cells(line, delimited[1])
    mark = "*" if line.startswith("*") else ""
    return [mark, *line.removeprefix(mark).strip().split(maxsplit=5)]


def _judged(file: TextFile, row: list[str], decimal_mark: str) -> dict[str, Any]:
    """The asterisk decides, as options can scale the thresholds or add one for the e-value.

    An e-value says little here: an ortholog's relatives also match its profile strongly.
    """

    def number(at: int) -> float:
        try:
            return (parse_number if at == 5 else parse_signed)(row[at], decimal_mark)
        except ValueError:
            problem = f"column {at + 1} ({_COLUMNS[at]}) cannot have this value"
            raise file.error(problem, row[at]) from None

    threshold = 0 if row[3] in ("", "-") else number(3)
    figures = {"bits": number(4), "evalue": number(5)}
    if row[0] == "*":
        return figures | CURATED
    reached = min(1, max(0, figures["bits"] / threshold)) if threshold > 0 else 1
    return figures | {"confidence": round(_WEAK * reached, 3)}


def _link(file: TextFile, gene: str, ortholog: str, attributes: dict[str, Any]) -> Link:
    if not _KO.fullmatch(ortholog):
        raise file.error("this is not a KEGG ortholog such as K00001", ortholog)
    if not gene:
        raise file.error("this row has no gene name")
    return Link("IN_ORTHOLOG", Ref("Protein", gene), Ref("KeggOrtholog", ortholog), attributes)
