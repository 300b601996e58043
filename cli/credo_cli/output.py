"""Writes rows: as a table to a terminal, as TSV to a pipe, or as a file's name asks."""

import csv
import json
import math
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, TextIO

from credo.cells import printable, spreadsheet_text, tsv_cell
from credo.portions import portions
from credo_cli.session import database, reporter

Rows = Iterable[Sequence[Any]]

#: How TSV spells the commonest types. A proteome has millions of cells, and most texts recur.
_TSV: dict[type, Callable[[Any], str]] = {
    str: lru_cache(1 << 14)(tsv_cell),
    bool: ("false", "true").__getitem__,
    int: repr,
    float: repr,
}
#: So many rows are spelled together, a column at a time.
_AT_ONCE = 200


@dataclass(frozen=True)
class Output:
    stream: TextIO
    #: One of `tsv`, `csv`, `xlsx` and `json`, or that of a command which writes no rows.
    format: str

    @property
    def as_json(self) -> bool:
        return self.format == "json"

    @property
    def is_for_reading(self) -> bool:
        """Whether a person reads this now, rather than a program later."""
        return self.stream.isatty() and not self.as_json

    def write(self, columns: Sequence[str], rows: Rows) -> None:
        if self.stream.isatty():
            rows = list(rows)
            reporter.clear()
        if self.as_json:
            self._write_json(columns, rows)
        elif self.is_for_reading:
            _write_table(columns, rows)
        elif self.format == "xlsx":
            from credo.workbooks import write_workbook

            cells = (
                [v if isinstance(v, float | int | None) else _plain(v) for v in r] for r in rows
            )
            write_workbook(self.stream.buffer, "Credo", dict.fromkeys(columns, 18), cells)
        elif columns and self.format == "csv":
            csv.writer(self.stream, lineterminator="\n").writerows(
                [spreadsheet_text(v) if isinstance(v, str) else _plain(v) for v in row]
                for row in _after_first(columns, rows)
            )
        elif columns:
            for some in portions(_after_first(columns, rows), _AT_ONCE):
                spelled = map(_tsv_column, zip(*some, strict=True))
                self.stream.write("\n".join(map("\t".join, zip(*spelled, strict=True))) + "\n")

    def say(self, line: str) -> None:
        """Write a line of a page that is for reading."""
        reporter.clear()
        self.stream.write(f"{line}\n")

    def _write_json(self, columns: Sequence[str], rows: Rows) -> None:
        opening = "["
        for row in rows:
            self.stream.write(
                f"{opening}\n{json.dumps(_finite(dict(zip(columns, row, strict=True))))}"
            )
            opening = ","
        self.stream.write("[]\n" if opening == "[" else "\n]\n")


@contextmanager
def output(
    path: Path | None,
    as_json: bool,
    *,
    inputs: Iterable[Path | None] = (),
    formats: Sequence[str] = ("tsv", "csv", "xlsx", "json"),
) -> Iterator[Output]:
    """Open the output before the work begins. A file's name chooses among the `formats`."""
    formats = ["json"] if as_json else formats
    if path is None or str(path) == "-":
        yield Output(sys.stdout, formats[0])
        return
    from credo.outputs import format_of, outputs_of
    from credo.server import Address
    from credo.workspace import Workspace

    outputs = outputs_of(Workspace.find(), Address.from_environment(), _stored_inputs)
    # The shell may have opened the very same file as standard input.
    with outputs.open(path, [*inputs, Path("/dev/stdin")]) as stream:
        yield Output(stream, format_of(path, formats))


def _stored_inputs() -> dict[Path, str]:
    with database() as db:
        return db.inputs()


def _after_first(columns: Sequence[str], rows: Rows) -> Iterator[Sequence[Any]]:
    """Hold the header back until there is a row, so that early failure prints no half result."""
    rest = iter(rows)
    first = next(rest, None)
    yield columns
    if first is not None:
        yield first
        yield from rest


def _tsv_column(values: Sequence[Any]) -> Iterable[str]:
    if len(types := set(map(type, values))) == 1:
        return map(_TSV.get(types.pop(), _plain), values)
    return [_TSV.get(type(value), _plain)(value) for value in values]


def _write_table(columns: Sequence[str], rows: Rows) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for column in columns:
        table.add_column(Text(printable(column)), overflow="fold")
    for row in rows:
        table.add_row(*(Text(printable(_plain(cell))) for cell in row))
    Console().print(table)


def _plain(value: Any) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    return json.dumps(value, ensure_ascii=False)


def _finite(value: Any) -> Any:
    """JSON has no NaN and no infinity."""
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_finite(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
