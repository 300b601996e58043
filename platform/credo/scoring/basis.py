"""Whether an answer is known of the seed itself, or predicted."""

from collections import defaultdict

from credo.scoring.facts import FAMILY_LINKS, Edge
from credo.scoring.subgraph import SEED, Subgraph
from credo.trust import evidence

CURATED, RECORDED, PREDICTED, PARTIAL = "curated", "recorded", "predicted", "partial"


def known_answers(subgraph: Subgraph) -> dict[int, str]:
    """Find the nodes that some path reaches with no prediction on it.

    They are curated if such a path has a curator's evidence code, and otherwise only recorded.
    """
    firsts = (edge for _, _, edge in subgraph.edges[: subgraph.openings])
    if all(_is_prediction(SEED, edge) for edge in firsts):
        return {}
    leaving: dict[int, list[tuple[int, Edge]]] = defaultdict(list)
    for source, target, edge in subgraph.edges:
        if not _is_prediction(source, edge):
            leaving[source].append((target, edge))
    known, pending = {SEED: RECORDED}, [SEED]
    while pending:
        source = pending.pop()
        for target, edge in leaving[source]:
            basis = CURATED if edge.evidence in evidence.CURATED else known[source]
            if known.get(target) not in (basis, CURATED):
                known[target] = basis
                pending.append(target)
    return known


def _is_prediction(source: int, edge: Edge) -> bool:
    is_hit = edge.step == "SIMILAR_TO" or (source == SEED and edge.step in FAMILY_LINKS)
    return is_hit or edge.evidence == evidence.ELECTRONIC
