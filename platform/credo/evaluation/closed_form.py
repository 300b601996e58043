"""The exact scores of many seeds under any values of a profile, quickly enough to fit them.

From a sequence, each answer lies one link beyond a donor, or above a term that does. With the
ontology's links taken as certain, its reliability is therefore

    1 - Π over groups (1 - Σ over donors share · (1 - Π over annotations at or below it (1 - p)))

with one more factor for the background. Who competes, how strong the silent hits are, and which of
two claims of one fact counts stay as under the profile that the seeds were opened with. The seed's
own denials and its taxon are left out.
"""

import math
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import NamedTuple, TypeVar

import numpy as np
from scipy.sparse import csr_array

from credo.evaluation.examples import Draft, drafts_of
from credo.evaluation.measures import Scored
from credo.evaluation.study import Opened, Study
from credo.reference.arrays import Floats, Ints
from credo.scoring.features import Features, Panel, features_of
from credo.scoring.transfer import Mixture, Outcome, outcome_of, weigh, weigh_homologs
from credo.trust import Profile

_ALL_BUT_ONE = 1 - 1e-9
T = TypeVar("T", bound=Hashable)


class Rated(NamedTuple):
    """The chances of the seeds' edges and of the annotations, and the rivals, under some scales."""

    shares: Floats
    passing: Floats
    panel: Panel


class Weights(NamedTuple):
    """Those of one kind of answer, or the slopes of something along them."""

    donor: Floats
    passing: Floats
    part: Floats
    vouching: Floats
    background: Floats
    relief: Floats


#: From weights to scores, and to the way back from slopes along those.
Differentiable = Callable[[Weights], tuple[Floats, Callable[[Floats], Weights]]]


