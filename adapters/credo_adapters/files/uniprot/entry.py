"""What a UniProtKB entry claims, in whichever format it was written."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from credo.model import Attributes, Claim, Link, Origin, Record, Ref
from credo_adapters.files.evidence import CURATED, evidence_code

ORIGIN = Origin("UniProtKB")

_DOMAINS = frozenset(
    {"Pfam", "InterPro", "SMART", "SUPFAM", "CDD", "Gene3D", "PANTHER", "PROSITE", "PRINTS"}
    | {"PIRSF", "HAMAP", "NCBIfam", "TIGRFAMs", "SFLD"}
)
_GENES = frozenset(
    {"GeneID", "HGNC", "MGI", "MGD", "RGD", "SGD", "ZFIN", "FlyBase", "PomBase", "dictyBase"}
    | {"Xenbase", "Araport"}
)
#: The databases whose cross-references are kept.
DATABASES = _DOMAINS | _GENES | {"GO", "PDB", "RefSeq", "EMBL", "STRING", "MIM", "eggNOG", "KEGG"}
#: Those of which a claim needs the two values that follow the id.
DETAILED = frozenset({"GO", "EMBL", "MIM", "PROSITE"})

_NONE: Attributes = {}


@dataclass(slots=True)
class Entry:
    accessions: list[str] = field(default_factory=list)
    reviewed: bool = False
    mnemonic: str | None = None
    name: str | None = None
    #: The first is the gene's symbol, and the others are its synonyms.
    genes: list[str] = field(default_factory=list)
    organism: str | None = None
    taxon: int | None = None
    sequence: str | None = None
    enzymes: list[str] = field(default_factory=list)
    #: The first four fields of each DR line: a database, an id and two details.
    references: list[tuple[str, str, str, str]] = field(default_factory=list)

    def claims(self) -> Iterator[Claim]:
        protein = Ref("Protein", f"UniProtKB:{self.accessions[0]}")
        yield Record(protein, self._describe())
        for accession in self.accessions[1:]:
            yield Link("SAME_AS", Ref("Protein", f"UniProtKB:{accession}"), protein, _NONE)
        for number in dict.fromkeys(self.enzymes):
            yield Link("HAS_ACTIVITY", protein, Ref("Enzyme", f"EC:{number}"), _NONE)
        for reference in dict.fromkeys(self.references):
            if link := _link(protein, *reference):
                yield link

    def _describe(self) -> dict[str, Any]:
        section = "Swiss-Prot" if self.reviewed else "TrEMBL"
        genes = list(dict.fromkeys(self.genes))
        found = {
            "name": self.name,
            "mnemonic": self.mnemonic,
            "symbol": genes[0] if genes else None,
            "synonyms": genes[1:],
            "organism": self.organism,
            "taxon": self.taxon,
            "sequence": self.sequence,
            "kegg": [id for database, id, _, _ in self.references if database == "KEGG"],
            "source": section,
            "section": section,
        }
        return {key: value for key, value in found.items() if value}


def _link(protein: Ref, database: str, id: str, first: str, second: str) -> Link | None:
    if database == "GO":
        return Link("HAS_FUNCTION", protein, Ref("GoTerm", id), _evidence(second))
    if database == "PDB":
        return Link("HAS_STRUCTURE", protein, Ref("Structure", f"PDB:{id}"), _NONE)
    # Old entries also list the patterns that match by chance.
    if database in _DOMAINS and not second.startswith("FALSE_POS"):
        return Link("HAS_DOMAIN", protein, Ref("Domain", f"{database}:{id}"), CURATED)
    # A status such as ALT_FRAME says that the translation is another sequence.
    if database == "EMBL" and len(first) > 1 and not second.startswith("ALT_"):
        return Link("SAME_AS", Ref("Protein", first), protein, _NONE)
    if database in ("RefSeq", "STRING"):
        return Link("SAME_AS", Ref("Protein", f"{database}:{id}"), protein, _NONE)
    if database in _GENES:
        return Link("ENCODES", Ref("Gene", f"{database}:{id}"), protein, _NONE)
    if database == "MIM" and "phenotype" in first:
        return Link("ASSOCIATED_WITH", protein, Ref("Phenotype", f"OMIM:{id}"), _NONE)
    if database == "eggNOG" and id.startswith("COG"):
        return Link("IN_COG", protein, Ref("Cog", id), _NONE)
    return None


@lru_cache(maxsize=4096)
def _evidence(text: str) -> Attributes:
    """Read `IDA:BHF-UCL`, or `ECO:0000314:BHF-UCL`."""
    eco = "ECO:" if text.startswith("ECO:") else ""
    code, _, project = text.removeprefix(eco).partition(":")
    found = {"evidence": evidence_code(eco + code) or "NR", "assigned_by": project}
    return {key: value for key, value in found.items() if value}
