"""An order for the nodes of a cycle in which one pass does most of the work."""

import numpy as np

from credo.simulation.arrays import NONE, Floats, Indices
from credo.simulation.compilation import compiled, inlined
from credo.simulation.network import Network


@compiled
def likeliest_first(network: Network, seed: int) -> Indices:
    """List the reachable nodes, always taking next the one that those before most likely reach.

    The likelihood is a guess, which treats paths as independent. It affects only speed.
    """
    starts, targets, probabilities, _ = network
    size = len(starts) - 1
    missed = np.zeros(size)
    order, heap = np.zeros(size, np.uint32), np.zeros(size + 1, np.uint32)
    places = np.zeros(size, np.uint32)  # In the heap, from 1; 0 before, and NONE after.
    heap[1], length, taken = seed, 1, 0
    while length:
        node = order[taken] = heap[1]
        taken, length = taken + 1, length - 1
        # Sink the gap to a leaf and fill it with the last entry, which seldom rises far.
        gap = 1
        while 2 * gap <= length:
            child = 2 * gap
            child += child < length and missed[heap[child + 1]] < missed[heap[child]]
            heap[gap], places[heap[child]], gap = heap[child], gap, child
        if length:
            _rise(heap[length + 1], gap, heap, places, missed)
        places[node] = NONE

        for edge in range(starts[node], starts[node + 1]):
            target = targets[edge]
            if places[target] == NONE:
                continue
            if not places[target]:
                length += 1
                places[target], missed[target] = length, 1.0
            missed[target] *= 1.0 - probabilities[edge] * (1.0 - missed[node])
            _rise(target, places[target], heap, places, missed)
    return order[:taken]


@inlined
def _rise(node: int, gap: int, heap: Indices, places: Indices, keys: Floats) -> None:
    while gap > 1 and keys[node] < keys[heap[gap >> 1]]:
        heap[gap], places[heap[gap >> 1]] = heap[gap >> 1], gap
        gap >>= 1
    heap[gap], places[node] = node, gap
