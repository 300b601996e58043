"""The cascade: a breadth-first search of many trials at once, which pays only for what it finds."""

from typing import NamedTuple

import numpy as np

from credo.simulation.arrays import Bytes, Counts, Flags, Indices, Words
from credo.simulation.cascade.shots import (
    CHAINED,
    GUIDE_BITS,
    MOST_SHOTS,
    UNPREPARED,
    UNSURE,
    shot_tables,
)
from credo.simulation.cascade.volleys import Volleys, most_volleys, prepare
from credo.simulation.compilation import hot, inlined
from credo.simulation.kernel import CHUNK_COST, ITEM_COST, SHOT_COST
from credo.simulation.network import Network
from credo.simulation.randomness import STREAM_NUMBERS, fill_random, open_stream
from credo.simulation.vectors import BLOCK, RUN, write_run

_MOST_LANES = 512

_MOST_ITEMS = 2**26
"""Large graphs get fewer lanes, so that the queue fits in memory even if every trial fills it."""

_CHUNK = 512
"""The items that are fired together: enough to keep the processor busy, few enough to cache."""

_NO_NODES = np.empty(0, np.int64)


class Workspace(NamedTuple):
    """What one thread writes to. An *item* is a volley in a trial: `volley * lanes + lane`."""

    volleys: Volleys
    thresholds: Counts
    guide: Bytes
    visited: Indices
    """A bit for each item."""
    queue: Indices
    """The items visited, in order."""
    fired: Bytes
    """For each item of a chunk, how many shots it fires."""
    shots: Indices
    """For each shot of a chunk, the item that fires it, and later the item that it hits."""
    notes: Indices
    """For each shot, what one loop has found out for the next."""
    random: Indices
    counts: Counts


