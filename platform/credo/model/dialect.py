"""How a table was saved: what separates its cells, its decimal mark, and the title above it."""

import re
from collections import Counter
from functools import cache, lru_cache
from itertools import takewhile

from credo.model.numbers import decimal_mark_of
from credo.model.text import TextFile

#: The reason under which a report counts the title of a table that has no header.
TITLE = "lines above the table"

_QUOTED = re.compile(r'"[^"]*"')
_CAPTION = re.compile(
    r'"?(supp[a-z.]* )?(table|tab\.|figure|fig\.?|data ?set|additional file) S?\d', re.IGNORECASE
)
#: A number that a row may hold and a title hardly does, as it is no year.
_FIGURE = re.compile(r"(?!(19|20)\d\d$)\d[\d.,]*(e[-+]?\d+|%)?", re.IGNORECASE)
_ROWS_JUDGED = 30


def split_cells(line: str, delimiter: str = "\t") -> list[str]:
    """Cut one line into trimmed cells, minus the quotes that a spreadsheet adds."""
    if '"' not in line:
        return [cell.strip() for cell in line.split(delimiter)]
    cells = _cell(delimiter).findall(line)
    return [(quoted.replace('""', '"') or bare).strip() for quoted, bare in cells]


@lru_cache(maxsize=16)
def delimiter_of(file: TextFile, width: int = 0) -> str:
    """Tell what separates the cells of a table with no header, whose `width` may be known.

    Commas and semicolons also stand within cells, so the one that cuts most rows alike is meant.
    """
    rows = [_QUOTED.sub("x", line.rstrip(" ")) for line in _first_rows(file)]
    if any("\t" in row for row in rows):
        return "\t"
    fits: dict[str, tuple[int, tuple[int, int]]] = {}
    for mark in ";, ":
        widths = Counter(row.count(mark) + 1 for row in rows if mark in row)
        if widths and (mark != " " or width in widths or not fits):
            fits[mark] = widths[width], max((times, cells) for cells, times in widths.items())
    return max(fits, key=fits.__getitem__, default="\t")


def decimal_mark(file: TextFile, delimiter: str) -> str:
    cells = (cell for line in file.head for cell in split_cells(line, delimiter))
    return decimal_mark_of(cells, delimiter)


@lru_cache(maxsize=16)
def title_of(file: TextFile, delimiter: str) -> tuple[str, ...]:
    """Give the lines above a table with no header: a title, or a label and its value."""
    lines = _first_rows(file)
    rows = [line for line in lines if not _is_caption(line, delimiter)]
    width = max((len(split_cells(line.rstrip(delimiter), delimiter)) for line in rows), default=0)

    def is_title(line: str) -> bool:
        cells = split_cells(line, delimiter)
        label, *values = [cell for cell in cells if cell] or [""]
        if _is_caption(line, delimiter):
            return width > 1
        if len(values) > 1:
            is_prose = any(" " in cell for cell in cells) and not any(map(_FIGURE.fullmatch, cells))
            return is_prose and 2 * (len(values) + 1) <= width
        if label.isdecimal():
            return False
        # In a narrow table, one or two words may well be a row with empty cells.
        is_caption = not values and (len(cells) < width or " " in label or not label)
        return width > 4 or (width > 1 and (is_caption or label.endswith(":")))

    return tuple(takewhile(is_title, lines))


def _is_caption(line: str, delimiter: str) -> bool:
    """Tell whether a line starts like "Table S1" and holds no figures."""
    if not (caption := _CAPTION.match(line)):
        return False
    return not any(map(_FIGURE.fullmatch, split_cells(line[caption.end() :], delimiter)[1:]))


def _first_rows(file: TextFile) -> list[str]:
    rows = [line for line in file.head if not line.lstrip('"').startswith(("#", "!"))]
    return rows[:_ROWS_JUDGED]


@cache
def _cell(delimiter: str) -> re.Pattern[str]:
    mark = re.escape(delimiter)
    return re.compile(rf'(?:^|{mark})(?: *"((?:[^"]|"")*+)"[ \n]*?(?={mark}|$)|([^{mark}]*))')
