"""What a user may choose about scoring."""

from dataclasses import dataclass
from numbers import Integral
from typing import TypedDict

from credo.cores import available_threads
from credo.model import CredoError

#: Enough for the finest `precision`. So many take about a minute for each protein.
MAX_TRIALS = 100_000_000


class Options(TypedDict, total=False):
    """The keywords of `annotate` and `score`.

    trials
        A fixed number of trials. Without it, they go on until the ranking is certain.
    precision
        How far, at most, an interval may reach to either side of its score.
    rng
        The seed of the random numbers.
    min_score
        Answers that score this or more are stored, as are the best few of each kind.
    threads
        How many cores the search and the scoring may use. It changes no result.
    """

    trials: int | None
    precision: float
    rng: int
    min_score: float
    threads: int | None


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The options, checked and with their defaults."""

    trials: int | None = None
    precision: float = 0.005
    rng: int = 0
    min_score: float = 0.1
    threads: int | None = None

    def __post_init__(self) -> None:
        for name in ("trials", "rng", "threads"):
            if not isinstance(getattr(self, name), Integral | None):
                raise CredoError(f"{name} must be a whole number, and is {getattr(self, name)!r}")
        for name, low, high in (
            ("trials", 1, MAX_TRIALS),
            ("precision", 0.0001, 0.5),
            ("rng", 0, 2**63 - 1),
            ("min_score", 0, 1),
            ("threads", 1, 4096),
        ):
            if (value := getattr(self, name)) is not None and not low <= value <= high:
                raise CredoError(f"{name} must be from {low:,} to {high:,}, and is {value}")

    @property
    def cores(self) -> int:
        return self.threads or available_threads()

    @property
    def recorded(self) -> dict[str, float | None]:
        """What a ranking keeps of how it was made."""
        kept = {name: getattr(self, name) for name in ("precision", "rng", "min_score")}
        return kept | {"fixed_trials": self.trials}
