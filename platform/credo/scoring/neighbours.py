"""What the weights of neighbours go by: figures of each one, and of the homologs beside it."""

from typing import NamedTuple, Self

import numpy as np

from credo.reference.arrays import Flags, Floats, Ints
from credo.scoring.features import (
    Features,
    Panel,
    agreement,
    excess,
    least_in_group,
    log,
    matrix,
    odds,
    uniformity,
)
from credo.scoring.rivals import REMOTE
from credo.trust.transfer import Neighbours

_OF_RIVALS = Panel._fields.index("donor")


class Side(NamedTuple):
    """Some of a panel's rivals, with the numbers that they and their annotations have in it."""

    panel: Panel
    rivals: Ints
    annotations: Ints

    @classmethod
    def of(cls, whole: Panel, chosen: Flags) -> Self:
        rivals, annotations = chosen.nonzero()[0], chosen[whole.donor].nonzero()[0]
        part = Panel._make(
            column[rivals if at < _OF_RIVALS else annotations] for at, column in enumerate(whole)
        )
        return cls(part._replace(donor=rivals.searchsorted(part.donor)), rivals, annotations)


def neighbour_features(whole: Panel, homologs: Side, neighbours: Side) -> Features:
    panel, hits = neighbours.panel, homologs.panel
    group, donor, groups = panel.group, panel.donor, whole.group.max(initial=0) + 1

    def most(values: Floats | Flags) -> Floats:
        """Give each neighbour the largest value, from 0 up, of the homologs beside it."""
        found = np.zeros(groups)
        np.maximum.at(found, hits.group, values)
        return found[group]

    strength = log(odds(panel.closeness))
    best = -least_in_group(-strength, group)
    lag, counts = best - strength, _counts(panel)
    voice = np.exp(-lag)
    support, dissent, discord = agreement(panel, voice, counts)
    of_hits = log(odds(hits.qr))
    placed, hit_strength = most(hits.qr > 0), most(of_hits)
    hit_voice = np.exp(
        0.4 * (np.maximum(of_hits, 0) + least_in_group(-np.maximum(of_hits, 0), hits.group))
    )
    hit_discord = most(agreement(hits, hit_voice, _counts(hits))[2])
    total = np.bincount(hits.group, hit_voice, groups)
    in_hits = np.bincount(hits.fact, (hit_voice / total[hits.group])[hits.donor], len(whole.fact))[
        panel.fact
    ]
    any_homolog = most(np.ones(len(hits.qr)))
    of_rivals = {
        "constant": 1,
        "strength": best,
        "lag": lag,
        "lag_if_placed": lag * placed,
        "discord": discord,
        "annotations": np.log(counts),
        "aligned": panel.qr > 0,
        "member": panel.kinship > 0,
        "placed": placed,
        "strength_if_placed": best * placed,
        "in_family": most(hits.kinship > 0),
        "hit_strength": hit_strength,
        "hit_nearness": most(excess(REMOTE, hits.divergence) / REMOTE),
        "hit_discord": hit_discord,
        "hit_uniformity": most(uniformity(hits)),
        "hits": np.log1p(np.bincount(hits.group, hits.qr > 0, groups))[group],
        "hit_wholeness": most((1 - hits.missing) * (hits.qr > 0)),
        "silent": np.log1p(panel.silent),
    }
    of_annotations = {
        "constant": 1,
        "strength": strength[donor],
        "support": support,
        "frequency": np.sqrt(panel.frequency),
        "catalytic": panel.catalytic,
        "crowd": np.log(counts)[donor],
        "outvoted": dissent * (1 - discord[donor]),
        "in_hits": np.minimum(in_hits, 1),
        "not_in_hits": any_homolog[donor] * (in_hits == 0),
        "foreign": panel.foreign[donor],
    }
    names, of_silence = (
        Neighbours.FEATURES,
        {"constant": 1, "count": np.log(np.maximum(panel.silent, 1))},
    )
    return Features(
        strength,
        matrix(of_rivals, names["donor"], len(group)),
        matrix(of_annotations, names["passing"], len(donor)),
        matrix({}, names["part"], len(donor)),
        matrix({"support": support}, names["vouching"], len(donor)),
        matrix(of_silence, names["silence"], len(group)),
    )


def _counts(panel: Panel) -> Ints:
    return np.maximum(np.bincount(panel.donor, minlength=len(panel.group)), 1)
