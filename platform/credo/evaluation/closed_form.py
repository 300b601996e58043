"""The exact scores of many seeds under any values of a profile, quickly enough to fit them.

From a sequence, each answer lies one link beyond a donor, or above a term that does. With the
ontology's links taken as certain, its reliability is therefore

    1 - Π over groups (1 - Σ over donors share · (1 - Π over annotations at or below it (1 - p)))

Who competes, and which of two claims of one fact counts, stay as they are under the profile that
the seeds were opened with. The seed's own denials are left out.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np

from credo.evaluation.measures import Scored
from credo.evaluation.study import Opened, Study, closure
from credo.model import Attributes
from credo.reference.arrays import Floats, Ints
from credo.scoring.rivals import Contest
from credo.scoring.start import INDEPENDENT
from credo.scoring.subgraph import Subgraph
from credo.scoring.transfer import Panel, weigh
from credo.trust import Profile

_ALL_BUT_ONE = 1 - 1e-12
T = TypeVar("T", bound=Hashable)
#: The type of a link, and those of its attributes by which a profile rates it.
Rating = tuple[str, tuple[tuple[str, Any], ...]]


class _Donor(NamedTuple):
    """An edge that leaves a seed. `chance` is its probability, if no contest decides that."""

    group: int
    chance: float
    presence: float
    rating: Rating


class _Gift(NamedTuple):
    """An annotation of a donor, with the numbers of the answers that it implies."""

    donor: int
    chance: float
    rating: Rating
    answers: list[int]


class Examples:
    """Some proteins' evidence and known answers of one kind, as arrays."""

    def __init__(self, kind: str, draft: "_Draft", profile: Profile) -> None:
        self.kind, self.names = kind, draft.names
        self.known = np.array([len(terms) for terms in draft.known], float)
        self._panel = Panel(*map(np.concatenate, zip(*draft.panels, strict=True)))
        self._rivals, self._contested = np.array(draft.rivals, int), np.array(draft.contested, int)
        donors, gifts = draft.donors, draft.gifts
        self._ratings, rated_as = _distinct([d.rating for d in donors] + [g.rating for g in gifts])
        self._rated_as = np.split(rated_as, [len(donors)])
        self._given = self._rate(profile)
        self._chances = [np.array([each.chance for each in some]) for some in (donors, gifts)]
        self._presence = np.array([donor.presence for donor in donors])
        # A slot is a donor with one answer, and a vote is a group of rivals with one.
        terms = len(draft.terms) + 1
        self._gift = np.repeat(np.arange(len(gifts)), [len(gift.answers) for gift in gifts])
        donor = np.array([gift.donor for gift in gifts], int)[self._gift]
        term = np.array([answer for gift in gifts for answer in gift.answers], int)
        slots, self._slot = np.unique(donor * terms + term, return_inverse=True)
        self._donor = slots // terms
        group = np.array([each.group for each in donors], int)[self._donor]
        votes, self._vote = np.unique(group * terms + slots % terms, return_inverse=True)
        protein = np.array(draft.protein_of_group, int)[votes // terms]
        answers, self._answer = np.unique(protein * terms + votes % terms, return_inverse=True)
        right = [p * terms + t for p, known in enumerate(draft.known) for t in known]
        self._protein, self._right = answers // terms, np.isin(answers, right)
        #: The protein's number and the id of each answer, in the order in which they are scored.
        self.answers = self._protein, np.array([*draft.terms, ""])[answers % terms]

    def score(self, profile: Profile) -> Scored:
        now, before = self._rate(profile), self._given
        growth = np.divide(now, before, out=np.ones(len(now)), where=before > 0)
        of_donors, of_gifts = (growth[rated_as] for rated_as in self._rated_as)
        shares = np.minimum(1, self._chances[0] * of_donors)
        passing = np.minimum(1, self._chances[1] * of_gifts)
        qr = np.minimum(1, self._panel.qr * of_donors[self._rivals])
        panel = self._panel._replace(qr=qr, probability=passing[self._contested])
        shares[self._rivals], passing[self._contested] = weigh(panel, profile.rivals, self.kind)
        misses = np.log1p(-_ALL_BUT_ONE * passing)
        gives = -np.expm1(np.bincount(self._slot, misses[self._gift]))
        votes = np.bincount(self._vote, (shares * self._presence)[self._donor] * gives)
        scores = -np.expm1(np.bincount(self._answer, np.log1p(-np.minimum(_ALL_BUT_ONE, votes))))
        return Scored(self._protein, scores, self._right)

    def _rate(self, profile: Profile) -> Floats:
        rated = (profile.metrics(type, dict(said)) for type, said in self._ratings)
        return np.array([metrics.source * metrics.own for metrics in rated])


def examples(study: Study, opened: Iterable[Opened]) -> list[Examples]:
    """Collect the examples of each kind from the very subgraphs that scoring would simulate."""
    drafts: dict[str, _Draft] = defaultdict(_Draft)
    rules = study.profile.rivals
    for case in opened:
        for kind in sorted(case.known.keys() - set(rules.except_kinds)):
            drafts[kind].add(case, Subgraph(case.start, kind, rules), study.profile)
    kinds = [kind for kind in study.schema.kinds if kind in drafts]
    return [Examples(kind, drafts[kind], study.profile) for kind in kinds]


class _Draft:
    """Examples in the making."""

    def __init__(self) -> None:
        self.names: list[str] = []
        self.known: list[list[int]] = []
        self.terms: dict[str, int] = {}
        self.donors: list[_Donor] = []
        self.gifts: list[_Gift] = []
        self.protein_of_group: list[int] = []
        none, nothing = np.zeros(0, int), np.zeros(0)
        self.panels = [Panel._make((none, *[nothing] * 7, none, none, nothing))]
        #: The donor behind each rival of the panels, and the gift behind each of their annotations.
        self.rivals: list[int] = []
        self.contested: list[int] = []
        self._implied: dict[str, list[int]] = {}

    def add(self, case: Opened, subgraph: Subgraph, profile: Profile) -> None:
        self.names.append(case.case.seed.name)
        self.known.append([self._number(id) for id in sorted(case.known[subgraph.kind])])
        facts, first, groups = subgraph.facts, len(self.donors), dict[int, int]()
        for edge, link in enumerate(subgraph.links):
            group = subgraph.groups[edge]
            if group == INDEPENDENT or group not in groups:
                groups[group] = len(self.protein_of_group)
                self.protein_of_group.append(len(self.names) - 1)
            rating = _rating(link.evidence.link, link.attributes or {}, profile)
            chance, presence = subgraph.probabilities[edge], facts.presence[link.node]
            self.donors.append(_Donor(groups[group], chance, presence, rating))
        weighed = set[int]()
        for place, contest in subgraph.seed_edges.contests:
            if contest.rules is profile.rivals:
                weighed.update(range(place, place + len(contest.rivals)))
                self._add_contest(subgraph, contest, first + place)
        for edge in sorted(set(range(len(subgraph.links))) - weighed):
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
            nodes = (n for n in closure(facts, node) if facts.traits[n].kind == subgraph.kind)
            self._implied[id] = [self._number(facts.ids[n]) for n in sorted(nodes)]
        self.gifts.append(_Gift(donor, chance, rating, self._implied[id]))

    def _number(self, id: str) -> int:
        return self.terms.setdefault(id, len(self.terms))


def _rating(type: str, said: Attributes, profile: Profile) -> Rating:
    """Keep the fewest attributes that rate a link, so that many links are rated alike."""
    read = {scale.attribute for scale in profile.scales_of(type).values()}
    names = sorted(read) if read <= said.keys() else profile.attributes
    return type, tuple((name, said[name]) for name in names if name in said)


def _distinct(values: Sequence[T]) -> tuple[list[T], Ints]:
    numbers: dict[T, int] = {}
    positions = np.array([numbers.setdefault(value, len(numbers)) for value in values], np.intp)
    return list(numbers), positions
