"""What a number of trials says about one probability, and about the gap between two."""

from math import sqrt
from typing import NamedTuple, TypeVar

from credo.simulation.arrays import Floats
from credo.simulation.vectors import BLOCK

Share = TypeVar("Share", float, Floats)

Z_95 = 1.959964
"""Standard errors either side of a 95% interval."""

_CORRECTION = 0.55
"""In trials. The usual half leaves the coverage just short of 95% for an event seen once."""

_Z_SEPARATED = 3.0
"""Stricter than 95%, because several pairs are each looked at several times."""

_Z_CLOSE = 1.644854
"""The usual test of equivalence at 5%, which is one-sided at each end."""


def upper_bound(share: Share, trials: int, z: float) -> Share:
    """The upper end of Wilson's score interval with continuity correction, not yet capped at 1.

    The correction keeps the coverage up for events that are seen only a few times. By symmetry,
    the lower end is `1 - upper_bound(1 - share)`.
    """
    shifted, pull = share + _CORRECTION / trials, z * z / trials
    spread = abs(pull * (shifted * (1 - shifted) + pull / 4)) ** 0.5
    bound: Share = (shifted + pull / 2 + spread) / (1 + pull)
    return bound


class Gap(NamedTuple):
    """The difference between the scores of two nodes.

    Both come from the same trials, so only those that reach one node and not the other add any
    error: it is none for nodes that are always reached together, and greatest for rivals.
    """

    size: float
    discordance: float
    """An upper bound on the share of trials that reach exactly one of the two."""
    trials: int

    @classmethod
    def between(cls, first: float, second: float, differing: int, trials: int) -> "Gap":
        """Compare two estimates whose nodes differ in so many of `BLOCK` further trials."""
        size, total = abs(first - second), first + second
        discordance = min(upper_bound(differing / BLOCK, BLOCK, Z_95), total, 2 - total)
        return cls(size, max(discordance, size, 1 / trials), trials)

    def is_clear(self) -> bool:
        """Whether the nodes are separated: McNemar's test."""
        return self.size > _Z_SEPARATED * sqrt(self.discordance / self.trials)

    def is_within(self, tolerance: float) -> bool:
        """Whether the true difference, and not just its estimate, is within the tolerance."""
        return self.size + _Z_CLOSE * sqrt(self.discordance / self.trials) <= tolerance
