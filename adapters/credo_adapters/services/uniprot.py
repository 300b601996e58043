"""UniProtKB's REST API. Whatever is asked, the reply is of whole entries."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, ClassVar, NamedTuple

from credo.model import Claim, Link, Origin, Ref
from credo.model.questions import About, Constraint, Matching, Question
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
from credo_adapters.files.uniprot.json import entry_claims
from credo_adapters.services.reading import accession, note_cut, search_terms

UNIPROT = Provider("https://rest.uniprot.org/", 0.1)
MAX_MATCHES = 200
MAX_MEMBERS = 50

_FIELDS = ",".join(
    ["accession", "id", "protein_name", "gene_names", "organism_name", "organism_id", "reviewed"]
    + ["sequence", "go", "cc_disease"]
    + [f"xref_{name}" for name in ("geneid", "refseq", "embl", "pdb", "mim", "eggnog")]
    + [f"xref_{name}" for name in ("pfam", "supfam", "smart", "cdd", "interpro")]
)
_PAGE = 100
_SEARCHES = {
    "symbol": ("gene_exact:{}", "gene:{}"),
    "synonyms": ("gene_exact:{}", "gene:{}"),
    "name": ("protein_name:{}", "protein_name:{}"),
    "mnemonic": ("id:{}", "id:{}"),
    "taxon": ("organism_id:{}", "organism_id:{}"),
    "organism": ("organism_name:{}", "organism_name:{}"),
}
#: A record of these databases stands for an entry or a few: its name there, and the step needed.
_OWNERS: dict[str, tuple[str, tuple[str, ...]]] = {
    "NCBIGene": ("geneid", ("ENCODES",)),
    "RefSeq": ("refseq", ()),
    "GenBank": ("embl", ()),
}
#: A record of these has many entries: the step that leads to them, and the search that does.
_GROUPS = {
    "Pfam": ("<HAS_DOMAIN", "xref:pfam-"),
    "SMART": ("<HAS_DOMAIN", "xref:smart-"),
    "SUPERFAMILY": ("<HAS_DOMAIN", "xref:supfam-"),
    "CDD": ("<HAS_DOMAIN", "xref:cdd-"),
    "InterPro": ("<HAS_DOMAIN", "xref:interpro-"),
    "COG": ("<IN_COG", "xref:eggnog-"),
    "EC": ("<HAS_ACTIVITY", "ec:"),
    "PDB": ("<HAS_STRUCTURE", "xref:pdb-"),
    "OMIM": ("<ASSOCIATED_WITH", "xref:mim-"),
}
_NEXT = re.compile(r'<([^>]+)>\s*;\s*rel="next"')


class _Entry(NamedTuple):
    accession: str
    claims: list[Claim]
    #: Its cross-references, spelt as a search spells them.
    references: set[str]
    #: How many entries the search found in all.
    total: int


class UniProt(Service):
    source = "UniProtKB"
    url = UNIPROT.url
    about = "Proteins, with their genes, GO terms, domains, structures and diseases"
    lookups: ClassVar = {
        "entry": Batching(100),
        "owned": Batching(40, 2),
        "members": Batching(),
        "search": Batching(1, 2),
    }
    probes = (
        About("UniProtKB:P04637", "Protein", frozenset()),
        About("NCBIGene:672", "Gene", frozenset({"ENCODES"})),
        About("PDB:1UBQ", "Structure", frozenset({"<HAS_STRUCTURE"})),
        Matching("Protein", (Constraint("symbol", "INS"), Constraint("taxon", "9606"))),
    )

    def topics(self, question: Question) -> Iterator[Topic]:
        if found := accession(question, "UniProtKB"):
            yield Topic("entry", found)
        for prefix, (database, steps) in _OWNERS.items():
            if found := accession(question, prefix, *steps):
                yield Topic("owned", f"{database}-{found}")
        for prefix, (step, search) in _GROUPS.items():
            if (found := accession(question, prefix, step)) and re.fullmatch(r"[\w.-]+", found):
                yield Topic("members", search + found)
        if terms := search_terms(question, "Protein", _SEARCHES):
            yield Topic("search", " AND ".join(terms))

    def entry(self, web: Web, accessions: list[str]) -> Findings:
        query = {"accessions": ",".join(accessions), "size": len(accessions)}
        entries = _list(web, _request("uniprotkb/accessions", query))
        yield from _findings(entries)
        # An accession that was merged into another is left out there, and redirected here.
        for old in sorted(set(accessions) - {entry.accession for entry in entries}):
            request = replace(_request(f"uniprotkb/{old}.json", {}), answers=(404,))
            for entry in web.fetch(request, _read_one):
                yield from _findings([entry])
                if entry.accession != old:
                    names = (Ref("Protein", f"UniProtKB:{a}") for a in (old, entry.accession))
                    yield Topic("entry", old), [Link("SAME_AS", next(names), next(names), {})]

    def owned(self, web: Web, references: list[str]) -> Findings:
        """A gene's unreviewed entries are mostly fragments, and so only a last resort."""
        for reviewed in ("true", "false"):
            if references:
                either = " OR ".join(f"xref:{reference}" for reference in references)
                entries = _search(web, f"({either}) AND reviewed:{reviewed}", 10 * _PAGE)
                yield from _findings(entries)
                found = {reference for entry in entries for reference in entry.references}
                references = [reference for reference in references if reference not in found]

    def members(self, web: Web, searches: list[str]) -> Findings:
        for search in searches:
            yield from _findings(_search(web, f"{search} AND reviewed:true", MAX_MEMBERS))

    def search(self, web: Web, searches: list[str]) -> Findings:
        for search in searches:
            entries = _search(web, f"{search} AND reviewed:true", MAX_MATCHES)
            yield from _findings(
                entries or _search(web, f"{search} AND reviewed:false", MAX_MATCHES)
            )


def _request(path: str, query: dict[str, Any]) -> Request:
    return Request(UNIPROT, path, {**query, "fields": _FIELDS}, accept="application/json")


def _search(web: Web, search: str, limit: int) -> list[_Entry]:
    request = _request("uniprotkb/search", {"query": search, "size": min(limit, _PAGE)})
    if entries := _list(web, request, limit):
        note_cut(web, f"entries for {search[:80]}", len(entries), entries[0].total)
    return entries


def _list(web: Web, request: Request, limit: int | None = None) -> list[_Entry]:
    def read(reply: Reply) -> Page[_Entry]:
        link = _NEXT.search(reply.headers.get("link", ""))
        entries = [_entry(reply, item) for item in reply.json()["results"]]
        return Page(entries, replace(request, path=link[1], query={}) if link else None)

    return web.pages(request, read, limit)


def _read_one(reply: Reply) -> list[_Entry]:
    return [] if reply.status == 404 else [_entry(reply, reply.json())]


def _entry(reply: Reply, item: dict[str, Any]) -> _Entry:
    references = set()
    for reference in item.get("uniProtKBCrossReferences", ()):
        details = {detail["key"]: detail["value"] for detail in reference.get("properties", ())}
        id = details.get("ProteinId", reference["id"]).partition(".")[0]
        references.add(f"{reference['database'].lower()}-{id}")
    origin = Origin(None, reply.headers.get("x-uniprot-release"))
    return _Entry(
        item["primaryAccession"],
        [origin, *entry_claims(item, set())],
        references,
        int(reply.headers.get("x-total-results", 0)),
    )


def _findings(entries: list[_Entry]) -> Findings:
    return ((Topic("entry", entry.accession), entry.claims) for entry in entries)
