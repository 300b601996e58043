"""Infers from its hits which clade a protein is of, or a batch, only as narrowly as is sure."""

from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import median
from typing import NamedTuple

from credo.model.clades import Lineage, common_ancestors

#: Hits with this share of the best one's bits are as good, and it must have at least so many.
RIVAL, FEWEST_BITS = 0.8, 80
#: The identities from which one protein is placed in a domain of life, and in a kingdom.
OWN = 50, 80
#: A batch needs so many votes, and this share of them for one clade.
FEWEST_VOTES, AGREED = 10, 0.8
#: It is placed in a kingdom if its votes have this median identity.
KINDRED = 70
#: An identity counts for its excess over this, which homologs across all life have.
_DISTANT = 30


class Witness(NamedTuple):
    """A hit, or a protein with the very sequence. Its lineage is empty if it is not known."""

    bits: float
    identity: float
    lineage: Lineage


class Vote(NamedTuple):
    """The clades that a protein's best hits share, and the best one's identity."""

    lineage: Lineage = ()
    identity: float = 0
    #: Whether it is very like a protein of an unknown organism, and much less like any other.
    is_stranger: bool = False

    @property
    def sure(self) -> Lineage:
        """What can be said of the protein alone."""
        return self.lineage[: sum(self.identity >= least for least in OWN)]


def vote_of(witnesses: Sequence[Witness]) -> Vote:
    """A kingdom counts only if a hit in another is weaker: the reference may have no other."""
    first, witnesses = max(witnesses, default=None), [w for w in witnesses if w.lineage]
    best = max(witnesses, default=None)
    if first and first.identity >= OWN[-1] and RIVAL * first.bits > (best.bits if best else 0):
        return Vote(is_stranger=True)
    if not best or best.bits < FEWEST_BITS:
        return Vote()
    lineage = common_ancestors(w.lineage for w in witnesses if w.bits >= RIVAL * best.bits)
    others = (w.lineage for w in witnesses if w.lineage[:1] == lineage[:1])
    has_contrast = any(len(other) > 1 and other != lineage for other in others)
    return Vote(lineage if has_contrast else lineage[:1], best.identity)


def agreed(votes: Iterable[Vote]) -> Lineage:
    """Give the clades on which the proteins of a batch agree."""
    lineage: Lineage = ()
    cast = list(votes)
    for depth in range(len(OWN)):
        cast = [vote for vote in cast if vote.lineage[depth:] and vote.lineage[:depth] == lineage]
        weights = Counter[int]()
        for vote in cast:
            weights[vote.lineage[depth]] += max(round(vote.identity) - _DISTANT, 1) ** 2
        if len(cast) < FEWEST_VOTES or (depth and median(v.identity for v in cast) < KINDRED):
            break
        ((clade, weight),) = weights.most_common(1)
        if weight < AGREED * weights.total():
            break
        lineage = (*lineage, clade)
    return lineage
