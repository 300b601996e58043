"""Learns what a cosine is worth, for one model and one reference.

The reference's own proteins are the examples. Their chance of having an annotation of a neighbour,
with rare annotations counting more, is fitted as a logistic function of the cosine. Where
annotations are sparse even twins share few, so a link's probability is relative to a twin's chance.
"""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple, Self

import numpy as np

from credo.embedding.vectors import Array

#: Where there are few examples, the scale stays near these values, as if it had seen so many more.
_PRIOR, _PRIOR_PAIRS = np.array([-4.0, 6.0]), 10
_ROUNDS = 25
#: Twins are taken to share at least this much, so that a model that knows nothing stays weak.
_SPARSEST, _SUREST = 0.3, 0.99


class Scale(NamedTuple):
    intercept: float
    slope: float

    @classmethod
    def fit(cls, cosines: Array, shares: Array) -> Self:
        """Fit it to pairs of proteins by Newton's method."""
        usual = np.linspace(0, 1, _PRIOR_PAIRS)
        shares = np.concatenate([shares, cls(*_PRIOR).shares(usual)])
        cosines = np.concatenate([cosines, usual])
        design, values = np.stack([np.ones(len(cosines)), cosines]), np.zeros(2)
        for _ in range(_ROUNDS):
            chances = cls(*values).shares(cosines)
            curvature = design * chances * (1 - chances) @ design.T
            values += np.linalg.solve(curvature, design @ (shares - chances))
        return cls(*values.round(2).tolist())

    def shares(self, cosines: Array) -> Array:
        shares: Array = 1 / (1 + np.exp(-self.intercept - self.slope * cosines))
        return shares

    def chances(self, cosines: Array) -> Array:
        """Give the probabilities of links that have these cosines."""
        of_twins = max(self.shares(np.ones(1))[0], _SPARSEST)
        chances: Array = np.minimum(self.shares(cosines) / of_twins, _SUREST)
        return chances


class Annotations:
    """The annotations of each protein of a reference, by its number."""

    def __init__(self, terms: Sequence[Collection[str]]) -> None:
        self._terms = terms
        counts = Counter(term for own in terms for term in own)
        self._bits = {term: math.log2((len(terms) + 1) / count) for term, count in counts.items()}

    def share(self, protein: int, neighbour: int) -> float:
        """Give the share of a neighbour's annotations that a protein has too, in bits."""
        offered, own = self._terms[neighbour], self._terms[protein]
        held = math.fsum(self._bits[term] for term in offered if term in own)
        return held / math.fsum(map(self._bits.__getitem__, offered))
