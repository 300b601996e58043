"""Scales: the ways in which one attribute becomes a probability."""

import math
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

Probability = Annotated[float, Field(ge=0, le=1, strict=True)]
Weight = Annotated[float, Field(ge=0, le=1000, strict=True)]
Positive = Annotated[float, Field(gt=0, allow_inf_nan=False)]


class Section(BaseModel):
    """A part of a profile. A misspelt key is an error, as it would otherwise change scores."""

    model_config = ConfigDict(extra="forbid", frozen=True)


class _Scale(Section):
    attribute: str
    #: What holds for a claim without the attribute: a probability, or another scale's name.
    missing: Probability | str = 1.0


class Lookup(_Scale):
    """A probability for each listed value, and `unknown` for any other."""

    shape: Literal["lookup"]
    values: dict[str, Probability]
    unknown: Probability

    def __call__(self, value: Any) -> float:
        return self.values.get(str(value), self.unknown)


class _Curve(_Scale):
    #: Whether the curve is of -log10 of the attribute, as suits an e-value.
    log: bool = False

    def strength(self, value: float) -> float:
        if not self.log:
            return value
        return -math.log10(value) if value > 0 else math.inf


class Ramp(_Curve):
    """A straight line from 0 at zero to 1 at `full`."""

    shape: Literal["ramp"]
    full: Positive

    def __call__(self, value: float) -> float:
        return min(1.0, max(0.0, self.strength(value) / self.full))


class Hill(_Curve):
    """1 / (1 + (half / x) ** power): one half at `half`, and the steeper the higher `power`."""

    shape: Literal["hill"]
    half: Positive
    power: Annotated[Positive, Field(le=20)]

    def __call__(self, value: float) -> float:
        strength = self.strength(value)
        return 1 / (1 + math.pow(self.half / strength, self.power)) if strength > 1e-9 else 0.0


Scale = Annotated[Lookup | Ramp | Hill, Field(discriminator="shape")]
