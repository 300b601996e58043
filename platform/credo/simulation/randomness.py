"""Random bits, and biased coins tossed for a block of trials at once."""

from typing import TypeAlias

import numpy as np

from credo.simulation.arrays import Indices
from credo.simulation.compilation import inlined
from credo.simulation.vectors import (
    WORDS,
    Vector,
    any_lane,
    cells_below,
    crowded,
    join,
    store,
    word_numbers,
)

Stream: TypeAlias = tuple[Vector, Vector, Vector, int]

STREAM_WORDS = WORDS // 2
"""The generators that run side by side. More of them would not fit in AVX2's registers."""

STREAM_NUMBERS = 2 * STREAM_WORDS

_GOLDEN, _MIX_1, _MIX_2 = map(
    np.uint64, (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB)
)


@inlined
def open_stream(key: int, block: int) -> Stream:
    """Seed the generators of one block, so that it matters not which thread simulates it."""
    position = word_numbers() + block * 3 * STREAM_WORDS
    return (
        _splitmix(key, position),
        _splitmix(key, position + STREAM_WORDS),
        _splitmix(key, position + 2 * STREAM_WORDS),
        1,
    )


@inlined
def _splitmix(key: int, position: Vector) -> Vector:
    state = position * _GOLDEN + key
    state = (state ^ (state >> 30)) * _MIX_1
    state = (state ^ (state >> 27)) * _MIX_2
    return state ^ (state >> 31)


@inlined
def advance(stream: Stream) -> tuple[Vector, Stream]:
    """Draw `STREAM_WORDS` random words, each from its own SFC64, the generator in NumPy."""
    a, b, c, counter = stream
    words = a + counter + b
    return words, (b ^ (b >> 11), c + (c << 3), ((c << 24) | (c >> 40)) + words, counter + 1)


@inlined
def fill_random(numbers: Indices, count: int, stream: Stream) -> Stream:
    """Overwrite the first `count` 32-bit numbers, up to a multiple of `STREAM_NUMBERS`."""
    for row in range((count + STREAM_NUMBERS - 1) // STREAM_NUMBERS):
        vector, stream = advance(stream)
        store(numbers, row, vector)
    return stream


@inlined
def toss(probability: float, lanes: Vector, stream: Stream) -> tuple[Vector, Stream]:
    """Keep each of `lanes`, independently, with the given probability.

    Each lane flips a fair coin until it first shows tails. If that is flip i, as happens with
    probability 2^-i, the lane takes the i-th binary digit of the probability. All lanes flip at
    once, and half of them drop out each time. When no two of those left share a cell of 32 lanes,
    each has a whole random number to itself, to compare with the next 32 digits.

    So k lanes take about log2(k) - 2 random vectors, and fewer if the digits run out, as for 0.5.
    """
    if probability >= 1.0:
        return lanes, stream
    digits = np.int64(probability * 2.0**63) << 1
    kept = lanes ^ lanes
    while digits != 0 and any_lane(crowded(lanes)):
        bits, stream = _random_lanes(stream)
        tails = lanes & bits
        kept |= tails & (digits >> 63)
        lanes ^= tails
        digits <<= 1
    if digits != 0:
        bits, stream = _random_lanes(stream)
        kept |= lanes & cells_below(bits, (digits >> 32) ^ 2**31)
    return kept, stream


@inlined
def _random_lanes(stream: Stream) -> tuple[Vector, Stream]:
    low, stream = advance(stream)
    high, stream = advance(stream)
    return join(low, high), stream
