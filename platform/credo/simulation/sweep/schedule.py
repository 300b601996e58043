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
    rows: Indices
    """By step, the row that it writes."""
    floors: Indices
    """By step, the first row of its component. The rows below are final."""
    bounds: Indices
    sources: Indices
    """By edge, the row that it leaves."""
    probabilities: Floats
    rival_groups: Indices
    """By edge in a group, the group."""
    rival_probabilities: Floats
    height: int
    """The number of rows."""
    coins: int
    """The number of edges that are not sure."""
    most_waiting: int
    """The most edges that lie within one component."""


@compiled
def lay_out(network: Network, order: Indices, components: Indices) -> Schedule:
    """Schedule the nodes in `order`, which starts with the seed and keeps components together.

    A node has one step for its edges from earlier nodes. In a cycle it has another, after the
    first steps of the whole component and in reverse order, for its edges from later ones.
    """
    starts, targets, probabilities, groups = network
    seed, rivals = order[0], 0
    while starts[seed] + rivals < starts[seed + 1] and groups[starts[seed] + rivals] != NONE:
        rivals += 1
    node_rows, first_row, height, floors = _assign_rows(network, order, components, rivals)

    # Number the steps: forward[row] and backward[row].
    forward, backward = np.zeros(height, np.uint32), np.zeros(height, np.uint32)
    rows, step_floors = np.zeros(2 * height, np.uint32), np.zeros(2 * height, np.uint32)
    steps = 0
    for row in range(first_row, height):
        forward[row], rows[steps], step_floors[steps] = steps, row, floors[row]
        steps += 1
        if row + 1 == height or floors[row + 1] != floors[row]:
            for earlier in range(row - 1, floors[row] - 1, -1):
                backward[earlier], rows[steps], step_floors[steps] = steps, earlier, floors[row]
                steps += 1

    keys, tails = np.zeros(len(targets), np.uint32), np.zeros(len(targets), np.uint32)
    for edge in range(len(targets)):
        keys[edge] = 2 * steps
    coins = most_waiting = waiting = 0
    for position in range(len(order)):
        node = order[position]
        if position and components[node] != components[order[position - 1]]:
            waiting = 0
        for edge in range(starts[node], starts[node + 1]):
            rival = groups[edge] != NONE
            source = FIRST_RIVAL + edge - starts[node] if rival else node_rows[node]
            row = node_rows[targets[edge]]
            if row < first_row or row == source:
                continue
            final = source < floors[row]
            sure = final and (rival or probabilities[edge] >= 1)
            keys[edge] = 2 * (forward[row] if source < row else backward[row]) + (not sure)
            tails[edge] = source
            coins, waiting = coins + (not sure), waiting + (not final)
        if waiting > most_waiting:
            most_waiting = waiting

    bounds, edges = bucket(keys, 2 * steps + 1)
    sources, chances = np.zeros(bounds[2 * steps], np.uint32), np.zeros(bounds[2 * steps])
    for position in range(len(sources)):
        sources[position] = tails[edges[position]]
        chances[position] = probabilities[edges[position]]
    first, last = starts[seed], starts[seed] + rivals
    return Schedule(
        node_rows,
        rows[:steps],
        step_floors[:steps],
        bounds,
        sources,
        chances,
        groups[first:last],
        probabilities[first:last],
        height,
        coins,
        most_waiting,
    )


@compiled
def _assign_rows(
    network: Network, order: Indices, components: Indices, rivals: int
) -> tuple[Indices, int, int, Indices]:
    """Give each node a row: that of its only edge's source if the edge is sure, else a new one.

    Returns the rows by node, the first new row, the number of rows, and the floors by row.
    """
    starts, targets, probabilities, groups = network
    entries = np.zeros(len(components), np.uint32)
    for node in order:
        for edge in range(starts[node], starts[node + 1]):
            entries[targets[edge]] += 1
    node_rows = np.zeros(len(components), np.uint32)
    floors = np.zeros(FIRST_RIVAL + rivals + len(order), np.uint32)
    node_rows[order[0]] = SEED
    height = floor = FIRST_RIVAL + rivals
    for position in range(len(order)):
        node = order[position]
        if components[node] != components[order[position - 1]]:
            floor = height
        if node_rows[node] == NOWHERE:
            node_rows[node], floors[height] = height, floor
            height += 1
        for edge in range(starts[node], starts[node + 1]):
            target = targets[edge]
            if entries[target] == 1 and components[target] > components[node]:
                if groups[edge] != NONE:
                    node_rows[target] = FIRST_RIVAL + edge - starts[node]
                elif probabilities[edge] >= 1:
                    node_rows[target] = node_rows[node]
    return node_rows, FIRST_RIVAL + rivals, height, floors
