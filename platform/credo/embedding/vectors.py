"""One model's vectors on disk, by the checksums of their sequences.

It is an SQLite file, so a kill loses only the portion that was being computed.
"""

import sqlite3
from collections.abc import Collection, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Literal, get_args

import numpy as np

from credo.model import CredoError
from credo.portions import portions

Array = np.typing.NDArray[Any]
#: A decoy is a shuffled protein of the reference.
Role = Literal["reference", "query", "decoy"]

PRECISION = np.dtype("<f2")
_PATIENCE = 60


class Vectors:
    """No row is ever removed, so their count tells which sequences had a vector at some time."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def count(self, role: Role) -> int:
        return int(self._rows(f"SELECT coalesce(max(rowid), 0) FROM {role}", [(0,)])[0][0])

    def checksums(self, role: Role, first: int = -1) -> list[str]:
        """List those of the `first` so many rows, or of all, in the order of the checksums."""
        limit = f"WHERE +rowid <= {first:d}" if first >= 0 else ""
        return [
            each for (each,) in self._rows(f"SELECT checksum FROM {role} {limit} ORDER BY 1", [])
        ]

    def read(self, checksums: Collection[str], *roles: Role) -> dict[str, Array]:
        """Give the vectors that there are of some sequences."""
        found = {}
        with self._opened() as database:
            for role in roles:
                for some in portions(checksums, 500):
                    asked = f"SELECT * FROM {role} WHERE checksum IN ({','.join('?' * len(some))})"
                    for checksum, packed in database.execute(asked, some):
                        found[checksum] = np.frombuffer(packed, PRECISION)
        return found

    def add(self, role: Role, vectors: Mapping[str, Array]) -> int:
        """Store vectors, in place of any others of their sequences. Counts those that are new."""
        rows = ((checksum, each.astype(PRECISION).tobytes()) for checksum, each in vectors.items())
        mend = "UPDATE SET vector = excluded.vector WHERE vector != excluded.vector"
        with self._opened() as database:
            database.executemany(
                f"INSERT INTO {role} VALUES (?, ?) ON CONFLICT (checksum) DO {mend}", rows
            )
            return database.total_changes

    def _rows(self, statement: str, without_file: list[Any]) -> list[Any]:
        if not self.path.exists():
            return without_file
        with self._opened() as database:
            return database.execute(statement).fetchall()

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            with closing(sqlite3.connect(self.path, _PATIENCE)) as database, database:
                database.execute("PRAGMA page_size = 32768")
                for role in get_args(Role):
                    database.execute(
                        f"CREATE TABLE IF NOT EXISTS {role} (checksum TEXT UNIQUE, vector BLOB)"
                    )
                yield database
        except sqlite3.DatabaseError as error:
            raise CredoError(f"cannot use the vectors in {self.path}: {error}") from error
