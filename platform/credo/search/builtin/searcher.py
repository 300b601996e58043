"""Searches open indexes for many queries, in several threads."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import cast

import numpy as np

from credo.model import Engine
from credo.model.contracts import Row
from credo.search.builtin.candidates import Targets
from credo.search.builtin.cascade import Cascade
from credo.search.builtin.hits import ALIGNED, BITS, EVALUE, IDENTITY
from credo.search.builtin.index import Index
from credo.threads import in_threads


class OpenIndexes:
    def __init__(self, folders: Sequence[Path]) -> None:
        self._targets = Targets.of([Index.open(folder) for folder in folders])

    def length(self, target: int) -> int:
        number = int(np.searchsorted(self._targets.firsts, target, "right")) - 1
        starts = self._targets.indexes[number].starts[target - self._targets.firsts[number] :]
        return int(starts[1] - starts[0]) - 1

    def search(
        self, queries: Sequence[str], *, threads: int, every_hit_to: float | None = None
    ) -> Iterator[list[Row]]:
        rows = partial(self._rows, every_hit_to=every_hit_to)
        if min(threads, len(queries)) < 2:
            yield from map(rows, queries)
        else:
            yield from in_threads(rows, queries, threads, ahead=50)

    def _rows(self, query: str, every_hit_to: float | None) -> list[Row]:
        """Round the figures as BLAST does, so that no processor's last digit can show."""
        cascade = Cascade(self._targets, query, every_hit_to or Engine.MAX_EVALUE)
        targets, figures = cascade.all_hits() if every_hit_to else cascade.best_hits()
        columns = (
            targets.tolist(),
            figures[:, IDENTITY].round(1).tolist(),
            *figures[:, ALIGNED:EVALUE].astype(np.int64).T.tolist(),
            [float(f"{evalue:.2e}") for evalue in figures[:, EVALUE].tolist()],
            figures[:, BITS].round(1).tolist(),
        )
        return cast(list[Row], list(zip(*columns, strict=True)))
