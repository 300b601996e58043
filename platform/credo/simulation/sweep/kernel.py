"""The sweep: 1,024 trials at once, as a row of bits for each node."""

from math import inf
from typing import NamedTuple

import numpy as np

from credo.simulation.arrays import Counts, Flags, Indices, Words
from credo.simulation.compilation import hot, inlined
from credo.simulation.kernel import COIN_COST, LOOK_COST, sweep_cost
from credo.simulation.randomness import Stream, open_stream, toss
from credo.simulation.sweep.schedule import FIRST_RIVAL, SEED, Schedule
from credo.simulation.vectors import (
    BLOCK,
    WORDS,
    Vector,
    any_lane,
    count_lanes,
    first_lanes,
    load,
    prefetch,
    store,
    without,
)

_LOOK_AHEAD = 12
"""How many waiting edges ahead their rows are asked for, to hide the wait for memory."""


class Workspace(NamedTuple):
    """What one thread writes to."""

    reached: Words
    """By row, the trials of the block that reach it."""
    full: Flags
    """By row, whether that is known to be all of them."""
    changed: Indices
    """By row, the last pass over the waiting edges that added to it."""
    waiting: Indices
    """Edges in a cycle that may yet help: their source, their target and their row of `held`."""
    held: Words
    """The trials in which a waiting edge holds."""
    counts: Counts


