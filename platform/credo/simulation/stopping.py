"""The rule that says when there have been enough trials."""

from collections.abc import Callable, Sequence
from math import ceil, sqrt
from typing import TypeAlias

import numpy as np

from credo.simulation.arrays import Counts, Floats
from credo.simulation.checks import as_nodes
from credo.simulation.graph import UncertainGraph
from credo.simulation.intervals import Z_95, upper_bound
from credo.simulation.sampler import Sampler
from credo.simulation.scores import Scores
from credo.simulation.vectors import BLOCK

Leaders: TypeAlias = Callable[[Floats], Sequence[int] | Counts]

_FIRST_LOOK = 4 * BLOCK

_TIE = 0.4
"""Leaders within this share of the precision are tied: 0.002 at the default of 0.005."""

_Z_99 = 2.575829


def run_until_settled(
    graph: UncertainGraph, sampler: Sampler, precision: float, max_trials: int, leaders: Leaders
) -> Scores:
    """Add trials until every interval is narrow enough and the leaders' order is settled.

    The first trials show how many the widest interval needs. From there on the trials double
    until each neighbouring pair of leaders is separated or known to be tied.

    To stop on seeing a gap favours the runs that overstate it, which would cost the leaders'
    intervals a few points of coverage. So a run that goes on for the order's sake spends its
    added trials on confidence first, up to 99%, and only then on narrower intervals.
    """
    trials = min(_FIRST_LOOK, max_trials)
    counts = sampler.count(trials)
    narrow_since = None
    while True:
        z = Z_95 if narrow_since is None else min(Z_95 * sqrt(trials / narrow_since), _Z_99)
        scores = Scores(graph, counts, trials, sampler.trace, z)
        # The interval reaches furthest from the estimate that is nearest to a half.
        share = 0.5 - float(np.abs(scores.estimates - 0.5).min())
        if upper_bound(share, trials, z) - share > precision:
            wanted = max(trials_for(precision, upper_bound(share, trials, Z_95), z), trials + BLOCK)
        elif _is_ordered(scores, leaders, _TIE * precision):
            return scores
        else:
            narrow_since, wanted = narrow_since or trials, 2 * trials
        if trials == max_trials:
            scores.capped = True
            return scores
        added = min(wanted, max_trials) - trials
        counts, trials = counts + sampler.count(added), trials + added


def trials_for(precision: float, share: float = 0.5, z: float = Z_95) -> int:
    """The trials, in whole blocks, that bring within `precision` any score up to `share`."""
    bound = min(share + precision, 0.5)
    needed = (z * z * bound * (1 - bound) / precision + 1) / precision
    return BLOCK * ceil(min(needed, 2.0**62) / BLOCK)


def best_five(seed: int) -> Leaders:
    """The default leaders: the five best nodes other than the seed."""

    def leaders(estimates: Floats) -> Counts:
        sixth_best = np.partition(estimates, -6)[-6] if len(estimates) > 6 else 0
        (nodes,) = ((estimates >= sixth_best) & (estimates > 0)).nonzero()
        nodes = nodes[nodes != seed]
        # A stable sort breaks ties alike on every processor, which `argpartition` does not.
        best: Counts = nodes[np.argsort(-estimates[nodes], kind="stable")[:5]]
        return best

    return leaders


def _is_ordered(scores: Scores, leaders: Leaders, tolerance: float) -> bool:
    nodes = as_nodes(leaders(scores.estimates), "leaders", len(scores))
    gap = scores.gaps(nodes)
    neighbours = (gap(position - 1, position) for position in range(1, len(nodes)))
    return all(pair.is_clear() or pair.is_within(tolerance) for pair in neighbours)
