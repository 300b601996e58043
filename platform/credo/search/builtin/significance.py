"""What an alignment's score is worth: BLAST's bits and e-values, after allowing for composition."""

import math

import numpy as np

from credo.search.builtin.residues import FREQUENCIES, LAMBDA, SCORES, UNKNOWN, Array
from credo.simulation.compilation import compiled, hot

#: Karlin and Altschul's parameters for BLOSUM62 with gaps of 11 + n.
_GAPPED_LAMBDA, _K = 0.267, 0.041
#: The mean length of a chance alignment, its variance and the covariance of its two lengths each
#: grow with its score along a line. These are the slopes and the intercepts.
_MEAN, _VARIANCE, _COVARIANCE = (1.9, -26.6016), (42.6028, -903.3154), (43.6362, -928.1170)
#: Scores are counted from this one up.
_LOWEST = -4
#: How often each score occurs between residues of the usual composition.
_USUAL = np.bincount(
    (SCORES[:UNKNOWN, :UNKNOWN] - _LOWEST).ravel(), np.outer(FREQUENCIES, FREQUENCIES).ravel()
)
#: The usual composition counts as much as an alignment of so many residues.
_PRIOR = 20
#: Related residues are of like composition, so a scale that is smaller by this much is no bias.
_LEEWAY = 0.03


@hot
def bits_of(score: float) -> float:
    return (_GAPPED_LAMBDA * score - math.log(_K)) / math.log(2)


@hot
def evalue_of(score: float, query: int, target: int, residues: int) -> float:
    """Give the number of chance hits that score as much, in a reference of so many residues.

    An alignment needs room in both sequences, which Park et al. (2012) allow for as BLAST does.
    """
    least = 2 / _GAPPED_LAMBDA
    spread = math.sqrt(max(least * _VARIANCE[0], _VARIANCE[0] * score + _VARIANCE[1]))
    area, together = 1.0, max(least * _COVARIANCE[0], _COVARIANCE[0] * score + _COVARIANCE[1])
    for length in (query, target):
        spare = (length - _MEAN[0] * score - _MEAN[1]) / spread
        fits = math.erfc(-spare / math.sqrt(2)) / 2
        area *= spread * (spare * fits + math.exp(-spare * spare / 2) / math.sqrt(2 * math.pi))
        together *= fits
    return _K * (area + together) * math.exp(-_GAPPED_LAMBDA * score) * residues / target


@compiled
def for_composition(score: int, pairs: Array) -> float:
    """Lower a score by as much as the composition of its aligned residues explains.

    `pairs` counts the aligned pairs by their two codes. Pairing their residues at random instead
    tells what chance scores here. Two corrections follow from that, and the milder holds: a
    smaller scale for the pairs' scores (Schäffer et al., 2001), or a toll on every pair.
    """
    of_query, of_target, paired = np.zeros(UNKNOWN), np.zeros(UNKNOWN), 0
    for one in range(UNKNOWN):
        for other in range(UNKNOWN):
            of_query[one] += pairs[one, other]
            of_target[other] += pairs[one, other]
            paired += pairs[one, other] * SCORES[one, other]
    count, chances = of_query.sum(), np.zeros(len(_USUAL))
    for one in range(UNKNOWN):
        for other in range(UNKNOWN):
            chances[SCORES[one, other] - _LOWEST] += (
                of_query[one] * of_target[other] - pairs[one, other]
            )
    for at in range(len(chances)):
        own = chances[at] / max(count - 1, 1)
        chances[at] = (own + _PRIOR * _USUAL[at]) / (count + _PRIOR)
    scale = LAMBDA
    odds, slope = _mean_odds(chances, scale)
    if odds <= 1:
        return float(score)
    tolled = score - (count + _PRIOR) * math.log(odds) / LAMBDA
    # Newton's method comes down to the scale at which the mean odds are 1, or else to 0.
    for _ in range(6):
        scale = max(scale - (odds - 1) / slope, 0.0) if slope > 0 else 0.0
        odds, slope = _mean_odds(chances, scale)
    return float(max(score - paired * max(1 - _LEEWAY - scale / LAMBDA, 0), tolled))


@hot
def _mean_odds(chances: Array, scale: float) -> tuple[float, float]:
    """Give the mean of e to the power of `scale` times a score, and its derivative."""
    odds, step, mean, slope = math.exp(scale * _LOWEST), math.exp(scale), 0.0, 0.0
    for at in range(len(chances)):
        mean += chances[at] * odds
        slope += chances[at] * odds * (at + _LOWEST)
        odds *= step
    return mean, slope
