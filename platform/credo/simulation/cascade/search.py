"""The cascade: a breadth-first search of many trials at once, paying only for what it finds."""

from typing import NamedTuple

import numpy as np

from credo.simulation.arrays import Bytes, Counts, Flags, Indices
from credo.simulation.cascade.shots import (
    CHAINED,
    DIRECT,
    GUIDE_BITS,
    MOST_SHOTS,
    UNPREPARED,
    UNSURE,
    shot_tables,
)
from credo.simulation.cascade.volleys import MOST_EDGES, Volleys, most_volleys, prepare
from credo.simulation.compilation import hot, inlined
from credo.simulation.kernel import CHUNK_COST, DETOUR_COST, ITEM_COST, SHOT_COST, TOSS_COST
from credo.simulation.network import Network
from credo.simulation.randomness import STREAM_NUMBERS, Stream, fill_random, open_stream
from credo.simulation.vectors import RUN, write_run

_CHUNK = 512
"""The items that are fired together: enough to keep the processor busy, few enough to cache."""

QUEUE_MARGIN = _CHUNK * MOST_EDGES
"""The most items that one chunk can add to the queue."""


class Scratch(NamedTuple):
    """What a search works in. An *item* is a volley in a trial: `volley * lanes + lane`."""

    volleys: Volleys
    thresholds: Counts
    guide: Bytes
    visited: Indices
    """A bit for each item."""
    fired: Bytes
    """For each item of a chunk, how many shots it fires."""
    shots: Indices
    """For each shot of a chunk, the item that fires it, and later the item that it hits."""
    notes: Indices
    """For each shot, what one loop has found out for the next."""
    random: Indices
    tossed: Indices
    """For each edge of a `DIRECT` node, a random number, and later the items that it leads to."""

    @classmethod
    def allocate(cls, network: Network, lanes: int) -> "Scratch":
        """Make room to search so many trials together."""
        shots = _CHUNK * MOST_SHOTS
        return cls(
            Volleys.allocate(network),
            *shot_tables(),
            visited=np.zeros(most_volleys(network) * lanes // 32 + 1, np.uint32),
            fired=np.empty(_CHUNK, np.uint8),
            shots=np.empty(shots + RUN, np.uint32),
            notes=np.empty(max(shots, MOST_EDGES), np.uint32),
            random=np.empty(shots + STREAM_NUMBERS, np.uint32),
            tossed=np.empty(MOST_EDGES + STREAM_NUMBERS, np.uint32),
        )


@hot
def cascade(
    network: Network,
    seed: int,
    lane_bits: int,
    space: Scratch,
    queue: Indices,
    counts: Counts,
    key: int,
    start: int,
    stop: int,
    watched: Counts,
    seen: Flags,
) -> tuple[int, int]:
    """Simulate trials `start` up to `stop`, and note in `seen` which reach the `watched` nodes.

    Returns where it stopped, which is early if the queue is too short, and the cost.

    One search at a time would stall at every branch that the processor cannot guess. So a block
    of trials shares a queue, which is worked off in loops without such branches: they write
    whether or not there is anything to write, and advance a cursor only if there was. The loops
    are many and short because a processor overlaps more rounds of a loop with few dependent loads.
    """
    visited, lanes = space.visited, 1 << lane_bits
    origin, cost = seed << lane_bits, 0
    for first in range(start, stop, lanes):
        stream = open_stream(key, first >> lane_bits)
        trials = min(lanes, stop - first)
        for lane in range(trials):
            queue[lane] = origin + lane
        for item in range(origin, origin + lanes, 32):
            visited[item >> 5] |= ((1 << min(lanes, 32)) - 1) << (item & 31)

        head, tail, cost_before = 0, trials, cost
        while head < tail:
            if tail + QUEUE_MARGIN >= len(queue):
                for item in queue[:tail]:
                    visited[item >> 5] = 0
                return first, cost_before
            chunk = queue[head : min(head + _CHUNK, tail)]
            stream = fill_random(space.random, len(chunk), stream)
            shots, tail, spent, stream = _fire(
                network, seed, lane_bits, space, chunk, queue, tail, stream
            )
            stream = fill_random(space.random, shots, stream)
            _aim(lane_bits, space, shots)
            tail = _visit(space, space.shots, shots, queue, tail)
            head += len(chunk)
            cost += CHUNK_COST + ITEM_COST * len(chunk) + SHOT_COST * shots + spent

        for position in range(len(watched)):
            for lane in range(lanes):
                item = (watched[position] << lane_bits) + lane
                seen[position, first + lane] = visited[item >> 5] >> (item & 31) & 1
        counts[seed] += trials
        for item in queue[trials:tail]:
            visited[np.uint32(item >> 5)] = 0
            counts[np.uint32(item >> lane_bits)] += 1
    return stop, cost


@inlined
def _fire(
    network: Network,
    seed: int,
    lane_bits: int,
    space: Scratch,
    chunk: Indices,
    queue: Indices,
    tail: int,
    stream: Stream,
) -> tuple[int, int, int, Stream]:
    """List each item once for each shot that it fires, and queue the next volley of its chain.

    Returns the number of shots, the queue's new end, and the cost of the rarer cases.
    """
    levels, fired = space.volleys.levels, space.fired
    for position in range(len(chunk)):
        level, bits = levels[np.uint32(chunk[position] >> lane_bits)], space.random[position]
        fired[position] = space.guide[np.uint32(level << GUIDE_BITS | bits >> 32 - GUIDE_BITS)]

    shots = position = cost = 0
    while True:
        # The rarer cases are kept out of this loop, which then fits in registers.
        while position < len(chunk) and fired[np.uint64(position)] != UNSURE:
            write_run(space.shots, shots, chunk[np.uint64(position)])
            shots, position = shots + fired[np.uint64(position)], position + 1
        if position == len(chunk):
            return shots, tail, cost, stream

        item = chunk[position]
        volley = item >> lane_bits
        if levels[volley] == UNPREPARED:
            prepare(space.volleys, network, volley, seed)
        if levels[volley] == DIRECT:
            tail, coins, stream = _toss_each(network, lane_bits, space, item, queue, tail, stream)
            cost += TOSS_COST * coins
        else:
            for threshold in space.thresholds[levels[volley] % CHAINED]:
                if space.random[position] < threshold:
                    break
                space.shots[shots] = item
                shots += 1
        if levels[volley] >= CHAINED:  # The same lane of the next volley.
            queue[tail] = item + ((space.volleys.chains[volley] - volley) << lane_bits)
            tail += 1
        position, cost = position + 1, cost + DETOUR_COST


@inlined
def _toss_each(
    network: Network,
    lane_bits: int,
    space: Scratch,
    item: int,
    queue: Indices,
    tail: int,
    stream: Stream,
) -> tuple[int, int, Stream]:
    """Toss a coin for each edge of a `DIRECT` node; return the queue's new end, and how many."""
    node, lane, tossed = item >> lane_bits, item & (1 << lane_bits) - 1, space.tossed
    start, end = network.starts[node], network.starts[node + 1]
    targets, probabilities = network.targets[start:end], network.probabilities[start:end]
    stream = fill_random(tossed, len(targets), stream)
    hits = 0
    for edge in range(len(targets)):
        holds = tossed[edge] < probabilities[edge] * 2.0**32
        tossed[np.uint64(hits)] = targets[edge] << lane_bits | lane
        hits += holds
    return _visit(space, tossed, hits, queue, tail), len(targets), stream


@inlined
def _aim(lane_bits: int, space: Scratch, count: int) -> None:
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
def _visit(space: Scratch, shots: Indices, count: int, queue: Indices, tail: int) -> int:
    """Queue the items hit that have not been queued before, and return the queue's new end."""
    is_new, visited = space.notes, space.visited
    for shot in range(count):
        word, bit = np.uint32(shots[shot] >> 5), np.uint32(1 << (shots[shot] & 31))
        known = visited[word]
        visited[word] = known | bit
        is_new[shot] = known & bit == 0
    for shot in range(count):
        queue[np.uint64(tail)] = shots[shot]
        tail += is_new[shot]
    return tail
