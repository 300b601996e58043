"""Reads the sequences that a user asks about."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from credo.model import InputError, Record, Skip, TextFile
from credo.model.annotation import Locus
from credo.model.progress import Note, Progress, Tally
from credo.model.sequence import sequence_properties
from credo.pipeline.hit_checks import QueryFacts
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
    #: How many stops lie inside it. Each is an X in its sequence.
    stops: int = 0
    locus: Locus | None = None
    #: The symbol and the EC numbers that its genome's file gives it.
    symbol: str | None = None
    enzymes: Sequence[str] = ()
    #: What other programs' results may call it.
    aliases: Sequence[str] = ()
    #: The length and the checksums that results state of a protein which came without a sequence.
    stated: QueryFacts | None = None

    def properties(self) -> dict[str, Any]:
        """What its seed is stored with."""
        said: dict[str, Any] = {
            "name": self.name,
            "description": self.description,
            "fault": self.fault,
        }
        said |= {"stops": self.stops or None, **sequence_properties(self.sequence)}
        said |= {"symbol": self.symbol, "enzymes": list(self.enzymes) or None}
        if self.stated:
            said["length"] = self.stated.length
            said["checksum"] = min(self.stated.checksums, default=said["checksum"])
        return said | (self.locus._asdict() if self.locus else {})

    def facts(self, position: int) -> QueryFacts:
        """Give what a result file can be checked against."""
        return (self.stated or QueryFacts.of(self.sequence, position))._replace(position=position)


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
            yield Query(
                name, sequence, description, attributes.get("fault"), attributes.get("stops", 0)
            )
    for line in skipped:
        progress(Note(f"{file.path}: skipped {line}"))


def _stem(path: Path) -> str:
    """Give `my_gene` for `my gene.txt.gz`, as an id has no spaces."""
    unpacked = path.with_suffix("") if path.suffix.lower() in _PACKED else path
    return "_".join(unpacked.stem.split()) or "query"
