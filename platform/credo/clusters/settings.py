"""What a user may choose about clusters and their search, checked."""

import math
from fractions import Fraction
from typing import NamedTuple, Self

from credo.model import CredoError
from credo.model.errors import excerpt

#: The dataset that `credo cluster` makes.
DATASET = "clusters"
LOWEST_IDENTITY = 30


class Weights(NamedTuple):
    """Equation 5's alpha for identity and beta for function. They add up to 100."""

    alpha: float
    beta: float

    @classmethod
    def of(cls, alpha: float | None, beta: float | None) -> Self:
        """One weight alone is in percent, and leaves the rest to the other."""
        if alpha is None or beta is None:
            for name, value in (("alpha", alpha), ("beta", beta)):
                if value and not 1 < value <= 100:
                    raise CredoError(f"{name} alone is a percentage, such as 20, and is {value:g}")
            beta = (beta or 0) if alpha is None else 100 - alpha
            return cls(100 - beta, beta)
        if not (alpha >= 0 and beta >= 0 and 0 < alpha + beta < math.inf):
            raise CredoError("alpha and beta must be 0 or more, and not both 0")
        return cls(100 * alpha / (alpha + beta), 100 * beta / (alpha + beta))

    def __str__(self) -> str:
        return f"{self.alpha:g}/{self.beta:g}"


def check_identity(identity: float) -> None:
    if not LOWEST_IDENTITY <= identity <= 100:
        raise CredoError(
            f"identity is a percentage from {LOWEST_IDENTITY} to 100, and is {identity:g}"
        )


def check_evalue(evalue: float) -> None:
    if not 0 < evalue <= 10:
        raise CredoError(f"the e-value must be above 0 and at most 10, and is {evalue:g}")


def parse_expansion(expand: str) -> Fraction | None:
    """Give the share of each cluster to add, or None for the members that align."""
    text = str(expand).strip().lower()
    if text == "aligned":
        return None
    number = {"none": "0", "all": "100"}.get(text, text.removesuffix("%").strip())
    # A bare 0.3 or 1 could be a fraction as well as a percentage.
    if number.replace(".", "", 1).isdecimal() and len(number) < 20:
        percent = Fraction(number)
        if percent <= 100 and (text.endswith("%") or not 0 < percent <= 1):
            return percent / 100
    raise CredoError(
        f"expand must be aligned, none, all or a share such as 30%, and is {excerpt(str(expand))}"
    )
