"""Compares seeds with the loaded sequences."""

import hashlib
import shutil
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from credo.model import Engine, Hit
from credo.model.claims import strength
from credo.model.identifiers import Identifier
from credo.model.progress import Note, Step
from credo.plugins import find_engine
from credo.store.graph import Graph, State
from credo.store.records import Records
from credo.store.seeds import NewLink, Seeds, Unsearched

_SEEDS_A_TRANSACTION = 200


def has_sequences(state: State) -> bool:
    return any(dataset["sequences"] for dataset in state.datasets)


class Search:
    def __init__(self, graph: Graph, state: State, indexes: Path, threads: int) -> None:
        self._graph = graph
        self._state = state
        self._indexes = indexes
        self._threads = threads
        self._reference = _digest(d["key"] for d in state.datasets if d["sequences"])

    def update(self, keys: list[str]) -> None:
        """Bring these seeds' links up to date with the reference. Supplied hits are kept."""
        store = Seeds(self._graph)
        seeds = store.unsearched(keys, self._reference)
        if not seeds:
            return
        identical = Records(self._graph, self._state).identical({seed.checksum for seed in seeds})
        links = {
            seed.key: [
                NewLink("MATCHES", Identifier(id, "Protein"), {"source": "checksum"})
                for id in identical.get(seed.checksum, ())
            ]
            for seed in seeds
        }
        by_engine: dict[str | None, list[Unsearched]] = defaultdict(list)
        for seed in seeds:
            if not seed.supplied and has_sequences(self._state):
                by_engine[seed.engine].append(seed)
        for engine, queries in by_engine.items():
            found = self._homologs(engine, sorted({query.sequence for query in queries}))
            for query in queries:
                links[query.key] += found.get(query.sequence, ())
        for start in range(0, len(seeds), _SEEDS_A_TRANSACTION):
            self._graph.progress(Step("Storing hits", start, len(seeds)))
            some = {
                seed.key: links[seed.key] for seed in seeds[start : start + _SEEDS_A_TRANSACTION]
            }
            store.replace_links(self._state, some, reference=self._reference)

    def _homologs(self, wanted: str | None, sequences: Sequence[str]) -> dict[str, list[NewLink]]:
        name, engine = find_engine(wanted)
        if wanted is None and name == "phmmer":
            self._graph.progress(
                Note("Searching with phmmer; with DIAMOND installed it is much faster")
            )
        index = self._index(name, engine)
        label = f"Searching with {name}"
        self._graph.progress(Step(label))
        best: dict[int, dict[int, Hit]] = defaultdict(dict)
        with TemporaryDirectory(prefix="credo-") as scratch:
            queries = Path(scratch, "queries.faa")
            _write_fasta(queries, sequences)
            for hit in engine.search(queries, index / "engine", threads=self._threads):
                if hit.query not in best:
                    self._graph.progress(Step(label, len(best), len(sequences)))
                known = best[hit.query].setdefault(hit.target, hit)
                if strength(hit.attributes) > strength(known.attributes):
                    best[hit.query][hit.target] = hit
        ids = (index / "ids.txt").read_text("utf-8").split("\n")
        return {sequences[query]: _links(hits.values(), ids, name) for query, hits in best.items()}

    def _index(self, name: str, engine: Engine) -> Path:
        """Build an index unless it exists. It gets its name only once it is whole."""
        index = self._indexes / f"{self._reference}-{_digest([name, str(engine.version())])}"
        self._indexes.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(self._indexes / "lock"):
            if index.exists():
                return index
            for other in self._indexes.glob("*-*"):
                if not other.name.startswith(self._reference):
                    shutil.rmtree(other)
            self._graph.progress(Step(f"Indexing the reference for {name}"))
            building = self._indexes / "being-built"
            (building / "engine").mkdir(parents=True)
            reference, ids = building / "reference.faa", []

            def sequences() -> Iterable[str]:
                for id, sequence in Records(self._graph, self._state).sequences():
                    ids.append(id)
                    yield sequence

            _write_fasta(reference, sequences())
            # An unload meanwhile would leave a part of the reference under the name of the whole.
            self._graph.write_at(self._state, lambda transaction: None)
            engine.index(reference, building / "engine", threads=self._threads)
            reference.unlink()
            (building / "ids.txt").write_text("\n".join(ids), "utf-8")
            return building.rename(index)


def _links(hits: Iterable[Hit], ids: list[str], source: str) -> list[NewLink]:
    """Keep the best hits, and only one for a record that has several sequences."""
    links: dict[str, NewLink] = {}
    for hit in sorted(hits, key=lambda hit: (strength(hit.attributes), -hit.target), reverse=True):
        target = Identifier(ids[hit.target], "Protein")

        links.setdefault(
            target.id, NewLink("SIMILAR_TO", target, {**hit.attributes, "source": source})
        )
    return list(links.values())[: Engine.MAX_HITS]


def _write_fasta(path: Path, sequences: Iterable[str]) -> None:
    with path.open("w", encoding="ascii") as file:
        file.writelines(f">{number}\n{sequence}\n" for number, sequence in enumerate(sequences))


def _digest(parts: Iterable[str]) -> str:
    return hashlib.sha256(" ".join(sorted(parts)).encode()).hexdigest()[:12]
