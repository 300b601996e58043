"""Reads many verdicts from a list of proteins, a table of verdicts, or a table of names."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from credo.model import InputError, TextFile
from credo.model.errors import parameter
from credo.model.table import Table
from credo.model.unread import FALSE, TRUE
from credo.model.verdict import NAME, SYMBOL

_SEED = ("seed", "protein", "protein_id", "locus_tag", "id")
_RECORD = ("answer", "record", "text", "term")
#: The columns that give a name or a symbol. In Credo's own table only those that were added count,
#: as no one can tell which of its own cells were changed.
_ADDED = {NAME: ("new_product", "new_name"), SYMBOL: ("new_gene", "new_symbol")}
_WORDS = {NAME: (*_ADDED[NAME], "product", "name"), SYMBOL: (*_ADDED[SYMBOL], "gene", "symbol")}
_TEXTS = {"why": ("why", "reason"), "who": ("who", "curator"), "batch": ("batch",)}
_TEXTS |= {"code": ("code", "evidence", "evidence_code"), "reference": ("reference",)}
_MARKS = {"too_specific": ("too_specific",), "replace": ("replace",), "negate": ("negate", "not")}


class Line(NamedTuple):
    """One verdict as a file gives it."""

    number: int
    said: dict[str, Any]


def read_lines(file: TextFile, shared: Mapping[str, Any]) -> Iterator[Line]:
    """Yield the verdicts of a file. `shared` is what holds for every row that does not say."""
    table = Table.find(file, lambda names: not names.isdisjoint(_SEED))
    if table is None and "decision" in shared:
        for line in file:
            seed = re.split(r"[\s,;]", line.strip().lstrip(">"))[0].strip('"')
            if seed and not seed.startswith("#"):
                yield Line(file.line, {**shared, "seed": seed})
        return
    headings = _ADDED if table and "product_score" in table.names else _WORDS
    words = {
        d: at for d, names in headings.items() if table and (at := table.column(*names)) is not None
    }
    if headings is _ADDED and not (words or "decision" in shared):
        raise InputError("add the column `new_product` or `new_gene`, with your changes", file.path)
    if table is None or not (words or "decision" in shared or "decision" in table.names):
        choices = ", ".join(map(parameter, ("accept", "reject", "name", "symbol")))
        problem = (
            "a table needs the column `protein`, with `decision` and `answer` or with `product` or"
            f" `gene`; a list of proteins needs one of {choices}. It begins"
        )
        raise InputError(problem, file.path, value=file.head[0])
    columns = {"seed": _SEED, **_TEXTS, **_MARKS}
    if "decision" not in shared:
        columns |= {"decision": ("decision",), "record": _RECORD}
    places = {
        field: at for field, names in columns.items() if (at := table.column(*names)) is not None
    }
    for row in table:
        said = {**shared} | {f: _cell(file, f, row[at]) for f, at in places.items() if row[at]}
        if "decision" in places or "decision" in shared:
            yield Line(file.line, said)
        else:
            for decision, at in words.items():
                if text := _cell(file, "record", row[at]):
                    yield Line(file.line, said | {"decision": decision, "record": text})


def _cell(file: TextFile, field: str, text: str) -> str | bool | None:
    if field in _MARKS:
        if text.lower() not in TRUE | FALSE | {"not"}:
            raise file.error(f"{field} is true or false", text)
        return text.lower() not in FALSE or None
    # Credo's tables put an apostrophe before what a spreadsheet would take for a date or a formula.
    return text.lower() if field == "decision" else text.removeprefix("'")
