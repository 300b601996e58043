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

    def packed(self) -> str:
        return json.dumps([sorted(self.common), sorted(self.grouping), self.shares])

    @classmethod
    def unpack(cls, packed: str) -> Self:
        common, grouping, shares = json.loads(packed)
        return cls(frozenset(common), frozenset(grouping), shares)
