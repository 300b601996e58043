"""UniProtKB's XML."""

from collections.abc import Iterator

from credo.model import Claim, Reader, TextFile
from credo.model.table import parse_count
from credo_adapters.files.residues import clean_sequence
from credo_adapters.files.uniprot.entry import DATABASES, DETAILED, ORIGIN, Entry
from credo_adapters.files.xml_stream import Element, elements, root_name

_PARTS = [f"{{*}}{name}" for name in ("accession", "name", "protein", "gene", "organism")]


class UniProtXml(Reader):
    def recognises(self, file: TextFile) -> bool:
        return root_name(file) == "uniprot"

    def read(self, file: TextFile) -> Iterator[Claim]:
        yield ORIGIN
        for element in elements(file, ["entry"]):
            try:
                entry = _entry(element)
            except ValueError as error:
                raise file.error("this entry has a wrong value", str(error)) from None
            if not entry.accessions:
                raise file.error("this entry has no accession")
            yield from entry.claims()


def _entry(element: Element) -> Entry:
    """Only an entry's own children count: citations have references too, and isoforms sequences."""
    entry = Entry(reviewed=element.get("dataset") == "Swiss-Prot")
    for part in element.iterchildren(_PARTS):
        match str(part.tag).rpartition("}")[2]:
            case "accession":
                entry.accessions += _text(part).split()
            case "name":
                entry.mnemonic = _text(part)
            case "protein":
                entry.name = next(map(_text, part.iter("{*}fullName")), None)
                entry.enzymes += map(_text, part.iter("{*}ecNumber"))
            case "gene":
                entry.genes += map(_text, part)
            case "organism":
                _organism(part, entry)
    for reference in element.iterchildren("{*}dbReference"):
        database = reference.get("type")
        if database in DETAILED:
            entry.references.append((database, reference.get("id", ""), *_details(reference)))
        elif database in DATABASES:
            entry.references.append((database, reference.get("id", ""), "", ""))
        elif database == "EC":
            entry.enzymes.append(reference.get("id", ""))
    for sequence in element.iterchildren("{*}sequence", reversed=True):
        entry.sequence = clean_sequence(_text(sequence))
        break
    return entry


def _organism(organism: Element, entry: Entry) -> None:
    for part in organism:
        if part.get("type") == "scientific":
            entry.organism = _text(part)
        elif part.get("type") == "NCBI Taxonomy":
            entry.taxon = parse_count(part.get("id", ""))


def _details(reference: Element) -> tuple[str, str]:
    details = {detail.get("type"): detail.get("value", "") for detail in reference}
    if "evidence" in details:
        return "", f"{details['evidence']}:{details.get('project', '')}".rstrip(":")
    return details.get("protein sequence ID") or details.get("type", ""), details.get("status", "")


def _text(element: Element) -> str:
    return (element.text or "").strip()
