"""What a sample of the loaded proteins says of terms at large."""

import json
from typing import NamedTuple, Self


class Frequent(NamedTuple):
    """The terms that many of the loaded proteins have.

    Some are `common` and say little, like "nucleus". Others only group their descendants.
    """

    common: frozenset[str] = frozenset()
    grouping: frozenset[str] = frozenset()
    #: By kind, each term's share of the proteins that have any of that kind, unless it is rare.
    shares: dict[str, dict[str, float]] = {}  # noqa: RUF012
    #: Suppose that a protein gets each term at its own rate, and with it all those above. These
    #: rates give about those shares. With each is the sum of the rates at or below its term.
    rates: dict[str, tuple[float, float]] = {}  # noqa: RUF012

    def packed(self) -> str:
        return json.dumps([sorted(self.common), sorted(self.grouping), self.shares, self.rates])

    @classmethod
    def unpack(cls, packed: str) -> Self:
        common, grouping, shares, rates = json.loads(packed)
        return cls(frozenset(common), frozenset(grouping), shares, rates)
