"""The arithmetic of rivals: which of them is the donor, and which of its annotations pass."""

from typing import NamedTuple

import numpy as np

from credo.reference.arrays import Floats
from credo.scoring.features import Features, Panel, features_of, own_odds
from credo.scoring.neighbours import Side, neighbour_features
from credo.trust import Rivals
from credo.trust.transfer import Weighting

_LARGEST_EXPONENT = 50
_TINY = 1e-100


class Outcome(NamedTuple):
    #: For each rival: its chance of being the true one, and what of that Qs and silent hits leave.
    chosen: Floats
    credence: Floats
    #: For each annotation: the chances that its donor has it, that the seed has the part which
    #: carries it, and that it then passes.
    holds: Floats
    carried: Floats
    passes: Floats

    @property
    def shares(self) -> Floats:
        return self.chosen * self.credence

    @property
    def chances(self) -> Floats:
        return self.holds * self.carried * self.passes


def weigh(panel: Panel, rivals: Rivals, kind: str) -> Outcome:
    """Decide a contest.

    Rival i is the true one with probability oᵢ / (Σo + 1), where o = Qr / (1 - Qr). That is its
    chance given that at most one is; alone, it is Qr. The 1 stands for none of them. Neighbours
    are weighed so among themselves, and the homologs share what they leave.
    """
    if not panel.closeness.any():
        return weigh_homologs(panel, rivals, kind)
    mixture = Mixture(panel)
    of_homologs = weigh_homologs(mixture.homologs.panel, rivals, kind)
    if not (rivals.neighbours and rivals.neighbours.weights("donor", kind)):
        return mixture.outcome(of_homologs)
    weights = _weights(rivals.neighbours, kind)
    of_neighbours = outcome_of(mixture.neighbours.panel, mixture.features(), *weights)
    (relief,) = rivals.neighbours.weights("relief", kind) or [0]
    return mixture.outcome(of_homologs, of_neighbours, relief)


def weigh_homologs(panel: Panel, rivals: Rivals, kind: str) -> Outcome:
    if transfer := rivals.transfer:
        return outcome_of(panel, features_of(panel, rivals.family_odds), *_weights(transfer, kind))
    own, sure = own_odds(panel, rivals.family_odds), np.ones(len(panel.donor))
    return Outcome(_chosen(panel, own), panel.qs, panel.probability, sure, sure)


class Mixture:
    """A panel's homologs and its neighbours. A protein may be both."""

    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self.homologs = Side.of(panel, panel.is_homolog)
        self.neighbours = Side.of(panel, panel.closeness > 0)

    def features(self) -> Features:
        return neighbour_features(self._panel, self.homologs, self.neighbours)

    def outcome(
        self, of_homologs: Outcome, of_neighbours: Outcome | None = None, relief: float = 0
    ) -> Outcome:
        """Join the two sides. A protein that is on both passes its annotations as a homolog.

        The homologs' weights allow for all doubt by themselves. The neighbours' share now stands
        for some of that, so it raises the odds that a homolog's annotations pass, by `relief`.
        """
        panel, homologs, neighbours = self._panel, self.homologs, self.neighbours
        chosen, credence = np.zeros(len(panel.group)), np.ones(len(panel.group))
        holds, passes = np.zeros((2, len(panel.donor)))
        if of_neighbours:
            chosen[neighbours.rivals] = of_neighbours.shares
            holds[neighbours.annotations] = of_neighbours.holds
            passes[neighbours.annotations] = of_neighbours.passes
        taken = np.bincount(panel.group, chosen)[homologs.panel.group].astype(np.float64)
        credence[homologs.rivals] = np.maximum(of_homologs.credence, _TINY)
        # A share is chosen times credence, and doubts of a homolog do not touch the neighbour.
        chosen /= credence
        chosen[homologs.rivals] += (1 - taken) * of_homologs.chosen
        # If alignments show that the seed lacks what carries a term, no neighbour brings it back.
        fact, voice = homologs.panel.fact, of_homologs.chosen[homologs.panel.donor]
        doubt, voices = (
            np.bincount(fact, each, len(panel.fact))[panel.fact]
            for each in (voice * (1 - of_homologs.carried), voice)
        )
        carried = 1 - doubt / np.maximum(voices, _TINY)
        raised = of_homologs.passes * _exp(relief * taken[homologs.panel.donor])
        passes[homologs.annotations] = raised / (raised + 1 - of_homologs.passes)
        holds[homologs.annotations] = of_homologs.holds
        carried[homologs.annotations] = of_homologs.carried
        return Outcome(chosen, credence, holds, carried, passes)


def _weights(weighting: Weighting, kind: str) -> list[list[float] | None]:
    return [weighting.weights(part, kind) for part in Features._fields[1:-1]]


def outcome_of(
    panel: Panel,
    features: Features,
    donor: list[float] | Floats | None,
    passing: list[float] | Floats | None,
    part: list[float] | Floats | None,
    vouching: list[float] | Floats | None,
    silence: list[float] | Floats | None,
) -> Outcome:
    """Apply the weights of each part of the model that has any."""
    strength, credence, holds = features.strength, panel.qs, panel.probability
    if donor is not None:
        strength = strength + np.asarray(donor) @ features.donor
    if vouching is not None:
        holds = 1 - (1 - holds) ** np.maximum(1 + np.asarray(vouching) @ features.vouching, 1)
    if silence is not None:
        credence = credence * (1 - features.is_opposed * _logistic(silence, features.silence))
    chances = _logistic(part, features.part), _logistic(passing, features.passing)
    return Outcome(_chosen(panel, _exp(strength)), credence, holds, *chances)


def _logistic(weights: list[float] | Floats | None, features: Floats) -> Floats:
    if weights is None:
        return np.ones(features.shape[1])
    return 1 / (1 + _exp(-np.asarray(weights) @ features))


def _chosen(panel: Panel, own: Floats) -> Floats:
    chosen: Floats = own / (1 + np.bincount(panel.group, own)[panel.group])
    return chosen


def _exp(values: Floats) -> Floats:
    return np.exp(np.minimum(values, _LARGEST_EXPONENT))
