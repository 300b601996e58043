"""An Excel workbook's one sheet, as the tab-separated text that every reader of tables takes."""

import re
import warnings
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterable
from contextlib import closing
from datetime import date, datetime
from pathlib import Path
from typing import Any

from credo.model.errors import InputError, excerpt
from credo.model.sheet_markup import Markup, markup_of

#: The most bytes that a workbook may unpack to, and the most characters that its table may have.
MAX_UNPACKED = 250_000_000
#: Excel's own limit. A file that claims a later row would be filled up to it with empty ones.
_MAX_ROWS = 1_048_576
#: What an empty cell counts toward the limit, as a row is filled up to its last cell.
_CELL_COST = 5
_BREAKS = re.compile(r"[\t\r\n]+")
_LISTED_IDS = re.compile(r"(?=[^\s\d]*\d)\S+")
_DATE_HEADING = re.compile(r"(?<![a-z])(date|datum|day|month|time|created|updated)(?![a-z])", re.I)
_OTHER_ARCHIVES = {
    "word/document.xml": "this is a Word file; save it as plain text",
    "content.xml": "this is an OpenDocument file; save it as plain text, or a table as .xlsx",
}
#: openpyxl has no error of its own for a damaged file. XML parsers raise a SyntaxError.
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, SyntaxError),
    *(LookupError, TypeError, ValueError, AttributeError, RuntimeError),
)


def sheet_text(path: Path) -> str:
    """Give a line for each row of the one visible sheet that holds a table."""
    try:
        _check_archive(path)
        sheets = _sheets(path)
    except PermissionError:
        raise
    except _DAMAGE as error:
        cause = " ".join(str(error).split())
        raise InputError(f"the workbook is cut short or damaged ({cause})", path) from error
    # A sheet of one column is a note, if another has more.
    sheets = {name: text for name, text in sheets.items() if "\t" in text} or sheets
    if len(sheets) > 1:
        problem = f"the sheets {' and '.join(map(excerpt, sheets))} hold data"
        raise InputError(f"{problem}; save each table as a file of its own", path)
    return "".join(sheets.values())


def _check_archive(path: Path) -> None:
    """zipfile never unpacks more than a part's stated size, so these sizes bound the work."""
    with zipfile.ZipFile(path) as archive:
        parts = {part.filename: part.file_size for part in archive.infolist()}
    if "xl/workbook.xml" not in parts:
        problems = (problem for name, problem in _OTHER_ARCHIVES.items() if name in parts)
        raise InputError(next(problems, "this is a zip archive; unpack it first"), path)
    _check_size(path, sum(parts.values()))


def _check_size(path: Path, size: int) -> None:
    if size > MAX_UNPACKED:
        problem = f"a workbook may unpack to at most {MAX_UNPACKED:,} bytes; save it as CSV"
        raise InputError(problem, path)


def _sheets(path: Path) -> dict[str, str]:
    """Read the visible sheets that are not empty."""
    from openpyxl import load_workbook

    found: dict[str, str] = {}
    size = 0
    # openpyxl warns of styles and extensions that it would not save, and refuses other suffixes.
    with (
        warnings.catch_warnings(action="ignore"),
        path.open("rb") as raw,
        closing(load_workbook(raw, read_only=True, data_only=True, keep_links=False)) as book,
    ):
        for sheet in book.worksheets:
            if sheet.sheet_state == "visible":
                # Not every program states a sheet's size rightly.
                sheet.reset_dimensions()
                # openpyxl shows neither formulas nor merged cells when it streams a sheet's values.
                with sheet._get_source() as source:
                    markup = markup_of(source.read())
                if markup.unsaved:
                    raise InputError(
                        f"the cell {markup.unsaved} of {excerpt(sheet.title)} is a formula with no"
                        " saved value; open the workbook in a spreadsheet program, and save it",
                        path,
                    )
                text, size = _table(path, sheet.iter_rows(max_row=_MAX_ROWS), markup, size)
                if text.strip():
                    found[sheet.title] = text
    return found


def _table(path: Path, rows: Iterable[Iterable[Any]], markup: Markup, size: int) -> tuple[str, int]:
    """Give the rows as text, all equally wide, and add what they cost to `size`."""
    lines, dates = [], _Dates()
    for cells in markup.filled([_text(cell.value) for cell in dates.counted(row)] for row in rows):
        _check_size(path, size := size + _CELL_COST * (len(cells) + 1) + sum(map(len, cells)))
        lines.append("\t".join(cells).rstrip("\t"))
    if cell := dates.once_a_name():
        problem = (
            f"the cell {cell.coordinate} is a date, as Excel makes of names such as SEPT7;"
            " format its column as text, and type the name again"
        )
        raise InputError(problem, path, cell.row, _text(cell.value))
    margin = min((len(line) - len(line.lstrip("\t")) for line in lines if line), default=0)
    lines = [line[margin:] for line in lines]
    tabs = max((line.count("\t") for line in lines), default=0)
    _check_size(path, size := size + tabs * len(lines))
    return "".join(line + "\t" * (tabs - line.count("\t")) + "\n" for line in lines), size


def _text(value: object) -> str:
    """Give a cell's text on one line, so that a line's number is its row's.

    A break becomes a space or, between ids, a semicolon.
    """
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    text = "" if value is None else str(value)
    if _BREAKS.search(text):
        parts = [part.strip(" ;,") for part in _BREAKS.split(text.strip())]
        is_list = all(map(_LISTED_IDS.fullmatch, parts))
        text = "; ".join(parts) if is_list else _BREAKS.sub(" ", text)
    return '"' + text.replace('"', '""') + '"' if text.lstrip().startswith('"') else text


class _Dates:
    """Finds a date that was a name: it shows no year or stands among names, under no "Date"."""

    def __init__(self) -> None:
        self._first: dict[int, Any] = {}
        self._partial: Any = None
        #: By column, how many more names than dates it has.
        self._surplus = Counter[int]()
        #: The columns whose heading says that they hold dates.
        self._declared: set[int] = set()

    def counted(self, row: Iterable[Any]) -> Iterable[Any]:
        for cell in row:
            if isinstance(cell.value, date) and cell.column not in self._declared:
                self._first.setdefault(cell.column, cell)
                self._surplus[cell.column] -= 1
                if "y" not in cell.number_format.lower():
                    self._partial = self._partial or cell
            elif isinstance(cell.value, str) and cell.value[:1].isalpha():
                self._surplus[cell.column] += 1
                is_heading = self._surplus[cell.column] <= 2 and len(cell.value.split()) <= 3
                if is_heading and _DATE_HEADING.search(cell.value):
                    self._declared.add(cell.column)
        return row

    def once_a_name(self) -> Any:
        among_names = (cell for column, cell in self._first.items() if self._surplus[column] > 0)
        return self._partial or next(among_names, None)
