"""GO annotation files, GAF 1.0 to 2.2."""

import re
from collections.abc import Iterator
from typing import Any

from credo.model import Claim, Link, Origin, Reader, Record, Ref, TextFile
from credo.model.table import split_tabs
from credo_adapters.files.evidence import evidence_code, read_qualifier

#: Columns 16 and 17 are optional, and many files drop them when they are empty.
_COLUMNS = 15
_TERM = re.compile(r"\w+:\w+")
_EVIDENCE = re.compile(r"[A-Za-z]{2,8}|ECO:\d+")
_ASPECTS = frozenset("FPC")
_TAXON = re.compile(r"(?:taxon|NCBITaxon):(\d{1,9})\b", re.IGNORECASE)
_DATE = re.compile(r"!\s*(?:date-generated|generated|date generated[^:]*):\s*(.+)", re.IGNORECASE)


class Gaf(Reader):
    def recognises(self, file: TextFile) -> bool:
        return any(
            re.match(r'"?!\s*gaf-version', line)
            or (len(row := split_tabs(line)) >= _COLUMNS and row[8] in _ASPECTS and ":" in row[4])
            for line in file.head
        )

    def read(self, file: TextFile) -> Iterator[Claim]:
        dates = (date[1].strip() for line in file.head if (date := _DATE.match(line)))
        yield Origin("GO annotations", next(dates, None))
        subject = None
        for line in file:
            if line.lstrip('"\ufeff').startswith("!") or not any(row := split_tabs(line)):
                continue
            _check(file, row)
            if subject is None or subject.name != f"{row[0]}:{row[1]}":
                subject = Ref("Protein", f"{row[0]}:{row[1]}")
                yield Record(subject, _describe(row))
            denied, relation = read_qualifier(row[3])
            attributes = {
                "qualifier": relation,
                "reference": row[5],
                "evidence": evidence_code(row[6]),
                "with": row[7],
                "date": row[13],
                "assigned_by": row[14],
            }
            yield Link(
                "LACKS_FUNCTION" if denied else "HAS_FUNCTION",
                subject,
                Ref("Term", row[4]),
                {key: value for key, value in attributes.items() if value},
            )


def _check(file: TextFile, row: list[str]) -> None:
    """These columns have forms so unlike each other that no shifted row fits them all."""
    if len(row) < _COLUMNS:
        raise file.error(f"column {len(row) + 1} is missing; a GAF row has 15 to 17, split by tabs")
    if not row[0] or not row[1]:
        raise file.error(
            "column 2 (the id) is empty" if row[0] else "column 1 (the database) is empty"
        )
    if not _TERM.fullmatch(row[4]):
        raise file.error("column 5 is not a GO id", row[4])
    if not _EVIDENCE.fullmatch(row[6]):
        raise file.error("column 7 is not an evidence code", row[6])
    if row[8] not in _ASPECTS:
        raise file.error("column 9 is not one of the aspects F, P and C", row[8])


def _describe(row: list[str]) -> dict[str, Any]:
    taxon = _TAXON.match(row[12])
    found = {"name": row[9] or row[2], "symbol": row[2], "taxon": taxon and int(taxon[1])}
    return {key: value for key, value in found.items() if value}
