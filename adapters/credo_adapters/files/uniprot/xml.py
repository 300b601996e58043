"""UniProtKB's XML."""

from collections.abc import Iterator

from credo.model import Claim, Reader, Ref, TextFile
from credo.model.numbers import parse_count
from credo_adapters.files.residues import clean_sequence
from credo_adapters.files.uniprot.entry import FEATURES, ORIGIN, TOPICS, Entry, Evidence
from credo_adapters.files.uniprot.references import DATABASES, DOMAINS, GENES, Reference
from credo_adapters.files.xml_stream import Element, elements, local_name, root_name

#: The databases of whose references a claim needs more than the id.
_DETAILED = DOMAINS | GENES | {"GO", "EMBL", "MIM"}
_FIRST = frozenset({"protein sequence ID", "type", "entry name", "gene designation"})
_FEATURES = frozenset(in_xml for in_xml, _ in FEATURES.values())
_EXISTENCE = {
    "evidence at protein level": 1,
    "evidence at transcript level": 2,
    "inferred from homology": 3,
    "predicted": 4,
    "uncertain": 5,
}


class UniProtXml(Reader):
    def recognises(self, file: TextFile) -> bool:
        return root_name(file) == "uniprot"

    def read(self, file: TextFile) -> Iterator[Claim]:
        yield ORIGIN
        described: set[Ref] = set()
        for element in elements(file, ["entry"]):
            try:
                entry = _entry(element)
            except ValueError as error:
                raise file.error("this entry has a wrong value", str(error)) from None
            if not entry.accessions:
                raise file.error("this entry has no accession")
            yield from entry.claims(described)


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
                entry.enzymes.append((part.get("id", ""), _evidence(part, element)))
        elif tag == "feature":
            _feature(part, entry)
        elif tag == "comment":
            _comment(part, entry)
        elif tag == "protein":
            _names(part, element, entry)
        elif tag != "reference":
            _describe(tag, part, entry)
    return entry


def _describe(tag: str, part: Element, entry: Entry) -> None:
    match tag:
        case "accession":
            entry.accessions += _text(part).split()
        case "name":
            entry.mnemonic = _text(part)
        case "gene":
            entry.genes.append(list(map(_text, part)))
        case "organism":
            _organism(part, entry)
        case "proteinExistence":
            entry.existence = _EXISTENCE.get(part.get("type", "").lower())
        case "sequence":
            entry.sequence = clean_sequence("".join(_text(part).split()))
            entry.is_fragment = bool(part.get("fragment"))


def _names(protein: Element, whole: Element, entry: Entry) -> None:
    for name in protein.iter():
        if (kind := local_name(name.tag)) == "ecNumber":
            entry.enzymes.append((_text(name), _evidence(name, whole)))
        elif kind == "fullName" and not entry.name:
            entry.name, entry.name_evidence = _text(name), _evidence(name, whole)


def _evidence(part: Element, whole: Element) -> list[Evidence]:
    """Look up the evidence that an element names by key, and that its entry lists."""
    if not (keys := part.get("evidence", "").split()):
        return []
    found = []
    for evidence in whole.iterchildren("{*}evidence"):
        if evidence.get("key") in keys:
            cited = (f"{x.get('type')}:{x.get('id')}" for x in evidence.iter("{*}dbReference"))
            found.append((evidence.get("type", ""), next(cited, "")))
    return found


def _organism(organism: Element, entry: Entry) -> None:
    for part in organism:
        if (kind := part.get("type")) == "scientific":
            entry.organism = _text(part)
        elif kind == "NCBI Taxonomy":
            entry.taxon = parse_count(part.get("id", ""))
        elif local_name(part.tag) == "lineage":
            entry.lineage = list(map(_text, part))


def _feature(feature: Element, entry: Entry) -> None:
    if (type := feature.get("type", "")) not in _FEATURES:
        return
    note, ends = feature.get("description", ""), []
    for part in feature:
        if (tag := local_name(part.tag)) == "location" and not part.get("sequence"):
            ends = [end.get("position") for end in part]
        elif tag == "ligand":
            note = part.findtext("{*}name", note)
    if ends:
        entry.add_feature(type, ends[0], ends[-1], note)


def _comment(comment: Element, entry: Entry) -> None:
    topic = comment.get("type", "")
    if topic in TOPICS:
        for text in comment.iterchildren("{*}text"):
            entry.add_comment(topic, _text(text), comment.findtext("{*}molecule"))
    elif topic == "catalytic activity":
        ids = [x.get("id", "") for x in comment.iterfind("{*}reaction/{*}dbReference")]
        rhea = next((id for id in ids if id.startswith("RHEA:")), None)
        number = next((id for id in ids if id[:1].isdigit()), None)
        entry.add_reaction(comment.findtext(".//{*}text", ""), rhea, number)
    elif topic == "disease":
        for reference in comment.iterfind("{*}disease/{*}dbReference[@type='MIM']"):
            entry.diseases[reference.get("id", "")] = comment.findtext("{*}disease/{*}name", "")


def _detailed(database: str, reference: Element) -> Reference:
    first = second = project = ""
    for detail in reference:
        kind = detail.get("type")
        if kind in ("evidence", "status"):
            second = detail.get("value", "")
        elif kind == "project":
            project = ":" + detail.get("value", "")
        elif kind in _FIRST:
            first = detail.get("value", "")
    return database, reference.get("id", ""), first, second + project


def _text(element: Element) -> str:
    return (element.text or "").strip()
