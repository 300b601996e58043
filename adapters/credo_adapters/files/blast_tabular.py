"""Hits in the tabular form of BLAST, DIAMOND and MMseqs2."""

import re
from collections.abc import Iterator

from credo.model import Claim, Link, Reader, TextFile
from credo.model.table import split_tabs
from credo_adapters.files.alignments import best_alignments, check_program, hit
from credo_adapters.files.blast_columns import STANDARD, CellError, Layout

_PROGRAM = re.compile(r"# (t?blast[npx]|psiblast|rpsblast|deltablast|diamond)\b", re.IGNORECASE)
_NUMBER = re.compile(r"[\d.]+(e[-+]?\d+)?|e-\d+", re.IGNORECASE)
_DECLARE = "if the columns are not BLAST's usual twelve, name them with --columns"


class BlastTabular(Reader):
    def recognises(self, file: TextFile) -> bool:
        if file.columns:
            return Layout(file.columns).names_a_pair
        return any(
            _PROGRAM.match(line)
            or Layout(row := _cells(line)).names_a_pair
            or (len(row) >= 12 and sum(bool(_NUMBER.fullmatch(cell)) for cell in row[2:12]) >= 9)
            for line in file.head[:20]
        )

    def read(self, file: TextFile) -> Iterator[Claim]:
        return best_alignments(_alignments(file))


def _alignments(file: TextFile) -> Iterator[Link]:
    layout, declared = Layout(file.columns or STANDARD), bool(file.columns)
    for line in file:
        row = _cells(line)
        if not any(row) or line.startswith("Search has CONVERGED"):
            continue
        if header := _header(file, line, row):
            layout, declared = (layout if file.columns else header), True
        if header or line.startswith("#"):
            continue
        if not layout.names_a_pair or not layout.has_strength:
            raise file.error("hits need a query, a subject, and an e-value or a bit score")
        # With --unal 1, DIAMOND lists a query without hits so.
        if row[layout.columns["target"] :][:1] == ["*"]:
            continue
        try:
            attributes = layout.attributes(row)
        except CellError as error:
            problem = error.problem if declared else f"{error.problem} ({_DECLARE})"
            raise file.error(problem, error.value) from None
        query, targets = row[layout.columns["query"]], row[layout.columns["target"]]
        if not query or not targets:
            raise file.error("the query or the subject is empty")
        title = row[layout.columns["title"]] if "title" in layout.columns else ""
        for name in filter(None, targets.split(";")):
            yield from hit(query.split()[0], name, title, attributes)


def _cells(line: str) -> list[str]:
    """BLAST's web page gives its hit table with commas."""
    return split_tabs(line if "\t" in line else line.replace(",", "\t"))


def _header(file: TextFile, line: str, row: list[str]) -> Layout | None:
    if line.startswith("# Fields:"):
        return Layout(line.removeprefix("# Fields:").split(","))
    if program := _PROGRAM.match(line):
        check_program(file, program[1])
    if any(cell[:1].isdigit() for cell in reversed(row)):
        return None
    layout = Layout([row[0].lstrip("#"), *filter(None, row[1:])] if row[0] else row)
    return layout if layout.names_a_pair else None
