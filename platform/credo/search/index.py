"""What is made of the loaded sequences and HMMs for searching, and kept until they change."""

import hashlib
import shutil
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from filelock import FileLock

from credo.model import CredoError, Engine
from credo.model.contracts import OpenEngine, Searcher, Target, fasta_entry
from credo.model.progress import Step
from credo.portions import portions
from credo.search.names import Names
from credo.store.clusters import StoredClusters
from credo.store.graph import Graph, State
from credo.store.records import Records

if TYPE_CHECKING:
    from credo.clusters.partition import Partition
    from credo.clusters.sequences import Sequences


#: A cut-off in bits that every reported match passes.
_ANY_SCORE = -1000.0
#: This changes with what an index's folder holds, so that an older one is built again.
_FORMAT = "2"
_PAGE = 5_000


def holding(state: State, *things: str) -> list[dict[str, Any]]:
    """List the reference's datasets that hold a `sequence`, an `hmm` or a cluster's `member`."""
    reference = set(state.reference_keys)
    return [
        dataset
        for dataset in state.datasets
        if dataset["key"] in reference and any(dataset.get(f"{thing}s") for thing in things)
    ]


def fingerprint(state: State, *things: str) -> str:
    """Tell apart every set of datasets that hold such things."""
    return _digest(sorted(dataset["key"] for dataset in holding(state, *things)))


def whole_fingerprint(state: State) -> str:
    """Tell apart every set of the reference's datasets."""
    return _digest(sorted(state.reference_keys))


