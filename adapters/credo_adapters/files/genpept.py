"""Entrez Protein's flat file, GenPept."""

import re
from collections.abc import Iterator
from typing import Any

from credo.model import Claim, Link, Origin, Reader, Record, Ref, TextFile, standard_schema
from credo_adapters.files.alignments import best_alignments, family
from credo_adapters.files.evidence import CURATED
from credo_adapters.files.flat_entries import check_length, flat_entries

_LOCUS = re.compile(r"LOCUS +(\S+?) *(?<!\d)(\d+) (aa|bp)\b")
_SECTION = re.compile(r"^([A-Z]+) *(.*(?:\n(?: .*)?$)*)", re.MULTILINE)
_FEATURE = re.compile(r"^ {5}(\S+) +(.*(?:\n {21}.*|\n$)*)", re.MULTILINE)
_QUALIFIER = re.compile(r'\n {21}/(\w+)="((?:[^"]|"")*)"')
_STATUS = re.compile(r"\b(REVIEWED|VALIDATED|PROVISIONAL|PREDICTED|MODEL|INFERRED)\s+REFSEQ\b")
_GO = re.compile(r"(GO:\d{7})(?:[^;]*?\[Evidence (\w+)\])?")
_REGION_FAMILY = re.compile(r"; ([A-Za-z]{2,5}\d{4,6})$")

#: A key, a location, and the values of each qualifier.
Feature = tuple[str, str, dict[str, list[str]]]


class GenPept(Reader):
    def recognises(self, file: TextFile) -> bool:
        return any(map(_LOCUS.match, file.head[:5]))

    def read(self, file: TextFile) -> Iterator[Claim]:
        yield Origin("Entrez Protein")
        for text in flat_entries(file, "LOCUS "):
            yield from _entry(file, text)


def _entry(file: TextFile, text: str) -> Iterator[Claim]:
    if not (locus := _LOCUS.match(text)):
        raise file.error("this is no GenPept entry", text.partition("\n")[0])
    if locus[3] == "bp":
        raise file.error("these are nucleotides, not a protein", locus[1])
    sections = dict(_SECTION.findall(text))
    features = [_feature(*found) for found in _FEATURE.findall(sections.get("FEATURES", ""))]
    residues = sections.get("ORIGIN", "")
    sequence = check_length(file, residues, int(locus[2])) if residues.strip() else ""
    return entry_claims(locus[1], sections, features, sequence)


def entry_claims(
    locus: str, sections: dict[str, str], features: list[Feature], sequence: str
) -> Iterator[Claim]:
    """Give what an entry says, from its parts as the flat file names them."""
    accessions = sections.get("ACCESSION", "").split()
    protein = Ref("Protein", next(iter(sections.get("VERSION", "").split() + accessions), locus))
    yield Record(
        protein, _describe(sections, features) | ({"sequence": sequence} if sequence else {})
    )
    for secondary in accessions[1:]:
        if standard_schema().namespaces.recognise(secondary, ("Protein",)):
            yield Link("SAME_AS", Ref("Protein", secondary), protein, {})
    yield from best_alignments(link for feature in features for link in _links(protein, *feature))


def _feature(key: str, body: str) -> Feature:
    qualifiers: dict[str, list[str]] = {}
    for name, value in _QUALIFIER.findall(body):
        qualifiers.setdefault(name, []).append(" ".join(value.replace('""', '"').split()))
    return key, body.partition("/")[0], qualifiers


def _describe(sections: dict[str, str], features: list[Feature]) -> dict[str, Any]:
    def values(name: str, *keys: str) -> list[str]:
        return [v for key, _, found in features if key in keys for v in found.get(name, [])]

    def first(name: str, *keys: str) -> str:
        return next(iter(values(name, *keys)), "")

    organism = first("organism", "source")
    title = " ".join(sections.get("DEFINITION", "").split()).removesuffix(".")
    taxon = re.search(r"\btaxon:(\d{1,9})", " ".join(values("db_xref", "source")))
    omim = re.search(r"\bMIM:(\d{6})", " ".join(values("db_xref", "CDS", "gene")))
    status = _STATUS.search(sections.get("COMMENT", ""))
    found = {
        "name": title.removesuffix(f" [{organism}]"),
        "product": first("product", "Protein"),
        "symbol": first("gene", "CDS", "gene"),
        "synonyms": list(filter(None, first("gene_synonym", "CDS", "gene").split("; "))),
        "organism": organism,
        "taxon": taxon and int(taxon[1]),
        "omim": omim and omim[1],
        "status": status and status[1].lower(),
    }
    return {key: value for key, value in found.items() if value}


def _links(protein: Ref, key: str, location: str, found: dict[str, list[str]]) -> Iterator[Link]:
    for number in found.get("EC_number", ()):
        yield Link("HAS_ACTIVITY", protein, Ref("Enzyme", f"EC:{number}"), {})
    for aspect in ("GO_function", "GO_process", "GO_component"):
        for term, code in _GO.findall("; ".join(found.get(aspect, ()))):
            yield Link("HAS_FUNCTION", protein, Ref("GoTerm", term), {"evidence": code or "NR"})
    for reference in found.get("db_xref", ()):
        if reference.startswith("GeneID:"):
            yield Link("ENCODES", Ref("Gene", reference), protein, {})
        elif reference.startswith("CDD:") and key == "Region":
            named = _REGION_FAMILY.search(found.get("note", [""])[0])
            type, target = family(f"CDD:{named[1]}" if named else reference)
            ends = [int(end) for end in re.findall(r"\d{1,9}", location)]
            span = {"query_start": min(ends), "query_end": max(ends)} if ends else {}
            yield Link(type, protein, target, span | CURATED)
            if named:
                yield Link("SAME_AS", Ref("Domain", reference), target, {})
