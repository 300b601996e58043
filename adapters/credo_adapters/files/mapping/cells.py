"""What the cells of a row mean, worked out once for each distinct text.

A table repeats itself: millions of rows hold a few thousand terms, codes and dates. So each
question that a mapping asks of a row is a dictionary from raw cells to the answer, which fills
itself, and a usual row costs a few look-ups and runs none of the code that checks and converts.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import product
from operator import itemgetter
from typing import Any

from credo.model import InputError, Ref, Table
from credo.model.numbers import ThousandsError, as_programs_write
from credo_adapters.files.mapping.converters import CONVERTERS
from credo_adapters.files.mapping.document import (
    PLACEHOLDER,
    Column,
    End,
    Mapping,
    Rule,
    templates_of,
)

Row = list[str]

_REMEMBERED = 50_000


class Memo(dict[Any, Any]):
    """Answers a question about some cells: `memo[memo.cells(row)]`."""

    __slots__ = ("_answer", "_places", "cells", "is_constant")

    def __init__(self, places: Iterable[int | None], answer: Callable[[Any], Any]) -> None:
        """`answer` gets a dictionary of the cells at these places."""
        self._places = sorted({place for place in places if place is not None})
        self._answer = answer
        self.is_constant = not self._places
        self.cells: Callable[[Row], Any] = itemgetter(*self._places) if self._places else _nothing

    def __missing__(self, key: Any) -> Any:
        if len(self) >= _REMEMBERED:
            self.clear()
        places = self._places
        cells = {places[0]: key} if len(places) == 1 else dict(zip(places, key, strict=True))
        answer = self[key] = self._answer(cells)
        return answer

    @property
    def is_void(self) -> bool:
        """Whether it is about columns that the table lacks, and so never has an answer."""
        return self.is_constant and self[()] in (None, ())


def _nothing(row: Row) -> tuple[()]:
    return ()


def _place(names: list[str], column: Column, table: Table) -> int | None:
    """Choose the table's column that is meant by these names.

    One whose first cells are `like` the mapping's comes first, and `not_beside` does not bar it.
    """
    if column.beside and set(column.beside).isdisjoint(table.names):
        return None
    if column.like:
        for name in names:
            if (place := table.column(name)) is not None:
                cells = table.first_cells(place)
                if 2 * sum(bool(re.match(column.like, cell)) for cell in cells) > len(cells):
                    return place
    return table.column(*names) if set(column.not_beside).isdisjoint(table.names) else None


class Field:
    """A column of the mapping at its place in one table. An optional one may have none."""

    def __init__(self, name: str, column: Column, table: Table, empty: Sequence[str]) -> None:
        self.place = _place(column.names or [name], column, table)
        self.is_checked = self.place is not None and (column.required or bool(column.pattern))
        #: The cells that its value depends on, and whether they let it have one.
        self.places = [self.place]
        self.applies: Callable[[dict[int, str]], bool] | None = None
        self._column = column
        self._table = table
        self.empty = frozenset([""] if column.literal else ["", *empty])
        self.parts = None
        if column.find or column.split:
            self.parts = re.compile(column.find or f"[^{re.escape(column.split or '')}]+").findall
        self._pattern = re.compile(column.pattern, re.ASCII) if column.pattern else None
        self.is_plain = column.model_fields_set <= {"names", "optional", "literal", "required"}

    def text(self, cells: dict[int, str]) -> str:
        text = "" if self.place is None else cells[self.place].strip()
        return "" if text in self.empty else text

    def value(self, cells: dict[int, str]) -> Any:
        """Give the cell's value, a list of them if it is split, or None if it has none."""
        if self.place is None or (self.applies and not self.applies(cells)):
            return None
        if (text := cells[self.place].strip()) in self.empty:
            if self._column.required:
                raise self.error("is empty")
            return None
        if self.is_plain:
            return text
        if self.parts is None:
            return self._read(text)
        parts = dict.fromkeys(map(str.strip, self.parts(text)))
        values = (self._read(part) for part in parts if part not in self.empty)
        return [value for value in values if value is not None] or None

    def convert(self, converter: str, text: str) -> Any:
        convert, expected, takes_mark = CONVERTERS[converter]
        try:
            return convert(text, self._table.decimal_mark) if takes_mark else convert(text)
        except ThousandsError as error:
            raise self.error(error.PROBLEM, text) from None
        except ValueError:
            raise self.error(f"is not {expected}", text) from None

    def error(self, problem: str, value: str | None = None) -> InputError:
        place = self.place or 0
        column = f"column {place + 1} ({self._table.names[place]})"
        return self._table.file.error(f"{column} {problem}", value)

    def _read(self, text: str) -> Any:
        column = self._column
        if self._pattern:
            fullmatch = self._pattern.fullmatch
            if not (match := fullmatch(text) or fullmatch(as_programs_write(text))):
                raise self.error(f"is not {column.expected or f'like {column.pattern}'}", text)
            if not (text := match[self._pattern.groups]):
                return None
        if column.values is not None:
            if text not in column.values:
                raise self.error(f"is none of {', '.join(column.values)}", text)
            return column.values[text]
        if column.out_of is None:
            return self.convert(column.converter, text)
        if not 0 <= (share := self.convert("number", text) / column.out_of) <= 1:
            raise self.error(f"is not from 0 to {column.out_of:g}", text)
        return share


