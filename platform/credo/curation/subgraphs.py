"""Turns what scoring simulates into plain nodes and links."""

from collections.abc import Iterable

from credo.model.network import Arc, Vertex
from credo.model.network import Subgraph as Network
from credo.model.routes import BACKWARD
from credo.scoring.openings import INDEPENDENT
from credo.scoring.subgraph import SEED, Subgraph


def as_network(seed: str, subgraph: Subgraph, positions: Iterable[int]) -> Network:
    """A link that is walked backward is named so, as in `ENCODES_REVERSED`."""
    nodes = [Vertex(f"seed:{seed}", "Seed", seed, 1.0)]
    nodes += (Vertex(n.id, n.type, n.name, n.probability) for n in subgraph.numbers)
    used, links = {SEED}, []
    for position in positions:
        source, target, edge = subgraph.edges[position]
        group = subgraph.groups[position]
        type = f"{edge.step[1:]}_REVERSED" if edge.step[0] == BACKWARD else edge.step
        rivals = None if group == INDEPENDENT else f"rivals {group}"
        links.append(Arc(nodes[source].id, nodes[target].id, type, edge.probability, rivals))
        used.update((source, target))
    return Network.of((nodes[number] for number in used), links)
