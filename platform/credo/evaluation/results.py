"""What an evaluation, a fit and a test of sensitivity give."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from credo.trust import Profile

CREDO, FINDINGS = "Credo", "Credo without background"


class Figure(NamedTuple):
    """One measure of one method, with its 95% bootstrap interval over the proteins."""

    kind: str
    method: str
    measure: str
    value: float
    low: float
    high: float
    proteins: int


class Curve(NamedTuple):
    kind: str
    method: str
    #: Recall and precision at each cut that leaves an answer.
    points: list[tuple[float, float]]
    #: The mean score, the share that is right, and the number of answers.
    bins: list[tuple[float, float, int]]


@dataclass(frozen=True)
class Evaluation:
    figures: tuple[Figure, ...]
    curves: tuple[Curve, ...]

    def value(self, kind: str, measure: str, method: str = CREDO) -> float:
        return {figure[:3]: figure.value for figure in self.figures}[kind, method, measure]


class Gain(NamedTuple):
    """One measure on the held-out proteins. `low` and `high` bound the change."""

    kind: str
    measure: str
    before: float
    after: float
    change: float
    low: float
    high: float
    proteins: int


@dataclass(frozen=True)
class Fit:
    profile: "Profile"
    gains: tuple[Gain, ...]
    #: Whether the held-out proteins are served better than by the profile that it began with.
    is_better: bool


class Dependence(NamedTuple):
    """How the rankings move when one value of the profile is set to `lower` and to `higher`."""

    key: str
    value: float
    lower: float
    higher: float
    #: The share of rankings, one for each seed and kind, that lose their first answer.
    upset: float
    #: How far the scores of the leading answers move, on average and at most.
    mean_change: float
    max_change: float
    #: Where the largest change is.
    seed: str
    answer: str
