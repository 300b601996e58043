"""What a sheet's XML says that its cells' values do not: merged cells and unsaved formulas."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from io import BytesIO
from typing import NamedTuple
from xml.etree.ElementTree import Element, iterparse

_OF_INTEREST = re.compile(rb"[<:](?:f|mergeCell)[\s/>]")
_DOWNWARD = re.compile(r"([A-Z]{1,3})(\d+):\1(\d+)")


class Markup(NamedTuple):
    #: By its first row, the column (from 0) and the last row of each cell that is merged downward.
    merged: dict[int, list[tuple[int, int]]]
    #: The first cell, such as C2, with a formula that no program has worked out.
    unsaved: str | None

    def filled(self, rows: Iterable[list[str]]) -> Iterator[list[str]]:
        """Repeat the text of a merged cell in each row that it spans."""
        spanning: dict[int, tuple[int, str]] = {}
        for number, cells in enumerate(rows, 1):
            spanning = {column: span for column, span in spanning.items() if span[0] >= number}
            for column, (_, text) in spanning.items():
                cells += [""] * (column + 1 - len(cells))
                cells[column] = text
            for column, last in self.merged.get(number, ()):
                if column < len(cells):
                    spanning[column] = last, cells[column]
            yield cells


def markup_of(xml: bytes) -> Markup:
    """Read a sheet's XML. Most sheets have neither formulas nor merged cells, and cost little."""
    from openpyxl.utils import column_index_from_string

    merged, unsaved = defaultdict(list), None
    for _, element in iterparse(BytesIO(xml)) if _OF_INTEREST.search(xml) else ():
        tag = element.tag.rpartition("}")[2]
        if tag == "c" and not unsaved and _is_unsaved(element):
            unsaved = element.get("r", "?")
        elif tag == "mergeCell" and (span := _DOWNWARD.fullmatch(element.get("ref", ""))):
            merged[int(span[2])].append((column_index_from_string(span[1]) - 1, int(span[3])))
        elif tag == "row":
            element.clear()
    return Markup(merged, unsaved)


def _is_unsaved(cell: Element) -> bool:
    """Tell a formula without a value from one whose value is the empty text."""
    parts = {part.tag.rpartition("}")[2]: part.text for part in cell}
    is_text = "is" in parts or (cell.get("t") == "str" and "v" in parts)
    return "f" in parts and not parts.get("v") and not is_text
