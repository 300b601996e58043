"""Volleys: a way to toss all of a node's coins in time proportional to those that succeed.

A volley fires a random number of shots, each of which hits one edge, picked from an alias table.
An edge holds if it is hit at all. One form serves for three kinds of edge:

- Independent edges share a volley with a Poisson number of shots. If an edge expects -ln(1 - p)
  of them, it is hit with probability p, independently of the others.
- An exclusive group has a single shot, which hits each edge with its probability.
- A likely edge, which would waste many shots, is a group of one.

Shots that hit no edge go to the seed, where they change nothing. A node with more edges than one
volley can serve has a chain of them. One whose edges mostly hold does better without any.
"""

from math import log1p
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from credo.simulation.arrays import NONE, Bytes, Floats, Indices
from credo.simulation.cascade.shots import CHAINED, DIRECT, HIGHEST_MEAN, SINGLE, level_for, mean_at
from credo.simulation.compilation import hot, inlined
from credo.simulation.kernel import DETOUR_COST, SHOT_COST, TOSS_COST
from credo.simulation.network import Network

Records: TypeAlias = NDArray[np.void]

_SPAN = np.dtype([("start", np.uint32), ("length", np.uint32)])
_CELL = np.dtype([("threshold", np.uint32), ("targets", np.uint32, 2)])

_LIKELY = 0.8

MOST_EDGES = 2**12
"""Few enough that 32 random bits pick a cell and still leave 20 to compare with its threshold."""


class Volleys(NamedTuple):
    """The volleys of the nodes reached so far. A node's first has the node's own index."""

    levels: Bytes
    """By volley, the distribution of its shots."""
    spans: Records
    """By volley, where its alias table lies in `cells`."""
    chains: Indices
    """By volley, the node's next one, if it is `CHAINED`."""
    cells: Records
    """A shot hits the first target if a random fraction is below the threshold, else the second."""
    used: Indices
    """How many volleys, and how many cells, are taken."""
    weights: Floats
    """Room to work out one alias table."""

    @classmethod
    def allocate(cls, network: Network) -> "Volleys":
        """Reserve room for the worst case; the system backs only the pages that get used."""
        most, edges = most_volleys(network), len(network.targets)
        return cls(
            levels=np.zeros(most, np.uint8),
            spans=np.empty(most, _SPAN),
            chains=np.empty(most, np.uint32),
            cells=np.empty(most + edges, _CELL),
            used=np.array([network.size, 0], np.uint32),
            weights=np.empty(edges + 1),
        )


def most_volleys(network: Network) -> int:
    """A bound on the number of volleys: every one but a node's first has an edge of its own."""
    return network.size + len(network.targets)


@hot
def prepare(volleys: Volleys, network: Network, node: int, seed: int) -> None:
    """Divide a node's edges into volleys, unless to toss each is cheaper."""
    starts, targets, probabilities, groups = network
    levels, spans, chains, cells, used, weights = volleys
    if _is_cheaper_direct(network, node):
        levels[node] = DIRECT
        return
    volley, edge, end = node, np.int64(starts[node]), starts[node + 1]
    while True:
        first, total = edge, 0.0
        single = edge < end and (groups[edge] != NONE or probabilities[edge] > _LIKELY)
        while edge < end and groups[edge] == groups[first]:
            weight = probabilities[edge] if single else -log1p(-probabilities[edge])
            if groups[edge] == NONE and edge > first:
                crowded = total + weight > HIGHEST_MEAN or edge - first == MOST_EDGES
                if single or crowded or probabilities[edge] > _LIKELY:
                    break
            if targets[edge] == seed:
                weight = 0.0
            weights[edge - first] = weight
            cells[used[1] + edge - first]["targets"][0] = targets[edge]
            edge, total = edge + 1, total + weight

        level, misses = SINGLE if single else level_for(total), edge - first
        weights[misses] = mean_at(level) - total
        cells[used[1] + misses]["targets"][0] = seed
        _fill_aliases(cells[used[1] : used[1] + misses + 1], weights, mean_at(level))
        levels[volley], spans[volley]["start"], spans[volley]["length"] = level, used[1], misses + 1
        used[1] += misses + 1
        if edge == end:
            return
        levels[volley] |= CHAINED
        chains[volley], volley = used[0], used[0]
        used[0] += 1


@inlined
def _is_cheaper_direct(network: Network, node: int) -> bool:
    start, end = network.starts[node], network.starts[node + 1]
    if not 1 < end - start <= MOST_EDGES or network.groups[start] != NONE:
        return False
    saving = -4.0 * DETOUR_COST  # The short loops of a direct node each end in a wrong guess.
    for probability in network.probabilities[start:end]:
        # An edge takes about p + p^2 shots. A likely one has a volley of its own besides.
        saving += SHOT_COST * probability * (1 + probability) - TOSS_COST
        saving += DETOUR_COST * (probability > _LIKELY)
    return saving > 0


@inlined
def _fill_aliases(cells: Records, weights: Floats, total: float) -> None:
    """Walker's alias method: top up each light cell from a heavy one, in one pass."""
    size = len(cells)
    for cell in range(size):
        weights[cell] *= size / total
        cells[cell]["threshold"], cells[cell]["targets"][1] = 0, cells[cell]["targets"][0]
    light = heavy = -1
    left = 1.0  # What the heavy cell has not yet given away.
    while True:
        if heavy < 0 or left < 1:  # A heavy cell that has become light is topped up by the next.
            spent, heavy = heavy, heavy + 1
            while heavy < size and weights[heavy] < 1:
                heavy += 1
            if heavy == size:
                return
            cell, weight, left = spent, left, weights[heavy]
        else:
            light += 1
            while light < size and weights[light] >= 1:
                light += 1
            if light == size:
                return
            cell, weight = light, weights[light]
        if cell >= 0:
            cells[cell]["threshold"] = np.int64(weight * 2.0**32) if weight > 0 else 0
            cells[cell]["targets"][1] = cells[heavy]["targets"][0]
            left -= 1 - weight
