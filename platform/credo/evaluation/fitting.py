"""Learns the values of a profile from proteins whose annotations are known."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import dropwhile

import numpy as np

from credo.evaluation import measures
from credo.evaluation.closed_form import Examples
from credo.evaluation.learning import Lesson, learn
from credo.evaluation.measures import Calibration, Curves
from credo.evaluation.results import Gain
from credo.evidence import sources
from credo.model import CredoError
from credo.model.errors import parameter
from credo.model.progress import Progress, Step
from credo.reference.arrays import Floats
from credo.trust import Profile
from credo.trust.evidence import CHECKED, ELECTRONIC, EXPERIMENTAL, REASONED
from credo.trust.values import Key, changed, is_probability, numbers

#: What a calibration error costs, against the same amount of Fmax.
CALIBRATION = 0.8
#: What it costs to move a value by a factor of e, times the number of proteins that ask for it.
CAUTION = 0.5
#: F is averaged over this many cuts, so that no single lucky one is chased.
_SMOOTHING = 9
#: The steps of the search, as logarithms of a factor, with a sweep through the values for each.
_STEPS = (0.8, 0.8, 0.4, 0.4, 0.2, 0.2, 0.1)
_MAX_POWER = 10
_NO_CODE = "missing"


def check_start(profile: Profile) -> None:
    groups = {source.group or type for type, source in sources().items() if source.transfers}
    if groups.isdisjoint(profile.rivals.groups):
        raise CredoError(
            f"under the profile {profile.name} homologs are no rivals, which a fit needs;"
            f" begin from another with {parameter('profile')} default"
        )


def fit(start: Profile, lessons: Sequence[Lesson], progress: Progress) -> Profile:
    """Fit the scales, then the weights of homologs, and then those of neighbours.

    No random numbers are drawn. A value stays as it was unless the lessons bear on it.
    """
    fitted = learn(_climb(start, lessons, progress), lessons, progress)
    return learn(fitted, lessons, progress, section="neighbours")


def _climb(start: Profile, lessons: Sequence[Lesson], progress: Progress) -> Profile:
    """Climb by one value at a time, each for as long as that pays."""
    values = numbers(start)
    knobs = _knobs(start, values)
    caution = CAUTION / max(len(lesson.examples.names) for lesson in lessons)

    def profile(shifts: Floats) -> Profile:
        return changed(start, _shifted(values, knobs, shifts))

    def worth(shifts: Floats) -> float:
        return merit(profile(shifts), lessons) - caution * float(shifts @ shifts) / len(knobs)

    shifts = np.zeros(len(knobs))
    best = worth(shifts)
    moves = [step * unit for step in _STEPS for unit in np.eye(len(knobs))]
    for done, move in enumerate(moves):
        progress(Step("Fitting", done, len(moves)))
        for direction in (move, -move):
            before = best
            while (tried := worth(shifts + direction)) > best:
                best, shifts = tried, shifts + direction
            if best > before:
                break
    return profile(shifts)


def signed(fitted: Profile, start: Profile, proteins: int) -> Profile:
    """Say where a profile comes from, in place of the comment that its start began with."""
    lines = dropwhile(lambda line: line.startswith("#"), fitted.text.splitlines(keepends=True))
    return Profile(
        f"# Fitted on {proteins:,} proteins, beginning from {start.name!r}.\n"
        f"# To use it, `credo trust apply` this file.\n{''.join(lines)}"
    )


def merit(profile: Profile, lessons: Sequence[Lesson]) -> float:
    """The mean of Fmax over the lessons, less a price for their calibration errors."""
    heights, errors = [], []
    for examples, is_complete, _ in lessons:
        scored, once = examples.score(profile), np.ones((1, len(examples.names)))
        (f,) = Curves(scored, np.maximum(examples.known, 1)).f(once)
        heights.append(np.convolve(f, np.ones(_SMOOTHING) / _SMOOTHING, "valid").max())
        if is_complete:
            errors.append(np.nan_to_num(Calibration(scored, len(examples.names)).error(once)[0]))
    # The root of the mean square, so that one bad kind cannot hide behind good ones.
    return float(np.mean(heights) - CALIBRATION * np.sqrt(np.mean(np.square(errors or [0]))))


def gains(before: Profile, after: Profile, examples: Examples, rng: int) -> Iterator[Gain]:
    size = len(examples.names)
    counts, scored = measures.resamples(size, rng), [examples.score(p) for p in (before, after)]
    for measure, (old, new) in {
        "fmax": [Curves(s, examples.known).f(counts).max(axis=1) for s in scored],
        "calibration_error": [Calibration(s, size).error(counts) for s in scored],
    }.items():
        ends = round(float(old[0]), 4), round(float(new[0]), 4)
        yield Gain(examples.kind, measure, *ends, *measures.interval(new - old), size)


def _knobs(profile: Profile, values: Mapping[Key, float]) -> list[list[Key]]:
    """List what is fitted. The evidence codes of one class move together."""
    curves = {
        ("scales", name) for type in profile.inferred_links for name in profile.scales_of(type)
    }
    knobs = [
        [key]
        for key, value in values.items()
        if value
        and (key[1:] == ("family_odds",) or (key[:2] in curves and not is_probability(key)))
    ]
    codes = [key for key in values if key[0] == "scales" and key[2] == "values" and values[key]]
    # A claim with no code is believed as far as any is, and a curator's check costs no belief.
    codes += {(*key[:2], _NO_CODE) for key in codes if key[-1] in EXPERIMENTAL} & values.keys()
    for members in (EXPERIMENTAL | {_NO_CODE}, REASONED, CHECKED | {ELECTRONIC}):
        if keys := [key for key in codes if key[-1] in members]:
            knobs.append(keys)
    return knobs


def _shifted(
    values: Mapping[Key, float], knobs: list[list[Key]], shifts: Floats
) -> dict[Key, float]:
    """Multiply values, or the odds of probabilities. No code may count for more than experiment."""
    moved = {}
    for keys, shift in zip(knobs, shifts.tolist(), strict=True):
        for key in keys:
            moved[key] = _moved(key, values[key], math.exp(shift)) if shift else values[key]
    ceiling = min((v for key, v in moved.items() if key[-1] in EXPERIMENTAL), default=1.0)
    return {
        key: min(value, ceiling) if _is_lesser_code(key) else value for key, value in moved.items()
    }


def _is_lesser_code(key: Key) -> bool:
    return key[0] == "scales" and is_probability(key) and key[-1] not in EXPERIMENTAL


def _moved(key: Key, value: float, factor: float) -> float:
    if is_probability(key):
        odds = factor * value / (1 - min(value, 0.999))
        return round(odds / (1 + odds), 3)
    if key[0] == "scales":
        # A curve's values act through an exponent, so a step of theirs goes much further.
        factor **= 0.25
    limit = _MAX_POWER if key[-1] == "power" else 1000 if key[0] == "rivals" else math.inf
    return float(f"{min(limit, value * factor):.3g}")
