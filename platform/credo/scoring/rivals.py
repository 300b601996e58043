"""The contest among a seed's links for being the one that gives it its answers."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from credo.model import Attributes
from credo.model.evidence import EvidenceSource
from credo.model.paths import Alignment, Evidence
from credo.model.records import OwnLink
from credo.model.stretches import Span
from credo.reference.arrays import Flags, Floats, Ints, Reference, spans
from credo.reference.walk import Walk
from credo.scoring.transfer import Panel, weigh
from credo.trust import Rivals

#: The divergence of a protein that no search has found, or whose identity is not stated.
REMOTE = 0.65
#: Two hits are to one region if they share this much of the shorter one.
OVERLAP = 0.3
MAX_REGIONS = 8
#: A link this probable is all but certain, so to toss its coin twice adds next to nothing.
SURE = 0.98
#: The links that say what a protein is or does, as against where else it is on record.
ANNOTATIONS = frozenset(
    {"HAS_FUNCTION", "HAS_ACTIVITY", "HAS_DOMAIN", "IN_COG", "IN_CATEGORY"}
    | {"HAS_NAME", "HAS_SYMBOL", "IN_ORTHOLOG", "IN_PATHWAY"}
)


class SeedLink(NamedTuple):
    """A way from a seed to a position of the walk."""

    position: int
    node: int
    qs: float
    qr: float
    evidence: Evidence
    #: That of the answers which it predicts, or None if it states a fact.
    basis: str | None = None
    #: The profile's name for the rivals among which it may compete.
    group: str = ""
    #: The stretch of the seed that it is about.
    span: Span | None = None
    #: The share of aligned residues that differ, and the share of the record that is aligned.
    divergence: float = REMOTE
    coverage: float = 1.0
    #: What the profile has rated it by. None if its Qr is not a rating of its own.
    attributes: Attributes | None = None


class Rival(NamedTuple):
    link: SeedLink
    region: int
    #: Its part of the odds that all the seed's relatives have together.
    kinship: float = 0.0


class Regions:
    """Numbers the stretches of a seed: the first link to one founds it, and later ones join."""

    def __init__(self, wanted: bool) -> None:
        self._spans: list[Span] | None = [] if wanted else None

    def of(self, span: Span | None) -> int:
        if self._spans is None or not span:
            return 0
        for number, founded in enumerate(self._spans):
            if _overlap(span, founded):
                return number
        if len(self._spans) == MAX_REGIONS:
            return 0
        self._spans.append(span)
        return len(self._spans) - 1


class Relatives(Protocol):
    """Proteins that a seed has no link to, and that compete with its hits all the same."""

    positions: list[int]

    def join(self, hits: list[Rival], kind: str, rules: Rivals, regions: Regions) -> list[Rival]:
        """Give the hits again, with their kinship, and the relatives that join them."""

    def shared(self, protein: int) -> float | None:
        """Give the share of a protein that the seed has too, if the parts of both are known."""

    def withholds(self, protein: int, edge: int) -> bool:
        """Tell whether one of a donor's annotations must not pass to the seed."""


class SourceOfRelatives(EvidenceSource, ABC):
    """A source whose links bring further rivals into the contest of the links that transfer."""

    @abstractmethod
    def further_steps(
        self, links: Iterable[OwnLink], reference: Reference
    ) -> list[tuple[str, str]]:
        """List the step and the id of each protein that some seeds' links may bring in."""

    @abstractmethod
    def relatives(
        self, walk: Walk, links: Sequence[SeedLink], barred: Collection[int]
    ) -> Relatives | None:
        """Give the relatives of one seed, whose links these are, but for the `barred` nodes."""


class Contest:
    """The rivals of one group for one kind of answer, each with what it could give.

    `silent` are strong hits that have a name but no answer of the kind.
    """

    def __init__(
        self,
        walk: Walk,
        hits: Iterable[SeedLink],
        kind: str,
        rules: Rivals,
        relatives: Sequence[Relatives] = (),
        silent: Sequence[SeedLink] = (),
    ) -> None:
        self.rules, self._kind = rules, kind
        regions, sizes = Regions(rules.regions), [0] * MAX_REGIONS
        self.rivals: list[Rival] = []
        for hit in hits:
            region = regions.of(hit.span)
            if sizes[region] < rules.limit:
                sizes[region] += 1
                self.rivals.append(Rival(hit, region))
        for each in relatives:
            self.rivals = each.join(self.rivals, kind, rules, regions)
        donors, edges = self._annotations(walk)
        passes = self._passing(donors, edges, relatives if rules.transfer else ())
        #: The edges of the rivals' annotations that may pass, and those that may not.
        self.annotations, self.withheld = edges[passes], edges[~passes]
        self.panel = self._panel(walk, donors[passes], relatives, silent)

    def outcome(self) -> tuple[Floats, Floats]:
        """Give each rival's chance of being the donor, and each annotation's of passing then."""
        return weigh(self.panel, self.rules, self._kind)

    def _annotations(self, walk: Walk) -> tuple[Ints, Ints]:
        """Give the number of the rival and the edge for each annotation of the kind."""
        positions = np.array([rival.link.position for rival in self.rivals], np.intp)
        moves, donors = spans(walk.starts[positions], walk.starts[positions + 1])
        edges = walk.edge[moves]
        is_annotation = walk.facts.automaton.among(ANNOTATIONS)[walk.facts.step[edges]]
        wanted = is_annotation & walk.leads_to(self._kind)[walk.next[moves]]
        return donors[wanted], edges[wanted]

    def _passing(self, donors: Ints, edges: Ints, relatives: Sequence[Relatives]) -> Flags:
        passes = np.ones(len(edges), np.bool_)
        for each in relatives:
            pairs = zip(donors.tolist(), edges.tolist(), strict=True)
            passes &= np.array(
                [not each.withholds(self.rivals[d].link.node, e) for d, e in pairs], np.bool_
            )
        return passes

    def _panel(
        self, walk: Walk, donors: Ints, relatives: Sequence[Relatives], silent: Sequence[SeedLink]
    ) -> Panel:
        def measure(rival: Rival) -> tuple[float, ...]:
            link, coverage, is_surveyed = rival.link, rival.link.coverage, False
            for each in relatives:
                if (shared := each.shared(link.node)) is not None:
                    coverage, is_surveyed = max(coverage, shared), True
            louder = next((x.qr for x in silent if _overlap(x.span, link.span)), 0) if silent else 0
            return link.qs, link.qr, rival.kinship, link.divergence, coverage, is_surveyed, louder

        qs, qr, kinship, divergence, coverage, surveyed, louder = (
            np.array(list(map(measure, self.rivals)), np.float64).reshape(-1, 7).T
        )
        group = np.array([rival.region for rival in self.rivals], np.intp)
        terms = walk.facts.target[self.annotations] * MAX_REGIONS + group[donors]
        fact = np.sort(terms).searchsorted(terms)
        chances = walk.facts.probability[self.annotations]
        return Panel(
            group, qs, qr, kinship, divergence, coverage, surveyed, louder, donors, fact, chances
        )


#: The source of each type of link, and that of `ANY_OTHER` type.
Sources = Mapping[str, EvidenceSource]
ANY_OTHER = "*"


def divergence(alignment: Alignment) -> float:
    return REMOTE if alignment.identity is None else min(1, max(0, 1 - alignment.identity / 100))


def _overlap(one: Span | None, other: Span | None) -> bool:
    if not (one and other):
        return True
    (start, end), (first, last) = one, other
    return min(end, last) - max(start, first) >= OVERLAP * min(end - start, last - first)
