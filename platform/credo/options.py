"""The options of scoring, declared once for the command line, Python and HTTP."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from numbers import Integral, Real
from typing import Any, Self

from credo.cores import available_threads


def _option(default: float | None, low: float, high: float, about: str) -> Any:
    return field(default=default, metadata={"low": low, "high": high, "about": about})


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The options with their defaults. Each field has its range and its description."""

    min_score: float = _option(0.1, 0, 1, "Store the answers from this score up, and the best few.")
    # The most trials are enough for the finest precision, and take about a minute a protein.
    trials: int | None = _option(
        None, 1, 100_000_000, "Run exactly so many trials, instead of as many as the ranking needs."
    )
    precision: float = _option(
        0.005, 0.0001, 0.5, "How far a 95% interval may reach from its score."
    )
    rng: int = _option(0, 0, 2**63 - 1, "The seed of the random numbers.")
    threads: int | None = _option(
        None, 1, 4096, "Use so many cores, instead of all. No result changes."
    )

    def __post_init__(self) -> None:
        # `credo --help` reads this module, and must not wait for the model.
        from credo.model.errors import CredoError, parameter

        for option in fields(self):
            name, value = parameter(option.name), getattr(self, option.name)
            low, high = option.metadata["low"], option.metadata["high"]
            if value is None and option.default is None:
                continue
            if not isinstance(value, Real if option.type is float else Integral):
                sort = "a number" if option.type is float else "a whole number"
                raise CredoError(f"{name} must be {sort}, and is {value!r}")
            if not low <= value <= high:
                raise CredoError(f"{name} must be from {low:,} to {high:,}, and is {value}")

    @classmethod
    def of(cls, *layers: Mapping[str, Any]) -> Self:
        """Take each option from the last of some mappings that gives it."""
        names = [option.name for option in fields(cls)]
        if unknown := [name for layer in layers for name in layer if name not in names]:
            raise TypeError(f"there is no option {unknown[0]!r}; there are {', '.join(names)}")
        return cls(**{k: v for layer in layers for k, v in layer.items() if v is not None})

    @property
    def cores(self) -> int:
        return self.threads or available_threads()

    @property
    def recorded(self) -> dict[str, float | None]:
        """What a ranking keeps of how it was made."""
        kept = {name: getattr(self, name) for name in ("precision", "rng", "min_score")}
        return kept | {"fixed_trials": self.trials}
