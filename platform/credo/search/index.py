"""What is made of the loaded sequences and HMMs for searching, and kept until they change."""

import hashlib
import shutil
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from filelock import FileLock

from credo.model import Engine
from credo.model.contracts import Target, fasta_entry
from credo.model.progress import Step
from credo.store.clusters import StoredClusters
from credo.store.graph import Graph, State
from credo.store.records import Records

if TYPE_CHECKING:
    from credo.clusters.partition import Partition
    from credo.clusters.sequences import Sequences


#: A cut-off in bits that every reported match passes.
_ANY_SCORE = -1000.0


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


class Indexes:
    """Builds each index once, and keeps it in a folder for as long as its datasets are loaded."""

    def __init__(self, graph: Graph, state: State, folder: Path, threads: int) -> None:
        self._graph = graph
        self._state = state
        self._folder = folder
        self._threads = threads

    def of_engine(self, name: str, engine: Engine) -> tuple[Path, list[str]]:
        """Give an engine's own index, and the record for which each of its numbers stands."""

        def build(folder: Path) -> None:
            self._graph.progress(Step(f"Indexing the reference for {name}"))
            reference, ids = folder / "reference", list[str]()
            with reference.open("wb") as file:
                for id, entry in self._hmms() if engine.target == "hmm" else self._entries():
                    file.write(entry)
                    ids.append(id)
            (folder / "engine").mkdir()
            engine.index(reference, folder / "engine", threads=self._threads)
            reference.unlink()
            (folder / "ids.txt").write_text("\n".join(ids), "utf-8")

        path = self.kept(engine.target, _digest(sorted([name, str(engine.version())])), build)
        return path / "engine", (path / "ids.txt").read_text("utf-8").split("\n")

    def _entries(self) -> Iterator[tuple[str, bytes]]:
        sequences = enumerate(Records(self._graph, self._state).claimed("sequence"))
        return ((id, fasta_entry(number, sequence)) for number, (id, sequence) in sequences)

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
        made_from = (target, "cutoff") if target == "hmm" else (target,)
        folder, reference = self._folder / target, fingerprint(self._state, *made_from)
        path, unfinished = folder / f"{reference}-{name}", folder / "being-built"
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(folder / "lock"):
            if not path.exists():
                for other in folder.glob("*-*"):
                    if not other.name.startswith(reference):
                        shutil.rmtree(other)
                unfinished.mkdir()
                build(unfinished)
                # An unload meanwhile would leave a part of the reference under the whole's name.
                self._graph.confirm(self._state)
                unfinished.rename(path)
        return path


def _digest(parts: Iterable[str]) -> str:
    return hashlib.sha256(" ".join(parts).encode()).hexdigest()[:12]
