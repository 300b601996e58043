"""What the model of transfer goes by: figures of each rival, and of each of its annotations.

The arrays may hold one seed's rivals or thousands of seeds', so that a fit of the profile uses the
very formulas that scoring does.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from credo.reference.arrays import Flags, Floats, Ints
from credo.trust.transfer import Transfer

MAX_ODDS = 1e9
#: A homolog is whole if the seed has all but this share of it.
_TRIFLING = 0.25
#: In telling how far rivals agree, each counts by this power of its odds,
VOICE = 0.4
#: and the others together count half if they have this share of its own voice.
_COMPANY = 0.25
#: With none to compare, rivals are taken to agree by half. That guess has the weight of so many.
_GUESS = 0.1
#: A hit of this divergence or more may have stopped aligning for no other reason.
_FADING = 0.65
#: Under this divergence, a hit begins to be near.
_NEAR = 0.5
#: Under this one, the two are so alike that what sets the donor apart begins to pass too,
_ALIKE = 0.25
#: and under this one it is nearly a copy.
_COPY = 0.02


class Panel(NamedTuple):
    """The rivals for one kind of answer, and then their annotations of that kind."""

    group: Ints
    qs: Floats
    qr: Floats
    #: Its part of the odds that all the members of the seed's families have together.
    kinship: Floats
    #: The probability of the link to it as a neighbour by embedding, or 0.
    closeness: Floats
    #: How much nearer it then is than the nearest decoy, in cosine.
    lead: Floats
    #: The share of aligned residues that differ.
    divergence: Floats
    #: The shares of it beyond the alignment: where the seed has ended, and where it goes on.
    lacking: Floats
    unaligned: Floats
    #: The share of its families that the seed is known to lack.
    foreign: Floats
    #: The Qr of the strongest rival in any region.
    top: Floats
    #: How many hits to its region are stronger than all its rivals, and have no answer of the kind;
    #: and the Qr of the strongest.
    silent: Floats
    top_silent: Floats

    donor: Ints
    #: Annotations have one number if they are of one term and in one group.
    fact: Ints
    probability: Floats
    frequency: Floats
    #: 1 for an enzyme's activity.
    catalytic: Floats
    #: By the donor's features, whether the part that carries it is aligned (1), is not (-1), or is
    #: not known (0); whether an active site is lost; and the share of binding sites that are.
    placed: Floats
    lost_active: Floats
    lost_binding: Floats

    @property
    def missing(self) -> Floats:
        """The share of each rival that lies outside the alignment."""
        return self.lacking + self.unaligned

    @property
    def counts(self) -> Ints:
        """How many annotations each rival has, or 1 for none."""
        return np.maximum(np.bincount(self.donor, minlength=len(self.group)), 1)

    @property
    def is_homolog(self) -> Flags:
        """Whether each rival is a hit or a family's member, and not a neighbour alone."""
        flags: Flags = (self.closeness == 0) | (self.qr > 0) | (self.kinship > 0)
        return flags


class Features(NamedTuple):
    """Each matrix has a row for each of its part's `FEATURES`."""

    #: The logarithm of each rival's own odds.
    strength: Floats
    donor: Floats
    passing: Floats
    part: Floats
    vouching: Floats
    silence: Floats
    #: Whether `silence` bears on each rival at all.
    is_opposed: Flags


def odds(probability: Floats) -> Floats:
    return np.minimum(MAX_ODDS, probability / np.maximum(1 - probability, 1 / MAX_ODDS))


def own_odds(panel: Panel, family_odds: float) -> Floats:
    return odds(panel.qr) + family_odds * panel.kinship


