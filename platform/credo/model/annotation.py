"""A protein's one annotation, and what is known of the protein apart from its ranking."""

from collections.abc import Sequence
from typing import NamedTuple

from credo.model.clades import Lineage
from credo.model.paths import Alignment
from credo.model.ranking import Answer
from credo.model.verdict import Verdict

HYPOTHETICAL = "hypothetical protein"
NO_PROTEIN = "no protein sequence"
#: The flags, beside the bases `partial` and `neighbour`.
FRAGMENT, FUSION, STOPS, SPURIOUS = "fragment", "possible fusion", "internal stop", "spurious ORF"
CUT_OFF, DISAGREEMENT, PARALOG = "gene cut off", "sources disagree", "paralog"
AS_GIVEN = "as given"
#: What stands in the place of a name.
NAMELESS = frozenset({HYPOTHETICAL, NO_PROTEIN, SPURIOUS})
#: So many of the specific terms of each aspect of GO are given.
TERMS = 3
#: Each kind with the most answers that an annotation has of it.
KINDS = {
    "enzyme": None,
    "cog": 1,
    "cog_category": 3,
    "kegg_ortholog": 2,
    "molecular_function": TERMS,
    "biological_process": TERMS,
    "cellular_component": TERMS,
}


class Locus(NamedTuple):
    """Where a protein's gene lies, counting from 1. Across a circle's origin, `end < start`."""

    contig: str
    start: int
    end: int
    strand: str
    locus_tag: str
    #: The gene's number in its genome, from which a locus tag is made under any prefix.
    gene_number: int
    #: Whether the gene lacks its start or its end, as at the edge of a contig.
    is_partial: bool = False


class Protein(NamedTuple):
    """What an annotation takes from the seed itself."""

    length: int = 0
    #: As its file gave it.
    description: str | None = None
    #: What its entry holds instead of a sequence.
    fault: str | None = None
    #: How many stops lie inside it.
    stops: int = 0
    locus: Locus | None = None
    #: The symbol and the EC numbers that its genome's file gave it.
    symbol: str | None = None
    enzymes: Sequence[str] = ()
    #: That of its organism, be it given or inferred.
    lineage: Lineage = ()
    #: Those in force on it, from the earliest to the latest.
    verdicts: Sequence[Verdict] = ()


class Homolog(NamedTuple):
    """A hit, or a loaded protein with the seed's very sequence."""

    id: str
    #: As its source words it.
    name: str
    alignment: Alignment
    #: That of the seed's link to it.
    probability: float

    @property
    def identity(self) -> float:
        """Give the identity in percent, or 0 if it is not stated."""
        return self.alignment.identity or 0


class Called(NamedTuple):
    """A name or a symbol, with the score of the answer that it rests on."""

    text: str
    score: float | None = None
    #: The id of the family or of the homolog that gives it.
    source: str | None = None


class Annotation(NamedTuple):
    """What every output says of a protein."""

    seed: str
    batch: str
    product: Called
    gene: Called | None
    #: The EC numbers, the families and the GO terms, by kind.
    answers: dict[str, list[Answer]]
    #: What casts doubt on all this.
    flags: list[str]
    description: str | None = None
    best_hit: Homolog | None = None
    locus: Locus | None = None

    @property
    def is_named(self) -> bool:
        return self.product.text not in NAMELESS


class Family(NamedTuple):
    """What a loaded table, such as NCBIfam's, says of the members of a family."""

    #: How alike they are, such as `equivalog`, `subfamily` or `domain`.
    type: str | None = None
    product: str | None = None
    gene: str | None = None
    #: Their EC numbers, as text.
    ec: str | None = None
