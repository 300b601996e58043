"""Reads the vectors that a user brings as HDF5, and keeps them apart from another model's."""

import hashlib
import math
import re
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

#: Gives the checksum of the protein that has an id, if there is one.
Finder = Callable[[str], str | None]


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

    def copy(self, checksum_of: Finder, into: Vectors, role: Role, model: str) -> int:
        """Store the vectors of the ids that have a checksum, and count those that are new.

        The whole file is checked first, so a refusal leaves nothing behind.
        """
        sample = into.read(into.checksums("reference")[:_SAMPLE], "reference")
        skipped, is_empty = Tally(), True
        size = len(next(iter(sample.values()))) if sample else None
        for some in map(dict, portions(self._entries(checksum_of, skipped, "Checking"), _SAMPLE)):
            sizes = [len(vector) for vector in some.values()]
            size, is_empty = size or sizes[0], False
            if odd := [each for each in sizes if each != size]:
                others = f"those of {model}" if sample else "others"
                problem = f"it has vectors of {odd[0]:,} numbers, and {others} have {size:,}"
                raise InputError(problem, self.path)
            if _are_of_another_model(some, into.read(some, "reference"), sample):
                problem = f"these vectors are of another model than {model}"
                raise InputError(
                    f"{problem}; `credo embed --model` gives that a name of its own", self.path
                )
        if is_empty:
            problem = "it has no usable vector; each protein needs a dataset that is named after it"
            raise InputError("; skipped ".join([problem, *skipped]), self.path)
        for line in skipped:
            self._progress(Note(f"{self.path}: skipped {line}"))
        entries = self._entries(checksum_of, Tally(), "Storing")
        return sum(into.add(role, dict(some)) for some in portions(entries, _SAMPLE))

    def _entries(
        self, checksum_of: Finder, skipped: Tally, label: str
    ) -> Iterator[tuple[str, Array]]:
        """Yield each sequence's first vector, so that an isoform's does not replace it."""
        seen = set[str]()
        try:
            for id, entry in self._datasets(label):
                if not (checksum := next(filter(None, map(checksum_of, _spellings(id))), None)):
                    skipped.add("ids that are not of these proteins", id)
                elif not (vector := self._vector(id, entry)).any() or not np.isfinite(vector).all():
                    skipped.add("vectors that are all 0, or have a value missing or too large", id)
                elif checksum not in seen:
                    seen.add(checksum)
                    yield checksum, vector
        except (OSError, RuntimeError) as error:
            raise InputError(f"this HDF5 file cannot be read: {error}", self.path) from error

    def _datasets(self, label: str) -> Iterator[tuple[str, Any]]:
        with self._h5py.File(self.path, "r") as file:
            names = list[str]()
            file.visit(names.append)
            for done, name in enumerate(names):
                if done % _SAMPLE == 0:
                    self._progress(Step(f"{label} {self.path.name}", done, len(names)))
                if isinstance(entry := file[name], self._h5py.Dataset):
                    yield _id_of(name, entry.attrs), entry

    def _vector(self, id: str, entry: Any) -> Array:
        """Give a protein's vector, or the mean of its residues' vectors."""
        *rows, size = entry.shape or (0,)
        fits = 1 < size <= MAX_SIZE and 0 < math.prod(rows) <= MAX_ROWS
        if entry.dtype.kind not in "fiu" or not fits:
            wanted = f"vector of 2 to {MAX_SIZE:,} numbers, nor one for each residue"
            raise InputError(f"{excerpt(id)} is no {wanted}", self.path)
        with np.errstate(over="ignore", invalid="ignore"):
            mean: Array = entry[()].reshape(-1, size).mean(axis=0, dtype=float).astype(PRECISION)
        return mean


def _spellings(id: str) -> tuple[str, ...]:
    """A dataset may lie in a group, and ProtT5's script writes `WP_0123.1` as `WP_0123_1`."""
    last = id.rpartition("/")[2]
    return id, last, re.sub(r"_(\d{1,2})$", r".\1", last)


def _id_of(name: str, attributes: Mapping[str, Any]) -> str:
    """Some programs name a dataset after a whole header, and some keep the id as an attribute."""
    id = attributes.get("original_id", name)
    text = id.decode(errors="replace") if isinstance(id, bytes) else str(id)
    return next(iter(text.lstrip(">").split()), name)


def _are_of_another_model(
    new: Mapping[str, Array], old: Mapping[str, Array], sample: Mapping[str, Array]
) -> bool:
    """Compare with the stored vectors of the same sequences if there are any, or else with all."""
    if old:
        ours, theirs = (np.array([each[key] for key in old], np.float32) for each in (old, new))
        lengths = np.linalg.norm(ours, axis=1) * np.linalg.norm(theirs, axis=1)
        return bool(np.median((ours * theirs).sum(axis=1) - _SAME * lengths) < 0)
    vectors = (np.array(list(each.values())) for each in (new, sample))
    return len(sample) >= _FEWEST and are_foreign(*vectors)
