"""A table of proteins and the terms or domains that they have."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from credo.model import Claim, Link, Reader, Ref, Skip, Table, TextFile, standard_schema
from credo.model.table import parse_number
from credo_adapters.files.evidence import evidence_code, read_qualifier

#: The second names are those of COGclassifier's table.
_PROTEIN = ("protein", "query_id")
_TERM = ("term", "cog_id")
_DETAILS = ("evidence", "qualifier", "reference", "evalue", "bits")
_NOTHING = frozenset({"", "-", "NA", "N/A", "nan", "None"})
_SEPARATOR = re.compile(r"\s*[;,|]\s*")


class AnnotationTable(Reader):
    def recognises(self, file: TextFile) -> bool:
        return Table.find(file, _fits) is not None

    def read(self, file: TextFile) -> Iterator[Claim]:
        table = Table.find(file, _fits)
        if table is None:
            raise file.error("no header has the columns 'protein' and 'term' or 'domain'")
        protein = table.column(*_PROTEIN)
        assert protein is not None
        answers = [at for at in (table.column(*_TERM), table.column("domain")) if at is not None]
        details = {name: at for name in _DETAILS if (at := table.column(name)) is not None}
        for row in table:
            if not row[protein]:
                raise file.error(f"column {protein + 1} (the protein) is empty")
            subject = Ref("Protein", row[protein])
            denied, attributes = _details(file, row, details) if details else (False, {})
            claimed = False
            for column in answers:
                targets = _targets(row[column], table.names[column] == "domain")
                if targets is None:
                    raise file.error(f"column {column + 1} is not a GO, COG or EC id", row[column])
                for type, target in targets:
                    claimed = True
                    yield Link("LACKS_FUNCTION" if denied else type, subject, target, attributes)
            if not claimed:
                yield Skip("rows without a term or domain", subject.name)


def _fits(names: set[str]) -> bool:
    return not names.isdisjoint(_PROTEIN) and not names.isdisjoint((*_TERM, "domain"))


@lru_cache(maxsize=100_000)
def _targets(cell: str, are_domains: bool) -> list[tuple[str, Ref]] | None:
    """Give each term in a cell with the type of link to it, or None if one is no term."""
    schema = standard_schema()
    types = ("Domain", "Cog") if are_domains else ("GoTerm", "Cog", "Enzyme", "Domain")
    targets = []
    for name in [cell] if cell.startswith("gnl|") else _SEPARATOR.split(cell):
        if name in _NOTHING:
            continue
        # Seven digits alone could be anything, so a GO id must say that it is one.
        known = None if name.isdigit() else schema.namespaces.recognise(name, types)
        if known and known.type in schema.annotation_links and known.type != "Protein":
            targets.append((schema.annotation_links[known.type], Ref(known.type, name)))
        elif are_domains:
            targets.append(("HAS_DOMAIN", Ref("Domain", name)))
        else:
            return None
    return targets


def _details(
    file: TextFile, row: list[str], columns: dict[str, int]
) -> tuple[bool, dict[str, Any]]:
    found: dict[str, Any] = {name: row[at] for name, at in columns.items()}
    denied, found["qualifier"] = read_qualifier(found.get("qualifier", ""))
    found = {name: value for name, value in found.items() if value not in _NOTHING}
    if "evidence" in found:
        found["evidence"] = evidence_code(found["evidence"])
    for name in found.keys() & {"evalue", "bits"}:
        try:
            found[name] = parse_number(found[name])
        except ValueError:
            problem = f"column {columns[name] + 1} ({name}) is not a number"
            raise file.error(problem, found[name]) from None
    return denied, found
