"""Finds the nearest of a reference's vectors, by comparing with every one."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from credo.embedding.scale import Annotations, Scale
from credo.embedding.space import Space
from credo.embedding.vectors import Array, Role, Vectors
from credo.model.progress import Progress, Step
from credo.portions import portions
from credo.store.donors import Donor

#: The space is learnt from so many proteins, and the scale from so many.
_FOR_SPACE, _FOR_SCALE = 10_000, 1_000
#: The scale sees these of each one's neighbours, counted from 0, so that it sees remote ones too.
_SEEN = 0, 1, 2, 4, 8, 16, 32, 64, 128
_ROWS_AT_ONCE, _QUERIES_AT_ONCE = 4_096, 500
#: Cosines are rounded to so many steps, and the lower row wins a tie.
_STEPS = 10_000


class Neighbour(NamedTuple):
    id: str
    cosine: float
    #: What the learnt scale makes of that.
    chance: float
    #: The cosine of the nearest decoy, or 0.
    decoy: float


class Index:
    """Has a row for each protein, and after those one for each decoy."""

    def __init__(self, folder: Path) -> None:
        self._ids = (folder / "ids.txt").read_text("utf-8").split("\n")[:-1]
        self._codes = np.load(folder / "codes.npy", mmap_mode="r")
        with np.load(folder / "learnt.npz") as learnt:
            self._space = Space(*(learnt[name] for name in Space._fields))
            self.scale = Scale(*learnt["scale"].tolist())

    def __len__(self) -> int:
        return len(self._ids)

    def cosine(self, one: Array, other: Array) -> float:
        first, second = self._space.codes(np.array([one, other]))[:, None]
        return float(_nearest(first, second, 1)[1][0, 0])

    def nearest(self, vectors: Array, most: int) -> Iterator[list[Neighbour]]:
        """Yield each vector's neighbours, from the nearest on."""
        proteins, decoys = np.split(self._codes, [len(self)])
        for start in range(0, len(vectors), _QUERIES_AT_ONCE):
            codes = self._space.codes(vectors[start : start + _QUERIES_AT_ONCE])
            by_chance = _nearest(codes, decoys, 1)[1].max(axis=1, initial=0).tolist()
            for rows, cosines, decoy in zip(
                *_nearest(codes, proteins, most), by_chance, strict=True
            ):
                ids, chances = (self._ids[row] for row in rows), self.scale.chances(cosines)
                found = zip(ids, cosines.tolist(), chances.round(4).tolist(), strict=True)
                yield [
                    Neighbour(id, cosine, chance, decoy)
                    for id, cosine, chance in found
                    if cosine > 0
                ]


def write_index(
    folder: Path, donors: Sequence[Donor], vectors: Vectors, progress: Progress
) -> None:
    """Index some proteins, which come in the order of their checksums and so at random."""

    def read(checksums: Sequence[str], role: Role) -> Array:
        found = vectors.read(checksums, role)
        return np.array([found[checksum] for checksum in checksums])

    checksums, decoys = [donor.checksum for donor in donors], vectors.checksums("decoy")
    space = Space.of(read(checksums[:_FOR_SPACE], "reference"))
    shape, done = (len(checksums) + len(decoys), len(space.mean)), 0
    with (folder / "codes.npy").open("wb") as file:
        np.lib.format.write_array_header_1_0(
            file, {"descr": "|i1", "fortran_order": False, "shape": shape}
        )
        parts: dict[Role, list[str]] = {"reference": checksums, "decoy": decoys}
        for role, own in parts.items():
            for some in portions(own, _ROWS_AT_ONCE):
                progress(Step("Indexing the vectors", done, shape[0]))
                file.write(space.codes(read(some, role)).tobytes())
                done += len(some)
    codes = np.load(folder / "codes.npy", mmap_mode="r")[: len(donors)]
    scale = _learn_scale(codes, Annotations([donor.terms for donor in donors]))
    np.savez(folder / "learnt.npz", scale=scale, **space._asdict())
    (folder / "ids.txt").write_text("".join(f"{donor.id}\n" for donor in donors), "utf-8")


def _learn_scale(codes: Array, annotations: Annotations) -> Scale:
    pairs: list[tuple[float, float]] = []
    for protein, found in enumerate(
        zip(*_nearest(codes[:_FOR_SCALE], codes, _SEEN[-1] + 2), strict=True)
    ):
        others = [(row, cosine) for row, cosine in zip(*found, strict=True) if row != protein]
        seen = (others[place] for place in _SEEN if place < len(others))
        pairs += ((cosine, annotations.share(protein, row)) for row, cosine in seen)
    return Scale.fit(*np.reshape(pairs, (-1, 2)).T)


def _nearest(queries: Array, codes: Array, most: int) -> tuple[Array, Array]:
    """Give for each query the numbers of the nearest rows and their cosines, from the best down."""
    asked, best = queries.astype(np.float32), np.empty((len(queries), 0), np.int64)
    for start in range(0, len(codes), _ROWS_AT_ONCE):
        rows = codes[start : start + _ROWS_AT_ONCE].astype(np.float32)
        cosines = asked @ rows.T / _lengths(asked)[:, None] / _lengths(rows)
        keys = np.rint(-_STEPS * cosines).astype(np.int64) << 32 | np.arange(
            start, start + len(rows)
        )
        best = np.hstack([best, keys])
        best = np.partition(best, most)[:, :most] if best.shape[1] > most else best
    best.sort()
    return best & 0xFFFF_FFFF, -(best >> 32) / _STEPS


def _lengths(rows: Array) -> Array:
    lengths: Array = np.sqrt(np.maximum(np.einsum("ij,ij->i", rows, rows), 1))
    return lengths
