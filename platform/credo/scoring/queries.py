"""Reads the sequences that a user asks about."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from credo.model import InputError, Record, Skip, TextFile
from credo.model.progress import Note, Progress, Tally
from credo.model.sequence import sequence_properties
from credo.plugins import find_reader

#: The limit of Neo4j's text indexes, in bytes, less a margin.
MAX_NAME = 32_000


class Query(NamedTuple):
    name: str
    sequence: str
    description: str | None

    def properties(self) -> dict[str, Any]:
        """What its seed is stored with."""
        return self._asdict() | sequence_properties(self.sequence)


def read_queries(file: TextFile, progress: Progress) -> Iterator[Query]:
    _, reader = find_reader(file, "fasta")
    skipped = Tally()
    for claim in reader.read(file):
        if isinstance(claim, Skip):
            skipped.add(*claim)
        elif isinstance(claim, Record):
            name, attributes = claim.ref.name, claim.attributes
            if len(name.encode()) > MAX_NAME:
                raise InputError(
                    f"an id may have at most {MAX_NAME:,} bytes", file.path, value=name
                )
            yield Query(name, attributes.get("sequence", ""), attributes.get("name"))
    for line in skipped:
        progress(Note(f"{file.path}: skipped {line}"))
