"""Turns what scoring simulates into plain nodes and links."""

from credo.model.network import Arc, Vertex
from credo.model.network import Subgraph as Network
from credo.model.routes import BACKWARD
from credo.reference.arrays import Flags
from credo.scoring.start import INDEPENDENT
from credo.scoring.subgraph import SEED, Subgraph


def as_network(seed: str, subgraph: Subgraph, edges: Flags) -> Network:
    """Give some edges with their ends. One walked backward is named like `ENCODES_REVERSED`."""
    facts, nodes = subgraph.facts, [Vertex(f"seed:{seed}", "Seed", seed, 1.0)]
    nodes += (
        Vertex(facts.ids[n], facts.traits[n].type, facts.names[n], float(facts.presence[n]))
        for n in subgraph.numbers
    )
    used, links = {SEED}, []
    for edge in edges.nonzero()[0].tolist():
        ends = int(subgraph.sources[edge]), int(subgraph.targets[edge])
        step, group = subgraph.evidence(edge).link, subgraph.groups[edge]
        type = f"{step[1:]}_REVERSED" if step[0] == BACKWARD else step
        rivals = None if group == INDEPENDENT else f"rivals {group}"
        chance = float(subgraph.probabilities[edge])
        links.append(Arc(nodes[ends[0]].id, nodes[ends[1]].id, type, chance, rivals))
        used.update(ends)
    return Network.of((nodes[number] for number in used), links)
