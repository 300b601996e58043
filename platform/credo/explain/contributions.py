"""What each piece of evidence adds to a score."""

import numpy as np

from credo.model.explanation import Contribution
from credo.scoring.subgraph import SEED, Subgraph
from credo.simulation import reliability

#: The links on this many of the strongest paths are weighed.
PATHS = 50
#: A difference of two scores is then right to within 0.003, 19 times in 20.
TRIALS = 1 << 18


def contributions(subgraph: Subgraph, answer: int, seed: str, rng: int) -> list[Contribution]:
    """Simulate the part that leads to the answer, once whole and once without each link.

    A rival that is taken away leaves its share to nobody, so no score can rise.
    """
    leading, ids = subgraph.leading_to(answer), subgraph.ids

    def score(without: int | None) -> float:
        graph = subgraph.to_simulate(leading & (np.arange(len(leading)) != without))
        return reliability(graph, SEED, trials=TRIALS, rng=rng, threads=1)[answer]

    arriving, leaving = (
        np.bincount(ends[leading], minlength=len(ids))
        for ends in (subgraph.targets, subgraph.sources)
    )
    whole, found = score(None), []
    paths = subgraph.best_paths(PATHS, leading).ending_at(answer)
    for edge in sorted({edge for path in paths for edge in path if not subgraph.is_climb[edge]}):
        source, target = subgraph.sources[edge], subgraph.targets[edge]
        # A homolog's only annotation is worth just what the hit is.
        if not arriving[source] == leaving[source] == 1:
            ends = ids[source] or seed, subgraph.evidence(edge).link, ids[target]
            name = subgraph.facts.names[subgraph.nodes[target]]
            found.append(Contribution(*ends, name, round(max(whole - score(edge), 0.0), 4)))
    return sorted(found, key=lambda piece: (-piece.contribution, piece.subject, piece.id))
