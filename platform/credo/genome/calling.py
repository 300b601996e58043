"""Calls a prokaryote's or a metagenome's genes with pyrodigal, which is Prodigal as a library."""

import re
from collections.abc import Iterable, Iterator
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
#: Prodigal lets genes overlap by so many bases.
_OVERLAP = 60
#: Fewer bases tell nothing of their genetic code, or of whether they are a eukaryote's.
_LEAST_TO_TELL, _LEAST_TO_JUDGE = 2_000, 20_000
_GAP = re.compile("(N{10,})")

METHOD = "ab initio prediction:Pyrodigal"

NEEDS_MODELS = (
    "Credo calls no eukaryote's genes, so gene models are needed: give those of BRAKER, AUGUSTUS or"
    f" a database with {parameter('gff')}"
)


class Call(NamedTuple):
    """A gene as Prodigal gives it: from left to right, whichever strand it is on."""

    start: int
    end: int
    strand: int
    is_open_left: bool
    is_open_right: bool


class Caller(NamedTuple):
    """Gene finders that suit some DNA."""

    #: By genetic code. If there are two, each contig gets the code that fits it.
    finders: dict[int, Any]
    #: How they were chosen, in words.
    manner: str

    def call(self, contigs: Iterable[Contig], threads: int) -> Iterator[Contig]:
        """Give each contig its genes, but for those that lie on an RNA gene which it has."""
        return in_threads(self._call, contigs, threads, ahead=4)

    def find(self, dna: str) -> tuple[int, list[Call]]:
        """Give the code of some DNA, and its genes."""
        code, *others = self.finders
        calls = _find(self.finders[code], dna)
        if others and len(dna) >= _LEAST_TO_TELL and (share := _share(calls, dna)) < _SPARSE:
            other = _find(self.finders[MYCOPLASMA], dna)
            if _is_denser(_share(other, dna), share, by=2 * _GAIN):
                return MYCOPLASMA, other
        return code, calls

    def _call(self, contig: Contig) -> Contig:
        size, repeated = len(contig.dna), contig.dna[:_ACROSS] if contig.is_circular else ""
        contig.code, calls = self.find(contig.dna + repeated)
        rnas = [
            each for gene in contig.features for each in gene.walk() if each.key.endswith("RNA")
        ]
        for call in _on_circle(calls, size, size + len(repeated)) if repeated else calls:
            if not any(_covers(call, rna) for rna in rnas):
                lacks_start, lacks_end = (call.is_open_left, call.is_open_right)[:: call.strand]
                said = {"inference": [f"{METHOD}:{_pyrodigal().__version__}"]}
                cds = Feature("CDS", wrapped(Part(*call[:3]), size), said, lacks_start, lacks_end)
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

    def with_share(caller: Caller) -> tuple[Caller, float]:
        shares = [_share(caller.find(piece)[1], piece) for piece in probe]
        return caller, fmean(shares, list(map(len, probe))) if probe else 0

    def trained(code: int) -> tuple[Caller, float]:
        (finder := pyrodigal.GeneFinder(mask=True)).train(*dna, translation_table=code)
        return with_share(
            Caller({code: pyrodigal.GeneFinder(finder.training_info)}, "as in one genome")
        )

    finders = {
        each: _of_metagenomes(each) for each in ([code] if code else [BACTERIAL, MYCOPLASMA])
    }
    is_metagenome = is_metagenome or size > LARGEST_GENOME or _gc_spread(dna) > _MIXED_GC
    if all(finders.values()) and (is_metagenome or size < _LEAST_TO_LEARN):
        caller, share = with_share(Caller(finders, "as in a metagenome"))
    elif size < pyrodigal.MIN_SINGLE_GENOME:
        raise CredoError(f"{size:,} bases are too few to learn the genes of the code {code} from")
    else:
        caller, share = trained(code or BACTERIAL)
        if (
            not code
            and share < _SPARSE
            and _is_denser((other := trained(MYCOPLASMA))[1], share, by=_GAIN)
        ):
            caller, share = other
    is_sparse = share < _LEAST_CODING or (share < _DOUBTFUL and _has_18s_rrna(dna))
    if is_sparse and not code and size >= _LEAST_TO_JUDGE:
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


def _of_metagenomes(code: int) -> Any:
    """Give a finder with Prodigal's ready models of one code, or None if it has none."""
    pyrodigal = _pyrodigal()
    models = [m for m in pyrodigal.METAGENOMIC_BINS if m.training_info.translation_table == code]
    return (
        pyrodigal.GeneFinder(meta=True, metagenomic_bins=pyrodigal.MetagenomicBins(models))
        if models
        else None
    )


def _find(finder: Any, dna: str) -> list[Call]:
    """Call the genes between the gaps, so that one which runs into a gap is partial."""
    calls, start = list[Call](), 0
    for piece in _GAP.split(dna):
        for gene in finder.find_genes(piece) if piece.strip("N") else ():
            ends = gene.partial_begin, gene.partial_end
            calls.append(Call(start + gene.begin, start + gene.end, gene.strand, *ends))
        start += len(piece)
    return calls


def _share(calls: list[Call], dna: str) -> float:
    """Give the share of the known bases that encode proteins."""
    return sum(call.end - call.start + 1 for call in calls) / (len(dna) - dna.count("N") or 1)


def _is_denser(share: float, usual: float, *, by: float) -> bool:
    return share >= max(usual + by, _DOUBTFUL)


def _on_circle(calls: list[Call], size: int, length: int) -> list[Call]:
    """Keep each gene once, of those found in a circle whose start is repeated after its end."""
    inner = (c for c in calls if not ((c.is_open_left and c.start <= 3) or c.end > length - 3))
    once = [call for call in inner if call.start <= size and call.end - call.start < size]
    reach = max((call.end - size for call in once), default=0)
    # What begins well inside a gene that crosses the origin is that gene's own end.
    return [call for call in once if call.start + _OVERLAP > reach and call.end > reach]


def _covers(call: Call, rna: Feature) -> bool:
    shared = min(call.end, rna.end) - max(call.start, rna.start)
    return 2 * shared > min(call.end - call.start, rna.end - rna.start)


def _probe(dna: list[str]) -> list[str]:
    """Take stretches from all over the DNA."""
    pieces = [each[at : at + 20_000] for each in dna for at in range(0, len(each), 20_000)]
    known = [piece for piece in pieces if 2 * piece.count("N") < len(piece)]
    return known[:: max(sum(map(len, known)) // _PROBE, 1)]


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
