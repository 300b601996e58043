"""The contest among a seed's links for being the one that gives it its answers."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol

from credo.model import Attributes
from credo.model.evidence import EvidenceSource
from credo.model.paths import Alignment, Evidence
from credo.model.records import OwnLink
from credo.model.stretches import Span, overlap
from credo.reference.arrays import Reference
from credo.reference.walk import Walk
from credo.trust import Rivals

#: The divergence of a protein that no search has found, or whose identity is not stated.
REMOTE = 0.65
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
    #: The share of aligned residues that differ.
    divergence: float = REMOTE
    #: The record's shares beyond the alignment: where the seed has ended, and where it goes on.
    missing: tuple[float, float] = 0.0, 0.0
    #: What the profile has rated it by. None if its Qr is not a rating of its own.
    attributes: Attributes | None = None


class Rival(NamedTuple):
    link: SeedLink
    region: int
    #: Its part of the odds that all the seed's relatives have together.
    kinship: float = 0.0
    #: The probability of the seed's link to it as a neighbour by embedding, if it is one.
    closeness: float = 0.0
    #: How much nearer it then is than the nearest decoy, in cosine.
    lead: float = 1.0


class Regions:
    """Numbers the stretches of a seed: the first link to one founds it, and later ones join."""

    def __init__(self, wanted: bool) -> None:
        self._spans: list[Span] | None = [] if wanted else None

    def of(self, span: Span | None) -> int:
        if self._spans is None or not span:
            return 0
        for number, founded in enumerate(self._spans):
            if overlap(span, founded):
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


#: The source of each type of link, and that of `ANY_OTHER` type.
Sources = Mapping[str, EvidenceSource]
ANY_OTHER = "*"


def divergence(alignment: Alignment) -> float:
    return REMOTE if alignment.identity is None else min(1, max(0, 1 - alignment.identity / 100))


def missing(alignment: Alignment, seed: int, record: int) -> tuple[float, float]:
    """Give a `SeedLink` its `missing` shares, from the lengths of the seed and of the record."""
    if not (alignment.query_range and alignment.target_range):
        return 0.0, 0.0
    (start, end), (first, last) = alignment.query_range, alignment.target_range
    length = max(record, last)
    lacking = max(first - start, 0) + max(length - last - max(seed - end, 0), 0)
    return lacking / length, (first - 1 + length - last - lacking) / length
