"""The id for which each of an index's numbers stands."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate
from pathlib import Path

import numpy as np


class Names:
    """The ids of some indexes, numbered through them in turn. Only those asked for are read."""

    def __init__(self, folders: Sequence[Path]) -> None:
        self._texts = [np.memmap(folder / "ids", np.uint8, "r").data for folder in folders]
        self._ends = [np.memmap(folder / "id-ends", np.int64, "r").data for folder in folders]
        self._firsts = [0, *accumulate(len(ends) - 1 for ends in self._ends)]

    @staticmethod
    def save(ids: Iterable[str], folder: Path) -> None:
        encoded = [id.encode() for id in ids]
        (folder / "ids").write_bytes(b"".join(encoded))
        np.cumsum([0, *map(len, encoded)], dtype=np.int64).tofile(folder / "id-ends")

    def __getitem__(self, number: int) -> str:
        part = bisect_right(self._firsts, number) - 1
        at, ends = number - self._firsts[part], self._ends[part]
        return str(self._texts[part][ends[at] : ends[at + 1]], "utf-8")
