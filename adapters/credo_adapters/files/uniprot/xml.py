"""UniProtKB's XML."""

from collections.abc import Iterator

from credo.model import Claim, Reader, TextFile
from credo.model.numbers import parse_count
from credo_adapters.files.residues import clean_sequence
from credo_adapters.files.uniprot.entry import DATABASES, ORIGIN, Entry, Reference
from credo_adapters.files.xml_stream import Element, elements, local_name, root_name

_NAMING = frozenset({"accession", "name", "protein", "gene", "organism", "sequence"})
#: The databases of whose references a claim needs more than the id.
_DETAILED = frozenset({"GO", "EMBL", "MIM"})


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
    for part in element:
        tag = local_name(part.tag)
        if tag == "dbReference":
            database = part.get("type")
            if database in _DETAILED:
                entry.references.append(_detailed(database, part))
            elif database in DATABASES:
                entry.references.append((database, part.get("id", ""), "", ""))
            elif database == "EC":
                entry.enzymes.append(part.get("id", ""))
        elif tag in _NAMING:
            _describe(tag, part, entry)
    return entry


def _describe(tag: str, part: Element, entry: Entry) -> None:
    match tag:
        case "accession":
            entry.accessions += _text(part).split()
        case "name":
            entry.mnemonic = _text(part)
        case "protein":
            for name in part.iter():
                if (kind := local_name(name.tag)) == "ecNumber":
                    entry.enzymes.append(_text(name))
                elif kind == "fullName" and not entry.name:
                    entry.name = _text(name)
        case "gene":
            entry.genes += map(_text, part)
        case "organism":
            _organism(part, entry)
        case "sequence":
            entry.sequence = clean_sequence("".join(_text(part).split()))


def _organism(organism: Element, entry: Entry) -> None:
    for part in organism:
        if (kind := part.get("type")) == "scientific":
            entry.organism = _text(part)
        elif kind == "NCBI Taxonomy":
            entry.taxon = parse_count(part.get("id", ""))


def _detailed(database: str, reference: Element) -> Reference:
    first = second = project = ""
    for detail in reference:
        kind = detail.get("type")
        if kind in ("evidence", "status"):
            second = detail.get("value", "")
        elif kind == "project":
            project = ":" + detail.get("value", "")
        elif kind in ("protein sequence ID", "type"):
            first = detail.get("value", "")
    return database, reference.get("id", ""), first, second + project


def _text(element: Element) -> str:
    return (element.text or "").strip()
