"""An engine's index of what is loaded, built once and kept until that changes."""

import hashlib
import shutil
import zlib
from collections.abc import Iterable
from pathlib import Path

from filelock import FileLock

from credo.model import Engine
from credo.model.contracts import Target
from credo.model.progress import Step
from credo.store.graph import Graph, State
from credo.store.records import Records


def fingerprint(state: State, *targets: Target) -> str:
    """Tell apart every set of datasets that hold sequences, or HMMs."""
    return _digest(d["key"] for d in state.datasets if any(d[f"{t}s"] for t in targets))


def fasta_entry(number: int, sequence: str) -> bytes:
    return f">{number}\n{sequence}\n".encode()


class Index:
    def __init__(
        self, graph: Graph, state: State, folder: Path, name: str, engine: Engine, threads: int
    ) -> None:
        folder = folder / engine.target
        reference = fingerprint(state, engine.target)
        self._path = folder / f"{reference}-{_digest([name, str(engine.version())])}"
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(folder / "lock"):
            if self._path.exists():
                return
            for other in folder.glob("*-*"):
                if not other.name.startswith(reference):
                    shutil.rmtree(other)
            graph.progress(Step(f"Indexing the reference for {name}"))
            # An index gets its name only once it is whole.
            _build(graph, state, folder / "being-built", engine, threads).rename(self._path)

    @property
    def folder(self) -> Path:
        return self._path / "engine"

    def ids(self) -> list[str]:
        """The record that each of the engine's target numbers stands for."""
        return (self._path / "ids.txt").read_text("utf-8").split("\n")


def _build(graph: Graph, state: State, folder: Path, engine: Engine, threads: int) -> Path:
    (folder / "engine").mkdir(parents=True)
    reference, ids = folder / "reference", list[str]()
    with reference.open("wb") as file:
        for id, value in Records(graph, state).claimed(engine.target):
            is_hmm = engine.target == "hmm"
            file.write(zlib.decompress(value) if is_hmm else fasta_entry(len(ids), value))
            ids.append(id)
    # An unload meanwhile would leave a part of the reference under the name of the whole.
    graph.confirm(state)
    engine.index(reference, folder / "engine", threads=threads)
    reference.unlink()
    (folder / "ids.txt").write_text("\n".join(ids), "utf-8")
    return folder


def _digest(parts: Iterable[str]) -> str:
    return hashlib.sha256(" ".join(sorted(parts)).encode()).hexdigest()[:12]
