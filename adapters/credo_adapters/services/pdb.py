"""The Protein Data Bank, at RCSB."""

import json
from collections.abc import Iterator
from typing import Any, ClassVar

from credo.model import Link, Record, Ref
from credo.model.errors import excerpt
from credo.model.questions import About, Question
from credo.model.services import (
    Batching,
    Findings,
    Page,
    PassingError,
    Provider,
    Reply,
    Request,
    Service,
    Topic,
    Web,
)
from credo_adapters.services.reading import accession, present

SEARCH = Provider("https://search.rcsb.org/rcsbsearch/v2/query", 0.2)
DATA = Provider("https://data.rcsb.org/graphql", 0.1)

_PAGE = 1_000
_AT_ONCE = 300
_IDENTIFIERS = "rcsb_polymer_entity_container_identifiers"
_FIELDS = (
    "rcsb_id struct{title} exptl{method} rcsb_entry_info{resolution_combined}"
    f" polymer_entities{{{_IDENTIFIERS}{{reference_sequence_identifiers{{database_accession}}}}}}"
)


class Pdb(Service):
    source = "PDB"
    url = DATA.url
    about = "A protein's structures, with their titles, methods and resolutions"
    lookups: ClassVar = {"protein": Batching(50, 2), "structure": Batching(_AT_ONCE)}
    probes = (About("UniProtKB:P40202", "Protein", frozenset({"HAS_STRUCTURE"})),)

    def topics(self, question: Question) -> Iterator[Topic]:
        if found := accession(question, "UniProtKB", "HAS_STRUCTURE"):
            yield Topic("protein", found)
        if found := accession(question, "PDB"):
            yield Topic("structure", found)

    def protein(self, web: Web, accessions: list[str]) -> Findings:
        """One search serves many proteins, and each structure then says whose it is."""
        links: dict[str, list[Link]] = {name: [] for name in accessions}
        for id, record, proteins in _entries(web, _search(web, accessions)):
            yield Topic("structure", id), [record]
            for name in proteins.intersection(links):
                protein = Ref("Protein", f"UniProtKB:{name}")
                links[name].append(Link("HAS_STRUCTURE", protein, record.ref, {}))
        yield from ((Topic("protein", name), found) for name, found in links.items())

    def structure(self, web: Web, ids: list[str]) -> Findings:
        return ((Topic("structure", id), [record]) for id, record, _ in _entries(web, ids))


def _search(web: Web, accessions: list[str]) -> list[str]:
    attribute = f"{_IDENTIFIERS}.reference_sequence_identifiers.database_accession"
    parameters = {"attribute": attribute, "operator": "in", "value": accessions}
    ids: list[str] = []

    def page(start: int) -> Request:
        body = {
            "query": {"type": "terminal", "service": "text", "parameters": parameters},
            "return_type": "entry",
            "request_options": {"paginate": {"start": start, "rows": _PAGE}},
        }
        return Request(SEARCH, json=body, answers=(204,))

    def read(reply: Reply) -> Page[str]:
        if reply.status == 204:
            return Page([])
        body = reply.json()
        found, total = [hit["identifier"] for hit in body["result_set"]], int(body["total_count"])
        ids.extend(found)
        return Page(found, page(len(ids)) if found and len(ids) < total else None)

    return sorted(set(web.pages(page(0), read)))


_Entry = tuple[str, Record, set[str]]


def _entries(web: Web, ids: list[str]) -> Iterator[_Entry]:
    for start in range(0, len(ids), _AT_ONCE):
        query = f"{{entries(entry_ids:{json.dumps(ids[start : start + _AT_ONCE])}){{{_FIELDS}}}}}"
        yield from web.fetch(Request(DATA, json={"query": query}), _read_entries)


def _read_entries(reply: Reply) -> list[_Entry]:
    body = reply.json()
    if body.get("errors"):
        raise PassingError(f"it says {excerpt(body['errors'][0]['message'], 120)}")
    return [_entry(entry) for entry in body["data"]["entries"] or () if entry]


def _entry(entry: dict[str, Any]) -> _Entry:
    resolutions = (entry.get("rcsb_entry_info") or {}).get("resolution_combined") or ()
    attributes = present(
        name=(entry.get("struct") or {}).get("title"),
        method=", ".join(experiment["method"] for experiment in entry.get("exptl") or ()),
        resolution=min(resolutions, default=None),
    )
    proteins = {
        reference["database_accession"]
        for entity in entry.get("polymer_entities") or ()
        for reference in entity[_IDENTIFIERS].get("reference_sequence_identifiers") or ()
    }
    id = entry["rcsb_id"].upper()
    return id, Record(Ref("Structure", f"PDB:{id}"), attributes), proteins
