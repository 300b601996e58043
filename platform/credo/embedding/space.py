"""The space in which vectors are compared: standardised, whitened, and rounded to bytes.

A model's vectors all lie in a narrow cone, and a few directions, such as length, have most of
their variance. Whitening (Su et al., 2021) lets the other directions count too.
"""

from typing import NamedTuple, Self

import numpy as np

from credo.embedding.vectors import Array

#: A direction of less variance than this is mostly noise, and is not blown up.
_FLOOR = 0.1
#: Under one model, a vector's features lie about one standard deviation from the mean.
_FOREIGN = 3


class Space(NamedTuple):
    mean: Array
    deviation: Array
    whitening: Array

    @classmethod
    def of(cls, sample: Array) -> Self:
        """Learn it from some vectors. The fewer they are, the less is whitened."""
        (count, size), (mean, deviation) = sample.shape, _mean_and_deviation(sample)
        standard = (sample - mean) / deviation
        variances, axes = np.linalg.eigh(standard.T @ standard / count)
        return cls(mean, deviation, axes / np.sqrt(variances + _FLOOR + size / count) @ axes.T)

    def codes(self, vectors: Array) -> Array:
        """Give each vector as small integers, whose products are exact on any machine."""
        whitened = (vectors - self.mean) / self.deviation @ self.whitening
        largest = np.abs(whitened).max(axis=1, keepdims=True, initial=1e-12)
        codes: Array = np.rint(127 * whitened / largest).astype(np.int8)
        return codes


def are_foreign(vectors: Array, sample: Array) -> bool:
    """Tell whether vectors lie too far from a sample of some model's to be of that model."""
    mean, deviation = _mean_and_deviation(sample)
    distances = np.sqrt(np.square((vectors - mean) / deviation).mean(axis=1))
    return bool(np.median(distances) > _FOREIGN)


def _mean_and_deviation(sample: Array) -> tuple[Array, Array]:
    """Give those of each feature. No deviation is 0, however few the vectors are."""
    sample = sample.astype(np.float64)
    variance = sample.var(axis=0)
    return sample.mean(axis=0), np.sqrt(variance + (variance.mean() or 1) / len(sample))
