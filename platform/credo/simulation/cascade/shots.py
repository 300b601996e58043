"""How many shots a volley fires.

A volley's *level* names the distribution: `SINGLE` is exactly one shot, and level `SINGLE + k`
is Poisson with mean k / `_STEPS`. Means are rounded up to these so that the tables stay in cache.
"""

from functools import cache
from math import ceil

import numpy as np

from credo.simulation.arrays import Bytes, Counts
from credo.simulation.compilation import inlined
from credo.simulation.vectors import RUN

UNPREPARED, SINGLE = 0, 1

DIRECT = 127
"""In place of a level: the node has no volleys, and its edges are tossed one by one."""

CHAINED = 128
"""Added to the level of a volley that is not the last of its node."""

HIGHEST_MEAN = 4

MOST_SHOTS = 24
"""Even at the highest mean, more come less often than once in 2^39."""

GUIDE_BITS, UNSURE = 10, 255

_STEPS = 16


@inlined
def level_for(mean: float) -> int:
    """The first Poisson level that expects at least so many shots."""
    return SINGLE + max(ceil(mean * _STEPS), 1)


@inlined
def mean_at(level: int) -> float:
    """The shots expected at a level."""
    return 1.0 if level == SINGLE else (level - SINGLE) / _STEPS


@cache
def shot_tables() -> tuple[Counts, Bytes]:
    """Two ways, by level, to turn 32 random bits into a number of shots: thresholds and a guide.

    The number is how many of the level's thresholds the bits reach. The guide has it ready, by
    level and top `GUIDE_BITS` bits. It says `UNSURE` instead where those bits are too few to tell,
    where the shots are more than `RUN`, and for volleys that are unprepared, direct or chained.
    """
    means = np.arange(-SINGLE, HIGHEST_MEAN * _STEPS + 1)[:, None] / _STEPS
    ratios = np.hstack((np.exp(-means), means / np.arange(1, MOST_SHOTS)))
    cumulative = ratios.cumprod(axis=1).cumsum(axis=1)
    cumulative[SINGLE, 0] = 0
    thresholds = np.rint(cumulative * 2**32).astype(np.int64)

    guide = np.full((2 * CHAINED, 2**GUIDE_BITS), UNSURE, np.uint8)
    bins = np.arange(2**GUIDE_BITS + 1) << 32 - GUIDE_BITS
    for level in range(SINGLE, len(thresholds)):
        fewest = thresholds[level].searchsorted(bins[:-1], side="right")
        most = thresholds[level].searchsorted(bins[1:], side="left")
        guide[level] = np.where((fewest == most) & (most <= RUN), most, UNSURE)
    return thresholds, guide.ravel()
