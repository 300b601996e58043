"""Rows and cells of delimited text, as programs write it and as spreadsheets save it."""

import csv
import math
from collections.abc import Callable, Iterator, Sequence
from typing import Self

from credo.model.text import TextFile

_DELIMITERS = "\t,;"


class Table:
    """A table whose columns are known by name, in any order and letter case."""

    def __init__(self, file: TextFile, names: Sequence[str], delimiter: str, header: str | None):
        self.file = file
        self.names = tuple(names)
        self._delimiter = delimiter
        self._header = header

    @classmethod
    def find(cls, file: TextFile, fits: Callable[[set[str]], bool]) -> Self | None:
        """Find the first row whose names `fits` accepts; what stands above it is a title."""
        if file.columns:
            table = cls.headless(file, [_column_name(name) for name in file.columns])
            return table if fits(set(table.names)) else None
        for line in file.head:
            for delimiter in _DELIMITERS:
                names = [_column_name(cell) for cell in line.split(delimiter)]
                if fits(set(names)):
                    return cls(file, names, delimiter, line)
        return None

    @classmethod
    def headless(cls, file: TextFile, names: Sequence[str]) -> Self:
        """Take a file for rows of these columns."""
        row = next((line for line in file.head if not line.startswith("#")), "")
        return cls(file, names, max("\t;, ", key=lambda mark: mark in row), None)

    def column(self, *names: str) -> int | None:
        """Give the position of the column that goes by one of these names, if there is one."""
        for name in names:
            if self.names.count(name) > 1:
                raise self.file.error("two columns have the same name", name)
            if name in self.names:
                return self.names.index(name)
        return None

    def __iter__(self) -> Iterator[list[str]]:
        """Yield each row below the header, with exactly one trimmed cell for each column."""
        lines = iter(self.file)
        if self._header is not None:
            next(line for line in lines if line.rstrip("\n") == self._header)
        width = len(self.names)
        try:
            for row in csv.reader(lines, delimiter=self._delimiter, strict=True):
                cells = [cell.strip() for cell in row]
                if not any(cells) or self._is_remark(cells):
                    continue
                yield cells if len(cells) == width else self._fit(cells)
        except csv.Error as error:
            raise self.file.error(f"a quoted cell is not closed properly ({error})") from error

    def _is_remark(self, cells: list[str]) -> bool:
        """A comment, or the header again where two files were joined."""
        if cells[0].startswith("#") and not any(cells[1:]):
            return True
        return cells[0].lower() == self.names[0] and tuple(map(str.lower, cells)) == self.names

    def _fit(self, cells: list[str]) -> list[str]:
        width = len(self.names)
        if any(cells[width:]):
            raise self.file.error(
                f"column {width + 1} is one more than the table has", cells[width]
            )
        if any(self.names[len(cells) :]):
            missing = len(cells)
            raise self.file.error(f"column {missing + 1} ({self.names[missing]}) is missing")
        return (cells + [""] * width)[:width]


def split_tabs(line: str) -> list[str]:
    """Cut a line of a format that has no quoting, minus the quotes that a spreadsheet adds."""
    cells = [cell.strip() for cell in line.split("\t")]
    if '"' not in line:
        return cells
    return [
        cell[1:-1].replace('""', '"').strip() if cell[1:] and cell[0] == cell[-1] == '"' else cell
        for cell in cells
    ]


def parse_number(text: str) -> float:
    """Read a finite number that is not negative. Old BLAST writes 1e-105 as `e-105`."""
    number = float("1" + text if text[:2].lower() == "e-" else text)
    if not 0 <= number < math.inf:
        raise ValueError(text)
    return number


def _column_name(cell: str) -> str:
    return cell.strip().strip('"').lstrip("#").strip().lower()
