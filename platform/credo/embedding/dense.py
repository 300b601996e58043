"""A dense layer in integers of 16 bits, which processors multiply twice as fast as real numbers.

Each residue's inputs and each output's weights have a scale of their own, so no residue bears on
another's rounding.
"""

from typing import Any, NamedTuple

import numpy as np

from credo.embedding.lanes import (
    filled,
    larger,
    load,
    magnitude,
    no_sums,
    paired,
    plus_products,
    real,
    store,
)
from credo.simulation.compilation import hot, inlined

Array = np.typing.NDArray[Any]

#: So many outputs are summed at once, which fills the registers of AVX2.
TILE = 5
#: Inputs are rounded to integers up to this size.
_STEPS = 2047.0


class Dense(NamedTuple):
    #: By tile of outputs, by pair of inputs and by output: two weights in one number.
    weights: Array
    scales: Array
    biases: Array


def dense(weights: Array, biases: Array) -> Dense:
    """Round weights, a row for each output, as finely as no sum can overflow."""
    sizes = np.abs(weights)
    scales = np.maximum(sizes.max(axis=1) / 32_000, sizes.sum(axis=1) * _STEPS / 2e9) + 1e-30
    pairs = np.rint(weights / scales[:, None]).astype(np.int16, order="C").view(np.int32)
    tiles = pairs.reshape(-1, TILE, pairs.shape[1]).transpose(0, 2, 1)
    return Dense(tiles.copy(), scales.astype(np.float32), biases.astype(np.float32))


@inlined
def _finish(layer: Dense, output: int, sums: Any, scale: Any, outputs: Array) -> None:
    store(outputs, output, real(sums) * scale * layer.scales[output] + layer.biases[output])


@hot
def apply(layer: Dense, inputs: Array, pairs: Array, outputs: Array) -> None:
    """Compute the outputs of one block of residues. `pairs` is room for the rounded inputs."""
    weights, largest = layer.weights, filled(1e-20)
    tiles, depth, _ = weights.shape
    for row in range(2 * depth):
        largest = larger(largest, magnitude(load(inputs, row)))
    scale, factor = largest / _STEPS, filled(_STEPS) / largest
    for row in range(depth):
        first, second = load(inputs, 2 * row), load(inputs, 2 * row + 1)
        store(pairs, row, paired(first * factor, second * factor))
    for tile in range(tiles):
        a = b = c = d = e = no_sums(pairs)
        for row in range(depth):
            pair, at = load(pairs, row), (tile * depth + row) * TILE
            a = plus_products(a, pair, weights, at)
            b = plus_products(b, pair, weights, at + 1)
            c = plus_products(c, pair, weights, at + 2)
            d = plus_products(d, pair, weights, at + 3)
            e = plus_products(e, pair, weights, at + 4)
        for output, sums in enumerate((a, b, c, d, e)):
            _finish(layer, tile * TILE + output, sums, scale, outputs)
