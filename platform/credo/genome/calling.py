"""Calls a prokaryote's or a metagenome's genes with pyrodigal, which is Prodigal as a library."""

from collections.abc import Iterable, Iterator
from functools import partial
from statistics import fmean
from typing import Any, NamedTuple

from credo.genome.features import (
    BACTERIAL,
    MYCOPLASMA,
    Contig,
    Feature,
    Part,
    gene_around,
    reverse_complement,
)
from credo.model import CredoError
from credo.model.errors import parameter
from credo.model.network import extra
from credo.threads import in_threads

#: No prokaryote's genome is known to be larger. So much is read to choose how to call genes.
LARGEST_GENOME = 16_500_000
#: Prodigal learns too little from fewer bases, and its models for metagenomes do better.
_LEAST_TO_LEARN = 100_000
#: The share of coding bases is measured on so many.
_PROBE = 400_000
#: The contigs of one genome differ less than this in their share of G and C, as a deviation.
_MIXED_GC = 0.045
#: Under the first share of coding bases, TGA may be no stop. It is none if that adds the second.
_SPARSE, _GAIN = 0.88, 0.05
#: Prokaryotes are denser than the first share. Under the second, a gene for 18S rRNA decides.
_LEAST_CODING, _DOUBTFUL = 0.55, 0.78
_OF_18S_RRNA = "GCGGTAATTCCAGCTCCAATAGCG"
#: The longest gene that is looked for across the origin of a circle.
_ACROSS = 30_000

NEEDS_MODELS = (
    "Credo calls no eukaryote's genes, so gene models are needed: give those of BRAKER, AUGUSTUS or"
    f" a database with {parameter('gff')}"
)


class Caller(NamedTuple):
    """A gene finder that suits some DNA."""

    finder: Any
    #: The genetic code, or None if each contig gets that of its own best model.
    code: int | None
    #: How it was chosen, in words.
    manner: str

    def call(self, contigs: Iterable[Contig], threads: int) -> Iterator[Contig]:
        """Give each contig its genes, but for those that lie on an RNA gene which it has."""
        return in_threads(self._call, contigs, threads, ahead=4)

    def _call(self, contig: Contig) -> Contig:
        size = len(contig.dna)
        found = self.finder.find_genes(contig.dna + contig.dna[: _ACROSS * contig.is_circular])
        contig.code = self.code or (found[0].translation_table if found else BACTERIAL)
        genes = _on_circle(found, size) if contig.is_circular else list(found)
        rnas = [
            each for gene in contig.features for each in gene.walk() if each.key.endswith("RNA")
        ]
        method = f"ab initio prediction:Pyrodigal:{_pyrodigal().__version__}"
        for gene in genes:
            if not any(_covers(gene, rna) for rna in rnas):
                ends = (gene.partial_begin, gene.partial_end)[:: gene.strand]
                parts = wrapped(Part(gene.begin, gene.end, gene.strand), size)
                cds = Feature("CDS", parts, {"inference": [method]}, *ends)
                contig.features.append(gene_around(cds))
        return contig


