"""UniRef's XML."""

from collections.abc import Iterator
from typing import Any

from credo.model import Claim, Origin, Reader, Record, Ref, TextFile
from credo_adapters.files.clusters.members import Member, cluster_claims
from credo_adapters.files.residues import clean_sequence
from credo_adapters.files.xml_stream import Element, elements, root_name


class UniRefXml(Reader):
    def recognises(self, file: TextFile) -> bool:
        return root_name(file) in ("UniRef", "UniRef50", "UniRef90", "UniRef100")

    def read(self, file: TextFile) -> Iterator[Claim]:
        for number, entry in enumerate(elements(file, ["entry"])):
            if not number:
                yield Origin("UniRef", entry.getroottree().getroot().get("version"))
            yield from _cluster(file, entry)


def _cluster(file: TextFile, entry: Element) -> Iterator[Claim]:
    id, representative = entry.get("id"), entry.find("{*}representativeMember/{*}dbReference")
    if not id or representative is None:
        raise file.error("this entry lacks its id or its representative", id)
    references = (representative, *entry.iterfind("{*}member/{*}dbReference"))
    members = [Member(_accession(file, reference)) for reference in references]
    title = " ".join(entry.findtext("{*}name", "").split()).removeprefix("Cluster: ")
    yield from cluster_claims(members, f"UniRef:{id}", {"name": title or id})
    try:
        sequence = clean_sequence(entry.findtext("{*}representativeMember/{*}sequence", ""))
    except ValueError as error:
        raise file.error(str(error), id) from None
    if sequence:
        protein = Ref("Protein", members[0].name)
        yield Record(protein, _describe(representative) | {"sequence": sequence})


def _accession(file: TextFile, reference: Element) -> str:
    """A member's `id` is its entry name. Of its accessions, the first is the primary one."""
    if accession := _property(reference, "UniProtKB accession"):
        return accession
    if reference.get("type") != "UniParc ID" or not reference.get("id"):
        raise file.error("a member of this entry has no accession", reference.get("id"))
    return f"UniParc:{reference.get('id')}"


def _describe(reference: Element) -> dict[str, Any]:
    accession, taxon = (_property(reference, t) for t in ("UniProtKB accession", "NCBI taxonomy"))
    # An unreviewed entry is named after its accession.
    is_unreviewed = reference.get("id", "").startswith(f"{accession}_")
    found = {
        "name": _property(reference, "protein name"),
        "organism": _property(reference, "source organism"),
        "taxon": int(taxon) if taxon.isdecimal() and len(taxon) < 10 else None,
        "source": accession and ("TrEMBL" if is_unreviewed else "Swiss-Prot"),
    }
    return {key: value for key, value in found.items() if value}


def _property(reference: Element, type: str) -> str:
    return next((child.get("value", "") for child in reference if child.get("type") == type), "")
