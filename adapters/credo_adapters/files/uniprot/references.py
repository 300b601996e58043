"""What the cross-references of a UniProtKB entry claim."""

from functools import lru_cache

from credo.model import Attributes, Claim, Link, Record, Ref
from credo_adapters.files.alignments import named_family
from credo_adapters.files.constructors import new_link, new_ref
from credo_adapters.files.evidence import CURATED, evidence_code

DOMAINS = frozenset(
    {"Pfam", "InterPro", "SMART", "SUPFAM", "CDD", "Gene3D", "FunFam", "PANTHER", "PROSITE"}
    | {"PRINTS", "PIRSF", "HAMAP", "NCBIfam", "TIGRFAMs", "SFLD", "AntiFam"}
)
GENES = frozenset(
    {"GeneID", "HGNC", "MGI", "MGD", "RGD", "SGD", "ZFIN", "FlyBase", "PomBase", "dictyBase"}
    | {"Xenbase", "Araport"}
)
_SHARED = DOMAINS | {"GO", "eggNOG", "KO"}
#: The databases whose cross-references are kept.
DATABASES = _SHARED | GENES | {"PDB", "RefSeq", "EMBL", "STRING", "MIM", "KEGG"}

_NONE: Attributes = {}

#: The first four fields of a DR line: a database, an id and two details.
Reference = tuple[str, str, str, str]


def reference_claims(
    protein: Ref, references: list[Reference], gene: str, described: set[Ref]
) -> list[Claim]:
    """Link a protein to its references, and name the families and genes not yet `described`.

    `gene` is the name of the entry's only gene, which stands in where a reference has none.
    """
    claims: list[Claim] = []
    for reference in references:
        database = reference[0]
        if database in _SHARED:
            if said := _annotation(reference):
                type, target, attributes, name = said
                if name and target not in described:
                    described.add(target)
                    claims += named_family(target, name)
                claims.append(new_link((type, protein, target, attributes)))
        elif database in GENES:
            ref = new_ref(("Gene", f"{database}:{reference[1]}"))
            if (name := _name(reference) or gene) and ref not in described:
                described.add(ref)
                claims.append(Record(ref, {"name": name}))
            claims.append(new_link(("ENCODES", ref, protein, _NONE)))
        elif link := _own_link(protein, *reference):
            claims.append(link)
    return claims


@lru_cache(maxsize=100_000)
def _annotation(reference: Reference) -> tuple[str, Ref, Attributes, str] | None:
    """Give the type, target and attributes of a link that entries share, and a family's name."""
    database, id, _, detail = reference
    if database == "GO":
        return "HAS_FUNCTION", Ref("GoTerm", id), _evidence(detail), ""
    if database == "eggNOG":
        return "IN_COG", Ref("Cog", f"eggNOG:{id}"), _NONE, ""
    if database == "KO":
        return "IN_ORTHOLOG", Ref("KeggOrtholog", id), _NONE, ""
    # Old entries also list the patterns that match by chance.
    if detail.startswith("FALSE_POS"):
        return None
    return "HAS_DOMAIN", Ref("Domain", f"{database}:{id}"), CURATED, _name(reference)


def _name(reference: Reference) -> str:
    """The last field of a DR line ends in a full stop, and a dash stands for no name."""
    name = reference[2] if reference[3] else reference[2].rstrip().removesuffix(".")
    return "" if name == "-" else name


def _own_link(protein: Ref, database: str, id: str, first: str, second: str) -> Link | None:
    if database == "EMBL":
        # A status such as ALT_FRAME says that the translation is another sequence.
        if len(first) > 1 and not second.startswith(("ALT_", "JOINED")):
            return new_link(("SAME_AS", new_ref(("Protein", first)), protein, _NONE))
    elif database in ("RefSeq", "STRING"):
        return new_link(("SAME_AS", new_ref(("Protein", f"{database}:{id}")), protein, _NONE))
    elif database == "PDB":
        return new_link(("HAS_STRUCTURE", protein, new_ref(("Structure", "PDB:" + id)), _NONE))
    elif database == "MIM" and first.startswith("phenotype"):
        return Link("ASSOCIATED_WITH", protein, Ref("Phenotype", f"OMIM:{id}"), _NONE)
    return None


def _evidence(text: str) -> Attributes:
    """Read `IDA:BHF-UCL`, or `ECO:0000314:BHF-UCL`."""
    eco = "ECO:" if text.startswith("ECO:") else ""
    code, _, project = text.removeprefix(eco).rstrip(". ").partition(":")
    found = {"evidence": evidence_code(eco + code) or "NR", "assigned_by": project}
    return {key: value for key, value in found.items() if value}