class Cells:
    """Turns a mapping's templates and conditions into questions about one table's rows."""

    def __init__(self, mapping: Mapping, table: Table) -> None:
        self.fields = {
            name: Field(name, column, table, mapping.table.empty)
            for name, column in mapping.fields.items()
        }
        self._refs: dict[tuple[str, ...], Memo] = {}
        for name, column in mapping.columns.items():
            if column.when or column.unless:
                places, self.fields[name].applies = self._test(column)
                self.fields[name].places += places

    def named_in(self, templates: Iterable[str]) -> list[Field]:
        return [self.fields[name] for text in templates for name in PLACEHOLDER.findall(text)]

    def lone_field(self, text: str) -> Field | None:
        """The column of a template that is nothing else."""
        lone = PLACEHOLDER.fullmatch(text)
        return self.fields[lone[1]] if lone else None

    def refs(self, end: End) -> Memo:
        """The records that an id names. Rules with the same id share the work."""
        type, texts = end.type, templates_of(end.id)

        def refs(names: Any) -> list[Ref]:
            if isinstance(names, list):
                return [Ref(type, str(name)) for name in names]
            return [Ref(type, str(names))]

        return self._refs.setdefault((type, *texts), self.template(texts, refs, ()))

    def template(self, texts: list[str], finish: Callable[[Any], Any], absent: Any = None) -> Memo:
        """Fill in the first template whose columns all have values, and `finish` the result."""
        fillers = [self._filler(text) for text in texts]

        def answer(cells: dict[int, str]) -> Any:
            for fill in fillers:
                if (value := fill(cells)) is not None:
                    return finish(value)
            return absent

        return Memo((place for field in self.named_in(texts) for place in field.places), answer)

    def condition(self, rule: Rule) -> Memo:
        return Memo(*self._test(rule))

    def _test(self, rule: Rule) -> tuple[list[int | None], Callable[[dict[int, str]], bool]]:
        """A rule applies if all of `when` match, and none of `unless`."""
        tests = [
            (self.fields[name], re.compile(pattern, re.IGNORECASE | re.DOTALL), wanted)
            for patterns, wanted in ((rule.when, True), (rule.unless, False))
            for name, pattern in patterns.items()
        ]
        return [field.place for field, _, _ in tests], lambda cells: all(
            bool(pattern.fullmatch(field.text(cells))) is wanted for field, pattern, wanted in tests
        )

    def _filler(self, text: str) -> Callable[[dict[int, str]], Any]:
        """A column alone keeps its type. Within text, a split one gives a text for each part."""
        if lone := self.lone_field(text):
            return lone.value
        fields = self.named_in([text])
        form = PLACEHOLDER.sub("{}", text).format
        is_split = any(field.parts for field in fields)

        def fill(cells: dict[int, str]) -> Any:
            values = []
            for field in fields:
                if (value := field.value(cells)) is None:
                    return None
                values.append(value)
            if not is_split:
                return form(*values)
            return [form(*choice) for choice in product(*map(listed, values))]

        return fill


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
