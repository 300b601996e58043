"""The two kinds of adapter: a reader understands a format, an engine searches sequences."""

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