def features_of(panel: Panel, family_odds: float) -> Features:
    group, donor = panel.group, panel.donor
    strength = log(own_odds(panel, family_odds))
    best = -least_in_group(-strength, group)
    lag, nearest = best - strength, least_in_group(panel.divergence, group)
    voice, missing = np.exp(-VOICE * lag), panel.missing
    counts = panel.counts
    support, dissent, discord = agreement(panel, voice, counts)
    uniform = uniformity(panel)
    near_copy = excess(_COPY, panel.divergence) / _COPY * voice
    of_rivals = {
        "constant": 1,
        "strength": best,
        "faintness": 1 / (1 + np.exp(best / 2)),
        "rivals": np.log(np.bincount(group)[group]),
        "discord": discord,
        "uniformity": uniform,
        "side_region": excess(log(odds(panel.top)), best),
        "nearness": (excess(_NEAR, nearest) / _NEAR) ** 2,
        "near_copy": near_copy,
        "divergence": panel.divergence,
        "lag": lag,
        "lag_if_agreed": lag * (1 - discord),
        "lag_if_uniform": lag * uniform,
        "less_whole": missing - least_in_group(missing, group),
        "member": panel.qr == 0,
        "annotations": np.log(counts),
    }
    divergence = panel.divergence[donor]
    unlikeness = np.minimum(divergence / _ALIKE, 1)
    of_annotations = {
        "constant": 1,
        "near_copy": near_copy[donor],
        "support": support,
        "uniformity": uniform[donor],
        "frequency": np.sqrt(panel.frequency),
        "catalytic": panel.catalytic,
        "distance": divergence * (1 - support),
        "outvoted": dissent * (1 - discord[donor]) * unlikeness,
        "crowd": np.log(counts)[donor] * unlikeness,
        "foreign": panel.foreign[donor] * (1 - support),
    }
    of_silence = {
        "constant": 1,
        "count": np.log(np.maximum(panel.silent, 1)),
        "excess": excess(log(odds(panel.top_silent)), best),
    }
    names = Transfer.FEATURES
    return Features(
        strength,
        matrix(of_rivals, names["donor"], len(group)),
        matrix(of_annotations, names["passing"], len(donor)),
        matrix(_of_parts(panel, nearest), names["part"], len(donor)),
        matrix({"support": support}, names["vouching"], len(donor)),
        matrix(of_silence, names["silence"], len(group)),
        panel.silent > 0,
    )


def _of_parts(panel: Panel, nearest: Floats) -> dict[str, Any]:
    """Give the signs that the seed lacks the part of the donor which carries each annotation."""
    donor, missing = panel.donor, panel.missing
    # A whole homolog that has a term shows that the seed's stretch is enough for it.
    is_whole = (missing <= _TRIFLING) & (panel.qr > 0)
    is_doubted = (np.bincount(panel.fact, is_whole[donor])[panel.fact] == 0) & (panel.placed < 1)
    closeness, much = np.sqrt(excess(_FADING, nearest) / _FADING), 2 * excess(missing, 0.4)
    catalytic = np.minimum(2 * excess(missing, _TRIFLING), 1)[donor] * panel.catalytic
    of_alignments = {
        "lacking": panel.lacking[donor],
        "lacking_most": 2 * excess(panel.lacking, 0.5)[donor],
        "unaligned": panel.unaligned[donor],
        "unaligned_if_close": (much * closeness)[donor],
        "unaligned_if_near": (much * excess(_NEAR, nearest) / _NEAR)[donor],
        "catalytic": catalytic,
        "catalytic_if_close": catalytic * closeness[donor],
    }
    return {name: sign * is_doubted for name, sign in of_alignments.items()} | {
        "constant": 1,
        "outside": panel.placed < 0,
        "lost_active_site": panel.lost_active,
        "lost_binding_site": panel.lost_binding,
    }


def agreement(panel: Panel, voice: Floats, counts: Ints) -> tuple[Floats, Floats, Floats]:
    """Give how far the other rivals have each annotation and lack it, and how far all disagree."""
    group, donor = panel.group, panel.donor
    own, others = voice[donor], (np.bincount(group, voice)[group] - voice)[donor]
    having = np.maximum(np.bincount(panel.fact, own)[panel.fact] - own, 0)
    support = having / (others + _COMPANY * own)
    dissent = np.maximum(others - having, 0) / (others + _COMPANY * own)
    agreeing, differing = (
        np.bincount(group[donor], each * own / counts[donor], group.max(initial=0) + 1)[group]
        for each in (support, dissent)
    )
    return support, dissent, (differing + _GUESS / 2) / (agreeing + differing + _GUESS)


def uniformity(panel: Panel) -> Floats:
    """Give the share of each region's rivals that merely repeat another's annotations.

    It is high where rules have annotated whole families, and the nearest homolog then tells most.
    """
    group = panel.group
    # The sum of a rival's facts and that of their squares stand for the whole set.
    sums = [np.bincount(panel.donor, panel.fact**power, len(group)) for power in (1, 2)]
    order = np.lexsort((*sums, group))
    repeats = ~np.diff(np.array([*sums, group])[:, order]).any(axis=0)
    counts = np.bincount(group[order][1:], repeats, group.max(initial=0) + 1)
    shares: Floats = counts[group] / (np.bincount(group)[group] + 1)
    return shares**2


def excess(values: Floats | float, over: Floats | float) -> Floats:
    return np.maximum(np.subtract(values, over), 0)


def least_in_group(values: Floats, group: Ints) -> Floats:
    least = np.full(group.max(initial=0) + 1, np.inf)
    np.minimum.at(least, group, values)
    return least[group]


def log(values: Floats) -> Floats:
    return np.log(np.maximum(values, 1 / MAX_ODDS))


def matrix(rows: Mapping[str, Any], names: Sequence[str], size: int) -> Floats:
    filled = np.empty((len(names), size))
    for number, name in enumerate(names):
        filled[number] = rows[name]
    return filled