class Cascade:
    """The `Kernel` that needs no plan: it prepares a node when a trial first reaches it."""

    def __init__(self, network: Network, seed: int, most_lanes: int = _MOST_LANES) -> None:
        self._network, self._seed = network, seed
        self._volleys = most_volleys(network)
        self._lane_bits = min(max(_MOST_ITEMS // self._volleys, 1), most_lanes).bit_length() - 1
        self.block = 1 << self._lane_bits
        self.trial_cost = float(ITEM_COST)

    @property
    def workspace_bytes(self) -> float:
        queued = self.block * self.trial_cost / ITEM_COST
        return self._volleys * (53 + self.block / 8) + 4 * queued

    def pilot(self, trials: int, budget: float) -> None:
        """Take the cost from about so many trials, or from as many as the budget allows."""
        workspace, done, cost = self.workspace(), 0, 0
        while done < trials and cost < budget:
            cost += self._run(workspace, done, 0, done + 1)[0]
            done += done + 1
        self.trial_cost = cost / done

    def workspace(self) -> Workspace:
        items, shots = self._volleys * self.block, _CHUNK * MOST_SHOTS
        return Workspace(
            Volleys.allocate(self._network),
            *shot_tables(),
            visited=np.zeros(items // 32 + 1, np.uint32),
            queue=np.empty(items + 1, np.uint32),
            fired=np.empty(_CHUNK, np.uint8),
            shots=np.empty(shots + RUN, np.uint32),
            notes=np.empty(shots, np.uint32),
            random=np.empty(shots + STREAM_NUMBERS, np.uint32),
            counts=np.zeros(self._volleys, np.int64),
        )

    def run(self, workspace: Workspace, key: int, start: int, stop: int) -> None:
        self._run(workspace, key, start, stop)

    def counts(self, workspace: Workspace) -> Counts:
        counts = workspace.counts[: self._network.size].copy()
        workspace.counts[: self._network.size] = 0
        return counts

    def trace(self, workspace: Workspace, key: int, nodes: Counts) -> Words:
        _, seen = self._run(workspace, key, 0, BLOCK, np.array(nodes))
        self.counts(workspace)
        return np.packbits(seen, axis=1, bitorder="little").view(np.uint64)

    def _run(
        self, space: Workspace, key: int, start: int, stop: int, watched: Counts = _NO_NODES
    ) -> tuple[int, Flags]:
        seen = np.empty((len(watched), BLOCK), np.bool_)
        network, seed, lane_bits = self._network, self._seed, self._lane_bits
        return cascade(network, seed, lane_bits, space, key, start, stop, watched, seen), seen


@hot
def cascade(
    network: Network,
    seed: int,
    lane_bits: int,
    space: Workspace,
    key: int,
    start: int,
    stop: int,
    watched: Counts,
    seen: Flags,
) -> int:
    """Simulate trials `start` up to `stop`, and note in `seen` which reach the `watched` nodes.

    One search at a time would stall at every branch that the processor cannot guess. So a block
    of trials shares a queue, which is worked off in loops without such branches: they write
    whether or not there is anything to write, and advance a cursor only if there was. The loops
    are many and short because a processor overlaps more rounds of a loop with few dependent loads.
    """
    visited, queue, lanes = space.visited, space.queue, 1 << lane_bits
    origin, cost = seed << lane_bits, 0
    for first in range(start, stop, lanes):
        stream = open_stream(key, first >> lane_bits)
        trials = min(lanes, stop - first)
        for lane in range(trials):
            queue[lane] = origin + lane
        for item in range(origin, origin + lanes, 32):
            visited[item >> 5] |= ((1 << min(lanes, 32)) - 1) << (item & 31)

        head, tail = 0, trials
        while head < tail:
            chunk = queue[head : min(head + _CHUNK, tail)]
            stream = fill_random(space.random, len(chunk), stream)
            shots, tail = _fire(network, seed, lane_bits, space, chunk, tail)
            stream = fill_random(space.random, shots, stream)
            _aim(lane_bits, space, shots)
            tail = _visit(space, shots, tail)
            head += len(chunk)
            cost += CHUNK_COST + ITEM_COST * len(chunk) + SHOT_COST * shots

        for position in range(len(watched)):
            for lane in range(lanes):
                item = (watched[position] << lane_bits) + lane
                seen[position, first + lane] = visited[item >> 5] >> (item & 31) & 1
        space.counts[seed] += trials
        for item in queue[trials:tail]:
            visited[np.uint32(item >> 5)] = 0
            space.counts[np.uint32(item >> lane_bits)] += 1
    return cost


@inlined
def _fire(
    network: Network, seed: int, lane_bits: int, space: Workspace, chunk: Indices, tail: int
) -> tuple[int, int]:
    """List each item once for each shot that it fires, and queue the next volley of its chain.

    Returns the number of shots, and the queue's new end.
    """
    levels, fired = space.volleys.levels, space.fired
    for position in range(len(chunk)):
        level, bits = levels[np.uint32(chunk[position] >> lane_bits)], space.random[position]
        fired[position] = space.guide[np.uint32(level << GUIDE_BITS | bits >> 32 - GUIDE_BITS)]

    shots = position = 0
    while True:
        # The rarer cases are kept out of this loop, which then fits in registers.
        while position < len(chunk) and fired[np.uint64(position)] != UNSURE:
            write_run(space.shots, shots, chunk[np.uint64(position)])
            shots, position = shots + fired[np.uint64(position)], position + 1
        if position == len(chunk):
            return shots, tail

        item = chunk[position]
        volley = item >> lane_bits
        if levels[volley] == UNPREPARED:
            prepare(space.volleys, network, volley, seed)
        for threshold in space.thresholds[levels[volley] % CHAINED]:
            if space.random[position] < threshold:
                break
            space.shots[shots] = item
            shots += 1
        if levels[volley] >= CHAINED:
            space.queue[tail] = item + ((space.volleys.chains[volley] - volley) << lane_bits)
            tail += 1
        position += 1


@inlined
def _aim(lane_bits: int, space: Workspace, count: int) -> None:
    """Replace each shot with the item that it hits."""
    shots, notes, random = space.shots, space.notes, space.random
    for shot in range(count):
        span = space.volleys.spans[np.uint32(shots[shot] >> lane_bits)]
        point = np.uint64(random[shot]) * span["length"]  # With 32 bits of fraction.
        notes[shot], random[shot] = span["start"] + (point >> np.uint64(32)), point
    for shot in range(count):
        cell = space.volleys.cells[notes[shot]]
        notes[shot] = cell["targets"][np.uint32(random[shot] >= cell["threshold"])]
    for shot in range(count):
        shots[shot] = notes[shot] << lane_bits | shots[shot] & (1 << lane_bits) - 1


@inlined
def _visit(space: Workspace, count: int, tail: int) -> int:
    """Queue the items hit that have not been queued before, and return the queue's new end."""
    shots, is_new, visited = space.shots, space.notes, space.visited
    for shot in range(count):
        word, bit = np.uint32(shots[shot] >> 5), np.uint32(1 << (shots[shot] & 31))
        known = visited[word]
        visited[word] = known | bit
        is_new[shot] = known & bit == 0
    for shot in range(count):
        space.queue[np.uint64(tail)] = shots[shot]
        tail += is_new[shot]
    return tail
