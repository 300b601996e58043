"""The loaded sequences on disk, numbered in the order of their ids."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from credo.model.contracts import Part, fasta_entry

Numbers = NDArray[np.int64]


def places_in_runs(values: Numbers) -> Numbers:
    """Number the equal values of a sorted array from 0."""
    return np.arange(len(values)) - np.searchsorted(values, values)


class Sequences:
    """An id has several numbers if it has several sequences, as with isoforms."""

    def __init__(self, folder: Path) -> None:
        self.fasta = folder / "sequences.faa"
        self.ids = (folder / "ids.txt").read_text("utf-8").split("\n")
        #: All of `fasta`, and where each sequence starts in it.
        self.text: NDArray[np.uint8] = np.asarray(np.memmap(self.fasta, np.uint8, "r"))
        self.starts: Numbers
        self.lengths: Numbers
        self.starts, self.lengths = np.load(folder / "places.npy")

    @staticmethod
    def save(entries: Iterable[tuple[str, str]], folder: Path) -> None:
        ids, starts, lengths, end = list[str](), [], [], 0
        with (folder / "sequences.faa").open("wb") as fasta:
            for id, sequence in entries:
                end += fasta.write(fasta_entry(len(ids), sequence))
                ids.append(id)
                lengths.append(len(sequence.encode()))
                starts.append(end - lengths[-1] - 1)
        np.save(folder / "places.npy", np.array([starts, lengths], np.int64))
        (folder / "ids.txt").write_text("\n".join(ids), "utf-8")

    def __len__(self) -> int:
        return len(self.lengths)

    def __getitem__(self, number: int) -> str:
        start = self.starts[number]
        return self.text[start : start + self.lengths[number]].tobytes().decode()

    def longest_of_each_id(self) -> dict[str, int]:
        order = np.argsort(self.lengths, kind="stable").tolist()
        return dict(zip(map(self.ids.__getitem__, order), order, strict=True))

    def part(self, numbers: Numbers, fasta: Path) -> Part:
        """Write some of the sequences to a file."""
        ends = np.concatenate([[0], self.starts + self.lengths + 1])
        text = self.text.data
        with fasta.open("wb") as file:
            spans = zip(ends[numbers].tolist(), ends[numbers + 1].tolist(), strict=True)
            file.writelines(text[start:end] for start, end in spans)
        return Part(fasta, self.fasta, len(self), int(self.lengths.sum()))
