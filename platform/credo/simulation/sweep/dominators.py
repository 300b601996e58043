"""Finding the edges that lead back to where every path has already been."""

import numpy as np

from credo.simulation.arrays import Flags, Indices
from credo.simulation.compilation import compiled, inlined
from credo.simulation.network import Network, bucket
from credo.simulation.sweep.components import Search


def without_futile_edges(network: Network, found: Search) -> Network:
    """Drop the edges that are out of reach, and those into a node that dominates their source.

    A node dominates another if it lies on every path there from the seed, so in no trial can
    such an edge reach anything new. Without them the tree-like parts of an undirected graph
    have no cycles, and half the coins.
    """
    reachable = len(found.preorder)
    numbers = np.full(network.size, reachable, np.uint32)
    numbers[found.preorder] = np.arange(reachable)
    tails, heads = numbers.repeat(np.diff(network.starts)), numbers[network.targets]
    (edges,) = (tails < reachable).nonzero()
    tails, heads = tails[edges], heads[edges]
    starts, by_head = bucket(heads, reachable)
    dominators = immediate_dominators(
        numbers[found.parents[found.preorder]], starts, tails[by_head]
    )
    edges = edges[~_is_ancestor(dominators, heads, tails)]
    return Network(
        np.searchsorted(edges, network.starts).astype(np.uint32),
        network.targets[edges],
        network.probabilities[edges],
        network.groups[edges],
    )


@compiled
def immediate_dominators(parents: Indices, starts: Indices, predecessors: Indices) -> Indices:
    """Build the dominator tree of nodes that are numbered in depth-first preorder.

    This is the simple form of Lengauer and Tarjan's algorithm, in O(m log n) time. A node's
    *semidominator* is the earliest node with a path to it through later nodes only. If no node
    on the tree path between the two has an earlier one, that is its immediate dominator;
    otherwise it shares that of the node with the earliest.
    """
    size = len(parents)
    semi, best = np.zeros(size, np.uint32), np.zeros(size, np.uint32)
    ancestors, path = np.zeros(size, np.uint32), np.zeros(size, np.uint32)
    dominators = np.zeros(size, np.uint32)
    # Linked lists of the nodes with each semidominator, ended by the seed's 0.
    first, following = np.zeros(size, np.uint32), np.zeros(size, np.uint32)
    for node in range(size):
        semi[node], best[node], ancestors[node] = node, node, parents[node]

    for node in range(size - 1, -1, -1):
        waiter = first[node]
        while waiter:
            earliest = _earliest_above(waiter, node, ancestors, best, semi, path)
            dominators[waiter] = earliest if semi[earliest] < node else node
            waiter = following[waiter]
        for edge in range(starts[node], starts[node + 1]):
            earliest = _earliest_above(predecessors[edge], node, ancestors, best, semi, path)
            if semi[earliest] < semi[node]:
                semi[node] = semi[earliest]
        following[node], first[semi[node]] = first[semi[node]], node
    for node in range(1, size):
        if dominators[node] != semi[node]:
            dominators[node] = dominators[dominators[node]]
    return dominators


@inlined
def _earliest_above(
    node: int, current: int, ancestors: Indices, best: Indices, semi: Indices, path: Indices
) -> int:
    """Of `node` and its ancestors after `current`, the one with the earliest semidominator."""
    length, top = 0, node
    while ancestors[top] > current:
        path[length], top = top, ancestors[top]
        length += 1
    for position in range(length - 1, -1, -1):  # Compress the path, so as not to walk it again.
        lower = path[position]
        upper = ancestors[lower]
        if semi[best[upper]] < semi[best[lower]]:
            best[lower] = best[upper]
        ancestors[lower] = ancestors[upper]
    return best[node]  # type: ignore[no-any-return]


@compiled
def _is_ancestor(parents: Indices, uppers: Indices, lowers: Indices) -> Flags:
    """Test pairs of nodes in a tree where parents come first, by giving each subtree a range."""
    sizes = np.zeros(len(parents), np.uint32)
    for node in range(len(parents) - 1, 0, -1):
        sizes[parents[node]] += sizes[node] + 1
    first, last = np.zeros(len(parents), np.uint32), np.zeros(len(parents), np.uint32)
    for node in range(1, len(parents)):
        first[node] = last[node] = last[parents[node]] + 1
        last[parents[node]] += sizes[node] + 1
    answers = np.zeros(len(uppers), np.bool_)
    for pair in range(len(uppers)):
        answers[pair] = first[uppers[pair]] <= first[lowers[pair]] <= last[uppers[pair]]
    return answers
