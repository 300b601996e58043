"""UniProtKB's JSON: one entry, a list, or the results of a search or an id mapping."""

from collections.abc import Iterator
from typing import Any

from credo.model import Claim, Link, Reader, Ref, Skip, TextFile
from credo_adapters.files.json_stream import json_start, read_items
from credo_adapters.files.residues import clean_sequence
from credo_adapters.files.uniprot.entry import ORIGIN, TOPICS, Entry, Evidence
from credo_adapters.files.uniprot.references import DATABASES, Reference

_KEY = '"primaryAccession"'
#: What the first detail of a cross-reference is called, which depends on its database.
_FIRST = ("ProteinId", "Type", "EntryName", "GeneName", "GeneDesignation")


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
        described: set[Ref] = set()
        yield from read_items(file, path, "the entry", lambda item: entry_claims(item, described))


def entry_claims(item: dict[str, Any], described: set[Ref]) -> Iterator[Claim]:
    item = item.get("to", item)
    if item.get("entryType") != "Inactive":
        yield from _entry(item).claims(described)
        return
    old = Ref("Protein", f"UniProtKB:{item['primaryAccession']}")
    successors = item.get("inactiveReason", {}).get("mergeDemergeTo", [])
    for successor in successors:
        yield Link("SAME_AS", old, Ref("Protein", f"UniProtKB:{successor}"), {})
    if not successors:
        yield Skip("deleted entries", old.name)


def _entry(item: dict[str, Any]) -> Entry:
    description, organism = item.get("proteinDescription", {}), item.get("organism", {})
    names = list(_names(description))
    name: dict[str, Any] = next((name["fullName"] for name in names if "fullName" in name), {})
    gene_keys = "geneName", "synonyms", "orderedLocusNames", "orfNames"
    entry = Entry(
        accessions=[item["primaryAccession"].strip(), *item.get("secondaryAccessions", [])],
        reviewed="Swiss-Prot" in item["entryType"],
        mnemonic=item.get("uniProtkbId"),
        name=name.get("value"),
        name_evidence=_evidence(name),
        genes=[[x["value"] for x in _gather(gene, *gene_keys)] for gene in item.get("genes", [])],
        organism=organism.get("scientificName"),
        taxon=int(organism.get("taxonId", 0)),
        lineage=[taxon.strip() for taxon in organism.get("lineage", [])],
        sequence=clean_sequence(item.get("sequence", {}).get("value", "")),
        is_fragment="Fragment" in description.get("flag", ""),
        existence=int(item.get("proteinExistence", "0").partition(":")[0]),
        enzymes=[(x["value"], _evidence(x)) for name in names for x in name.get("ecNumbers", [])],
        references=[
            _reference(reference)
            for reference in item.get("uniProtKBCrossReferences", [])
            if reference["database"] in DATABASES
        ],
    )
    for comment in item.get("comments", []):
        _comment(comment, entry)
    for feature in item.get("features", []):
        if "sequence" not in (place := feature["location"]):
            start, end = (place.get(side, {}).get("value") for side in ("start", "end"))
            note = feature.get("ligand", {}).get("name") or feature.get("description", "")
            entry.add_feature(feature["type"], start, end, note)
    return entry


def _comment(comment: dict[str, Any], entry: Entry) -> None:
    topic = comment.get("commentType", "").lower()
    if topic in TOPICS:
        for text in comment.get("texts", []):
            entry.add_comment(topic, text["value"], comment.get("molecule"))
    elif reaction := comment.get("reaction"):
        ids = (reference["id"] for reference in reaction.get("reactionCrossReferences", []))
        rhea = next((id for id in ids if id.startswith("RHEA:")), None)
        entry.add_reaction(reaction["name"], rhea, reaction.get("ecNumber"))
    elif (disease := comment.get("disease")) and "diseaseCrossReference" in disease:
        entry.diseases[disease["diseaseCrossReference"]["id"]] = disease["diseaseId"]


def _evidence(value: dict[str, Any]) -> list[Evidence]:
    return [
        (each["evidenceCode"], f"{each.get('source')}:{each.get('id')}")
        for each in value.get("evidences", [])
    ]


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
    first = next((details[key] for key in _FIRST if key in details), "")
    second = details.get("GoEvidenceType") or details.get("Status", "")
    return reference["database"], reference["id"], first, second
