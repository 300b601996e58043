"""How good some scores are, by the protein-centric measures of CAFA and by their calibration.

Radivojac et al., Nature Methods 10:221 (2013), define Fmax, and Clark and Radivojac,
Bioinformatics 29:i53 (2013), Smin. Each measure here is a function of sums over proteins, so a
bootstrap is one product of matrices: `counts` has a row for each resample, which says how often
each protein is drawn.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from credo.reference.arrays import Floats, Ints

#: Scores are cut at 0.01, 0.02, and so on up to 1.
CUTS = 100
#: Calibration is judged in bins of a tenth, without the first, which few rankings store.
BINS = 10
RESAMPLES = 1000


class Scored(NamedTuple):
    """Every answer that some proteins were given."""

    protein: Ints
    score: Floats
    right: NDArray[np.bool_]


class Curves:
    """Precision and recall at each cut, where each answer counts once or by its weight."""

    def __init__(self, scored: Scored, known: Floats, weights: Floats | None = None) -> None:
        cut = np.minimum(CUTS, (scored.score * CUTS + 1e-9).astype(np.intp))
        cell = (scored.protein * 2 + scored.right) * (CUTS + 1) + cut
        sums = np.bincount(cell, weights, len(known) * 2 * (CUTS + 1)).reshape(len(known), 2, -1)
        above = sums[:, :, :0:-1].cumsum(axis=2)[:, :, ::-1]
        self._known, self._wrong, self._right = known, above[:, 0], above[:, 1]

    def precision_and_recall(self, counts: Floats) -> tuple[Floats, Floats]:
        """Precision is averaged over the proteins that have an answer, and recall over all."""
        called = self._wrong + self._right
        precision = counts @ _ratio(self._right, called)
        recall = counts @ _ratio(self._right, self._known[:, None])
        return _ratio(precision, counts @ (called > 0)), recall / len(self._known)

    def f(self, counts: Floats) -> Floats:
        precision, recall = self.precision_and_recall(counts)
        return _ratio(2 * precision * recall, precision + recall)

    def area(self, counts: Floats) -> Floats:
        """Each gain in recall counts with the precision at which it is made."""
        precision, recall = self.precision_and_recall(counts)
        area: Floats = (-np.diff(recall, append=0) * precision).sum(axis=1)
        return area

    def distance(self, counts: Floats) -> Floats:
        """The semantic distance at each cut: the length of what is missed and what is wrong."""
        missed = counts @ (self._known[:, None] - self._right)
        distance: Floats = np.hypot(missed, counts @ self._wrong) / len(self._known)
        return distance


class Calibration:
    def __init__(self, scored: Scored, proteins: int) -> None:
        cell = scored.protein * BINS + np.minimum(
            BINS - 1, (scored.score * BINS + 1e-9).astype(int)
        )
        self._answers, self._scores, self._right = (
            np.bincount(cell, weights, proteins * BINS).reshape(proteins, BINS)[:, 1:]
            for weights in (None, scored.score, scored.right)
        )

    def error(self, counts: Floats) -> Floats:
        """The gap between mean score and share right, averaged over bins by their answers."""
        gaps = np.abs(counts @ (self._scores - self._right)).sum(axis=1)
        return _ratio(gaps, counts @ self._answers.sum(axis=1), np.nan)

    def bins(self) -> list[tuple[float, float, int]]:
        """Give the mean score, the share right and the number of answers of each bin with any."""
        sums = (part.sum(axis=0).tolist() for part in (self._scores, self._right, self._answers))
        return [(score / n, right / n, n) for score, right, n in zip(*sums, strict=True) if n]


def mean(values: Floats, counts: Floats) -> Floats:
    """Average a value of each protein, leaving out those for which it is NaN."""
    return _ratio(counts @ np.nan_to_num(values), counts @ ~np.isnan(values), np.nan)


def resamples(proteins: int, rng: int) -> Floats:
    """The first row is the proteins as they are."""
    draws = np.random.default_rng(rng).multinomial(proteins, [1 / proteins] * proteins, RESAMPLES)
    return np.vstack([np.ones(proteins), draws])


def interval(values: Floats) -> tuple[float, float, float]:
    """Give the value and its 95% interval, from one value for each row of `resamples`."""
    value, drawn = float(values[0]), values[1:][~np.isnan(values[1:])]
    low, high = np.quantile(drawn, [0.025, 0.975]).tolist() if len(drawn) else (value, value)
    return round(value, 4), round(min(low, value), 4), round(max(high, value), 4)


def _ratio(above: Floats, below: Floats, otherwise: float = 0.0) -> Floats:
    ratio = np.full(above.shape, otherwise)
    np.divide(above, below, out=ratio, where=below > 0)
    return ratio
