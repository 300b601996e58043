"""What is told of a batch as a whole, and of how its rankings have changed."""

from dataclasses import dataclass
from typing import NamedTuple

from credo.model.verdict import Verdict


class BatchInfo(NamedTuple):
    name: str
    seeds: int
    ranked: int
    outdated: int
    incomplete: int
    taxon: int | None
    #: False while it is being stored or removed, or if that was interrupted.
    whole: bool
    path: str


class Share(NamedTuple):
    """How many proteins have a kind of answer, or are in a COG category."""

    id: str
    name: str
    proteins: int
    share: float


class Doubt(NamedTuple):
    """A protein whose best answer of a kind could go either way."""

    seed: str
    kind: str
    id: str
    name: str
    score: float


@dataclass(frozen=True)
class Summary:
    batch: str
    proteins: int
    min_score: float
    kinds: tuple[Share, ...]
    categories: tuple[Share, ...]
    doubts: tuple[Doubt, ...]


class Change(NamedTuple):
    """An answer that a seed has `gained` or `lost`, or whose score has `moved`."""

    seed: str
    kind: str
    change: str
    id: str
    name: str
    before: float
    after: float
    cause: str
    #: The strongest path: the former one, for an answer that is lost.
    evidence: str
    batch: str


class Review(NamedTuple):
    """A verdict whose evidence is no longer what it was when it was given."""

    verdict: Verdict
    gained: tuple[str, ...]
    lost: tuple[str, ...]


@dataclass(frozen=True)
class Diff:
    #: How many rankings have a previous one.
    compared: int
    #: How the datasets and the profile differ between the two.
    news: tuple[str, ...]
    changes: tuple[Change, ...]
    reviews: tuple[Review, ...]