class Indexes:
    """Builds each index once, and keeps it in a folder for as long as its datasets are loaded."""

    def __init__(self, graph: Graph, state: State, folder: Path, threads: int) -> None:
        self._graph = graph
        self._state = state
        self._folder = folder
        self._threads = threads

    def of_engine(self, name: str, engine: Engine) -> tuple[Path, Names]:
        """Give an engine's index of the whole reference, and the ids that its numbers stand for."""

        def build(folder: Path) -> None:
            self._graph.progress(Step(f"Indexing the reference for {name}"))
            sequences = Records(self._graph, self._state).claimed("sequence")
            self._index(
                engine, self._hmms() if engine.target == "hmm" else _fasta(sequences), folder
            )

        path = self.kept(engine.target, _build_of(name, engine), build)
        return path / "engine", Names([path])

    def searcher(self, name: str, engine: OpenEngine) -> tuple[Searcher, Names]:
        """Open the index of each dataset of sequences, so that a new one costs only its own."""

        def build(dataset: dict[str, Any], folder: Path) -> None:
            label, own = f"Indexing {dataset['name']}, once", Records(self._graph, self._state)

            def counted() -> Iterator[tuple[str, str]]:
                for done, some in enumerate(portions(own.sequences_of(dataset["key"]), _PAGE)):
                    self._graph.progress(Step(label, done * _PAGE, dataset["sequences"]))
                    yield from some

            self._index(engine, _fasta(counted()), folder)

        folder, build_of = self._folder / name, _build_of(name, engine)
        wanted = {f"{d['key']}-{build_of}": d for d in holding(self._state, "sequence")}
        paths = (
            self._built(folder / each, partial(build, dataset), wanted.__contains__)
            for each, dataset in wanted.items()
        )
        return _opened(engine, tuple(paths))

    def _index(self, engine: Engine, entries: Iterable[tuple[str, bytes]], folder: Path) -> None:
        reference, ids = folder / "reference", list[str]()
        with reference.open("wb") as file:
            for id, entry in entries:
                file.write(entry)
                ids.append(id)
        if not ids:
            raise CredoError("what was loaded to search has been deleted in Cypher; load it again")
        self._graph.progress(Step("Writing the index"))
        (folder / "engine").mkdir()
        engine.index(reference, folder / "engine", threads=self._threads)
        reference.unlink()
        Names.save(ids, folder)

    def _hmms(self) -> Iterator[tuple[str, bytes]]:
        """Give a model that has no gathering threshold the cut-offs of a table, as KOfam needs."""
        records = Records(self._graph, self._state)
        whole, part = (dict(records.claimed(f"{of}_cutoff")) for of in ("sequence", "domain"))
        for id, packed in records.claimed("hmm"):
            model = zlib.decompress(packed)
            if (id in whole or id in part) and b"\nGA " not in model:
                line = f"\nGA    {whole.get(id, _ANY_SCORE)} {part.get(id, _ANY_SCORE)};\nHMM "
                model = model.replace(b"\nHMM ", line.encode(), 1)
            yield id, model

    def sequences(self) -> "Sequences":
        from credo.clusters.sequences import Sequences

        def build(folder: Path) -> None:
            self._graph.progress(Step("Reading the sequences"))
            Sequences.save(Records(self._graph, self._state).claimed("sequence"), folder)

        return Sequences(self.kept("sequence", "sequences", build))

    def partition(self, sequences: "Sequences", keys: Sequence[str]) -> "Partition":
        """Divide the sequences among these datasets' clusters. An earlier dataset comes first."""
        from credo.clusters.partition import Partition

        def build(folder: Path) -> None:
            for old in folder.parent.glob("*-clusters-*"):
                if not old.name.endswith(loaded):
                    shutil.rmtree(old)
            self._graph.progress(Step("Reading the clusters"))
            datasets = map(StoredClusters(self._graph, self._state).members, keys)
            Partition.of(sequences, datasets, self._threads, self._graph.progress).save(folder)

        loaded = fingerprint(self._state, "member")
        return Partition.load(self.kept("sequence", f"clusters-{_digest(keys)}-{loaded}", build))

    def kept(self, target: Target, name: str, build: Callable[[Path], None]) -> Path:
        """Give a folder that `build` fills once, and again when the datasets of a target change."""
        reference = fingerprint(
            self._state, *((target, "cutoff") if target == "hmm" else (target,))
        )
        path = self._folder / target / f"{reference}-{name}"
        return self._built(path, build, lambda other: other.startswith(reference))

    def of_all_datasets(self, name: str, build: Callable[[Path], None]) -> Path:
        """Give a folder that `build` fills once, and again when anything is loaded or unloaded."""
        path = self._folder / name / f"{whole_fingerprint(self._state)}-{_FORMAT}"
        return self._built(path, build, path.name.__eq__)

    def _built(
        self, path: Path, build: Callable[[Path], None], is_of_use: Callable[[str], bool]
    ) -> Path:
        """Build a folder unless it exists, after clearing away those beside it that are of no use.

        Builders take turns, and a folder gets its name only when it is whole.
        """
        if path.exists():
            return path
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(path.with_name("lock")):
            if not path.exists():
                for other in path.parent.glob("*-*"):
                    if not is_of_use(other.name):
                        shutil.rmtree(other)
                (unfinished := path.with_name("being-built")).mkdir()
                build(unfinished)
                # An unload meanwhile would leave a part of the reference under the whole's name.
                self._graph.confirm(self._state)
                unfinished.rename(path)
        return path


@lru_cache(maxsize=2)
def _opened(engine: OpenEngine, paths: tuple[Path, ...]) -> tuple[Searcher, Names]:
    """A folder's name tells its content, so what is open serves for as long as the names stay."""
    return engine.open([path / "engine" for path in paths]), Names(paths)


def _fasta(sequences: Iterable[tuple[str, str]]) -> Iterator[tuple[str, bytes]]:
    return ((id, fasta_entry(number, text)) for number, (id, text) in enumerate(sequences))


def _build_of(name: str, engine: Engine) -> str:
    return _digest([name, str(engine.version()), _FORMAT])


def _digest(parts: Iterable[str]) -> str:
    return hashlib.sha256(" ".join(parts).encode()).hexdigest()[:12]
