"""One layer of a transformer with rotary positions (Su et al., 2021), as ESM-2 has them.

A state is an array by block of 16 residues, by feature and by residue, so every step works on whole
vectors, and all of a block's work stays in the processor's first cache.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from credo.embedding.dense import Array, Dense, apply
from credo.embedding.lanes import (
    LANES,
    doubled,
    filled,
    filled_from,
    larger,
    load,
    root,
    rounded,
    smaller,
    store,
)
from credo.simulation.compilation import compiled, hot, inlined

EPSILON = 1e-5
#: Lower powers of two would lead to subnormal numbers, which are slow.
_FAINTEST = -60.0
_GELU = 2 * math.sqrt(2 / math.pi) / math.log(2)


class Layer(NamedTuple):
    """The gains and shifts of its two normalisations are part of the weights that follow them."""

    #: To queries, keys and values. Queries are scaled so that attention goes by powers of two.
    projecting: Dense
    merging: Dense
    widening: Dense
    narrowing: Dense


@inlined
def _power_of_two(exponent: Any) -> Any:
    """Give it to four digits, by a polynomial that is fitted between -1/2 and 1/2."""
    exponent = larger(exponent, _FAINTEST)
    whole = rounded(exponent)
    rest = exponent - whole
    return doubled(((rest * 0.0551717 + 0.2426111) * rest + 0.6932610) * rest + 0.9999281, whole)


@inlined
def _gelu(x: Any) -> Any:
    """Give Hendrycks and Gimpel's approximation by the logistic function."""
    exponent = x * (x * x * (-_GELU * 0.044715) - _GELU)
    return x / (_power_of_two(smaller(exponent, -_FAINTEST)) + 1.0)


@hot
def _normalise(block: Array, into: Array) -> None:
    width, mean, variance = len(block), filled(0.0), filled(0.0)
    for row in range(width):
        mean += load(block, row)
    mean /= float(width)
    for row in range(width):
        deviation = load(block, row) - mean
        variance += deviation * deviation
    factor = filled(1.0) / root(variance / float(width) + EPSILON)
    for row in range(width):
        store(into, row, (load(block, row) - mean) * factor)


@hot
def _rotate(block: Array, rows: int, turns: Array) -> None:
    """Turn the halves of each head by their residues' angles: cosines, and then sines."""
    half = len(turns) // 2
    for head in range(0, rows, 2 * half):
        for at in range(half):
            cosine, sine = load(turns, at), load(turns, half + at)
            x, y = load(block, head + at), load(block, head + half + at)
            store(block, head + at, x * cosine - y * sine)
            store(block, head + half + at, y * cosine + x * sine)


@hot
def _attend(
    projected: Array, block: int, head: int, size: int, length: int, weights: Array
) -> None:
    """Replace one head's queries of a block by the mean of the values that they attend to."""
    rows = projected.shape[1]
    queries, keys, values = block * rows + head, rows // 3 + head, 2 * rows // 3 + head
    for key in range(0, length, 4):
        a = b = c = d = filled(0.0)
        first = (key // LANES * rows + keys) * LANES + key % LANES
        for row in range(size):
            query, at = load(projected, queries + row), first + row * LANES
            a += query * filled_from(projected, at)
            b += query * filled_from(projected, at + 1)
            c += query * filled_from(projected, at + 2)
            d += query * filled_from(projected, at + 3)
        for each, score in enumerate((a, b, c, d)):
            store(weights, key + each, score)
    best, total = load(weights, 0), filled(0.0)
    for key in range(length):
        best = larger(best, load(weights, key))
    for key in range(length):
        weight = _power_of_two(load(weights, key) - best)
        store(weights, key, weight)
        total += weight
    for row in range(0, size, 4):
        a = b = c = d = filled(0.0)
        for start in range(0, length, LANES):
            first = (start // LANES * rows + values + row) * LANES
            for lane in range(min(LANES, length - start)):
                weight, at = load(weights, start + lane), first + lane
                a += weight * filled_from(projected, at)
                b += weight * filled_from(projected, at + LANES)
                c += weight * filled_from(projected, at + 2 * LANES)
                d += weight * filled_from(projected, at + 3 * LANES)
        for each, value in enumerate((a, b, c, d)):
            store(projected, queries + row + each, value / total)


@hot
def _add(block: Array, change: Array) -> None:
    for row in range(len(block)):
        store(block, row, load(block, row) + load(change, row))


@compiled
def transform(state: Array, length: int, layer: Layer, turns: Array) -> None:
    """Pass the first `length` residues of a state through a layer, in place."""
    blocks, width, _ = state.shape
    inner, size = len(layer.widening.biases), turns.shape[1]
    projected = np.empty((blocks, 3 * width, LANES), np.float32)
    narrow, wide = np.empty((width, LANES), np.float32), np.empty((inner, LANES), np.float32)
    pairs = np.empty((max(width, inner) // 2, LANES), np.int32)
    weights = np.empty((blocks * LANES, LANES), np.float32)
    for block in range(blocks):
        _normalise(state[block], narrow)
        apply(layer.projecting, narrow, pairs, projected[block])
        _rotate(projected[block], 2 * width, turns[block])
    for head in range(0, width, size):
        for block in range(blocks):
            _attend(projected, block, head, size, length, weights)
    for block in range(blocks):
        apply(layer.merging, projected[block], pairs, narrow)
        _add(state[block], narrow)
        _normalise(state[block], narrow)
        apply(layer.widening, narrow, pairs, wide)
        for row in range(inner):
            store(wide, row, _gelu(load(wide, row)))
        apply(layer.narrowing, wide, pairs, narrow)
        _add(state[block], narrow)
