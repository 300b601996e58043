"""One row a protein, as text or as a workbook."""

import csv
import re
from collections.abc import Iterable
from pathlib import Path
from typing import TextIO

from credo.cells import spreadsheet_text
from credo.curation.edition import Edition
from credo.curation.exports.digest import KINDS, Digest
from credo.model import CredoError
from credo.model.ranking import Answer

_HEADINGS = {"enzyme": "ec", "kegg_ortholog": "ko"}
COLUMNS = (
    "protein",
    *(
        column
        for name in ("product", "gene", *(_HEADINGS.get(kind, kind) for kind in KINDS))
        for column in (name, f"{name}_score")
    ),
    "batch",
)
_MONTHS = "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?"
#: What a spreadsheet would turn into a date or another number: SEPT7, 1-Mar, 007, 2310009E13.
_CONVERTED = re.compile(
    rf"(\d+[-/ ]?)?({_MONTHS}|oct(ober)?|nov(ember)?|dec(ember)?)([-/ ]?\d+|(?(1)|(?!)))"
    r"|0\d+|\d{12,}|\d+E\d+|\d+([-/.:]\d+)+|true|false",
    re.IGNORECASE,
)
_MAX_ROWS = 1_048_575

Cell = str | float | None


def write_text(digests: Iterable[Digest], out: TextIO, delimiter: str) -> None:
    writer = csv.writer(out, delimiter=delimiter, lineterminator="\n")
    writer.writerow(COLUMNS)
    for row in map(_cells, digests):
        writer.writerow(_guarded(cell) if isinstance(cell, str) else cell for cell in row)


def write_workbook(digests: Iterable[Digest], path: Path, edition: Edition) -> None:
    """Every cell has its type, so text needs no guard."""
    from xlsxwriter import Workbook

    literal = dict.fromkeys(("strings_to_formulas", "strings_to_urls"), False)
    with path.open("wb") as file, Workbook(file, {"constant_memory": True, **literal}) as book:
        sheet = book.add_worksheet("Proteins")
        for at, name in enumerate(COLUMNS):
            is_long = name == "product" or name.endswith(("function", "process", "component"))
            sheet.set_column(at, at, 48 if is_long else 18)
        sheet.freeze_panes(1, 1)
        sheet.write_row(0, 0, COLUMNS, book.add_format({"bold": True}))
        for number, row in enumerate(map(_cells, digests), 1):
            if number > _MAX_ROWS:
                raise CredoError(f"a workbook holds {_MAX_ROWS:,} proteins; write a .tsv file")
            for at, cell in enumerate(row):
                (sheet.write_string if isinstance(cell, str) else sheet.write)(number, at, cell)
        book.add_worksheet("About").write_string(0, 0, f"Predicted on {edition.day} by {edition}")


def _cells(digest: Digest) -> list[Cell]:
    cells: list[Cell] = [digest.seed]
    for text, score in (digest.product, digest.gene or (None, None)):
        cells += text, score and round(score, 2)
    for kind, answers in digest.answers.items():
        scores = [round(answer.score, 2) for answer in answers]
        cells.append("; ".join(_worded(kind, answer) for answer in answers) or None)
        cells.append("; ".join(map(str, scores)) if scores[1:] else next(iter(scores), None))
    return [*cells, digest.batch]


def _worded(kind: str, answer: Answer) -> str:
    """An EC number keeps its prefix, without which some spreadsheets take it for a date."""
    if answer.id.startswith("GO:"):
        return answer.id if answer.name == answer.id else f"{answer.name} ({answer.id})"
    return answer.id if kind == "enzyme" else answer.id.partition(":")[2]


def _guarded(text: str) -> str:
    return f"'{text}" if _CONVERTED.fullmatch(text) else spreadsheet_text(text)
