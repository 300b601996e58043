"""Contigs and the features on them, in the words of the INSDC's feature table."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

#: The genetic codes of eukaryotes, of Mycoplasma and its kin, and of most prokaryotes.
STANDARD, MYCOPLASMA, BACTERIAL = 1, 4, 11
#: The features that are a gene's products. Any other stands by itself.
PRODUCTS = frozenset({"CDS", "mRNA", "tRNA", "rRNA", "tmRNA", "ncRNA", "misc_RNA", "precursor_RNA"})

_COMPLEMENT = str.maketrans("ACGTRYKMBVDH", "TGCAYRMKVBHD")

Qualifiers = dict[str, list[str]]


class Part(NamedTuple):
    """A stretch of a contig. Its ends count from 1 and both belong to it, and `start <= end`."""

    start: int
    end: int
    #: 1, or -1 for the reverse strand.
    strand: int = 1

    @property
    def length(self) -> int:
        return self.end - self.start + 1

    def moved(self, *, first: int = 0, last: int = 0) -> "Part":
        """Add some bases before its first and after its last, as it is read."""
        before, after = (first, last) if self.strand > 0 else (last, first)
        return Part(self.start - before, self.end + after, self.strand)


@dataclass(slots=True)
class Feature:
    """A gene has its RNAs or its CDS as `children`, and an mRNA its CDS."""

    #: Such as `gene`, `CDS` or `repeat_region`.
    key: str
    #: In the order in which they are read, from the 5' end.
    parts: list[Part]
    qualifiers: Qualifiers = field(default_factory=dict)
    lacks_start: bool = False
    lacks_end: bool = False
    #: For a CDS: its seed's name, and its protein with a * for each stop inside.
    protein: str | None = None
    translation: str | None = None
    #: What else its file calls that protein.
    aliases: list[str] = field(default_factory=list)
    children: list["Feature"] = field(default_factory=list)

    def first(self, qualifier: str, default: str = "") -> str:
        return next(iter(self.qualifiers.get(qualifier, ())), default)

    @property
    def start(self) -> int:
        return min(part.start for part in self.parts)

    @property
    def end(self) -> int:
        return max(part.end for part in self.parts)

    @property
    def strand(self) -> int:
        return self.parts[0].strand

    @property
    def phase(self) -> int:
        """Count the bases of a CDS that precede its first whole codon."""
        return int(self.first("codon_start", "1")) - 1

    @property
    def is_pseudo(self) -> bool:
        return "pseudo" in self.qualifiers or "pseudogene" in self.qualifiers

    @property
    def is_in_order(self) -> bool:
        """Whether it runs one way, as it does unless it crosses the origin or is trans-spliced."""
        starts = [part.start * part.strand for part in self.parts]
        return starts == sorted(starts) and all(p.strand == self.strand for p in self.parts)

    def walk(self) -> Iterator["Feature"]:
        """Yield it and all below it, each before its children."""
        yield self
        for child in self.children:
            yield from child.walk()


@dataclass(slots=True)
class Contig:
    name: str
    #: In capitals.
    dna: str
    description: str = ""
    is_circular: bool = False
    #: The genetic code of the genes that state none of their own.
    code: int = BACTERIAL
    #: What its file says of the organism.
    source: Qualifiers = field(default_factory=dict)
    #: The genes, and the features that belong to none.
    features: list[Feature] = field(default_factory=list)

    def bases(self, parts: Iterable[Part]) -> str:
        """Give the DNA of some parts, as it is read."""
        pieces = ((self.dna[start - 1 : end], strand) for start, end, strand in parts)
        return "".join(dna if strand > 0 else reverse_complement(dna) for dna, strand in pieces)

    def coding(self) -> Iterator[tuple[Feature, Feature]]:
        """Yield each CDS with its gene."""
        for gene in self.features:
            yield from ((gene, cds) for cds in gene.walk() if cds.key == "CDS")


def reverse_complement(dna: str) -> str:
    return dna.translate(_COMPLEMENT)[::-1]


def gene_around(product: Feature) -> Feature:
    """Make the gene of a feature that came without one."""
    own = {k: v for k, v in product.qualifiers.items() if k in ("locus_tag", "gene", "pseudo")}
    whole = Part(product.start, product.end, product.strand)
    parts = [whole] if product.is_in_order else list(product.parts)
    return Feature("gene", parts, own, product.lacks_start, product.lacks_end, children=[product])
