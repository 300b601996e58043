"""Depth-first search from the seed, and the strongly connected components that it finds."""

from typing import NamedTuple

import numpy as np

from credo.simulation.arrays import NONE, Indices
from credo.simulation.compilation import compiled


class Search(NamedTuple):
    """What the search learns of the nodes that the seed can reach."""

    preorder: Indices
    """Those nodes, as they were discovered."""
    parents: Indices
    """By node, the one from which it was discovered."""
    order: Indices
    """Those nodes again, component by component, so that no edge leads to an earlier component."""
    components: Indices
    """By node, a number for its component that rises along `order`; `NONE` if out of reach."""
    in_cycles: int
    """How many of them share their component with another."""


@compiled
def search(starts: Indices, targets: Indices, seed: int) -> Search:
    """Find the components in linear time (Tarjan 1972), without recursion.

    Edges into the seed are ignored, so it is a component of its own, and the first.
    """
    size = len(starts) - 1
    preorder, parents = np.zeros(size, np.uint32), np.zeros(size, np.uint32)
    order, components = np.zeros(size, np.uint32), np.zeros(size, np.uint32)
    number = np.zeros(size, np.uint32)  # The rank of discovery; 0 until then.
    lowest, cursor = np.zeros(size, np.uint32), np.zeros(size, np.uint32)
    stack = np.zeros(size, np.uint32)
    for node in range(size):
        components[node], cursor[node] = NONE, starts[node]

    node, discovered, height, placed, in_cycles = seed, 1, 1, size, 0
    preorder[0] = stack[0] = parents[seed] = seed
    number[seed] = lowest[seed] = NONE
    while height:
        if cursor[node] < starts[node + 1]:
            target = targets[cursor[node]]
            if number[target]:
                cursor[node] += 1
                if lowest[target] < lowest[node]:
                    lowest[node] = lowest[target]
            else:  # The cursor stays, so the edge is looked at again on the way back.
                preorder[discovered] = stack[height] = target
                discovered, height = discovered + 1, height + 1
                number[target] = lowest[target] = discovered
                parents[target], node = node, target
            continue
        if lowest[node] == number[node]:
            component = placed - 1
            while components[node] == NONE:
                height, placed = height - 1, placed - 1
                member = order[placed] = stack[height]
                components[member], lowest[member] = component, NONE
            if placed < component:
                in_cycles += component + 1 - placed
        node = parents[node]
    return Search(preorder[:discovered], parents, order[placed:], components, in_cycles)
