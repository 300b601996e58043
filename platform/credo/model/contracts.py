"""Adapters: a reader understands a format, an engine searches, a clusterer groups sequences."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import ClassVar, Literal, NamedTuple, Protocol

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


#: A target's number, and then the last ten of BLAST's twelve columns, from identity to bits.
Row = tuple[int, float, int, int, int, int, int, int, int, float, float]


def hit_of(query: int, row: Row) -> Hit:
    target, identity, aligned, _, _, query_start, query_end, start, end, evalue, bits = row
    said = {"identity": identity, "aligned": aligned, "evalue": evalue, "bits": bits}
    ranges = {"query_start": query_start, "query_end": query_end}
    return Hit(query, target, {**said, **ranges, "target_start": start, "target_end": end})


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

    @abstractmethod
    def version(self) -> str | None:
        """Tell this build from any other, or give None if the program is not installed."""

    @abstractmethod
    def index(self, reference: Path, folder: Path, *, threads: int) -> None:
        """Put in the empty `folder` whatever `search` needs. The folder may then be moved."""

    @abstractmethod
    def search(self, queries: Path, folder: Path, *, threads: int) -> Iterator[Hit]:
        """Yield the hits of each query. They must not depend on the other queries."""


class Searcher(Protocol):
    """An index that stays open, and that threads may share."""

    def search(
        self, queries: Sequence[str], *, threads: int, every_hit_to: float | None = None
    ) -> Iterator[list[Row]]:
        """Yield the best hits of each query in turn or, given an e-value, all up to that."""

    def length(self, target: int) -> int:
        """Give the number of a target's residues."""


class OpenEngine(Engine):
    """An engine that searches in this process. Each dataset gets an index of its own from it."""

    @abstractmethod
    def open(self, folders: Sequence[Path]) -> Searcher:
        """Open some indexes as one reference, whose targets are numbered through them in turn."""

    def search(self, queries: Path, folder: Path, *, threads: int) -> Iterator[Hit]:
        lines = queries.read_text("ascii").split()
        found = self.open([folder]).search(lines[1::2], threads=threads)
        for header, rows in zip(lines[::2], found, strict=True):
            yield from (hit_of(int(header[1:]), row) for row in rows)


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

    @abstractmethod
    def version(self) -> str | None:
        """Tell this build from any other, or give None if the program is not installed."""

    @abstractmethod
    def cluster(self, sequences: Path, *, identity: float, threads: int) -> Iterator[Grouped]:
        """Yield each sequence's group, for a threshold in percent."""
