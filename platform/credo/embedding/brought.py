"""Reads the vectors that a user brings as HDF5, and keeps them apart from another model's."""

import hashlib
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from credo.embedding.checkpoints import EXTRA
from credo.embedding.space import are_foreign
from credo.embedding.vectors import PRECISION, Array, Role, Vectors
from credo.model import InputError
from credo.model.errors import excerpt
from credo.model.network import extra
from credo.model.progress import Note, Progress, Step, Tally
from credo.portions import portions

#: The most numbers in a vector, and the most rows of a table with one for each residue.
MAX_SIZE, MAX_ROWS = 8_192, 50_000
#: One model gives one sequence vectors of at least this cosine, even in low precision.
_SAME = 0.98
#: So many stored vectors tell what the model's are like, and under so many tell nothing.
_SAMPLE, _FEWEST = 1_000, 20


class VectorFile:
    """Has a dataset for each protein, named after its id, as UniProt's `per-protein.h5` does."""

    def __init__(self, path: Path, progress: Progress) -> None:
        self.path, self._progress, self._h5py = path, progress, extra("h5py", EXTRA)
        path.open("rb").close()
        if not self._h5py.is_hdf5(path):
            raise InputError("this is no HDF5 file; if it is compressed, unpack it", path)

    def sha256(self) -> str:
        with self.path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()

    def copy(
        self, checksum_of: Callable[[str], str | None], into: Vectors, role: Role, model: str
    ) -> int:
        """Store the vectors of the ids that have a checksum, and count them.

        The whole file is checked first, so a refusal leaves nothing behind.
        """
        known = into.read(into.checksums("reference")[:_SAMPLE], "reference")
        strangers, count = Tally(), 0
        size = len(next(iter(known.values()))) if known else None
        for some in portions(self._entries(checksum_of, strangers, "Checking"), _SAMPLE):
            size, count = size or len(some[0][1]), count + len(some)
            if others := [len(vector) for _, vector in some if len(vector) != size]:
                whose = f"those of {model}" if known else "others"
                raise InputError(
                    f"it has vectors of {others[0]:,} numbers, and {whose} have {size:,}", self.path
                )
            if _differ(dict(some), into.read(dict(some), "reference"), known):
                raise InputError(f"these vectors are of another model than {model}", self.path)
        if not count:
            raise InputError(
                "; ".join(["it has no vector of these proteins", *strangers]), self.path
            )
        for line in strangers:
            self._progress(Note(f"{self.path}: skipped {line}"))
        for some in portions(self._entries(checksum_of, Tally(), "Storing"), _SAMPLE):
            into.add(role, dict(some))
        return count

    def _entries(
        self, checksum_of: Callable[[str], str | None], strangers: Tally, label: str
    ) -> Iterator[tuple[str, Array]]:
        """Yield each sequence's first vector, so that an isoform's does not replace it."""
        try:
            with self._h5py.File(self.path, "r") as file:
                names, seen = list[str](), set[str]()
                file.visit(names.append)
                for done, name in enumerate(names):
                    if done % _SAMPLE == 0:
                        self._progress(Step(f"{label} {self.path.name}", done, len(names)))
                    if not isinstance(entry := file[name], self._h5py.Dataset):
                        continue
                    id = _id_of(name, entry.attrs)
                    if not (checksum := checksum_of(id)):
                        strangers.add("ids of none of these proteins", id)
                    elif checksum not in seen:
                        seen.add(checksum)
                        yield checksum, self._vector(id, entry)
        except (OSError, RuntimeError) as error:
            raise InputError(f"this HDF5 file cannot be read: {error}", self.path) from error

    def _vector(self, id: str, entry: Any) -> Array:
        """Give a protein's vector, or the mean of its residues' vectors."""
        *rows, size = entry.shape or (0,)
        if entry.dtype.kind not in "fiu" or not (
            1 < size <= MAX_SIZE and 0 < np.prod(rows) <= MAX_ROWS
        ):
            problem = (
                f"{excerpt(id)} is no vector of 2 to {MAX_SIZE:,} numbers, nor one for each residue"
            )
            raise InputError(problem, self.path)
        vector = entry[()].reshape(-1, size).mean(axis=0, dtype=np.float64)
        if not (np.abs(vector) < np.finfo(PRECISION).max).all():
            raise InputError(f"{excerpt(id)} has a value that is missing or too large", self.path)
        rounded: Array = vector.astype(PRECISION)
        return rounded


def _id_of(name: str, attributes: Mapping[str, Any]) -> str:
    """Some programs name a dataset after a whole header, and some keep the id as an attribute."""
    id = attributes.get("original_id", name)
    text = id.decode(errors="replace") if isinstance(id, bytes) else str(id)
    return next(iter(text.lstrip(">").split()), name)


def _differ(
    new: Mapping[str, Array], old: Mapping[str, Array], sample: Mapping[str, Array]
) -> bool:
    """Compare with the stored vectors of the same sequences if there are any, or else with all."""
    if old:
        ours, theirs = (np.array([each[key] for key in old], np.float32) for each in (old, new))
        lengths = np.linalg.norm(ours, axis=1) * np.linalg.norm(theirs, axis=1)
        return bool(np.median((ours * theirs).sum(axis=1) - _SAME * lengths) < 0)
    vectors = (np.array(list(each.values())) for each in (new, sample))
    return len(sample) >= _FEWEST and are_foreign(*vectors)
