"""What a UniProtKB entry claims, in whichever format it was written."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from credo.model import Attributes, Claim, Origin, Record, Ref
from credo_adapters.files.constructors import new_link, new_ref
from credo_adapters.files.evidence import evidence_code
from credo_adapters.files.uniprot.references import Reference, reference_claims

ORIGIN = Origin("UniProtKB")

#: The features that are kept, by their keys in the text format, with their names in XML and JSON.
FEATURES = {
    "DOMAIN": ("domain", "Domain"),
    "REGION": ("region of interest", "Region"),
    "REPEAT": ("repeat", "Repeat"),
    "MOTIF": ("short sequence motif", "Motif"),
    "ZN_FING": ("zinc finger region", "Zinc finger"),
    "DNA_BIND": ("DNA-binding region", "DNA binding"),
    "ACT_SITE": ("active site", "Active site"),
    "BINDING": ("binding site", "Binding site"),
    "SIGNAL": ("signal peptide", "Signal"),
    "TRANSIT": ("transit peptide", "Transit peptide"),
    "TRANSMEM": ("transmembrane region", "Transmembrane"),
    "INTRAMEM": ("intramembrane region", "Intramembrane"),
    # These three became binding sites in 2022.
    "METAL": ("metal ion-binding site", "Metal binding"),
    "NP_BIND": ("nucleotide phosphate-binding region", "Nucleotide binding"),
    "CA_BIND": ("calcium-binding region", "Calcium binding"),
}
_KEYS = {name: key for key, names in FEATURES.items() for name in (key, *names)}
_KEYS |= {name: "BINDING" for name, key in _KEYS.items() if key in ("METAL", "NP_BIND", "CA_BIND")}
#: The topics of the comments that are kept as text.
TOPICS = frozenset({"function", "caution", "pathway", "similarity"})
#: The codes that UniProt gives to names and EC numbers, from the strongest to the weakest.
_CODES = ("EXP", "IC", "NAS", "ISS", "ISM", "IEA")
_FAMILY = re.compile(r"(?:In the (.*?); )?belongs to the (.*)", re.IGNORECASE)
_NONE: Attributes = {}

#: An ECO id, and its source, such as `PubMed:1368505`, or an empty text.
Evidence = tuple[str, str]


@dataclass(slots=True)
class Entry:
    accessions: list[str] = field(default_factory=list)
    reviewed: bool = False
    mnemonic: str | None = None
    name: str | None = None
    name_evidence: list[Evidence] = field(default_factory=list)
    #: For each gene, its symbol and then its synonyms.
    genes: list[list[str]] = field(default_factory=list)
    organism: str | None = None
    taxon: int | None = None
    lineage: list[str] = field(default_factory=list)
    sequence: str | None = None
    is_fragment: bool = False
    #: From 1, for evidence at protein level, to 5, for uncertain.
    existence: int | None = None
    enzymes: list[tuple[str, list[Evidence]]] = field(default_factory=list)
    references: list[Reference] = field(default_factory=list)
    features: list[str] = field(default_factory=list)
    reactions: list[str] = field(default_factory=list)
    #: The texts of the comments, by topic.
    comments: dict[str, list[str]] = field(default_factory=dict)
    #: The name of each disease, by its MIM number.
    diseases: dict[str, str] = field(default_factory=dict)

    def add_feature(self, type: str, start: object, end: object, note: str) -> None:
        """Keep a feature as `DOMAIN 82..120 EGF-like`, if its type is one that is kept."""
        if key := _KEYS.get(type):
            place = f"{start or '?'}" if start == end else f"{start or '?'}..{end or '?'}"
            self.features.append(f"{key} {place} {note}" if note else f"{key} {place}")

    def add_reaction(self, equation: str, rhea: str | None, number: str | None) -> None:
        parts = equation.removesuffix("."), rhea, number and f"EC:{number}"
        self.reactions.append("; ".join(filter(None, parts)))

    def add_comment(self, topic: str, text: str, molecule: str | None = None) -> None:
        """Keep a comment's text. It may be about one `molecule`: an isoform or a chain."""
        text = text if text.endswith(".") else f"{text}."
        self.comments.setdefault(topic, []).append(f"[{molecule}]: {text}" if molecule else text)

    def claims(self, described: set[Ref]) -> list[Claim]:
        """Give the claims. Of what entries share, only what is not yet `described` is described."""
        protein = new_ref(("Protein", "UniProtKB:" + self.accessions[0]))
        claims: list[Claim] = [Record(protein, self._describe())]
        for accession in self.accessions[1:]:
            alias = new_ref(("Protein", "UniProtKB:" + accession))
            claims.append(new_link(("SAME_AS", alias, protein, _NONE)))
        claims += self._activities(protein)
        for ref, said in self._others():
            if ref not in described:
                described.add(ref)
                claims.append(Record(ref, said))
        gene = self.genes[0][0] if len(self.genes) == 1 and self.genes[0] else ""
        return claims + reference_claims(protein, self.references, gene, described)

    def _activities(self, protein: Ref) -> Iterable[Claim]:
        numbers: dict[str, list[Evidence]] = {}
        for number, evidence in self.enzymes:
            numbers.setdefault(number, []).extend(evidence)
        for number, evidence in numbers.items():
            papers = dict.fromkeys(s[7:] for _, s in evidence if s.startswith("PubMed:"))
            cited = "|".join(f"PMID:{paper}" for paper in sorted(papers))
            said = _present(evidence=_strongest(evidence), reference=cited)
            yield new_link(("HAS_ACTIVITY", protein, new_ref(("Enzyme", "EC:" + number)), said))

    def _others(self) -> Iterable[tuple[Ref, Attributes]]:
        if self.taxon and self.organism and self.lineage:
            organism = {"name": self.organism, "lineage": self.lineage}
            yield new_ref(("Taxon", f"NCBITaxon:{self.taxon}")), organism
        for number, name in self.diseases.items():
            if name:
                yield Ref("Phenotype", f"OMIM:{number}"), {"name": name}

    def _describe(self) -> dict[str, Any]:
        genes = list(dict.fromkeys(name for names in self.genes for name in names))
        texts = self.comments.get
        return _present(
            name=self.name,
            name_evidence=_strongest(self.name_evidence),
            mnemonic=self.mnemonic,
            symbol=genes[0] if genes else None,
            synonyms=genes[1:],
            organism=self.organism,
            taxon=self.taxon,
            sequence=self.sequence,
            fragment=self.is_fragment,
            existence=self.existence,
            features=self.features,
            reactions=list(dict.fromkeys(self.reactions)),
            pathways=[text[:-1] for text in texts("pathway", ())],
            families=list(filter(None, map(_family, texts("similarity", ())))),
            function=" ".join(texts("function", ())),
            caution=" ".join(texts("caution", ())),
            kegg=[id for database, id, _, _ in self.references if database == "KEGG"],
            source="Swiss-Prot" if self.reviewed else "TrEMBL",
        )


def _present(**said: Any) -> dict[str, Any]:
    return {key: value for key, value in said.items() if value}


def _strongest(evidence: list[Evidence]) -> str | None:
    codes = {evidence_code(eco) for eco, _ in evidence}
    return next((code for code in _CODES if code in codes), None) if codes else None


def _family(similarity: str) -> str | None:
    """Give `X family (C-terminal section)` for `In the C-terminal section; belongs to the X…`."""
    if not (found := _FAMILY.search(similarity[:-1])):
        return None
    return f"{found[2]} ({found[1]})" if found[1] else found[2]
