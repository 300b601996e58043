"""Adapters: a reader understands a format, an engine searches, a clusterer groups sequences."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from pathlib import Path
from typing import ClassVar, Literal, NamedTuple

from credo.model.claims import Attributes, Claim
from credo.model.text import TextFile

Target = Literal["sequence", "hmm"]


class Reader(ABC):
    """Says what a file means. Opening, batching, trust and storing happen elsewhere."""

    @abstractmethod
    def recognises(self, file: TextFile) -> bool:
        """Tell from `file.head` whether the file is in this format."""

    @abstractmethod
    def read(self, file: TextFile) -> Iterator[Claim]:
        """Yield the file's claims, and raise `file.error(...)` at the first broken line."""


class Hit(NamedTuple):
    """An alignment of a query with a target, each given by its place in its file."""

    query: int
    target: int
    attributes: Attributes


def fasta_entry(number: int, sequence: str) -> bytes:
    return f">{number}\n{sequence}\n".encode()


class Engine(ABC):
    """Compares query sequences with the loaded sequences, or with the loaded HMMs.

    The sequences in the FASTA files that it gets are named 0, 1, 2 and so on, so no program can
    rewrite a user's identifier.
    """

    MAX_EVALUE: ClassVar[float] = 1e-3
    MAX_HITS: ClassVar[int] = 100

    #: What its reference holds: FASTA, or HMMs in HMMER's text format.
    target: ClassVar[Target] = "sequence"
    #: Of the installed engines for one target, the one with the lowest number is the default.
    preference: ClassVar[int]

    @abstractmethod
    def version(self) -> str | None:
        """Tell this build from any other, or give None if the program is not installed."""

    @abstractmethod
    def index(self, reference: Path, folder: Path, *, threads: int) -> None:
        """Put in the empty `folder` whatever `search` needs. The folder may then be moved."""

    @abstractmethod
    def search(self, queries: Path, folder: Path, *, threads: int) -> Iterator[Hit]:
        """Yield the hits of each query. They must not depend on the other queries."""


class Part(NamedTuple):
    """Some of a reference's sequences, under the numbers that they have in the whole."""

    fasta: Path
    whole: Path
    #: The size of the whole, on which e-values depend.
    sequences: int
    residues: int


class PartEngine(Engine):
    """An engine that can search a part of the reference, and so can make use of clusters."""

    @abstractmethod
    def compare(
        self, queries: Path, part: Part, hits: Path, *, evalue: float, quick: bool, threads: int
    ) -> None:
        """Write every hit to `hits`, in BLAST's twelve columns with identity in percent.

        E-values are those of the whole reference. Whether a pair is reported, and with what
        figures, must not depend on what else is in `queries` or in `part`. With `quick`, distant
        hits may be given up for speed.
        """


class Grouped(NamedTuple):
    """A sequence and the one that stands for its group, each by its place in the file."""

    representative: int
    member: int
    #: In percent of the shorter. A program that gives it vouches for the greedy rule. Without it,
    #: a group is only a proposal, which Credo splits as that rule demands.
    identity: float | None = None


class Clusterer(ABC):
    """Groups similar sequences. As with an `Engine`, they are named 0, 1, 2 and so on."""

    #: Of the installed clusterers, the one with the lowest number is the default.
    preference: ClassVar[int]

    @abstractmethod
    def version(self) -> str | None:
        """Tell this build from any other, or give None if the program is not installed."""

    @abstractmethod
    def cluster(self, sequences: Path, *, identity: float, threads: int) -> Iterator[Grouped]:
        """Yield each sequence's group, for a threshold in percent."""
