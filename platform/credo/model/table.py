"""Rows and cells of delimited text, as programs write it and as spreadsheets save it."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, dropwhile
from typing import Self

from credo.model.claims import Skip
from credo.model.dialect import TITLE, decimal_mark, delimiter_of, split_cells, title_of
from credo.model.text import TextFile

DELIMITERS = "\t,;"
MAX_HEADER = 100_000

_BETWEEN_WORDS = re.compile(r"[\s_.-]+")
_BLANKS = frozenset({"", "-", "NA", "N/A"})
_SPREADSHEET_ERRORS = frozenset({"#DIV/0!", "#N/A", "#NAME?", "#NUM!", "#REF!", "#VALUE!"})


@dataclass(frozen=True)
class Table:
    """A table whose columns are known by name, in any order and letter case."""

    file: TextFile
    names: tuple[str, ...]
    delimiter: str
    #: The line that names the columns, if there is one.
    header: str | None = None
    #: What a comment starts with. Without it, a comment is a line of one cell that starts with #.
    comment: str | None = None
    #: How many cells a row must have, where the last may be left out.
    least: int | None = None
    #: Whether a cell that starts with a quote must end in one, perhaps lines later. In most
    #: programs' output a quote is only text.
    quoting: bool = True
    #: The lines above the first row of a table that has no header.
    title: tuple[str, ...] = ()

    @classmethod
    def find(
        cls, file: TextFile, fits: Callable[[set[str]], bool], delimiters: str = DELIMITERS
    ) -> Self | None:
        """Find the first row whose names `fits` accepts; what stands above it is a title."""
        if file.columns:
            table = cls.headless(file, file.columns)
            return table if fits(set(table.names)) else None
        for line, delimiter, names in _possible_headers(file, delimiters):
            if fits(set(names)):
                return cls(file, names, delimiter, line)
        return None

    @classmethod
    def headless(cls, file: TextFile, names: Sequence[str]) -> Self:
        """Take a file for rows of these columns."""
        delimiter = delimiter_of(file, len(names))
        return cls(file, tuple(map(column_name, names)), delimiter, title=title_of(file, delimiter))

    @cached_property
    def decimal_mark(self) -> str:
        return decimal_mark(self.file, self.delimiter)

    def title_skips(self) -> list[Skip]:
        """Name the title's lines, as without a header nothing proves that they are no rows."""
        lines = (" ".join(filter(None, split_cells(line, self.delimiter))) for line in self.title)
        return [Skip(TITLE, line) for line in lines if line]

    def column(self, *names: str) -> int | None:
        """Give the position of the column that goes by one of these names, if there is one."""
        for name in names:
            if self.names.count(name) > 1:
                raise self.file.error("two columns have the same name", name)
            if name in self.names:
                return self.names.index(name)
        return None

    def first_cells(self, place: int) -> list[str]:
        """Give what a column holds in the first rows. A dash or NA is no value."""
        lines = list(dropwhile(lambda line: self.header not in (None, line), self.file.head))
        rows = (split_cells(line, self.delimiter) for line in lines[self.header is not None :])
        return [row[place] for row in rows if len(row) > place and row[place] not in _BLANKS]

    def __iter__(self) -> Iterator[list[str]]:
        """Yield each row below the header, with exactly one trimmed cell for each column."""
        return ([cell.strip() for cell in row] for row in self.untrimmed())

    def untrimmed(self) -> Iterator[list[str]]:
        """The same rows, faster, with the spaces and the line's end left in their cells."""
        lines = iter(self.file)
        for above in self.title if self.header is None else [self.header]:
            next(line for line in lines if line.rstrip("\n") == above)
        delimiter, width = self.delimiter, len(self.names)
        headings = {self.names[0], (self.header or "").partition(delimiter)[0].lower()}
        first_cell = ordinary = None
        for line in lines:
            row = self._unquote(line, lines) if '"' in line else line.split(delimiter)
            # A cell that began an ordinary row cannot begin a comment, a header or a blank row.
            if row[0] != first_cell:
                ordinary = row[0][:1].isalnum() and row[0].lower() not in headings
                first_cell = row[0]
            if ordinary or not self._is_remark([cell.strip() for cell in row]):
                yield row if len(row) == width else self._fit(row)

    def _unquote(self, line: str, following: Iterator[str]) -> list[str]:
        if self.comment and line.startswith(self.comment):
            return [line]
        if self.delimiter == "\t" and not self.quoting:
            return split_cells(line)
        try:
            return next(csv.reader(chain([line], following), delimiter=self.delimiter, strict=True))
        except csv.Error as error:
            raise self.file.error(f"a quoted cell is not closed properly ({error})") from error

    def _is_remark(self, cells: list[str]) -> bool:
        """A blank row, a comment, or the header again where two files were joined."""
        if cells[0] in _SPREADSHEET_ERRORS:
            raise self.file.error("column 1 holds a spreadsheet's error", cells[0])
        if not any(cells) or (self.comment and cells[0].startswith(self.comment)):
            return True
        if cells[0].startswith("#") and not any(cells[1:]):
            return True
        return [column_name(cell) for cell in cells if cell] == list(filter(None, self.names))

    def _fit(self, row: list[str]) -> list[str]:
        width = len(self.names)
        for at in range(width, len(row)):
            if row[at].strip():
                raise self.file.error(
                    f"column {at + 1} is more than the table has", row[at].strip()
                )
        if any(self.names[len(row) : self.least]):
            raise self.file.error(f"column {len(row) + 1} ({self.names[len(row)]}) is missing")
        return (row + [""] * width)[:width]


def column_name(cell: str) -> str:
    """The form in which names of columns are compared."""
    words = cell.strip().strip('"').lstrip("#").rstrip(".:?").strip()
    return _BETWEEN_WORDS.sub("_", words.lower())


@lru_cache(maxsize=4)
def _possible_headers(file: TextFile, delimiters: str) -> list[tuple[str, str, tuple[str, ...]]]:
    """Every tabular format asks about the same lines, so they are cut up once."""
    return [
        (line, delimiter, tuple(map(column_name, split_cells(line, delimiter))))
        for line in file.head
        if len(line) <= MAX_HEADER
        for delimiter in [mark for mark in delimiters if mark in line] or delimiters[:1]
    ]