def caller_for(sample: list[Contig], code: int | None, *, is_metagenome: bool) -> Caller:
    """Learn from the first contigs how to call genes, or refuse a eukaryote's DNA."""
    pyrodigal, dna = _pyrodigal(), [contig.dna for contig in sample]
    if code and code not in pyrodigal.TRANSLATION_TABLES:
        raise CredoError(f"Prodigal does not know the genetic code {code}")
    if max(map(len, dna)) > LARGEST_GENOME:
        raise CredoError(f"no prokaryote has so long a contig. {NEEDS_MODELS}")
    size, probe = sum(map(len, dna)), _probe(dna)
    make = partial(pyrodigal.GeneFinder, mask=True, min_mask=10)

    def trained(code: int) -> tuple[Any, float]:
        (finder := make()).train(*dna, translation_table=code)
        return finder, _coding_share(finder, probe)

    models = [
        m for m in pyrodigal.METAGENOMIC_BINS if code in (None, m.training_info.translation_table)
    ]
    is_metagenome = is_metagenome or size > LARGEST_GENOME or _gc_spread(dna) > _MIXED_GC
    if models and (is_metagenome or size < _LEAST_TO_LEARN):
        finder = make(meta=True, metagenomic_bins=pyrodigal.MetagenomicBins(models))
        caller = Caller(finder, code, "as in a metagenome")
        share = 1.0 if code or size < _LEAST_TO_LEARN else _coding_share(finder, probe)
    elif size < pyrodigal.MIN_SINGLE_GENOME:
        raise CredoError(f"{size:,} bases are too few to learn the genes of the code {code} from")
    else:
        chosen, (finder, share) = code or BACTERIAL, trained(code or BACTERIAL)
        if not code and share < _SPARSE:
            other, denser = trained(MYCOPLASMA)
            if denser >= max(share + _GAIN, _DOUBTFUL):
                chosen, finder, share = MYCOPLASMA, other, denser
        caller = Caller(finder, chosen, "as in one genome")
    if not code and (share < _LEAST_CODING or (share < _DOUBTFUL and _has_18s_rrna(dna))):
        raise CredoError(
            f"only {share:.0%} of this DNA seems to encode proteins, as in a eukaryote."
            f" {NEEDS_MODELS}. If it is a prokaryote's, give its {parameter('genetic_code')}"
        )
    return caller


def wrapped(part: Part, size: int) -> list[Part]:
    """Split a stretch that runs past the end of a circle."""
    if part.end <= size:
        return [part]
    return [part._replace(end=size), Part(1, part.end - size, part.strand)][:: part.strand]


def _on_circle(found: Iterable[Any], size: int) -> list[Any]:
    """Keep each gene once, of those found where a circle's start is repeated after its end."""
    whole = [gene for gene in found if not (gene.partial_begin or gene.partial_end)]
    whole = [gene for gene in whole if gene.begin <= size and gene.end - gene.begin < size]
    reach = max((gene.end - size for gene in whole), default=0)
    # What begins well inside a gene that crosses the origin is that gene's own end.
    return [gene for gene in whole if gene.begin + 60 > reach and gene.end > reach]


def _covers(gene: Any, rna: Feature) -> bool:
    shared: int = min(gene.end, rna.end) - max(gene.begin, rna.start)
    return 2 * shared > min(gene.end - gene.begin, rna.end - rna.start)


def _probe(dna: list[str]) -> list[str]:
    """Take stretches from all over the DNA, without its gaps."""
    pieces = [each[at : at + 20_000] for each in dna for at in range(0, len(each), 20_000)]
    return [p.replace("N", "") for p in pieces[:: max(sum(map(len, dna)) // _PROBE, 1)]]


def _coding_share(finder: Any, probe: list[str]) -> float:
    coding = sum(gene.end - gene.begin + 1 for dna in probe for gene in finder.find_genes(dna))
    return float(coding / max(sum(map(len, probe)), 1))


def _gc_spread(dna: list[str]) -> float:
    """Give the deviation of the contigs' GC content. Short ones vary by chance."""
    if len(long := [each for each in dna if len(each) >= 2_000]) < 2:
        return 0
    weights = [len(each) - each.count("N") or 1 for each in long]
    shares = [(x.count("G") + x.count("C")) / size for x, size in zip(long, weights, strict=True)]
    mean = fmean(shares, weights)
    return float(fmean([(share - mean) ** 2 for share in shares], weights) ** 0.5)


def _has_18s_rrna(dna: list[str]) -> bool:
    return any(
        sign in each for sign in (_OF_18S_RRNA, reverse_complement(_OF_18S_RRNA)) for each in dna
    )


def _pyrodigal() -> Any:
    return extra("pyrodigal", "genes")
