"""Learns the weights of transfer by gradient descent, one column at a time."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from credo.evaluation.closed_form import Examples, Weights
from credo.model.progress import Progress, Step
from credo.reference.arrays import Floats
from credo.trust import Profile
from credo.trust.transfer import LARGEST
from credo.trust.values import Key, changed, numbers

#: What it costs to move a weight by 1, in proteins that are predicted wholly wrong.
CAUTION = 0.15
#: The loss is the logarithm's, with scores and truths both moved this far from 0 and 1. It is still
#: least for true probabilities, but an answer that nothing could have foreseen does not rule it.
SLACK = 0.1
#: A piece may still bind what the whole does, but is surely no enzyme. That counts so many times.
ABSURDITY = 15
_MOST_STEPS = 100
#: Features that overlap could trade signs, and a remote rival would then beat a near one. So a
#: weight is at most 0, as befits a reason for doubt, unless it is listed here.
_EITHER, _FOR = (-LARGEST, LARGEST), (0, LARGEST)
_OF_HOMOLOGS: dict[Key, tuple[float, float]] = {
    **{
        ("donor", name): _EITHER
        for name in ("constant", "strength", "rivals", "discord", "uniformity")
    },
    **{("passing", name): _FOR for name in ("support", "uniformity", "frequency", "catalytic")},
    ("passing", "constant"): _EITHER,
    ("background", "constant"): _EITHER,
    ("vouching", "support"): _FOR,
    # At 1 the bit score would count for nothing.
    ("donor", "lag"): (-LARGEST, 0.85),
}
_OF_NEIGHBOURS: dict[Key, tuple[float, float]] = {
    **{("donor", name): _EITHER for name in ("constant", "annotations", "silent")},
    **{
        ("donor", name): _FOR for name in ("strength_if_placed", "aligned", "member", "hit_discord")
    },
    **{("passing", name): _FOR for name in ("strength", "support", "in_hits", "frequency")},
    ("passing", "constant"): _EITHER,
    ("vouching", "support"): _FOR,
    ("relief", "share"): _FOR,
    # At -1 the cosine would count for nothing.
    ("donor", "strength"): (-0.7, LARGEST),
}
_BOUNDS = {"transfer": _OF_HOMOLOGS, "neighbours": _OF_NEIGHBOURS}
#: A homolog that is nearly identical must be believed, even where a sparse reference has not
#: caught up with it. And a seed that aligns with a whole donor has all its parts.
_KEPT = {
    ("donor", "nearness"),
    ("donor", "near_copy"),
    ("passing", "near_copy"),
    ("part", "constant"),
}


class Lesson(NamedTuple):
    examples: Examples
    #: Whether an answer that is not known counts as wrong. If not, the fit allows for some share
    #: of the true ones being unknown, and calibration is not judged.
    is_complete: bool = True
    #: How much it counts beside other lessons.
    weight: float = 1.0


def learn(
    start: Profile,
    lessons: Sequence[Lesson],
    progress: Progress,
    kept: Collection[Key] = (),
    section: Literal["transfer", "neighbours"] = "transfer",
) -> Profile:
    """Fit the weights that a section of a profile lists, in the columns that some lesson goes by.

    Those that are `kept` stay as they are.
    """
    if not (weighting := getattr(start.rivals, section)):
        return start
    by_column, learnt = defaultdict[str, list[Lesson]](list), dict[Key, float]()
    for lesson in (x for x in lessons if section == "transfer" or x.examples.has_neighbours):
        if all(weighting.weights(part, lesson.examples.kind) for part in ("donor", "passing")):
            by_column[weighting.column(lesson.examples.kind)].append(lesson)
    for done, (column, own) in enumerate(by_column.items()):
        progress(Step("Learning the weights", done, len(by_column)))
        learnt |= _learn_column(start, section, column, own, kept)
    return changed(start, learnt)


def _learn_column(
    start: Profile, section: str, column: str, lessons: Sequence[Lesson], kept: Collection[Key]
) -> dict[Key, float]:
    features = getattr(start.rivals, section).FEATURES
    keys = [("rivals", section, p, f, column) for p in Weights._fields for f in features[p]]
    listed, ends = numbers(start), np.cumsum([len(features[part]) for part in Weights._fields])
    # After the weights comes, for each lesson, the logit of the share of its truth that is known.
    first = np.array([*(listed.get(key, 0) for key in keys), *[1.0] * len(lessons)])
    free = {key for key in listed if key not in kept and key[2:4] not in _KEPT}
    limits = _BOUNDS[section]
    bounds = [
        limits.get(k[2:4], (-LARGEST, 0)) if k in free else (listed.get(k, 0),) * 2 for k in keys
    ]
    function = (
        Examples.differentiable if section == "transfer" else Examples.differentiable_by_neighbours
    )
    scorers = [function(lesson.examples, start) for lesson in lessons]
    proteins = sum(len(lesson.examples.names) * lesson.weight for lesson in lessons)
    counted = [_importance(lesson) / proteins for lesson in lessons]

    def loss(values: Floats) -> tuple[float, Floats]:
        weights, moved = Weights(*np.split(values, ends)[:-1]), values - first
        total, slopes = CAUTION / proteins * moved @ moved, 2 * CAUTION / proteins * moved
        for at, (lesson, scorer, counts) in enumerate(
            zip(lessons, scorers, counted, strict=True), ends[-1]
        ):
            (scores, back), right = scorer(weights), lesson.examples.right
            known = 1 if lesson.is_complete else expit(values[at])
            yes, no = known * scores + SLACK, 1 - known * scores + SLACK
            total -= np.sum(
                counts * ((right + SLACK) * np.log(yes) + (~right + SLACK) * np.log(no))
            )
            by_chance = counts * ((~right + SLACK) / no - (right + SLACK) / yes)
            slopes[: ends[-1]] += np.concatenate(back(known * by_chance))
            slopes[at] += by_chance @ scores * known * (1 - known)
        return float(total), slopes

    found = minimize(
        loss,
        first,
        jac=True,
        method="L-BFGS-B",
        bounds=bounds + [(-LARGEST, LARGEST)] * len(lessons),
        options={"maxiter": _MOST_STEPS, "maxcor": 40, "ftol": 1e-7},
    )
    learnt = zip(keys, found.x.round(2).tolist(), strict=False)
    return {key: weight + 0.0 for key, weight in learnt if key in listed}


def _importance(lesson: Lesson) -> Floats:
    """Weigh a lesson's answers so that its proteins count alike with those of other lessons.

    A weight for each protein, by how much is known of it, would bias the scores.
    """
    known = lesson.examples.known
    each = float(np.count_nonzero(known) / max(known.sum(), 1)) or 1.0
    return lesson.weight * each * np.where(lesson.examples.is_absurd, ABSURDITY, 1.0)
