"""Writes a table as an Excel workbook, in which every cell has its type and text stays text."""

from collections.abc import Iterable, Mapping, Sequence
from typing import BinaryIO

from credo.model.errors import CredoError

Cell = str | float | None
_MAX_ROWS = 1_048_575
_LITERAL = {"strings_to_formulas": False, "strings_to_urls": False, "nan_inf_to_errors": True}


def write_workbook(
    file: BinaryIO,
    title: str,
    widths: Mapping[str, int],
    rows: Iterable[Sequence[Cell]],
    about: str | None = None,
) -> None:
    """Write one sheet whose columns are the keys of `widths`, and `about` on a second."""
    from xlsxwriter import Workbook

    with Workbook(file, {"constant_memory": True, **_LITERAL}) as book:
        sheet = book.add_worksheet(title)
        for column, width in enumerate(widths.values()):
            sheet.set_column(column, column, width)
        sheet.freeze_panes(1, 1)
        sheet.write_row(0, 0, list(widths), book.add_format({"bold": True}))
        for number, row in enumerate(rows, 1):
            if number > _MAX_ROWS:
                raise CredoError(f"a workbook holds {_MAX_ROWS:,} rows; write a .tsv file")
            for column, cell in enumerate(row):
                (sheet.write_string if isinstance(cell, str) else sheet.write)(number, column, cell)
        if about:
            book.add_worksheet("About").write_string(0, 0, about)