class Examples:
    """Some proteins' evidence and known answers of one kind, as arrays."""

    def __init__(self, kind: str, draft: Draft, profile: Profile) -> None:
        self.kind, self.names = kind, draft.names
        self.known = np.array([len(terms) for terms in draft.known], float)
        self._panel = Panel(*map(np.concatenate, zip(*draft.panels, strict=True)))
        self.has_neighbours = bool(self._panel.closeness.any())
        self._rivals, self._contested = np.array(draft.rivals, int), np.array(draft.contested, int)
        donors, gifts = draft.donors, draft.gifts
        self._ratings, rated_as = _distinct([d.rating for d in donors] + [g.rating for g in gifts])
        self._rated_as = np.split(rated_as, [len(donors)])
        self._given = self._rate(profile)
        self._chances = [np.array([each.chance for each in some]) for some in (donors, gifts)]
        self._presence = np.array([donor.presence for donor in donors])
        self._group = np.array([donor.group for donor in donors], int)
        self._owner = np.array(draft.protein_of_group, int)
        # A slot is a donor with one answer, and a vote is a group of rivals with one.
        terms = len(draft.terms) + 1
        gift = np.repeat(np.arange(len(gifts)), [len(gift.answers) for gift in gifts])
        donor = np.array([gift.donor for gift in gifts], int)[gift]
        term = np.array([answer for gift in gifts for answer in gift.answers], int)
        slots, slot = np.unique(donor * terms + term, return_inverse=True)
        self._filling = csr_array((np.ones(len(slot)), (slot, gift)), (len(slots), len(gifts)))
        self._donor = slots // terms
        votes, self._vote = np.unique(
            self._group[self._donor] * terms + slots % terms, return_inverse=True
        )
        voted = self._owner[votes // terms] * terms + votes % terms
        usual = np.array(list(draft.background), int)
        answers = np.union1d(voted, np.arange(len(self.names))[:, None] * terms + usual)
        self._answer, rates = answers.searchsorted(voted), np.zeros(terms)
        rates[usual] = list(draft.background.values())
        self._rates = rates[answers % terms]
        right = [p * terms + t for p, known in enumerate(draft.known) for t in known]
        #: For each answer, its protein's number and whether it is known.
        self.protein, self.right = answers // terms, np.isin(answers, right)
        is_catalytic = np.isin(answers % terms, list(draft.catalytic))
        #: Whether each answer gives an enzyme's activity to a mere piece.
        self.is_absurd = is_catalytic & (self.known == 0)[self.protein]
        #: The protein's number and the id of each answer, in the order in which they are scored.
        self.answers = self.protein, np.array([*draft.terms, ""])[answers % terms]

    def score(self, profile: Profile) -> Scored:
        rated = self.rated(profile)
        outcome = weigh(rated.panel, profile.rivals, self.kind)
        scores, _ = self._scores(rated, outcome, self._background(profile))
        return Scored(self.protein, scores, self.right)

    def rated(self, profile: Profile) -> Rated:
        now, before = self._rate(profile), self._given
        growth = np.divide(now, before, out=np.ones(len(now)), where=before > 0)
        of_donors, of_gifts = (growth[rated_as] for rated_as in self._rated_as)
        shares = np.minimum(1, self._chances[0] * of_donors)
        passing = np.minimum(1, self._chances[1] * of_gifts)
        qr = np.minimum(1, self._panel.qr * of_donors[self._rivals])
        owners, top = self._owner[self._panel.group], np.zeros(len(self.names))
        np.maximum.at(top, owners, qr)
        panel = self._panel._replace(qr=qr, top=top[owners], probability=passing[self._contested])
        return Rated(shares, passing, panel)

    def differentiable(self, profile: Profile) -> Differentiable:
        """Give the scores as a function of the homologs' weights, as if there were no neighbours.

        With the scores comes the way back, from slopes along them to slopes along the weights.
        """
        rated, transfer = self.rated(profile), profile.rivals.transfer
        mixture = Mixture(rated.panel)
        panel, rivals, annotations = mixture.homologs
        features = features_of(panel, profile.rivals.family_odds)
        silence = transfer.weights("silence", self.kind) if transfer else None
        has_background = bool(self._background(profile))

        def scored(weights: Weights) -> tuple[Floats, Callable[[Floats], Weights]]:
            outcome = outcome_of(panel, features, *weights[:4], silence)
            strength = math.exp(weights.background[0]) * has_background
            whole = mixture.outcome(outcome) if self.has_neighbours else outcome
            scores, back = self._scores(rated, whole, strength)

            def chained(slopes: Floats) -> Weights:
                by_share, by_chance, by_background = back(slopes)
                own = _chained(panel, features, outcome, by_share[rivals], by_chance[annotations])
                return own._replace(background=np.array([by_background]))

            return scores, chained

        return scored

    def differentiable_by_neighbours(self, profile: Profile) -> Differentiable:
        """Do the same for the neighbours' weights, with the homologs' as the profile has them."""
        rated, rules = self.rated(profile), profile.rivals
        mixture, strength = Mixture(rated.panel), self._background(profile)
        homologs, (panel, rivals, annotations) = mixture.homologs, mixture.neighbours
        of_homologs, features = weigh_homologs(homologs.panel, rules, self.kind), mixture.features()
        silence = rules.neighbours.weights("silence", self.kind) if rules.neighbours else None
        is_own = ~panel.is_homolog[panel.donor]

        def scored(weights: Weights) -> tuple[Floats, Callable[[Floats], Weights]]:
            outcome = outcome_of(panel, features, *weights[:2], None, weights.vouching, silence)
            whole = mixture.outcome(of_homologs, outcome, relief := weights.relief[0])
            scores, back = self._scores(rated, whole, strength)

            def chained(slopes: Floats) -> Weights:
                by_share, by_chance, _ = back(slopes)
                # The neighbours' share of a group is lost to its homologs, and relieves them.
                group, groups = homologs.panel.group, len(self._owner)
                lost = np.bincount(group, by_share[homologs.rivals] * of_homologs.shares, groups)
                by_odds = (by_chance * (1 - whole.passes))[homologs.annotations]
                relieved = np.bincount(group[homologs.panel.donor], by_odds, groups)[panel.group]
                by_own = by_share[rivals] - lost[panel.group] + relief * relieved
                own = _chained(panel, features, outcome, by_own, by_chance[annotations] * is_own)
                return own._replace(relief=np.array([relieved @ outcome.shares]))

            return scores, chained

        return scored

    def _background(self, profile: Profile) -> float:
        transfer = profile.rivals.transfer
        weights = transfer and transfer.weights("background", self.kind)
        return math.exp(weights[0]) if weights else 0

    def _scores(
        self, rated: Rated, outcome: Outcome, strength: float
    ) -> tuple[Floats, Callable[[Floats], tuple[Floats, Floats, float]]]:
        """Give the scores, and the way back from slopes along them.

        That gives the slopes along the rivals' shares, along the logarithms of their annotations'
        chances, and along that of the background's strength.
        """
        shares, passing, size = rated.shares.copy(), rated.passing.copy(), len(self.names)
        shares[self._rivals] = outcome.shares
        passing[self._contested] = outcome.chances
        passing *= _ALL_BUT_ONE
        misses = np.exp(self._filling @ np.log1p(-passing))
        present = (shares * self._presence)[self._donor]
        unvoted = 1 - _ALL_BUT_ONE * np.minimum(np.bincount(self._vote, present * (1 - misses)), 1)
        vacant = 1 - _ALL_BUT_ONE * np.minimum(np.bincount(self._group, shares), 1)
        room = strength * np.exp(np.bincount(self._owner, np.log(vacant), size))
        usual = room[self.protein] * self._rates
        unreached = np.exp(np.bincount(self._answer, np.log(unvoted), len(usual)) - usual)

        def back(slopes: Floats) -> tuple[Floats, Floats, float]:
            by_rate = slopes * unreached
            by_slot = (by_rate[self._answer] / unvoted)[self._vote]
            by_room = np.bincount(self.protein, by_rate * usual, size)
            by_share = (
                np.bincount(self._donor, by_slot * (1 - misses), len(shares)) * self._presence
            )
            by_share -= (by_room[self._owner] / vacant)[self._group]
            by_gift = (by_slot * present * misses) @ self._filling * passing / (1 - passing)
            return by_share[self._rivals], by_gift[self._contested], float(by_room.sum())

        return 1 - unreached, back

    def _rate(self, profile: Profile) -> Floats:
        rated = (profile.metrics(type, dict(said)) for type, said in self._ratings)
        return np.array([metrics.source * metrics.own for metrics in rated])


def examples(study: Study, opened: Iterable[Opened]) -> list[Examples]:
    drafts = drafts_of(study, opened)
    return [Examples(kind, draft, study.profile) for kind, draft in drafts.items()]


def _chained(
    panel: Panel,
    features: Features,
    outcome: Outcome,
    by_share: Floats,
    by_chance: Floats,
) -> Weights:
    """Carry slopes back through the contest, to its weights."""
    own = by_share * outcome.shares
    by_odds = own - outcome.chosen * np.bincount(panel.group, own)[panel.group]
    by_passing = features.passing @ (by_chance * (1 - outcome.passes))
    doubt = np.log(np.maximum(1 - panel.probability, 1 - _ALL_BUT_ONE))
    by_claims = -by_chance * doubt * (1 - outcome.holds) / np.maximum(outcome.holds, 1e-9)
    by_vouching = features.vouching @ by_claims
    by_part = features.part @ (by_chance * (1 - outcome.carried))
    return Weights(features.donor @ by_odds, by_passing, by_part, by_vouching, *np.zeros((2, 0)))


def _distinct(values: Sequence[T]) -> tuple[list[T], Ints]:
    numbers: dict[T, int] = {}
    positions = np.array([numbers.setdefault(value, len(numbers)) for value in values], np.intp)
    return list(numbers), positions
