"""The schedule that the sweep follows: which rows of bits to compute, from what, in what order."""

from typing import NamedTuple

import numpy as np

from credo.simulation.arrays import NONE, Floats, Indices
from credo.simulation.compilation import compiled
from credo.simulation.network import Network, bucket

NOWHERE, SEED, FIRST_RIVAL = 0, 1, 2
"""The first rows: one for all nodes out of reach, the seed's, and one for each edge in a group."""


class Schedule(NamedTuple):
    """Steps that each bring one row up to date from a run of edges into it.

    Step `s` has the edges `bounds[2s]` up to `bounds[2s + 2]`. Those before `bounds[2s + 1]` are
    *sure*: certain, and from a row that is final. The others need a coin.
    """

    node_rows: Indices
    """By node, its row. Nodes that are always reached together may share one."""
    floors: Indices
    """By row, the first row of its component. At its turn, the rows below that are final."""
    rows: Indices
    """By step, the row that it writes."""
    bounds: Indices
    sources: Indices
    """By edge, the row that it leaves."""
    probabilities: Floats
    rival_groups: Indices
    """By edge in a group, the group."""
    rival_probabilities: Floats
    coins: int
    """The number of edges that are not sure."""
    most_waiting: int
    """The most edges that lie within one component."""


@compiled
def lay_out(network: Network, order: Indices, components: Indices) -> Schedule:
    """Schedule the nodes in `order`, which starts with the seed and keeps components together."""
    starts, targets, probabilities, groups = network
    first = last = starts[order[0]]  # The seed's edges that are in groups.
    while last < starts[order[0] + 1] and groups[last] != NONE:
        last += 1
    first_row = FIRST_RIVAL + last - first
    node_rows, floors = _assign_rows(network, order, components, first_row)
    rows, forward, backward = _number_steps(floors, first_row)

    # Each edge joins one of two runs of a step, or else a last run that is cut off.
    unused = 2 * len(rows)
    runs, tails = np.zeros(len(targets), np.uint32), np.zeros(len(targets), np.uint32)
    for edge in range(len(targets)):
        runs[edge] = unused
    inner_edges = np.zeros(len(floors), np.uint32)
    coins = most_waiting = 0
    for node in order:
        for edge in range(starts[node], starts[node + 1]):
            is_rival = groups[edge] != NONE
            source = tails[edge] = FIRST_RIVAL + edge - first if is_rival else node_rows[node]
            row = node_rows[targets[edge]]
            if row < first_row or row == source:
                continue
            is_inner = source >= floors[row]
            needs_coin = is_inner or (probabilities[edge] < 1 and not is_rival)
            runs[edge] = 2 * (forward[row] if source < row else backward[row]) + needs_coin
            coins += needs_coin
            inner_edges[floors[row]] += is_inner
            most_waiting = max(most_waiting, inner_edges[floors[row]])

    bounds, edges = bucket(runs, unused + 1)
    sources, chances = np.zeros(bounds[unused], np.uint32), np.zeros(bounds[unused])
    for position in range(len(sources)):
        edge = edges[position]
        sources[position], chances[position] = tails[edge], probabilities[edge]
    rivals = groups[first:last], probabilities[first:last]
    return Schedule(node_rows, floors, rows, bounds, sources, chances, *rivals, coins, most_waiting)


@compiled
def _assign_rows(
    network: Network, order: Indices, components: Indices, first_row: int
) -> tuple[Indices, Indices]:
    """Give each node a row: that of its only edge's source if the edge is sure, else a new one.

    Returns the rows by node, and the floors by row.
    """
    starts, targets, probabilities, groups = network
    entries = np.zeros(len(components), np.uint32)
    for node in order:
        for edge in range(starts[node], starts[node + 1]):
            entries[targets[edge]] += 1

    node_rows = np.zeros(len(components), np.uint32)
    floors = np.zeros(first_row + len(order), np.uint32)
    node_rows[order[0]] = SEED
    height = floor = first_row
    component = NONE
    for node in order:
        if components[node] != component:
            component, floor = components[node], height
        if node_rows[node] == NOWHERE:
            node_rows[node], floors[height] = height, floor
            height += 1
        for edge in range(starts[node], starts[node + 1]):
            target = targets[edge]
            if entries[target] == 1 and components[target] > component:
                if groups[edge] != NONE:
                    node_rows[target] = FIRST_RIVAL + edge - starts[node]
                elif probabilities[edge] >= 1:
                    node_rows[target] = node_rows[node]
    return node_rows, floors[:height]


@compiled
def _number_steps(floors: Indices, first_row: int) -> tuple[Indices, Indices, Indices]:
    """Go through each component's rows and, if it is a cycle, back again.

    On the way forward a row takes its edges from earlier rows, and on the way back those from
    later ones. Returns the rows by step, and by row its step forward and its step back.
    """
    height = len(floors)
    rows = np.zeros(2 * height, np.uint32)
    forward, backward = np.zeros(height, np.uint32), np.zeros(height, np.uint32)
    step = 0
    for row in range(first_row, height):
        forward[row], rows[step] = step, row
        step += 1
        if row + 1 == height or floors[row + 1] != floors[row]:
            for earlier in range(row - 1, floors[row] - 1, -1):
                backward[earlier], rows[step] = step, earlier
                step += 1
    return rows[:step], forward, backward
