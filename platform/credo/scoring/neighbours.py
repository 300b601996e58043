"""What the weights of neighbours go by: figures of each one, and of the homologs beside it."""

from typing import NamedTuple, Self

import numpy as np

from credo.reference.arrays import Flags, Floats, Ints
from credo.scoring.features import (
    VOICE,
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

#: The best neighbour's leads over the decoys, in cosine, between which their doubt fades.
SLIGHT_LEAD, _CLEAR_LEAD = 0.12, 0.22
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
    panel, names = neighbours.panel, Neighbours.FEATURES
    group, donor = panel.group, panel.donor
    strength, counts = log(odds(panel.closeness)), panel.counts
    best = -least_in_group(-strength, group)
    lag = best - strength
    support, _, _ = agreement(panel, np.exp(-lag), counts)
    of_groups, in_hits = _of_homologs(whole, homologs.panel)
    beside = {name: values[group] for name, values in of_groups.items()}
    of_rivals = beside | {
        "constant": 1,
        "strength": best,
        "strength_if_placed": best * beside["placed"],
        "lag": lag,
        "lag_if_placed": lag * beside["placed"],
        "annotations": np.log(counts),
        "aligned": panel.qr > 0,
        "member": panel.kinship > 0,
        "silent": np.log1p(panel.silent),
    }
    of_annotations = {
        "constant": 1,
        "strength": strength[donor],
        "support": support,
        "in_hits": in_hits[panel.fact],
        "frequency": np.sqrt(panel.frequency),
        "crowd": np.log(counts)[donor],
    }
    # A hit or a family shows that the seed is no random sequence.
    is_lonely = (beside["placed"] + beside["in_family"]) == 0
    lead = -least_in_group(-panel.lead, group)
    doubt = np.interp(lead, (SLIGHT_LEAD, _CLEAR_LEAD), (1, 0)) * is_lonely
    of_silence = {"constant": 1, "count": np.log(np.maximum(panel.silent, 1)), "decoy": doubt}
    return Features(
        strength,
        matrix(of_rivals, names["donor"], len(group)),
        matrix(of_annotations, names["passing"], len(donor)),
        matrix({}, names["part"], len(donor)),
        matrix({"support": support}, names["vouching"], len(donor)),
        matrix(of_silence, names["silence"], len(group)),
        (panel.silent > 0) | (doubt > 0),
    )


def _of_homologs(whole: Panel, hits: Panel) -> tuple[dict[str, Floats], Floats]:
    """Give figures of each group's homologs, and the share of them that have each fact."""

    def most(values: Floats | Flags) -> Floats:
        found = np.zeros(whole.group.max(initial=0) + 1)
        np.maximum.at(found, hits.group, values)
        return found

    strength, is_hit = np.maximum(log(odds(hits.qr)), 0), hits.qr > 0
    voice = np.exp(VOICE * (strength - most(strength)[hits.group]))
    shares = voice / np.bincount(hits.group, voice)[hits.group]
    figures = {
        "placed": most(is_hit),
        "in_family": most(hits.kinship > 0),
        "hit_nearness": most(excess(REMOTE, hits.divergence) / REMOTE),
        "hit_wholeness": most((1 - hits.missing) * is_hit),
        "hit_discord": most(agreement(hits, voice, hits.counts)[2]),
        "hit_uniformity": most(uniformity(hits)),
    }
    return figures, np.minimum(np.bincount(hits.fact, shares[hits.donor], len(whole.fact)), 1.0)
