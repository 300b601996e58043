"""The arithmetic of rivals: which of them is the donor, and which of its annotations pass."""

from typing import NamedTuple

import numpy as np

from credo.reference.arrays import Floats
from credo.scoring.features import Features, Panel, features_of, own_odds
from credo.trust import Rivals

_LARGEST_EXPONENT = 50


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
    chance given that at most one is; alone, it is Qr. The 1 stands for none of them.
    """
    if transfer := rivals.transfer:
        weights = (transfer.weights(part, kind) for part in Features._fields[1:])
        return outcome_of(panel, features_of(panel, rivals.family_odds), *weights)
    own, sure = own_odds(panel, rivals.family_odds), np.ones(len(panel.donor))
    return Outcome(_chosen(panel, own), panel.qs, panel.probability, sure, sure)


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
        credence = credence * np.where(panel.silent, 1 - _logistic(silence, features.silence), 1)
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
