"""NCBI's tables of COGs (`cog-24.def.tab`) and of their categories (`cog-24.fun.tab`)."""

import re
from collections.abc import Iterator

from credo.model import Claim, Link, Origin, Reader, Record, Ref, Skip, TextFile
from credo.model.table import split_tabs

_COG = re.compile(r"COG\d{4}")
_LETTER = re.compile(r"[A-Z]")
_LETTERS = re.compile(r"[A-Z]{0,6}")
_COLOUR = re.compile(r"#?[0-9A-Fa-f]{6}")


class CogDefinitions(Reader):
    """Rows of a COG, its category letters, its name and, in later releases, gene and pathway."""

    def recognises(self, file: TextFile) -> bool:
        return any(
            len(row) >= 3 and _COG.fullmatch(row[0]) and _LETTERS.fullmatch(row[1])
            for row in map(split_tabs, file.head[:10])
        )

    def read(self, file: TextFile) -> Iterator[Claim]:
        yield Origin("COG")
        for row in _rows(file):
            if not _COG.fullmatch(row[0]):
                raise file.error("column 1 is not a COG id", row[0])
            if len(row) < 3 or not row[2]:
                raise file.error("column 3 (the COG's name) is missing")
            if not _LETTERS.fullmatch(row[1]):
                raise file.error("column 2 is not a list of category letters", row[1])
            cog = Ref("Cog", row[0])
            described = zip(("name", "symbol", "pathway"), row[2:], strict=False)
            yield Record(cog, {key: value for key, value in described if value})
            for letter in row[1]:
                yield Link("IN_CATEGORY", cog, Ref("CogCategory", letter), {})


class CogCategories(Reader):
    """Rows of a letter and a name, with a colour before the name in later releases."""

    def recognises(self, file: TextFile) -> bool:
        rows = [row for row in map(split_tabs, file.head) if _LETTER.fullmatch(row[0])]
        has_colours = any(_COLOUR.fullmatch(cell) for row in rows for cell in row[1:3])
        return has_colours or (bool(rows) and split_tabs(file.head[0]) == ["# Code", "Name"])

    def read(self, file: TextFile) -> Iterator[Claim]:
        yield Origin("COG")
        column = None
        for row in _rows(file):
            if row[0].isdigit():
                yield Skip("headings of groups of categories", row[-1])
                continue
            if not _LETTER.fullmatch(row[0]):
                raise file.error("column 1 is not a category letter", row[0])
            if column is None:
                column = next((i + 1 for i, cell in enumerate(row) if _COLOUR.fullmatch(cell)), 1)
            if len(row) <= column or not row[column]:
                raise file.error(f"column {column + 1} (the category's name) is missing")
            yield Record(Ref("CogCategory", row[0]), {"name": row[column]})


def _rows(file: TextFile) -> Iterator[list[str]]:
    return (row for row in map(split_tabs, file) if any(row) and not row[0].startswith("#"))
