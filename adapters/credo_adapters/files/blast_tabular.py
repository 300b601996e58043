"""Hits in the tabular form of BLAST, DIAMOND and MMseqs2."""

import re
from collections.abc import Iterator, Sequence

from credo.model import Claim, Reader, Skip, TextFile
from credo.model.dialect import TITLE, decimal_mark, delimiter_of, split_cells, title_of
from credo.model.errors import parameter
from credo.model.unread import UnreadColumns
from credo_adapters.files.alignments import best_alignments, check_program, hit
from credo_adapters.files.blast_columns import STANDARD, CellError, Layout

_PROGRAM = re.compile(r"# (t?blast[npx]|psiblast|rpsblast|deltablast|diamond)\b", re.IGNORECASE)
_NUMBER = re.compile(r"[\d.,]+(e[-+]?\d+)?|e-\d+", re.IGNORECASE)
_DECLARE = f"if the columns are not BLAST's usual twelve, name them with {parameter('columns')}"


class BlastTabular(Reader):
    def recognises(self, file: TextFile) -> bool:
        if file.columns:
            return Layout(file.columns).names_a_pair
        return any(
            _PROGRAM.match(text := line.lstrip('"'))
            or _header(text, row := split_cells(line, _delimiter(file)))
            or (len(row) >= 12 and sum(bool(_NUMBER.fullmatch(cell)) for cell in row[2:12]) >= 9)
            for line in file.head[:20]
        )

    def read(self, file: TextFile) -> Iterator[Claim]:
        return best_alignments(_alignments(file))


def _alignments(file: TextFile) -> Iterator[Claim]:
    delimiter = _delimiter(file)
    mark, above = decimal_mark(file, delimiter), set(title_of(file, delimiter))
    layout, names = Layout(file.columns or STANDARD, mark), file.columns
    unread = _unread(file, layout)
    for line in file:
        row, text = split_cells(line, delimiter), line.lstrip('"')
        if not any(row) or text.startswith("Search has CONVERGED"):
            continue
        if (header := tuple(_header(text, row))) and header != names and not file.columns:
            yield from unread.skips()
            layout, names = Layout(header, mark), header
            unread = _unread(file, layout)
        if header or text.startswith("#"):
            if program := _PROGRAM.match(text):
                check_program(file, program[1])
            continue
        if above and line.rstrip("\n") in above:
            yield Skip(TITLE, " ".join(filter(None, row)))
            continue
        if not layout.names_a_pair or not layout.has_strength:
            raise file.error("hits need a query, a subject, and an e-value or a bit score")
        # With --unal 1, DIAMOND lists a query without hits so.
        if row[layout.columns["target"] :][:1] == ["*"]:
            continue
        try:
            attributes = layout.attributes(row)
        except CellError as error:
            problem = error.problem if names else f"{error.problem} ({_DECLARE})"
            raise file.error(problem, error.value) from None
        unread.check(row)
        query, targets = row[layout.columns["query"]], row[layout.columns["target"]]
        if not query or not targets:
            raise file.error("the query or the subject is empty")
        title = row[layout.columns["title"]] if "title" in layout.columns else ""
        for name in filter(None, targets.split(";")):
            yield from hit(query.split()[0], name, title, attributes)
    yield from unread.skips()


def _delimiter(file: TextFile) -> str:
    """Spaces are HMMER's, whose table has many of the same columns."""
    return delimiter_of(file, len(file.columns)).replace(" ", "\t")


def _header(text: str, row: list[str]) -> Sequence[str]:
    """Give the names of the columns, if this line has them."""
    if text.startswith("# Fields:"):
        return text.removeprefix("# Fields:").rstrip('"\t\n,; ').split(",")
    if row[0] == "#" or not any(row) or any(cell[:1].isdigit() for cell in reversed(row)):
        return ()
    names = row[: max(at for at, cell in enumerate(row) if cell) + 1]
    return names if Layout(names).names_a_pair else ()


def _unread(file: TextFile, layout: Layout) -> UnreadColumns:
    """BLAST's usual twelve need no mention, though Credo has no use for the count of gaps."""
    usual = [at for at, name in enumerate(layout.names) if "gap" in name]
    return UnreadColumns(file, layout.names, [*layout.columns.values(), *usual])
