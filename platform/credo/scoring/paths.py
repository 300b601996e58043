"""The one search for the likeliest paths, which rankings, explanations and queries all use."""

import heapq
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from credo.reference.arrays import Flags, Floats, Ints
from credo.reference.walk import Walk, by_source
from credo.simulation.compilation import compiled

NONE = -1


class BestPaths(NamedTuple):
    """Paths in the order of their chance. Each is an earlier one and one more edge."""

    #: Where each ends, by which edge, and how many stronger paths end there too.
    node: Ints
    edge: Ints
    place: Ints
    #: The path that is one edge shorter, and the one that is a hop shorter: a climb is one hop.
    shorter: Ints
    before: Ints
    chance: Floats

    def edges_of(self, path: int) -> list[int]:
        edges = []
        while self.edge[path] != NONE:
            edges.append(int(self.edge[path]))
            path = int(self.shorter[path])
        return edges[::-1]

    def ending_at(self, node: int) -> list[list[int]]:
        """List the edges of each path to a node, the strongest first."""
        return [self.edges_of(path) for path in (self.node == node).nonzero()[0].tolist()]


def best_paths(
    sources: Ints, targets: Ints, weights: Floats, is_climb: Flags, origins: Floats, most: int = 1
) -> BestPaths:
    """Find the `most` likeliest paths to each node, from those whose chance in `origins` is not 0.

    This is Dijkstra's method with several labels a node. A path's chance is the product of its
    weights, and of equals the shorter wins. Paths that differ only in their last climb through
    the ontology are one. Time is about `most` times edges times their logarithm.
    """
    labels, chances = _search(sources, targets, weights, is_climb, origins, most)
    return BestPaths._make((*labels, chances))


def likeliest_first(walk: Walk, firsts: Mapping[int, float]) -> list[tuple[int, float]]:
    """List the positions that some lead to, each with the chance of its strongest path."""
    facts, origins = walk.facts, np.zeros(len(walk.node))
    origins[list(firsts)] = [max(chance, 1e-12) for chance in firsts.values()]
    passed = np.where(origins > 0, 1.0, facts.presence[walk.node])
    weights = facts.probability[walk.edge] * passed[walk.source]
    paths = best_paths(walk.source, walk.next, weights, np.zeros(len(weights), np.bool_), origins)
    return list(zip(paths.node.tolist(), paths.chance.tolist(), strict=True))


@compiled
def _search(
    sources: Ints, targets: Ints, weights: Floats, is_climb: Flags, origins: Floats, most: int
) -> tuple[Ints, Floats]:
    starts, order = by_source(sources, len(origins))
    # A candidate is its chance to 12 places, negated, and then its length, node, edge and the path
    # that it extends. Rounding must not make a detour over certain links look stronger.
    heap = [(-origins[n], 0, n, NONE, NONE) for n in range(len(origins)) if origins[n]]
    heapq.heapify(heap)
    found = [(0, 0, 0, 0, 0, 0) for _ in range(0)]
    chances = [0.0 for _ in range(0)]
    counts, latest = np.zeros(len(origins), np.intp), np.full(len(origins), NONE)
    while heap:
        _, length, node, edge, shorter = heapq.heappop(heap)
        climbs = edge != NONE and is_climb[edge]
        climbed = climbs and found[shorter][1] != NONE and is_climb[found[shorter][1]]
        before = found[shorter][4] if climbed else shorter
        if counts[node] == most or _repeats(found, latest[node], node, shorter, before, climbs):
            continue
        chance = chances[shorter] * weights[edge] if edge != NONE else origins[node]
        found.append((node, edge, counts[node], shorter, before, latest[node]))
        chances.append(chance)
        counts[node], latest[node] = counts[node] + 1, len(found) - 1
        for onward in order[starts[node] : starts[node + 1]]:
            if weights[onward] and counts[targets[onward]] < most:
                key = -np.floor(chance * weights[onward] * 1e12 + 0.5) / 1e12
                heapq.heappush(heap, (key, length + 1, targets[onward], onward, len(found) - 1))
    labels = np.empty((5, len(found)), np.intp)
    for path, label in enumerate(found):
        for field in range(5):
            labels[field, path] = label[field]
    return labels, np.array(chances)


@compiled
def _repeats(
    found: Sequence[tuple[int, ...]], other: int, node: int, shorter: int, before: int, climbs: bool
) -> bool:
    """Tell whether a new path to a node goes in a circle, or is a known one but for its climb."""
    if other == NONE:
        return False
    while shorter != NONE:
        if found[shorter][0] == node:
            return True
        shorter = found[shorter][3]
    while climbs and other != NONE:
        if found[other][4] == before:
            return True
        other = found[other][5]
    return False
