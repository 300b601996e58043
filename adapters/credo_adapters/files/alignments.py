"""What all search results share: what a hit is to, and which alignment of a pair counts."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from credo.model import Attributes, Claim, Link, Record, Ref, TextFile, standard_schema, strongest
from credo_adapters.files.structures import adapt_to_structure

FAMILIES = ("Domain", "Cog", "KeggOrtholog")

_NUCLEOTIDE_TARGETS = frozenset({"blastn", "megablast", "tblastn", "tblastx", "psitblastn"})
#: A bare PS00001 or PR00001 may well be somebody's protein; these are not.
_PROFILE = re.compile(r"(?:gnl\|)?\w+[|:].+|(?:PF|pfam|COG|smart|SM|cd)\d+(?:\.\d+)?")


def best_alignments(claims: Iterable[Claim]) -> Iterator[Claim]:
    """Of a query's alignments, which stand together, keep the best with each target."""
    pending: list[Link] = []
    for claim in claims:
        if isinstance(claim, Link) and claim.type != "SAME_AS":
            if pending and claim.subject != pending[0].subject:
                yield from _sifted(pending)
                pending = []
            pending.append(claim)
        else:
            yield claim
    yield from _sifted(pending)


def hit(query: str, name: str, title: str, attributes: dict[str, Any]) -> Iterator[Link]:
    """Yield a query's link to what a BLAST hit names, and the alias that its title reveals.

    A length that is not a protein's is taken out of `attributes`.
    """
    adapt_to_structure(name, attributes)
    type, target, alias = _target(name, title if "CDD" in name else "")
    if type != "SIMILAR_TO":
        attributes.pop("target_length", None)
    if "query_length" in attributes and _is_translated(attributes):
        del attributes["query_length"]
    yield Link(type, Ref("Protein", query), target, attributes)
    if alias:
        yield Link("SAME_AS", alias, target, {})


def deflines(name: str, title: str) -> Iterator[tuple[str, str]]:
    """Take apart a title into which BLAST packed those of identical sequences, each after " >"."""
    yield name, title
    for other in re.findall(r" >(\S+)", title):
        if standard_schema().namespaces.recognise(other, ("Protein",)):
            yield other, ""


def family(name: str) -> tuple[str, Ref]:
    """Give a profile's record, and the type of link by which a protein has it."""
    known = standard_schema().namespaces.recognise(name, FAMILIES)
    if not known or known.type not in FAMILIES:
        return "HAS_DOMAIN", Ref("Domain", name)
    return standard_schema().annotation_links[known.type], Ref(known.type, known.id)


def named_family(domain: Ref, name: str) -> list[Claim]:
    """Name a family. Some programs know Pfam's families by name alone, so that is an alias."""
    claims: list[Claim] = [Record(domain, {"name": name})]
    if domain.name.startswith("Pfam:"):
        claims.append(Link("SAME_AS", Ref("Domain", f"PfamName:{name}"), domain, {}))
    return claims


def is_family(name: str) -> bool:
    known = standard_schema().namespaces.recognise(name, FAMILIES)
    return known is not None and known.type in FAMILIES


def check_program(file: TextFile, program: str) -> None:
    if program.lower() in _NUCLEOTIDE_TARGETS:
        raise file.error("these are hits to nucleotides, not to proteins", program)


def _is_translated(alignment: Attributes) -> bool:
    """Whether the query is counted in nucleotides, as by blastx. A table names no program.

    Only then can its range run backward, or be longer than the alignment.
    """
    span: int = alignment.get("query_end", 1) - alignment.get("query_start", 1) + 1
    return "query_end" in alignment and not 0 < span <= alignment.get("aligned", span)


def _sifted(links: list[Link]) -> Iterable[Link]:
    """A pattern that occurs twice has no score to choose by, and its first place stands."""
    kept: dict[object, Link] = {}
    for link in strongest(links):
        placed = "query_start" in link.attributes
        kept.setdefault(link[:3] if placed else (link[:3], *link.attributes.items()), link)
    return kept.values()


@lru_cache(maxsize=100_000)
def _target(name: str, title: str) -> tuple[str, Ref, Ref | None]:
    """A hit is to a protein unless its name says otherwise."""
    if not _PROFILE.fullmatch(name) or not is_family(name):
        return "SIMILAR_TO", Ref("Protein", name), None
    type, target = family(name)
    # CDD numbers its profiles, and gives the family's accession only in the title.
    original = re.match(r"(?:\S*CDD\S+ )?([A-Za-z]{2,5}\d{4,6})\b", title)
    if original and re.fullmatch(r"CDD:\d+", target.name):
        return *family(f"CDD:{original[1]}"), target
    return type, target, None
