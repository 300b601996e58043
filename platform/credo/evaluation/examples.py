"""Collects what a fit learns from, out of the very subgraphs that scoring would simulate."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from credo.evaluation.study import Opened, Study, closure
from credo.model import Attributes
from credo.scoring.contest import Contest
from credo.scoring.features import Panel
from credo.scoring.start import INDEPENDENT
from credo.scoring.subgraph import Subgraph
from credo.trust import Profile

#: The type of a link, and those of its attributes by which a profile rates it.
Rating = tuple[str, tuple[tuple[str, Any], ...]]


class FirstEdge(NamedTuple):
    """An edge that leaves a seed. `chance` is its probability, if no contest decides that."""

    group: int
    chance: float
    presence: float
    rating: Rating


class Gift(NamedTuple):
    """An annotation of a donor, with the numbers of the answers that it implies."""

    donor: int
    chance: float
    rating: Rating
    answers: list[int]


def drafts_of(study: Study, opened: Iterable[Opened]) -> dict[str, "Draft"]:
    """Give the draft of each kind of which something is known."""
    drafts: dict[str, Draft] = defaultdict(Draft)
    rules = study.profile.rivals
    for case in opened:
        for kind in sorted(case.known.keys() - set(rules.except_kinds)):
            drafts[kind].add(case, Subgraph(case.start, kind, rules), study.profile)
    return {kind: drafts[kind] for kind in study.schema.kinds if kind in drafts}


class Draft:
    """Examples in the making."""

    def __init__(self) -> None:
        self.names: list[str] = []
        self.known: list[list[int]] = []
        self.terms: dict[str, int] = {}
        #: The numbers of the terms that are an enzyme's activities.
        self.catalytic: set[int] = set()
        self.donors: list[FirstEdge] = []
        self.gifts: list[Gift] = []
        self.protein_of_group: list[int] = []
        # The first panel is empty, so that there is one even if no protein has a hit.
        self.panels = [Panel._make(np.zeros(0, int) for _ in Panel._fields)]
        #: By the number of each of the background's terms, the sum of the rates at or below it.
        self.background: dict[int, float] = {}
        #: The donor behind each rival of the panels, and the gift behind each of their annotations.
        self.rivals: list[int] = []
        self.contested: list[int] = []
        self._implied: dict[str, list[int]] = {}

    def add(self, case: Opened, subgraph: Subgraph, profile: Profile) -> None:
        self.names.append(case.case.seed.name)
        self.known.append([self._number(id) for id in sorted(case.known[subgraph.kind])])
        facts, first, groups = subgraph.facts, len(self.donors), dict[int, int]()
        if not self.background:
            for node in facts.background[1].nonzero()[0].tolist():
                if facts.traits[node].kind == subgraph.kind:
                    self.background[self._number(facts.ids[node])] = facts.background[1, node]
        for edge, link in enumerate(subgraph.links[: subgraph.evident]):
            group = subgraph.groups[edge]
            if group == INDEPENDENT or group not in groups:
                groups[group] = len(self.protein_of_group)
                self.protein_of_group.append(len(self.names) - 1)
            rating = _rating(link.evidence.link, link.attributes or {}, profile)
            chance, presence = subgraph.probabilities[edge], facts.presence[link.node]
            self.donors.append(FirstEdge(groups[group], chance, presence, rating))
        weighed = set[int]()
        for place, contest in subgraph.seed_edges.contests:
            if contest.rules is profile.rivals:
                weighed.update(range(place, place + len(contest.rivals)))
                self._add_contest(subgraph, contest, first + place)
        for edge in sorted(set(range(subgraph.evident)) - weighed):
            target = subgraph.targets[edge]
            if subgraph.is_answer[target] or subgraph.evidence(edge).link == "HAS_FUNCTION":
                self._give(subgraph, first + edge, subgraph.nodes[target], 1.0, ("", ()))
            else:
                for onward in subgraph.edges[subgraph.sources == target].tolist():
                    self._give_edge(subgraph, first + edge, onward)

    def _add_contest(self, subgraph: Subgraph, contest: Contest, first: int) -> None:
        """Append a contest's panel, renumbered so that it shares nothing with the earlier ones."""
        panel, donors = contest.panel, self.donors[first : first + len(contest.rivals)]
        group = np.array([donor.group for donor in donors], int)
        donor, fact = panel.donor + len(self.rivals), panel.fact + len(self.contested)
        self.panels.append(panel._replace(group=group, donor=donor, fact=fact))
        self.rivals += range(first, first + len(donors))
        for rival, edge in zip(panel.donor.tolist(), contest.annotations.tolist(), strict=True):
            self.contested.append(len(self.gifts))
            self._give_edge(subgraph, first + rival, edge)

    def _give_edge(self, subgraph: Subgraph, donor: int, edge: int) -> None:
        facts, (link, _, code, *_) = subgraph.facts, subgraph.facts.evidence_of(edge)
        rating = link, (("evidence", code),) if code else ()
        self._give(subgraph, donor, facts.target[edge], facts.probability[edge], rating)

    def _give(
        self, subgraph: Subgraph, donor: int, node: int, chance: float, rating: Rating
    ) -> None:
        facts = subgraph.facts
        if (id := facts.ids[node]) not in self._implied:
            nodes = [
                n for n in sorted(closure(facts, node)) if facts.traits[n].kind == subgraph.kind
            ]
            self._implied[id] = [self._number(facts.ids[n]) for n in nodes]
            self.catalytic.update(self.terms[facts.ids[n]] for n in nodes if facts.is_catalytic[n])
        self.gifts.append(Gift(donor, chance, rating, self._implied[id]))

    def _number(self, id: str) -> int:
        return self.terms.setdefault(id, len(self.terms))


def _rating(type: str, said: Attributes, profile: Profile) -> Rating:
    """Keep the fewest attributes that rate a link, so that many links are rated alike."""
    read = {scale.attribute for scale in profile.scales_of(type).values()}
    names = sorted(read) if read <= said.keys() else profile.attributes
    return type, tuple((name, said[name]) for name in names if name in said)
