"""What each piece of evidence adds to a score."""

from collections import Counter

from credo.curation.paths import Paths
from credo.model.explanation import Contribution
from credo.scoring.subgraph import SEED
from credo.simulation import UncertainGraph, reliability

#: The links on this many of the strongest paths are weighed.
PATHS = 50
#: A difference of two scores is then right to within 0.003, 19 times in 20.
TRIALS = 1 << 18


def contributions(paths: Paths, answer: int, seed: str, rng: int) -> list[Contribution]:
    """Simulate the part that leads to the answer, once whole and once without each link.

    A rival that is taken away leaves its share to nobody, so no score can rise.
    """
    subgraph, positions = paths.subgraph, paths.leading_to(answer)
    edges = [subgraph.edges[position] for position in positions]
    ends = (end for source, target, _ in edges for end in (source, target))
    numbers = {old: new for new, old in enumerate(dict.fromkeys((SEED, answer, *ends)))}

    def score(without: int | None) -> float:
        graph = UncertainGraph.from_arrays(
            [subgraph.presence[number] for number in numbers],
            [numbers[source] for source, _, _ in edges],
            [numbers[target] for _, target, _ in edges],
            [subgraph.edges[at][2].probability * (at != without) for at in positions],
            [subgraph.groups[position] for position in positions],
        )
        return reliability(graph, SEED, trials=TRIALS, rng=rng, threads=1)[numbers[answer]]

    arriving = Counter(target for _, target, _ in edges)
    leaving = Counter(source for source, _, _ in edges)
    ids = {SEED: seed} | {number: node.id for node, number in subgraph.numbers.items()}
    whole, found = score(None), []
    for position in sorted({at for path in paths.strongest(answer, PATHS) for at in path}):
        source, _, edge = subgraph.edges[position]
        # A homolog's only annotation is worth just what the hit is.
        if paths.is_fact(position) and not arriving[source] == leaving[source] == 1:
            loss = round(max(whole - score(position), 0.0), 4)
            found.append(
                Contribution(ids[source], edge.step, edge.target.id, edge.target.name, loss)
            )
    return sorted(found, key=lambda piece: (-piece.contribution, piece.subject, piece.id))
