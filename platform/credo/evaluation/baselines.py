"""The usual ways of predicting function: from the same hits that Credo has, and from none."""

from typing import NamedTuple

import numpy as np

from credo.evaluation.study import Opened
from credo.model.paths import Evidence
from credo.reference.arrays import Flags
from credo.reference.automaton import FAMILY_LINKS
from credo.reference.walk import reached
from credo.scoring.specificity import Hierarchy
from credo.scoring.start import Start, certain_link
from credo.scoring.subgraph import SEED, Subgraph
from credo.trust import Rivals

BEST_HIT, DIAMOND_SCORE, FREQUENCY = "best hit", "DiamondScore", "frequency"


class Prediction(NamedTuple):
    """One method's answers of one kind for one protein."""

    scores: dict[str, float]
    #: The specific answers that share the first rank.
    first: list[str]


def baselines(opened: Opened, kind: str) -> dict[str, Prediction]:
    """Predict as the best hit does, with a score of 1, and by a vote weighted by bit score.

    Both count only the hits that have an answer of the kind themselves, and not by a mapping of
    their families. Where the terms of the loaded proteins are counted, their shares are a third.
    """
    walk, bits = opened.start.walk, dict[int, float]()
    hits = [
        x
        for x in opened.links
        if x.type == "SIMILAR_TO" and x.qs * x.qr and x.attributes.get("bits")
    ]
    hits.sort(key=lambda hit: (-hit.attributes["bits"], hit.target))
    for hit, node in zip(hits, walk.facts.nodes(hit.target for hit in hits), strict=True):
        if (position := walk.first_position(hit.type, node)) is not None:
            bits.setdefault(position, hit.attributes["bits"])
    links = [certain_link(walk, position, Evidence("SIMILAR_TO")) for position in bits]
    subgraph = Subgraph(Start.independent(walk, links), kind, Rivals())
    hierarchy, is_own = Hierarchy(subgraph), _own_edges(subgraph)
    ballots = []
    for number, link in enumerate(subgraph.links):
        voter = subgraph.targets[number]
        terms = subgraph.flags(subgraph.targets[is_own & (subgraph.sources == voter)])
        upward = subgraph.is_upward
        given = reached(subgraph.sources[upward], subgraph.targets[upward], terms)
        if (given := given & subgraph.is_answer & (subgraph.presence > 0)).any():
            ballots.append((bits[link.position], given))

    def vote(count: int) -> Prediction:
        if not ballots:
            return Prediction({}, [])
        weights, given = zip(*ballots[:count], strict=True)
        scores = np.array(weights) @ np.array(given) / sum(weights)
        specific, ids = hierarchy.specific(scores).tolist(), subgraph.ids
        first = [ids[n] for n in specific if np.isclose(scores[n], scores[specific[0]])]
        return Prediction({ids[n]: float(scores[n]) for n in scores.nonzero()[0].tolist()}, first)

    predictions = {BEST_HIT: vote(1), DIAMOND_SCORE: vote(len(ballots))}
    if shares := walk.facts.reference.frequent.shares.get(kind):
        predictions[FREQUENCY] = Prediction(shares, [max(shares, key=shares.__getitem__)])
    return predictions


def _own_edges(subgraph: Subgraph) -> Flags:
    """Flag the edges but for the terms that a protein has only by a mapping of its families."""
    facts = subgraph.facts
    is_own: Flags = subgraph.sources != SEED
    for edge in subgraph.by_step(facts.automaton.among(["HAS_FUNCTION"])).nonzero()[0].tolist():
        if giver := subgraph.evidence(edge).giver:
            is_own[edge] = facts.traits[facts.nodes([giver])[0]].type not in FAMILY_LINKS
    return is_own
