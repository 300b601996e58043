"""The arithmetic of rivals: which of them is the donor, and which of its annotations pass.

It works on arrays that may hold one seed's rivals or thousands of seeds', so that a fit of the
profile uses the very formulas that scoring does.
"""

from typing import NamedTuple

import numpy as np

from credo.reference.arrays import Floats, Ints
from credo.trust import Rivals, Transfer

MAX_ODDS = 1e9
#: The profile's `crowding` is stated for this many annotations.
_CROWD = 10
_TINY = 1e-300


class Panel(NamedTuple):
    """The rivals for one kind of answer, and then their annotations of that kind."""

    group: Ints
    qs: Floats
    qr: Floats
    #: Its part of the odds that all the members of the seed's families have together.
    kinship: Floats
    #: The share of aligned residues that differ.
    divergence: Floats
    #: How much of it the seed has, by the alignment or by their domains, whichever says more.
    coverage: Floats
    #: Whether the domains of both are known, so that what is not covered is known to be absent.
    surveyed: Floats
    #: The Qr of the strongest hit to the same stretch that has a name but no answer of the kind.
    silent: Floats

    donor: Ints
    #: Annotations have one number if they are of one term and in one group.
    fact: Ints
    probability: Floats


def odds(probability: Floats) -> Floats:
    return np.minimum(MAX_ODDS, probability / np.maximum(1 - probability, 1 / MAX_ODDS))


def weigh(panel: Panel, rivals: Rivals, kind: str) -> tuple[Floats, Floats]:
    """Give each rival's chance of being the donor, and each annotation's of passing if it is.

    Rival i is the donor with probability Qs·oᵢ / (Σo + 1), where o = Qr / (1 - Qr). That is the
    chance that it is the true one, given that at most one is; alone, it is Qs·Qr. The 1 stands
    for none of them, and grows for a rival of which the seed has only a part, or which a far
    stronger hit without such answers overshadows.
    """
    group, rules = panel.group, rivals.transfer
    own = odds(panel.qr) + rivals.family_odds * panel.kinship
    total = np.bincount(group, own)[group].astype(np.float64)
    if rules is None:
        return panel.qs * own / (total + 1), panel.probability
    own = _levelled(own, panel, of_kind(rules.levelling, kind)) * total
    none = panel.coverage**-rules.partial + of_kind(rules.silence, kind) * odds(panel.silent)
    shares = panel.qs * own / (total + none)
    return shares, _passing(panel, own, total, rules, kind)


def _levelled(own: Floats, panel: Panel, levelling: float) -> Floats:
    """Give each rival's part of its group's odds. If all are remote, the best stands out less."""
    nearest = np.ones(panel.group.max(initial=0) + 1)
    np.minimum.at(nearest, panel.group, panel.divergence)
    weights = own ** (1 - levelling * nearest[panel.group])
    return weights / np.maximum(np.bincount(panel.group, weights), _TINY)[panel.group]


def _passing(panel: Panel, own: Floats, total: Floats, rules: Transfer, kind: str) -> Floats:
    donor, divergence = panel.donor, panel.divergence[panel.donor]
    having = np.bincount(panel.fact, own[donor])[panel.fact]
    dissent = np.maximum(0, 1 - (having - own[donor]) / (total - own + 1)[donor])
    foreign = rules.foreign * panel.surveyed * (1 / panel.coverage - 1)
    crowding = of_kind(rules.crowding, kind)
    crowd = np.bincount(donor, minlength=len(own))[donor] / _CROWD
    doubt = divergence * (1 - rules.consensus * (1 - dissent))
    loss = (
        dissent * (rules.dissent * divergence + foreign[donor])
        + crowding * crowd * doubt
        + rules.outvoted
        * np.maximum(0, 1 - having / np.maximum(total[donor], _TINY))
        * (1 - divergence)
    )
    passing: Floats = panel.probability ** (1 + rules.decay * doubt) / (1 + loss)
    return passing


def of_kind(values: dict[str, float], kind: str) -> float:
    return values.get(kind, values.get("other", 0))
