"""Writes rows: as a table to a terminal, as TSV to a pipe or a file, or as JSON."""

import json
import math
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, TextIO

import credo
from credo.cells import printable, tsv_cell
from credo_cli.session import reporter

Rows = Iterable[Sequence[Any]]

#: How TSV spells the commonest types. A proteome has millions of cells, and most texts recur.
_TSV: dict[type, Callable[[Any], str]] = {
    str: lru_cache(1 << 14)(tsv_cell),
    bool: ("false", "true").__getitem__,
    int: repr,
    float: repr,
}


@dataclass(frozen=True)
class Output:
    stream: TextIO
    as_json: bool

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
        elif columns:
            for row in _after_first(columns, rows):
                self.stream.write("\t".join([_TSV.get(type(v), _plain)(v) for v in row]) + "\n")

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
    path: Path | None, as_json: bool, *, inputs: Iterable[Path | None] = ()
) -> Iterator[Output]:
    """Open the output before the work begins. A file is replaced only by a whole result."""
    if path is None or str(path) == "-":
        yield Output(sys.stdout, as_json)
        return
    if path.is_file() and any(
        other and other.exists() and path.samefile(other) for other in inputs
    ):
        raise credo.CredoError(f"{path} is an input, and the output would overwrite it")
    from credo.writing import replacing

    with replacing(path) as stream:
        yield Output(stream, as_json)


def _after_first(columns: Sequence[str], rows: Rows) -> Iterator[Sequence[Any]]:
    """Hold the header back until there is a row, so that early failure prints no half result."""
    rest = iter(rows)
    first = next(rest, None)
    yield columns
    if first is not None:
        yield first
        yield from rest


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
