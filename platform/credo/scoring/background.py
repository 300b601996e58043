"""What a protein may have merely because many do, where no homolog is its donor."""

import math

import numpy as np

from credo.model.paths import BACKGROUND_LINK, Evidence
from credo.model.ranking import BACKGROUND
from credo.reference.walk import Walk
from credo.scoring.rivals import SeedLink
from credo.scoring.start import INDEPENDENT, SeedEdges
from credo.trust import Rivals

#: A less probable link is left out, so a seed with good hits has none.
LEAST = 0.002
_EVIDENCE = Evidence(BACKGROUND_LINK, detail="frequent in the reference")


def background_edges(walk: Walk, edges: SeedEdges, kind: str, rules: Rivals) -> SeedEdges:
    """Add a link to each frequent term, as probable as the other links leave room for."""
    facts, weights = walk.facts, rules.transfer and rules.transfer.weights("background", kind)
    if not weights or kind not in facts.background_terms:
        return edges
    strength, taken = math.exp(weights[0]), dict[int, float]()
    for group, chance in zip(edges.groups, edges.probabilities, strict=True):
        if group == INDEPENDENT:
            strength *= 1 - chance
        else:
            taken[group] = taken.get(group, 0) + chance
    strength *= math.prod(max(1 - chance, 0) for chance in taken.values())
    nodes = facts.background_terms[kind]
    chances = -np.expm1(-strength * facts.background[0, nodes])
    links = [
        SeedLink(position, node, 1.0, chance, _EVIDENCE, BACKGROUND)
        for node, chance in zip(nodes.tolist(), chances.tolist(), strict=True)
        if chance >= LEAST
        if (position := walk.position(node, facts.automaton.climbing)) is not None
    ]
    return edges.joined(SeedEdges.independent(links)._replace(background=(len(links), strength)))
