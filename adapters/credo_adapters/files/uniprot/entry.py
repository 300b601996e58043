"""What a UniProtKB entry claims, in whichever format it was written."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from credo.model import Attributes, Claim, Link, Origin, Record, Ref
from credo_adapters.files.constructors import new_link, new_ref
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
_SHARED = _DOMAINS | {"GO", "eggNOG", "KO"}
#: The databases whose cross-references are kept.
DATABASES = _SHARED | _GENES | {"PDB", "RefSeq", "EMBL", "STRING", "MIM", "KEGG"}

_NONE: Attributes = {}

#: The first four fields of a DR line: a database, an id and two details.
Reference = tuple[str, str, str, str]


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
    references: list[Reference] = field(default_factory=list)

    def claims(self) -> list[Claim]:
        protein = new_ref(("Protein", "UniProtKB:" + self.accessions[0]))
        claims: list[Claim] = [Record(protein, self._describe())]
        for accession in self.accessions[1:]:
            alias = new_ref(("Protein", "UniProtKB:" + accession))
            claims.append(new_link(("SAME_AS", alias, protein, _NONE)))
        for number in dict.fromkeys(self.enzymes):
            claims.append(
                new_link(("HAS_ACTIVITY", protein, new_ref(("Enzyme", "EC:" + number)), _NONE))
            )
        for reference in self.references:
            if reference[0] in _SHARED:
                if said := _annotation(reference):
                    claims.append(new_link((said[0], protein, said[1], said[2])))
            elif link := _own_link(protein, *reference):
                claims.append(link)
        return claims

    def _describe(self) -> dict[str, Any]:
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
            "source": "Swiss-Prot" if self.reviewed else "TrEMBL",
        }
        return {key: value for key, value in found.items() if value}


@lru_cache(maxsize=100_000)
def _annotation(reference: Reference) -> tuple[str, Ref, Attributes] | None:
    """Give the type, target and attributes of the link that many entries have in common."""
    database, id, _, detail = reference
    if database == "GO":
        return "HAS_FUNCTION", Ref("GoTerm", id), _evidence(detail)
    if database == "eggNOG":
        return ("IN_COG", Ref("Cog", id), _NONE) if id.startswith("COG") else None
    if database == "KO":
        return "IN_ORTHOLOG", Ref("KeggOrtholog", id), _NONE
    # Old entries also list the patterns that match by chance.
    if detail.startswith("FALSE_POS"):
        return None
    return "HAS_DOMAIN", Ref("Domain", f"{database}:{id}"), CURATED


def _own_link(protein: Ref, database: str, id: str, first: str, second: str) -> Link | None:
    if database == "EMBL":
        # A status such as ALT_FRAME says that the translation is another sequence.
        if len(first) > 1 and not second.startswith(("ALT_", "JOINED")):
            return new_link(("SAME_AS", new_ref(("Protein", first)), protein, _NONE))
    elif database in ("RefSeq", "STRING"):
        return new_link(("SAME_AS", new_ref(("Protein", f"{database}:{id}")), protein, _NONE))
    elif database in _GENES:
        return new_link(("ENCODES", new_ref(("Gene", f"{database}:{id}")), protein, _NONE))
    elif database == "PDB":
        return new_link(("HAS_STRUCTURE", protein, new_ref(("Structure", "PDB:" + id)), _NONE))
    elif database == "MIM" and "phenotype" in first:
        return Link("ASSOCIATED_WITH", protein, Ref("Phenotype", f"OMIM:{id}"), _NONE)
    return None


def _evidence(text: str) -> Attributes:
    """Read `IDA:BHF-UCL`, or `ECO:0000314:BHF-UCL`."""
    eco = "ECO:" if text.startswith("ECO:") else ""
    code, _, project = text.removeprefix(eco).rstrip(". ").partition(":")
    found = {"evidence": evidence_code(eco + code) or "NR", "assigned_by": project}
    return {key: value for key, value in found.items() if value}