class Sweep:
    """The `Kernel` that follows a schedule."""

    block = BLOCK

    def __init__(self, schedule: Schedule) -> None:
        self._schedule = schedule
        self.trial_cost = sweep_cost(len(schedule.floors), len(schedule.sources), schedule.coins)
        self.workspace_bytes = (len(schedule.floors) + schedule.most_waiting) * (BLOCK // 8 + 13)

    def pilot(self, budget: float) -> None:
        """Take the cost from a block, or call it infinite if that goes over the budget."""
        schedule = self._schedule
        cost = sweep(schedule, self.workspace(), 0, 0, BLOCK, budget)
        steps = sweep_cost(len(schedule.rows), len(schedule.sources), coins=0)
        self.trial_cost = cost / BLOCK + steps if cost <= budget else inf

    def workspace(self) -> Workspace:
        height, waiting = len(self._schedule.floors), self._schedule.most_waiting
        rows = _aligned_rows(height + waiting)
        return Workspace(
            reached=rows[:height],
            full=np.zeros(height, np.bool_),
            changed=np.zeros(height, np.uint32),
            waiting=np.empty((waiting, 3), np.uint32),
            held=rows[height:],
            counts=np.zeros(height, np.int64),
        )

    def run(self, workspace: Workspace, key: int, start: int, stop: int) -> None:
        sweep(self._schedule, workspace, key, start, stop, inf)

    def counts(self, workspace: Workspace) -> Counts:
        counts = workspace.counts.take(self._schedule.node_rows)
        workspace.counts.fill(0)
        return counts

    def trace(self, workspace: Workspace, key: int, nodes: Counts) -> Words:
        self.run(workspace, key, 0, BLOCK)
        workspace.counts.fill(0)
        return workspace.reached.take(self._schedule.node_rows[nodes], axis=0)


def _aligned_rows(height: int) -> Words:
    """Zeroed rows that start on a cache line, so that no load straddles two."""
    words = np.zeros(height * WORDS + 8, np.uint64)
    skip = -words.ctypes.data % 64 // 8
    return words[skip : skip + height * WORDS].reshape(height, WORDS)


@hot
def sweep(
    schedule: Schedule, space: Workspace, key: int, start: int, stop: int, budget: float
) -> int:
    """Simulate trials `start` up to `stop`, and return the cost of their coins and cycles.

    A trial reaches a node if it reaches the source of an edge that holds, so a node's row is the
    OR, over its edges, of the source's row AND the edge's coins (Louie et al.). In topological
    order one pass computes that, and each coin is tossed, used and forgotten. Within a cycle a
    source may be reached later, so the coins that could then matter are kept: to toss one again
    would give its edge a second chance.
    """
    reached, rows, floors, bounds = space.reached, schedule.rows, schedule.floors, schedule.bounds
    cost = 0
    for first in range(start, stop, BLOCK):
        stream = open_stream(key, first // BLOCK)
        trials = first_lanes(stop - first)
        store(reached, SEED, trials)
        space.full[SEED] = True
        stream = _choose_rivals(schedule, reached, trials, stream)

        waiting = 0
        for step in range(len(rows)):
            row = rows[step]
            missing = trials
            is_return = step > 0 and row < rows[step - 1]  # The way back through a cycle.
            if is_return:
                missing = without(missing, load(reached, row))
            for edge in range(bounds[2 * step], bounds[2 * step + 1]):
                missing = without(missing, load(reached, schedule.sources[edge]))
            if bounds[2 * step + 1] < bounds[2 * step + 2] and any_lane(missing):
                missing, waiting, coins, stream = _toss_edges(
                    schedule, space, step, missing, waiting, stream
                )
                cost += COIN_COST * coins
            store(reached, row, trials ^ missing)
            space.full[row], space.changed[row] = not any_lane(missing), 0
            if is_return and row == floors[row]:
                cost += _close_cycles(space, waiting, budget - cost)
                waiting = 0

        for row in range(len(reached)):
            space.counts[row] += count_lanes(load(reached, row))
    return cost


@inlined
def _choose_rivals(schedule: Schedule, reached: Words, trials: Vector, stream: Stream) -> Stream:
    """Give each edge of a group its trials, out of those that the earlier ones have left."""
    groups = schedule.rival_groups
    free, share = trials, 1.0
    for rival in range(len(groups)):
        if rival and groups[rival] != groups[rival - 1]:
            free, share = trials, 1.0
        probability = schedule.rival_probabilities[rival]
        holds, stream = toss(probability / share if probability < share else 1.0, free, stream)
        store(reached, FIRST_RIVAL + rival, holds)
        free, share = free ^ holds, share - probability
    return stream


@inlined
def _toss_edges(
    schedule: Schedule, space: Workspace, step: int, missing: Vector, waiting: int, stream: Stream
) -> tuple[Vector, int, int, Stream]:
    """Try a step's uncertain edges on the trials that are `missing` its node, and on no others.

    Returns the trials still missing, the number of waiting edges, and the coins tossed.
    """
    row, sources, probabilities = schedule.rows[step], schedule.sources, schedule.probabilities
    edges = range(schedule.bounds[2 * step + 1], schedule.bounds[2 * step + 2])

    # One coin serves for all the edges from nodes that every trial has reached.
    all_fail = 1.0
    for edge in edges:
        all_fail *= 1.0 - probabilities[edge] * space.full[sources[edge]]
    holds, stream = toss(1.0 - all_fail, missing, stream)
    missing ^= holds
    coins = int(all_fail < 1.0)

    for edge in edges:
        source = sources[edge]
        if space.full[source]:
            continue
        if not any_lane(missing):
            break
        is_final = source < schedule.floors[row]
        needed = missing & load(space.reached, source) if is_final else missing
        holds, stream = toss(probabilities[edge], needed, stream)
        missing = without(missing, holds & load(space.reached, source))
        coins += 1
        if not is_final:
            store(space.held, waiting, holds)
            entry = space.waiting[waiting]
            entry[0], entry[1], entry[2] = source, row, waiting
            waiting += any_lane(holds & missing)
    return missing, waiting, coins, stream


@inlined
def _close_cycles(space: Workspace, count: int, budget: float) -> int:
    """Pass over the waiting edges until none adds a trial to its target, and return the cost.

    An edge is skipped while its source is unchanged, and dropped once it has nothing to add.
    """
    reached, changed, waiting = space.reached, space.changed, space.waiting
    cost = passes = 0
    growing = True
    while growing and cost <= budget:
        growing, kept = False, 0
        for position in range(count):
            source, target, slot = waiting[position, 0], waiting[position, 1], waiting[position, 2]
            ahead = min(position + _LOOK_AHEAD, count - 1)
            if changed[waiting[ahead, 0]] >= passes:
                prefetch(reached, waiting[ahead, 0])
                prefetch(space.held, waiting[ahead, 2])
            waiting[kept, 0], waiting[kept, 1], waiting[kept, 2] = source, target, slot
            if changed[source] < passes:
                kept += 1
                continue
            useful = without(load(space.held, slot), load(reached, target))
            gained = useful & load(reached, source)
            store(reached, target, load(reached, target) | gained)
            grew = any_lane(gained)
            changed[target] = passes + 1 if grew else changed[target]
            growing |= grew
            kept += any_lane(useful ^ gained)
        cost, passes, count = cost + LOOK_COST * count, passes + 1, kept
    return cost
