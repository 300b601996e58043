"""Reads the sequences that a user asks about."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from credo.model import InputError, Record, Skip, TextFile
from credo.model.progress import Note, Progress, Tally
from credo.model.sequence import sequence_properties
from credo.plugins import find_reader

#: The limit of Neo4j's text indexes, in bytes, less a margin.
MAX_NAME = 32_000
_PACKED = (".gz", ".bz2", ".xz", ".zst")


class Query(NamedTuple):
    name: str
    sequence: str
    description: str | None
    #: What the entry holds instead of a protein. It then has no sequence, and is not searched.
    fault: str | None = None

    def properties(self) -> dict[str, Any]:
        """What its seed is stored with."""
        return self._asdict() | sequence_properties(self.sequence)


def read_queries(file: TextFile, progress: Progress) -> Iterator[Query]:
    """Yield a FASTA file's entries, or a file's one bare sequence under the file's name."""
    _, reader = find_reader(file, "fasta")
    file.sequence_name = _stem(file.path)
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
            sequence, description = attributes.get("sequence", ""), attributes.get("name")
            yield Query(name, sequence, description, attributes.get("fault"))
    for line in skipped:
        progress(Note(f"{file.path}: skipped {line}"))


def _stem(path: Path) -> str:
    """Give `my_gene` for `my gene.txt.gz`, as an id has no spaces."""
    unpacked = path.with_suffix("") if path.suffix.lower() in _PACKED else path
    return "_".join(unpacked.stem.split()) or "query"
