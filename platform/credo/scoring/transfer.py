"""The arithmetic of rivals: which of them is the donor, and which of its annotations pass."""

from typing import NamedTuple

import numpy as np

from credo.reference.arrays import Floats
from credo.scoring.features import Features, Panel, features_of, odds
from credo.trust import Rivals

_LARGEST_EXPONENT = 50


class Outcome(NamedTuple):
    #: For each rival: its chance of being the true one, and what of that Qs and silent hits leave.
    chosen: Floats
    heard: Floats
    #: For each annotation, the chance that it passes from its donor if it holds at all.
    passes: Floats

    @property
    def shares(self) -> Floats:
        return self.chosen * self.heard


def weigh(panel: Panel, rivals: Rivals, kind: str) -> Outcome:
    """Decide a contest.

    Rival i is the true one with probability oᵢ / (Σo + 1), where o = Qr / (1 - Qr). That is its
    chance given that at most one is; alone, it is Qr. The 1 stands for none of them.
    """
    if transfer := rivals.transfer:
        weights = (transfer.weights(part, kind) for part in ("donor", "passing", "silence"))
        return outcome_of(panel, features_of(panel, rivals.family_odds), *weights)
    own = odds(panel.qr) + rivals.family_odds * panel.kinship
    return Outcome(_chosen(panel, own), panel.qs, np.ones(len(panel.donor)))


def outcome_of(
    panel: Panel,
    features: Features,
    donor: list[float] | Floats | None,
    passing: list[float] | Floats | None,
    silence: list[float] | Floats | None,
) -> Outcome:
    """Apply the weights of each part of the model that has any."""
    strength, heard, passes = features.strength, panel.qs, np.ones(len(panel.donor))
    if donor is not None:
        strength = strength + np.asarray(donor) @ features.donor
    if passing is not None:
        passes = 1 / (1 + _exp(-np.asarray(passing) @ features.passing))
    if silence is not None:
        heard = heard / (1 + (panel.silent > 0) * _exp(np.asarray(silence) @ features.silence))
    return Outcome(_chosen(panel, _exp(strength)), heard, passes)


def _chosen(panel: Panel, own: Floats) -> Floats:
    chosen: Floats = own / (1 + np.bincount(panel.group, own)[panel.group])
    return chosen


def _exp(values: Floats) -> Floats:
    return np.exp(np.minimum(values, _LARGEST_EXPONENT))
