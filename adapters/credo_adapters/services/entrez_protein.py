"""Entrez Protein. Its XML has the parts of a GenPept entry, and makes the same claims."""

from collections import defaultdict
from collections.abc import Iterator
from typing import ClassVar

from credo.model import Claim, Link, Record, Ref
from credo.model.questions import About, Constraint, Matching, Question
from credo.model.services import Batching, Findings, Service, Topic, Web
from credo_adapters.files.genpept import Feature, entry_claims
from credo_adapters.files.residues import clean_sequence
from credo_adapters.files.xml_stream import Element
from credo_adapters.services import entrez
from credo_adapters.services.entrez import text
from credo_adapters.services.reading import accession, search_terms

MAX_MATCHES = 50

_SEARCHES = {
    "symbol": ("{}[Gene Name]", "{}[Gene Name]"),
    "name": ("{}[Protein Name]", "{}[Title]"),
    "taxon": ("txid{}[Organism:noexp]", "txid{}[Organism:noexp]"),
    "organism": ("{}[Organism]", "{}[Organism]"),
}


class EntrezProtein(Service):
    source = "Entrez Protein"
    url = entrez.EUTILS.url
    about = "RefSeq and GenBank proteins, with their status, genes and CDD regions"
    lookups: ClassVar = {"search": Batching(1, 2), "record": Batching(50)}
    probes = (
        About("RefSeq:NP_002736", "Protein", frozenset()),
        Matching("Protein", (Constraint("symbol", "INS"), Constraint("taxon", "9606"))),
    )

    def topics(self, question: Question) -> Iterator[Topic]:
        if terms := search_terms(question, "Protein", _SEARCHES):
            yield Topic("search", " AND ".join(terms))
        for prefix in ("RefSeq", "GenBank", "GI"):
            if id := accession(question, prefix):
                yield Topic("record", id)

    def search(self, web: Web, terms: list[str]) -> Findings:
        for term in terms:
            if ids := entrez.search(web, "protein", f"{term} AND refseq[filter]", MAX_MATCHES):
                yield from (finding for finding, _ in _fetch(web, ids))

    def record(self, web: Web, ids: list[str]) -> Findings:
        for (topic, claims), number in _fetch(web, ids):
            yield topic, claims
            if number in ids:
                protein = next(claim.ref for claim in claims if isinstance(claim, Record))
                alias = Link("SAME_AS", Ref("Protein", f"GI:{number}"), protein, {})
                yield Topic("record", number), [alias]


_Found = tuple[tuple[Topic, list[Claim]], str]


def _fetch(web: Web, ids: list[str]) -> list[_Found]:
    return entrez.fetch_records(web, ids, "GBSeq", _record, db="protein", rettype="gp")


def _record(element: Element) -> _Found:
    """Give a record's finding, and its GI number."""
    if not (primary := text(element, "GBSeq_primary-accession")):
        raise KeyError("GBSeq_primary-accession")
    secondary = [found.text or "" for found in element.iter("GBSecondary-accn")]
    sections = {
        "ACCESSION": " ".join([primary, *secondary]),
        "VERSION": text(element, "GBSeq_accession-version"),
        "DEFINITION": text(element, "GBSeq_definition"),
        "COMMENT": text(element, "GBSeq_comment"),
    }
    features = list(map(_feature, element.iter("GBFeature")))
    sequence = clean_sequence(text(element, "GBSeq_sequence"))
    claims = list(entry_claims(primary, sections, features, sequence))
    ids = (found.text or "" for found in element.iter("GBSeqid"))
    number = next((id.removeprefix("gi|") for id in ids if id.startswith("gi|")), "")
    return (Topic("record", primary), claims), number


def _feature(element: Element) -> Feature:
    qualifiers = defaultdict[str, list[str]](list)
    for qualifier in element.iter("GBQualifier"):
        qualifiers[text(qualifier, "GBQualifier_name")].append(text(qualifier, "GBQualifier_value"))
    return text(element, "GBFeature_key"), text(element, "GBFeature_location"), dict(qualifiers)
