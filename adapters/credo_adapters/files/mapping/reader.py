"""The one reader of tables: it finds a mapping's columns in a file and applies its rules."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, lru_cache
from pathlib import Path

from credo.model import Claim, InputError, Origin, Reader, Table, TextFile
from credo.model.dialect import split_cells
from credo.model.errors import parameter
from credo.model.numbers import as_programs_write
from credo_adapters.files.alignments import best_alignments
from credo_adapters.files.mapping.document import Layout, Mapping
from credo_adapters.files.mapping.rules import claims

#: So many rows are tried against a layout, so that a broken first one is an error with its line.
_ROWS_TRIED = 10


class MappedTable(Reader):
    """The format that one mapping file describes."""

    def __init__(self, path: str | os.PathLike[str], *, report_unread: bool = False) -> None:
        self._path = Path(path)
        self._report_unread = report_unread

    @property
    def is_general(self) -> bool:
        return self._mapping.table.general

    def recognises(self, file: TextFile) -> bool:
        marker = self._mapping.table.marker
        is_marked = marker and any(re.match(marker, line) for line in file.head)
        return bool(is_marked or self._table(file))

    def read(self, file: TextFile) -> Iterator[Claim]:
        mapping = self._mapping
        table = self._table(file) or self._declared_table(file)
        if any(mapping.vocabulary):
            yield mapping.vocabulary
        if mapping.source or mapping.release:
            yield Origin(mapping.source, self._release(file))
        # A layout's columns are named by the mapping itself, so none of them is overlooked.
        is_named = table.header is not None or bool(file.columns)
        is_reported = is_named and (self._report_unread or mapping.table.general)
        made = claims(mapping, table, report_unread=is_reported)
        yield from best_alignments(made) if self._has_alignments(table) else made

    @cached_property
    def _mapping(self) -> Mapping:
        return Mapping.read(self._path)

    @cached_property
    def _headings(self) -> dict[str, list[str]]:
        """The names under which each of the mapping's columns may stand in a header."""
        return {name: column.names or [name] for name, column in self._mapping.fields.items()}

    @cached_property
    def _needed(self) -> list[list[str]]:
        """A header must have a name from each of these lists."""
        mapping = self._mapping
        needed = [self._headings[name] for name, f in mapping.fields.items() if not f.optional]
        either = [heading for name in mapping.table.one_of for heading in self._headings[name]]
        return [*needed, either] if either else needed

    def _fits(self, names: set[str]) -> bool:
        has_all = all(not names.isdisjoint(headings) for headings in self._needed)
        return has_all and names.isdisjoint(self._mapping.table.none_of)

    def _table(self, file: TextFile) -> Table | None:
        shape = self._mapping.table
        headed = Table.find(file, self._fits, shape.delimiters) if shape.header else None
        for layout in () if file.columns else shape.layouts:
            # A layout can also correct a header that leaves a column unnamed.
            if not headed or headed.names == tuple(filter(None, layout.columns)):
                table = self._laid_out(file, layout, headed)
                if self._starts_like(table, layout):
                    return table
        return headed and self._shaped(headed, 1 if shape.ragged else None)

    def _declared_table(self, file: TextFile) -> Table:
        """The file is said to be of this format, so what does not fit is to be named."""
        shape = self._mapping.table
        if shape.layouts and not file.columns:
            return self._laid_out(file, shape.layouts[0], None)
        wanted = [set(headings) for headings in self._needed]
        nearest = Table.find(file, lambda names: any(names & w for w in wanted), shape.delimiters)
        for headings in self._needed:
            if not nearest or set(nearest.names).isdisjoint(headings):
                problem = f"no header has the column {' or '.join(map(repr, headings))}"
                raise InputError(problem, file.path, value=nearest.header if nearest else None)
        raise InputError(f"this table must have no column {' or '.join(shape.none_of)}", file.path)

    def _laid_out(self, file: TextFile, layout: Layout, headed: Table | None) -> Table:
        table = replace(headed or Table.headless(file, ()), names=tuple(layout.columns))
        if len(delimiters := self._mapping.table.delimiters) == 1:
            table = replace(table, delimiter=delimiters)
        if table.title and re.match(layout.row, _tabbed(table.title[0], table.delimiter)):
            table = replace(table, title=())
        if not self._fits(set(layout.columns)):
            raise InputError("a layout lacks a column that the mapping uses", self._path)
        return self._shaped(table, layout.least)

    def _shaped(self, table: Table, least: int | None) -> Table:
        shape = self._mapping.table
        return replace(table, comment=shape.comment, quoting=shape.quoting, least=least)

    def _starts_like(self, table: Table, layout: Layout) -> bool:
        remarks = ("#", table.comment or "#")
        lines = [line for line in table.file.head if not line.lstrip('"').startswith(remarks)]
        return any(
            re.match(layout.row, _tabbed(line, table.delimiter)) for line in lines[:_ROWS_TRIED]
        )

    def _release(self, file: TextFile) -> str | None:
        if pattern := self._mapping.release:
            for line in file.head:
                if found := re.search(pattern, line):
                    return found[found.re.groups].strip()
        return None

    def _has_alignments(self, table: Table) -> bool:
        """Told beforehand, so that a table of plain annotations is spared the sifting."""
        return any(
            f"{{{name}}}" in str(link.attributes.get(attribute))
            and table.column(*names) is not None
            for link in self._mapping.links
            for attribute in ("evalue", "bits")
            for name, names in self._headings.items()
        )


@lru_cache(maxsize=4 * _ROWS_TRIED)
def _tabbed(line: str, delimiter: str) -> str:
    """Every layout of every format is tried on the same few lines."""
    return "\t".join(map(as_programs_write, split_cells(line, delimiter)))


class UsersMapping(Reader):
    """Any table, by the mapping that comes with it."""

    def recognises(self, file: TextFile) -> bool:
        return False

    def read(self, file: TextFile) -> Iterator[Claim]:
        if file.mapping is None:
            raise InputError(
                f"name the file that describes this table with {parameter('mapping')}", file.path
            )
        return MappedTable(file.mapping, report_unread=True).read(file)
