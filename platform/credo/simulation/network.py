"""The form of a graph that the kernels read, in which only edges are uncertain."""

from typing import NamedTuple

import numpy as np

from credo.simulation.arrays import NONE, Counts, Floats, Indices
from credo.simulation.compilation import compiled


class Network(NamedTuple):
    """Edges by source: those of node `u` are `starts[u]` up to `starts[u + 1]`.

    `groups` numbers the exclusive groups from 0, and is `NONE` for an independent edge. A node's
    edges come group by group, the independent ones last.
    """

    starts: Indices
    targets: Indices
    probabilities: Floats
    groups: Indices

    @property
    def size(self) -> int:
        """The number of nodes."""
        return len(self.starts) - 1


def build_network(
    presence: Floats, sources: Counts, targets: Counts, probabilities: Floats, groups: Indices
) -> Network:
    """Sort the edges, and turn each uncertain node into an uncertain edge.

    Edges into such a node go to a new *entrance* instead, from which one edge with the node's
    probability leads on. Entrances are numbered after the nodes, which keep their indices.
    """
    size = len(presence)
    (uncertain,) = (presence < 1).nonzero()
    if len(uncertain):
        entrance = np.arange(size)
        entrance[uncertain] = np.arange(size, size + len(uncertain))
        size += len(uncertain)
        sources = np.concatenate((sources, entrance[uncertain]))
        targets = np.concatenate((entrance[targets], uncertain))
        probabilities = np.concatenate((probabilities, presence[uncertain]))
        groups = np.concatenate((groups, np.full(len(uncertain), NONE, np.uint32)))
    # Edges that can never hold or never help are left out.
    (edges,) = ((probabilities > 0) & (sources != targets)).nonzero()
    edges = edges[groups[edges].argsort(kind="stable")]
    starts, order = bucket(sources[edges].astype(np.uint32), size)
    edges = edges[order]
    return Network(starts, targets[edges].astype(np.uint32), probabilities[edges], groups[edges])


@compiled
def bucket(keys: Indices, size: int) -> tuple[Indices, Indices]:
    """Counting sort: `order[starts[k] : starts[k + 1]]` are the positions of key k, ascending."""
    starts = np.zeros(size + 1, np.uint32)
    for key in keys:
        starts[key] += 1
    for key in range(size):
        starts[key + 1] += starts[key]
    order = np.zeros(len(keys), np.uint32)
    for position in range(len(keys) - 1, -1, -1):
        starts[keys[position]] -= 1
        order[starts[keys[position]]] = position
    return starts, order
