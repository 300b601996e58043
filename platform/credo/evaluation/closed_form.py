"""The exact scores of many seeds under any values of a profile, quickly enough to fit them.

From a sequence, each answer lies one link beyond a donor, or above a term that does. With the
ontology's links taken as certain, its reliability is therefore

    1 - Π over groups (1 - Σ over donors share · (1 - Π over annotations at or below it (1 - p)))

Who competes, and which of two claims of one fact counts, stay as they are under the profile that
the seeds were opened with. The seed's own denials are left out.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import TypeVar

import numpy as np

from credo.evaluation.measures import Scored
from credo.evaluation.study import Opened, Study
from credo.scoring.facts import Edge, Node
from credo.scoring.openings import HOMOLOGY, INDEPENDENT
from credo.scoring.transfer import Floats, Numbers, Panel, weigh
from credo.trust import Profile

_RATED = ("bits", "evalue", "identity")
_ALL_BUT_ONE = 1 - 1e-12

T = TypeVar("T")


class Examples:
    """Some proteins' evidence and known answers of one kind, as arrays."""

    def __init__(self, kind: str, draft: "_Draft", profile: Profile) -> None:
        self.kind = kind
        self.names = draft.names
        self.known = np.array([len(terms) for terms in draft.known], float)
        self._panel = Panel(*map(np.concatenate, zip(*draft.panels, strict=True)))
        self._hits, self._hit = _distinct(draft.hits)
        self._codes, self._code = _distinct(draft.codes + draft.other_codes)
        self._given = self._rate_hits(profile), self._rate_codes(profile)
        self._other_shares = np.array(draft.other_shares)
        self._other_chances = np.array(draft.other_chances)
        self._presence = np.array(draft.presence)

        # An entry is an annotation with one answer that it implies; a slot, a donor with one.
        terms = len(draft.terms) + 1
        donor = np.r_[self._panel.donor, np.array(draft.other_donors, int) + len(self._panel.qs)]
        implied = [draft.implied[n] for n in (*draft.annotations, *draft.other_annotations)]
        annotation = np.repeat(np.arange(len(implied)), [len(each) for each in implied])
        term = np.concatenate([*implied, np.zeros(0, int)])
        slots, slot = np.unique(donor[annotation] * terms + term, return_inverse=True)
        self._slot, self._annotation = slot, annotation
        self._donor = slots // terms
        group = np.r_[self._panel.group, np.array(draft.other_groups, int)][self._donor]
        votes, self._vote = np.unique(group * terms + slots % terms, return_inverse=True)
        protein = np.array(draft.protein_of_group, int)[votes // terms]
        answers, self._answer = np.unique(protein * terms + votes % terms, return_inverse=True)
        right = [p * terms + t for p, known in enumerate(draft.known) for t in known]
        self._protein, self._right = answers // terms, np.isin(answers, right)
        #: The protein's number and the id of each answer, in the order in which they are scored.
        self.answers = self._protein, np.array([*draft.terms, ""])[answers % terms]

    def score(self, profile: Profile) -> Scored:
        hits, codes = self._given
        qr = self._panel.qr * _growth(self._rate_hits(profile), hits)[self._hit]
        chances = np.r_[self._panel.probability, self._other_chances]
        chances = np.minimum(1, chances * _growth(self._rate_codes(profile), codes)[self._code])
        rival, other = np.split(chances, [len(self._panel.probability)])
        panel = self._panel._replace(qr=np.minimum(1, qr), probability=rival)
        shares, passing = weigh(panel, profile.rivals, self.kind)
        shares = np.r_[shares * self._presence, self._other_shares]
        misses = np.log1p(-_ALL_BUT_ONE * np.r_[passing, other])
        gives = -np.expm1(np.bincount(self._slot, misses[self._annotation]))
        votes = np.minimum(_ALL_BUT_ONE, np.bincount(self._vote, shares[self._donor] * gives))
        scores = -np.expm1(np.bincount(self._answer, np.log1p(-votes)))
        return Scored(self._protein, scores, self._right)

    def _rate_hits(self, profile: Profile) -> Floats:
        said = ({k: v for k, v in zip(_RATED, h, strict=True) if v is not None} for h in self._hits)
        return np.array([profile.metrics(HOMOLOGY, attributes).own for attributes in said])

    def _rate_codes(self, profile: Profile) -> Floats:
        rated = (profile.metrics(s, {"evidence": c} if c else {}) for s, c in self._codes)
        return np.array([metrics.source * metrics.own for metrics in rated])


def examples(study: Study, opened: Iterable[Opened]) -> list[Examples]:
    drafts: dict[str, _Draft] = defaultdict(_Draft)
    for case in opened:
        for kind in sorted(case.known.keys() - set(study.profile.rivals.except_kinds)):
            drafts[kind].add(study, case, kind)
    kinds = [kind for kind in study.state.schema.kinds if kind in drafts]
    return [Examples(kind, drafts[kind], study.profile) for kind in kinds]


class _Draft:
    """Examples in the making. The `other` donors are those outside the contest of homologs."""

    def __init__(self) -> None:
        self.names: list[str] = []
        self.known: list[list[int]] = []
        self.terms: dict[str, int] = {}
        self.implied: dict[str, Numbers] = {}
        self.protein_of_group: list[int] = []
        self.panels: list[Panel] = []
        self.hits: list[tuple[float | None, ...]] = []
        self.presence: list[float] = []
        self.annotations: list[str] = []
        self.codes: list[tuple[str, str | None]] = []
        self.other_groups: list[int] = []
        self.other_shares: list[float] = []
        self.other_donors: list[int] = []
        self.other_chances: list[float] = []
        self.other_annotations: list[str] = []
        self.other_codes: list[tuple[str, str | None]] = []

    def add(self, study: Study, case: Opened, kind: str) -> None:
        protein, rivals, openings = len(self.names), study.profile.rivals, case.openings
        self.names.append(case.case.seed.name)
        self.known.append([self._number(id) for id in sorted(case.known[kind])])
        contest = openings.homologs(kind, rivals)
        assert contest
        panel = contest.panel()
        self.panels.append(
            panel._replace(
                group=panel.group + len(self.protein_of_group),
                donor=panel.donor + len(self.presence),
                fact=panel.fact + len(self.annotations),
            )
        )
        self.protein_of_group += [protein] * (1 + panel.group.max(initial=0))
        for link, stop, _, _ in contest.donors:
            self.hits.append(self._rated(link._asdict(), study.profile))
            self.presence.append(stop.node.probability)
        for _, edge, _ in contest.annotations:
            self.annotations.append(self._term(study, edge.target, kind))
            self.codes.append((edge.step, edge.evidence))

        groups: dict[int, int] = {}
        for first, stop, group in openings.beside_homologs(kind, rivals):
            if group == INDEPENDENT or group not in groups:
                groups[group] = len(self.protein_of_group)
                self.protein_of_group.append(protein)
            is_answer = first.step == "HAS_FUNCTION" or stop.node.kind == kind
            edges: Sequence[Edge] = (
                [first]
                if is_answer
                else [
                    edge
                    for edge, later in stop.onward
                    if kind in later.kinds and id(edge) not in openings.restated
                ]
            )
            for edge in edges:
                self.other_donors.append(len(self.other_shares))
                self.other_chances.append(edge.probability)
                self.other_annotations.append(self._term(study, edge.target, kind))
                self.other_codes.append((edge.step, edge.evidence))
            self.other_groups.append(groups[group])
            self.other_shares.append(
                stop.node.probability * (1 if is_answer else first.probability)
            )

    def _rated(self, said: dict[str, float | None], profile: Profile) -> tuple[float | None, ...]:
        """Hits with a bit score are rated by few attributes, so that most are rated alike."""
        read = {scale.attribute for scale in profile.scales_of(HOMOLOGY).values()}
        if any(said.get(name) is None for name in read):
            read = set(_RATED)
        return tuple(said[name] if name in read else None for name in _RATED)

    def _term(self, study: Study, term: Node, kind: str) -> str:
        if term.id not in self.implied:
            ids = sorted(node.id for node in study.closure(term) if node.kind == kind)
            self.implied[term.id] = np.array([self._number(id) for id in ids], int)
        return term.id

    def _number(self, id: str) -> int:
        return self.terms.setdefault(id, len(self.terms))


def _distinct(values: Sequence[T]) -> tuple[list[T], Numbers]:
    numbers: dict[T, int] = {}
    positions = np.array([numbers.setdefault(value, len(numbers)) for value in values], np.intp)
    return list(numbers), positions


def _growth(now: Floats, before: Floats) -> Floats:
    return np.divide(now, before, out=np.ones(len(now)), where=before > 0)
