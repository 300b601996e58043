"""QuickGO: the Gene Ontology, and annotations with their qualifiers and denials."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, NamedTuple

from credo.model import Claim, Link, Record, Ref
from credo.model.questions import About, Question
from credo.model.services import (
    Batching,
    Findings,
    Page,
    Provider,
    Reply,
    Request,
    Service,
    Topic,
    Web,
)
from credo_adapters.files.evidence import evidence_code, read_qualifier
from credo_adapters.services.reading import accession, note_cut, present

QUICKGO = Provider("https://www.ebi.ac.uk/QuickGO/services/", 0.2)
MAX_MEMBERS = 100

#: QuickGO takes 600 terms, but an address with so many is longer than some proxies allow.
_TERMS = 250
_ROWS = 200
#: It serves no page after this one.
_PAGES = 25
_UPWARD = {"is_a": "IS_A", "part_of": "PART_OF"}
_SUBSETS = {"None": ["gocheck_do_not_annotate"], "Electronic": ["gocheck_do_not_manually_annotate"]}


class _Term(NamedTuple):
    record: Record
    #: The links to it from its children.
    below: list[Link]
    ancestors: list[str]
    aliases: list[str]
    successors: list[str]


class QuickGo(Service):
    source = "QuickGO"
    url = QUICKGO.url
    about = "GO terms with their ancestors, and the annotations of proteins"
    lookups: ClassVar = {
        "term": Batching(_TERMS),
        "parents": Batching(_TERMS, 3),
        "children": Batching(_TERMS),
        "annotations": Batching(10, 3),
        "members": Batching(),
    }
    probes = (
        About("GO:0004672", "GoTerm", frozenset({"IS_A", "<HAS_FUNCTION"})),
        About("UniProtKB:P15056", "Protein", frozenset({"HAS_FUNCTION"})),
    )

    def topics(self, question: Question) -> Iterator[Topic]:
        if found := accession(question, "UniProtKB", "HAS_FUNCTION"):
            yield Topic("annotations", found)
        if not (number := accession(question, "GO")):
            return
        upward = accession(question, "GO", "IS_A", "PART_OF")
        downward = accession(question, "GO", "<IS_A", "<PART_OF")
        if upward:
            yield Topic("parents", f"GO:{number}")
        if downward:
            yield Topic("children", f"GO:{number}")
        if not (upward or downward):
            yield Topic("term", f"GO:{number}")
        if accession(question, "GO", "<HAS_FUNCTION"):
            yield Topic("members", f"GO:{number}")

    def term(self, web: Web, ids: list[str]) -> Findings:
        return _described(web, ids, _terms(web, ids))

    def children(self, web: Web, ids: list[str]) -> Findings:
        terms = _terms(web, ids)
        yield from _described(web, ids, terms)
        yield from ((Topic("children", id), term.below) for id, term in terms.items())

    def parents(self, web: Web, ids: list[str]) -> Findings:
        """A term lists its children but not its parents, so those are found among its ancestors."""
        terms = _terms(web, ids, "/ancestors", relations=",".join(_UPWARD))
        above = {id for term in terms.values() for id in term.ancestors}
        terms |= _terms(web, above.difference(terms))
        yield from _described(web, ids, terms)
        links = defaultdict[str, list[Link]](list)
        for term in terms.values():
            for link in term.below:
                # As in go-basic, no link leads from one aspect into another.
                if (child := terms.get(link.subject.name)) and _aspect(child) == _aspect(term):
                    links[link.subject.name].append(link)
        yield from ((Topic("parents", id), links[id]) for id in terms)

    def annotations(self, web: Web, accessions: list[str]) -> Findings:
        rows, total = _annotations(web, _ROWS * _PAGES, geneProductId=",".join(accessions))
        if total > len(rows) and len(accessions) > 1:
            for name in accessions:
                yield from self.annotations(web, [name])
            return
        note_cut(web, f"annotations of {accessions[0]}", len(rows), total)
        links = defaultdict[str, list[Link]](list)
        for _, link in rows:
            # The annotations of an isoform or a chain come with those of its entry.
            links[link.subject.name.split(":")[1].partition("-")[0]].append(link)
        yield from ((Topic("annotations", name), links[name]) for name in accessions)

    def members(self, web: Web, ids: list[str]) -> Findings:
        for id in ids:
            rows, total = _annotations(
                web, MAX_MEMBERS, goId=id, goUsage="exact", geneProductSubset="Swiss-Prot"
            )
            note_cut(web, f"annotations with {id}", len(rows), total)
            yield Topic("members", id), [claim for row in rows for claim in row]


def _request(path: str, query: dict[str, Any]) -> Request:
    return Request(QUICKGO, path, query, accept="application/json")


def _terms(web: Web, ids: Iterable[str], view: str = "", **query: str) -> dict[str, _Term]:
    def read(reply: Reply) -> dict[str, _Term]:
        return {term["id"]: _term(term) for term in reply.json()["results"]}

    wanted, terms = sorted(ids), dict[str, _Term]()
    for start in range(0, len(wanted), _TERMS):
        path = f"ontology/go/terms/{','.join(wanted[start : start + _TERMS])}{view}"
        terms |= web.fetch(_request(path, query), read)
    return terms


def _term(term: dict[str, Any]) -> _Term:
    ref = Ref("GoTerm", term["id"])
    attributes = present(
        name=term["name"],
        namespace=term.get("aspect"),
        definition=(term.get("definition") or {}).get("text"),
        synonyms=[synonym["name"] for synonym in term.get("synonyms") or ()],
        subsets=_SUBSETS.get(term.get("usage", "")),
        obsolete=term.get("isObsolete") or None,
    )
    return _Term(
        Record(ref, attributes),
        [
            Link(_UPWARD[child["relation"]], Ref("GoTerm", child["id"]), ref, {})
            for child in term.get("children") or ()
            if child["relation"] in _UPWARD
        ],
        term.get("ancestors") or [],
        term.get("secondaryIds") or [],
        [other["id"] for other in term.get("replacements") or () if other["type"] == "replaced_by"],
    )


def _aspect(term: _Term) -> object:
    return term.record.attributes.get("namespace")


def _described(web: Web, asked: list[str], terms: dict[str, _Term]) -> Findings:
    """Only the complete view tells what has become of a merged or an obsolete term."""
    claims: dict[str, list[Claim]] = {id: [term.record] for id, term in terms.items()}
    gone = [id for id in asked if id not in terms or "obsolete" in terms[id].record.attributes]
    for id, term in _terms(web, gone, "/complete").items():
        for alias in set(term.aliases).intersection(gone):
            claims[alias] = [Link("SAME_AS", Ref("GoTerm", alias), term.record.ref, {})]
        if id in gone and len(term.successors) == 1:
            successor = Ref("GoTerm", term.successors[0])
            claims[id] = [term.record, Link("SAME_AS", term.record.ref, successor, {})]
    return ((Topic("term", id), said) for id, said in claims.items())


_Row = tuple[Record, Link]


def _annotations(web: Web, limit: int, **search: str) -> tuple[list[_Row], int]:
    total = 0

    def page(number: int) -> Request:
        return _request("annotation/search", {**search, "limit": min(limit, _ROWS), "page": number})

    def read(reply: Reply) -> Page[_Row]:
        nonlocal total
        body = reply.json()
        rows, total = list(map(_row, body["results"])), int(body["numberOfHits"])
        # Its `total` counts pages.
        at = body["pageInfo"] if rows else {"current": 0, "total": 0}
        return Page(rows, page(at["current"] + 1) if at["current"] < at["total"] else None)

    return web.pages(page(1), read, limit), total


def _row(row: dict[str, Any]) -> _Row:
    protein = Ref("Protein", row["geneProductId"])
    denied, qualifier = read_qualifier(row.get("qualifier") or "")
    attributes = present(
        qualifier=qualifier,
        evidence=evidence_code(row.get("goEvidence") or row["evidenceCode"]),
        reference=row.get("reference"),
        date=row.get("date"),
        assigned_by=row.get("assignedBy"),
    )
    described = present(name=row.get("symbol"), symbol=row.get("symbol"), taxon=row.get("taxonId"))
    type = "LACKS_FUNCTION" if denied else "HAS_FUNCTION"
    return Record(protein, described), Link(type, protein, Ref("GoTerm", row["goId"]), attributes)
