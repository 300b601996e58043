"""Compares seeds with the loaded sequences and HMMs."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

from credo.model import CredoError, Engine, Hit, Ref
from credo.model.claims import strength
from credo.model.contracts import Target
from credo.model.identifiers import Identifier
from credo.model.progress import Note, Step
from credo.plugins import find_engine
from credo.scoring.index import Index, fasta_entry, fingerprint
from credo.store.graph import Graph, State
from credo.store.records import Records
from credo.store.seeds import NewLink, Seeds, Unsearched

_SEEDS_A_TRANSACTION = 200


def targets_loaded(state: State) -> list[Target]:
    return [t for t in get_args(Target) if any(dataset[f"{t}s"] for dataset in state.datasets)]


class Search:
    def __init__(self, graph: Graph, state: State, indexes: Path, threads: int) -> None:
        self._graph = graph
        self._state = state
        self._indexes = indexes
        self._threads = threads

    def update(self, keys: list[str]) -> None:
        """Bring these seeds' links up to date with the reference. Supplied hits are kept."""
        store, reference = Seeds(self._graph), fingerprint(self._state, *get_args(Target))
        seeds = store.unsearched(keys, reference)
        if not seeds:
            return
        links = self._find(seeds)
        for start in range(0, len(seeds), _SEEDS_A_TRANSACTION):
            self._graph.progress(Step("Storing hits", start, len(seeds)))
            some = {
                seed.key: links[seed.key] for seed in seeds[start : start + _SEEDS_A_TRANSACTION]
            }
            store.replace_links(self._state, some, reference=reference)

    def _find(self, seeds: list[Unsearched]) -> dict[str, list[NewLink]]:
        identical = Records(self._graph, self._state).identical({seed.checksum for seed in seeds})
        links = {
            seed.key: [
                NewLink("MATCHES", Identifier(id, "Protein"), {"source": "checksum"})
                for id in identical.get(seed.checksum, ())
            ]
            for seed in seeds
        }
        searches: dict[tuple[str | None, Target], list[Unsearched]] = defaultdict(list)
        for target in targets_loaded(self._state):
            for seed in seeds:
                if seed.sequence and not seed.supplied:
                    searches[seed.engine if target == "sequence" else None, target].append(seed)
        for (engine, target), queries in searches.items():
            try:
                found = self._search(engine, target, sorted({query.sequence for query in queries}))
            except (CredoError, OSError):
                # After a load, another command may have cleared away the index that was in use.
                self._graph.confirm(self._state)
                raise
            for query in queries:
                links[query.key] += found.get(query.sequence, ())
        return links

    def _search(
        self, wanted: str | None, target: Target, sequences: Sequence[str]
    ) -> dict[str, list[NewLink]]:
        name, engine = find_engine(wanted, target)
        if wanted is None and name == "phmmer":
            self._graph.progress(Note("Searching with phmmer; installing DIAMOND makes it faster"))
        index = Index(self._graph, self._state, self._indexes, name, engine, self._threads)
        self._graph.progress(Step(label := f"Searching with {name}"))
        hits: dict[int, list[Hit]] = defaultdict(list)
        with TemporaryDirectory(prefix="credo-") as scratch:
            queries = Path(scratch, "queries.faa")
            queries.write_bytes(b"".join(fasta_entry(*entry) for entry in enumerate(sequences)))
            for hit in engine.search(queries, index.folder, threads=self._threads):
                if hit.query not in hits:
                    self._graph.progress(Step(label, len(hits), len(sequences)))
                hits[hit.query].append(hit)
        ids = index.ids()
        return {
            sequences[query]: self._links(found, ids, name, target) for query, found in hits.items()
        }

    def _links(
        self, hits: Iterable[Hit], ids: list[str], source: str, target: Target
    ) -> list[NewLink]:
        """Keep the best hits, and of several to one record the best."""
        schema, best = self._state.schema, dict[str, Hit]()
        for hit in sorted(
            hits, key=lambda hit: (strength(hit.attributes), -hit.target), reverse=True
        ):
            best.setdefault(ids[hit.target], hit)
        links = []
        for id, hit in list(best.items())[: Engine.MAX_HITS]:
            record = Identifier(id, "Protein")
            if target == "hmm":
                record = schema.namespaces.identify(Ref("Domain", id))
            type = schema.annotation_links.get(record.type, "HAS_DOMAIN")
            links.append(NewLink(type, record, {**hit.attributes, "source": source}))
        return links
