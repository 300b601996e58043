"""The two usual ways of transferring function, from the same hits that Credo has."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from credo.evaluation.study import Opened, Study
from credo.scoring.evidence import Stop
from credo.scoring.facts import Edge, Node
from credo.scoring.openings import HOMOLOGY, INDEPENDENT, Opening
from credo.scoring.specificity import Frequent, Hierarchy
from credo.scoring.subgraph import Subgraph
from credo.trust import Rivals

BEST_HIT, DIAMOND_SCORE = "best hit", "DiamondScore"


class Prediction(NamedTuple):
    """One method's answers of one kind for one protein."""

    scores: dict[str, float]
    #: The specific answers that share the first rank.
    first: list[str]


def baselines(study: Study, opened: Opened, kind: str, frequent: Frequent) -> dict[str, Prediction]:
    """The best hit gives its answers a score of 1. DiamondScore is a vote weighted by bit score.

    Both count only the hits that have an answer of the kind.
    """
    voters: dict[Stop, tuple[float, set[Node]]] = {}
    hits = [link for link in opened.links if link.type == HOMOLOGY and link.qs * link.qr]
    for link in sorted(hits, key=lambda link: (-(link.bits or 0), link.target)):
        stop = study.evidence.first_stop(HOMOLOGY, link.target)
        if link.bits and stop and stop not in voters and (given := study.given(stop, kind)):
            voters[stop] = link.bits, given
    subgraph = Subgraph(_Hits(list(voters)), kind, Rivals())
    hierarchy = Hierarchy(subgraph, study.state.schema.upward_links, frequent)

    def vote(ballots: list[tuple[float, set[Node]]]) -> Prediction:
        votes: dict[Node, float] = defaultdict(float)
        for bits, given in ballots:
            for node in given:
                votes[node] += bits
        total = sum(bits for bits, _ in ballots)
        scores = [0.0, *(votes[n] / total if n in votes else 0.0 for n in subgraph.numbers)]
        specific = hierarchy.specific(scores)
        first = [subgraph.answers[n].id for n in specific if scores[n] == scores[specific[0]]]
        return Prediction({node.id: bits / total for node, bits in votes.items()}, first)

    ballots = list(voters.values())
    return {BEST_HIT: vote(ballots[:1]), DIAMOND_SCORE: vote(ballots)}


class _Hits:
    """Some hits as the start of a subgraph, which is wanted for its hierarchy of terms."""

    def __init__(self, stops: Sequence[Stop]) -> None:
        self._stops = stops
        self.is_bare = not stops
        self.denied: dict[Node, str] = {}
        self.accepted: set[Node] = set()
        self.restated: set[int] = set()

    @property
    def kinds(self) -> set[str]:
        return {kind for stop in self._stops for kind in stop.kinds}

    def toward(self, kind: str, rivals: Rivals) -> list[Opening]:
        return [Opening(Edge(HOMOLOGY, s.node, 1.0, ""), s, INDEPENDENT) for s in self._stops]
