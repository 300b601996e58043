"""Keeps two genes of one genome from sharing a symbol or a name by mistake.

Only one of a family's members in a genome is the counterpart of a protein of another organism.
The others resemble that protein too, and a search cannot tell them apart one at a time.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from credo.annotation.enzymes import is_full
from credo.annotation.naming import Naming
from credo.annotation.particulars import CLOSE
from credo.annotation.wording import relative_of, words_of
from credo.model.annotation import DISAGREEMENT, PARALOG, Annotation

#: The best claim must be this much stronger than the next to stand alone.
_LEAD = 1.1
#: So many proteins are taken for one genome's, unless more than this share of their symbols recur.
_GENOME, _RECURRING = 100, 0.4


class Claim(NamedTuple):
    """A protein's annotation, and how it came by its name."""

    annotation: Annotation
    naming: Naming | None
    #: How many of its homologs, up to a few, give its symbol.
    support: int = 0
    #: What it goes back to, if its genome had named it and it turns out to be a paralog.
    as_given: Annotation | None = None

    @property
    def gene(self) -> str:
        """Isoforms are of one gene."""
        return self.annotation.locus.locus_tag if self.annotation.locus else self.annotation.seed

    @property
    def strength(self) -> float:
        """Give the share of its donor's residues that it has, or all if it needs no donor."""
        donor = self.naming.donor if self.naming else self.annotation.best_hit
        if not donor or (self.annotation.gene and self.annotation.gene.score == 1):
            return 100
        return donor.identity * donor.alignment.of_target

    @property
    def is_sure(self) -> bool:
        donor = self.naming and self.naming.donor
        return self.strength >= CLOSE or bool(donor and donor.identity >= CLOSE)


def is_one_genome(claims: Sequence[Claim], *, has_taxon: bool) -> bool:
    """Tell proteins of one organism from a metagenome's, or a family's, by their symbols."""
    genes = {(claim.annotation.gene.text, claim.gene) for claim in claims if claim.annotation.gene}
    symbols = {symbol for symbol, _ in genes}
    is_varied = len(symbols) + 1 >= (1 - _RECURRING) * len(genes)
    is_placed = has_taxon or bool(claims[0].annotation.locus)
    return is_varied and (is_placed or len(claims) >= _GENOME)


def among_paralogs(claims: Sequence[Claim]) -> list[Annotation]:
    """Leave a symbol and a name to the gene that has the best claim, and to its close copies."""
    by_symbol, by_donor = defaultdict[str, list[int]](list), defaultdict[str, list[int]](list)
    for at, (annotation, naming, *_) in enumerate(claims):
        # A symbol that the genome came with has no score, and is left as it is.
        if annotation.gene and annotation.gene.score:
            by_symbol[annotation.gene.text].append(at)
        if naming and naming.donor and naming.wording and naming.is_specific:
            by_donor[naming.donor.id].append(at)
    decided = [claim.annotation for claim in claims]
    for group in by_symbol.values():
        for at in _outdone(claims, group, by=1 / _LEAD):
            decided[at] = decided[at]._replace(gene=None)
    for group in (*by_symbol.values(), *by_donor.values()):
        for at in _outdone(claims, group, by=_LEAD):
            decided[at] = _as_paralog(claims[at])
    for group in by_symbol.values():
        for at in _namesakes(claims, [at for at in group if decided[at].gene]):
            flags = dict.fromkeys([*decided[at].flags, DISAGREEMENT])
            decided[at] = decided[at]._replace(gene=None, flags=[*flags])
    return decided


def _namesakes(claims: Sequence[Claim], group: list[int]) -> Iterator[int]:
    """Yield the claims to a symbol by another protein than the best supported, which is no copy.

    The reference then has that symbol for two proteins, as it may have atpA for subunit a.
    """
    best = max(
        (claims[at] for at in group),
        key=lambda c: (not c.support, c.support, c.strength),
        default=None,
    )
    for at in group:
        own = claims[at]
        if best and own.support and own.gene != best.gene:
            names = (words_of(claim.annotation.product.text) for claim in (own, best))
            if (
                len(set(names)) > 1
                and own.annotation.product.source != best.annotation.product.source
            ):
                yield at


def _outdone(claims: Sequence[Claim], group: list[int], by: float) -> Iterator[int]:
    """Yield the doubtful claims of a group that another gene's exceeds by some factor."""
    first, *rest = sorted((claims[at] for at in group), key=lambda claim: -claim.strength)
    second = next((claim for claim in rest if claim.gene != first.gene), None)
    for at in group:
        rival = second if claims[at].gene == first.gene else first
        if rival and not claims[at].is_sure and rival.strength > by * claims[at].strength:
            yield at


def _as_paralog(claim: Claim) -> Annotation:
    annotation, naming, _, as_given = claim
    if as_given:
        return as_given
    annotation = annotation._replace(gene=None, flags=[*annotation.flags, PARALOG])
    if not (naming and naming.wording):
        return annotation
    vague = [answer for answer in annotation.answers["enzyme"] if not is_full(answer)]
    return annotation._replace(
        product=annotation.product._replace(text=relative_of(naming.wording)),
        answers=annotation.answers | {"enzyme": vague},
    )
