"""Credo's own search: words in an index, then stretches without gaps, then Smith-Waterman.

What needs numba is imported only when it is used, as every command loads the engines.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path

from credo.model.contracts import Clusterer, Grouped, OpenEngine, Searcher

#: This changes with the layout of the index, so that an older one is built again.
_LAYOUT = "1"


class Builtin(OpenEngine):
    def version(self) -> str:
        return _LAYOUT

    def index(self, reference: Path, folder: Path, *, threads: int) -> None:
        from credo.search.builtin.index import write_index

        write_index(reference, folder, threads)

    def open(self, folders: Sequence[Path]) -> Searcher:
        from credo.search.builtin.searcher import OpenIndexes

        return OpenIndexes(folders)


class BuiltinClusterer(Clusterer):
    def version(self) -> str:
        return _LAYOUT

    def cluster(self, sequences: Path, *, identity: float, threads: int) -> Iterator[Grouped]:
        from credo.search.builtin.clustering import cluster

        return cluster(sequences, identity, threads)
