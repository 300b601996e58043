"""UniProtKB's JSON: one entry, a list, or the results of a search or an id mapping."""

from collections.abc import Iterator
from typing import Any

from credo.model import Claim, Link, Reader, Ref, Skip, TextFile
from credo_adapters.files.json_stream import json_start, read_items
from credo_adapters.files.residues import clean_sequence
from credo_adapters.files.uniprot.entry import DATABASES, ORIGIN, Entry, Reference

_KEY = '"primaryAccession"'


class UniProtJson(Reader):
    def recognises(self, file: TextFile) -> bool:
        start = json_start(file)
        return _KEY in start or '"UniProtKB reviewed' in start or '"Reviewed (Swiss-Prot)"' in start

    def read(self, file: TextFile) -> Iterator[Claim]:
        yield ORIGIN
        start = json_start(file).lstrip()
        before, found, _ = start.partition(_KEY)
        is_wrapped = '"results"' in before or not found
        path = "item" if start.startswith("[") else "results.item" if is_wrapped else ""
        yield from read_items(file, path, "the entry", entry_claims)


def entry_claims(item: dict[str, Any]) -> Iterator[Claim]:
    item = item.get("to", item)
    if item.get("entryType") != "Inactive":
        yield from _entry(item).claims()
        return
    old = Ref("Protein", f"UniProtKB:{item['primaryAccession']}")
    successors = item.get("inactiveReason", {}).get("mergeDemergeTo", [])
    for successor in successors:
        yield Link("SAME_AS", old, Ref("Protein", f"UniProtKB:{successor}"), {})
    if not successors:
        yield Skip("deleted entries", old.name)


def _entry(item: dict[str, Any]) -> Entry:
    names = list(_names(item.get("proteinDescription", {})))
    organism = item.get("organism", {})
    return Entry(
        accessions=[item["primaryAccession"].strip(), *item.get("secondaryAccessions", [])],
        reviewed="Swiss-Prot" in item["entryType"],
        mnemonic=item.get("uniProtkbId"),
        name=next((name["fullName"]["value"] for name in names if "fullName" in name), None),
        genes=[
            name["value"]
            for gene in item.get("genes", [])
            for name in _gather(gene, "geneName", "synonyms", "orderedLocusNames", "orfNames")
        ],
        organism=organism.get("scientificName"),
        taxon=int(organism.get("taxonId", 0)),
        sequence=clean_sequence(item.get("sequence", {}).get("value", "")),
        enzymes=[number["value"] for name in names for number in name.get("ecNumbers", [])],
        references=[
            _reference(reference)
            for reference in item.get("uniProtKBCrossReferences", [])
            if reference["database"] in DATABASES
        ],
    )


def _names(description: dict[str, Any]) -> Iterator[dict[str, Any]]:
    yield from _gather(description, "recommendedName", "submissionNames", "alternativeNames")
    for part in _gather(description, "includes", "contains"):
        yield from _names(part)


def _gather(item: dict[str, Any], *keys: str) -> Iterator[dict[str, Any]]:
    for key in keys:
        value = item.get(key, [])
        yield from value if isinstance(value, list) else [value]


def _reference(reference: dict[str, Any]) -> Reference:
    details = {detail["key"]: detail["value"] for detail in reference.get("properties", [])}
    first = details.get("ProteinId") or details.get("Type", "")
    second = details.get("GoEvidenceType") or details.get("Status", "")
    return reference["database"], reference["id"], first, second
