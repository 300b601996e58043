"""What scoring knows of a seed: the edges that leave it, and what is settled beforehand."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Self

import numpy as np

from credo.model.paths import Evidence
from credo.reference.arrays import Floats, Ints
from credo.reference.walk import Walk
from credo.scoring.contest import Contest
from credo.scoring.rivals import SeedLink
from credo.trust import Rivals

#: The group of an edge that has no rivals.
INDEPENDENT = -1


class SeedEdges(NamedTuple):
    """The first edges of the paths to one kind of answer, and how they change later ones."""

    links: list[SeedLink]
    probabilities: list[float]
    #: Of the edges of one group, at most one holds in a trial.
    groups: list[int]
    #: Edges of the facts that have another probability for this seed. 0 leaves one out,
    #: and of two changes to one edge the later holds.
    changed: Ints = np.zeros(0, np.intp)
    chances: Floats = np.zeros(0)
    #: Each contest that has decided some of this, with the place of its first rival in `links`.
    contests: Sequence[tuple[int, Contest]] = ()
    #: How many of the last links are the background's, and the factor of its rates.
    background: tuple[int, float] = 0, 0.0

    @classmethod
    def independent(cls, links: list[SeedLink]) -> Self:
        return cls(links, [link.qs * link.qr for link in links], [INDEPENDENT] * len(links))

    def joined(self, other: Self) -> Self:
        moved = ((len(self.links) + place, contest) for place, contest in other.contests)
        return type(self)(
            self.links + other.links,
            self.probabilities + other.probabilities,
            self.groups + other.groups,
            np.concatenate([self.changed, other.changed]),
            np.concatenate([self.chances, other.chances]),
            [*self.contests, *moved],
            other.background,
        )


@dataclass(frozen=True)
class Start:
    """Where the paths of one seed begin, be it a sequence or a query."""

    walk: Walk
    #: Its own links that lie on a route.
    links: list[SeedLink]
    #: The kinds of answer that it may have, and the edges toward one of them.
    kinds: set[str]
    toward: Callable[[str, Rivals], SeedEdges]
    #: The positions of proteins that it has no link to, and that may be rivals all the same.
    relatives: Sequence[int] = ()
    is_sequence: bool = False
    has_links: bool = True
    #: The nodes that score 0 with all below them, each with the cause.
    denied: Mapping[int, str] = field(default_factory=dict)
    #: Those of them through which no path leads on, and what the taxon rules out likewise.
    barred: frozenset[int] = frozenset()
    impossible: Collection[int] = ()
    #: The nodes that score 1 whatever else is said.
    accepted: frozenset[int] = frozenset()

    @classmethod
    def independent(cls, walk: Walk, links: list[SeedLink]) -> Self:
        """Begin with links that do not compete, such as the matches of a query."""

        def toward(kind: str, _: Rivals) -> SeedEdges:
            leads = walk.leads_to(kind)
            return SeedEdges.independent([link for link in links if leads[link.position]])

        return cls(walk, links, walk.kinds_beyond([link.position for link in links]), toward)

    @property
    def positions(self) -> list[int]:
        """Every position at which a path may begin."""
        return [*(link.position for link in self.links), *self.relatives]


def certain_link(walk: Walk, position: int, evidence: Evidence) -> SeedLink:
    return SeedLink(position, int(walk.node[position]), 1.0, 1.0, evidence)
