"""Why an answer has its score."""

from dataclasses import asdict, dataclass
from typing import Any

from credo.model.stretches import Span
from credo.model.verdict import Verdict


@dataclass(frozen=True)
class Branch:
    """One link of a path, the record at its end, and the paths that go on from there.

    `probability` is what the simulation used. For a rival that is its `share`, which its own `qr`
    earned it. A climb through the ontology is one hop, `via` the terms that it passes.
    """

    link: str
    id: str
    name: str
    probability: float
    #: Ps times Pr of the record.
    presence: float = 1.0
    qr: float | None = None
    share: float | None = None
    #: Every source that makes this claim, the strongest first.
    sources: tuple[str, ...] = ()
    evidence: str | None = None
    papers: tuple[str, ...] = ()
    organism: str | None = None
    query_range: Span | None = None
    target_range: Span | None = None
    remark: str = ""
    via: tuple[str, ...] = ()
    next: tuple["Branch", ...] = ()
    #: In plain words, what has made a rival's share, or an annotation's chance, what it is.
    because: tuple[str, ...] = ()


@dataclass(frozen=True)
class Contribution:
    """How much lower the score is without one link, while the rivals keep their shares."""

    subject: str
    link: str
    id: str
    name: str
    contribution: float


@dataclass(frozen=True)
class Region:
    """A hit or a domain on the seed's sequence, and whether it leads to the answer."""

    link: str
    id: str
    name: str
    start: int
    end: int
    supports: bool


@dataclass(frozen=True)
class Denial:
    """A source's NOT. It is `decisive` if it is said of the seed itself."""

    subject: str
    id: str
    name: str
    decisive: bool
    sources: tuple[str, ...]
    evidence: str | None
    papers: tuple[str, ...]


@dataclass(frozen=True)
class Explanation:
    """`reason` says why the answer is not shown in the ranking, if it is not."""

    seed: str
    batch: str
    id: str
    name: str
    kind: str
    score: float
    low: float
    high: float
    #: The answer's score in the stored ranking, if it is there.
    stored_score: float | None
    without: tuple[str, ...]
    reason: str | None
    length: int | None
    paths: tuple[Branch, ...]
    contributions: tuple[Contribution, ...]
    regions: tuple[Region, ...]
    denials: tuple[Denial, ...]
    verdicts: tuple[Verdict, ...]

    def to_dict(self) -> dict[str, Any]:
        """Give it as JSON has it."""
        return asdict(self) | {"verdicts": [verdict._asdict() for verdict in self.verdicts]}
