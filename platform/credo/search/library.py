"""Compares seeds with the loaded sequences and HMMs."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from operator import itemgetter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

from credo.clusters.settings import DATASET
from credo.embedding.dataset import InForce
from credo.model import CredoError, Engine, Hit, Ref
from credo.model.claims import strength
from credo.model.contracts import OpenEngine, PartEngine, Target, fasta_entry, hit_of
from credo.model.evidence import Unsearched
from credo.model.identifiers import Identifier
from credo.model.progress import Step
from credo.model.records import NewLink
from credo.model.stretches import Span, best_and_further, left_open
from credo.plugins import added_sources, find_engine
from credo.search.index import Indexes, fingerprint, holding, whole_fingerprint
from credo.search.names import Names
from credo.store.donors import Donors
from credo.store.graph import Graph, State
from credo.store.records import Records

#: Related orthologs match each other's profiles well, so an e-value alone does not tell them apart.
_UNCURATED_ORTHOLOG = 0.5


def reference_of(state: State) -> str:
    """Tell apart all that a search depends on. A seed is searched again when this changes."""
    searched = fingerprint(state, *get_args(Target), "member", "cutoff")
    # Only an annotated protein can be a neighbour, so then every dataset matters.
    return "+".join([whole_fingerprint(state) if InForce.of(state) else searched, *added_sources()])


def targets_loaded(state: State) -> list[Target]:
    return [t for t in get_args(Target) if holding(state, t)]


def cluster_keys(state: State) -> list[str]:
    """The datasets of clusters: first that of `credo cluster`, then the others by name."""
    datasets = sorted(holding(state, "member"), key=lambda dataset: dataset["name"] != DATASET)
    return [dataset["key"] for dataset in datasets]


class Library:
    """Offers the loaded sequences and HMMs to the sources of evidence."""

    def __init__(self, graph: Graph, state: State, indexes: Path, threads: int) -> None:
        self._graph = graph
        self._state = state
        self._indexes = Indexes(graph, state, indexes, threads)
        self._folder, self._threads = indexes, threads
        self._vectors = InForce.of(state)

    def sequences(self) -> Iterator[tuple[str, str]]:
        return Records(self._graph, self._state).claimed("sequence")

    def index(self, name: str, build: Callable[[Path], None]) -> Path:
        return self._indexes.kept("sequence", f"source-{name}", build)

    def identical(self, checksums: Collection[str]) -> dict[str, list[str]]:
        return Records(self._graph, self._state).identical(checksums)

    def annotated(self, ids: Collection[str]) -> set[str]:
        donors = Donors(self._graph, self._state).among(ids)
        return {donor.id for donor in donors if donor.has_function}

    @property
    def has_vectors(self) -> bool:
        return self._vectors is not None

    def neighbours(self, seeds: Sequence[Unsearched]) -> dict[str, list[NewLink]]:
        if not (seeds and self._vectors):
            return {}
        from credo.search.neighbours import NeighbourSearch

        place = self._graph, self._state, self._vectors, self._folder, self._threads
        return NeighbourSearch(*place).links(seeds)

    def search(self, seeds: Sequence[Unsearched], target: Target) -> dict[str, list[NewLink]]:
        """Search with each seed's own engine. Seeds whose hits are supplied get none."""
        links: dict[str, list[NewLink]] = {}
        searches: dict[str | None, list[Unsearched]] = defaultdict(list)
        for seed in (seed for seed in seeds if seed.sequence and not seed.supplied):
            searches[seed.engine if target == "sequence" else None].append(seed)
        for engine, queries in searches.items():
            try:
                found = self._search(engine, target, sorted({query.sequence for query in queries}))
            except (CredoError, OSError):
                # After a load, another command may have cleared away the index that was in use.
                self._graph.confirm(self._state)
                raise
            for query in queries:
                links[query.key] = found.get(query.sequence, [])
        return links

    def _search(
        self, wanted: str | None, target: Target, sequences: Sequence[str]
    ) -> dict[str, list[NewLink]]:
        name, engine = find_engine(wanted, target)
        if isinstance(engine, OpenEngine):
            searcher, names = self._indexes.searcher(name, engine)
            links, label = {}, "Searching"
            self._graph.progress(Step(label, 0, len(sequences)))
            for query, rows in enumerate(searcher.search(sequences, threads=self._threads)):
                own = (hit_of(query, row) for row in rows)
                links[sequences[query]] = self._links(own, names, name, target)
                self._graph.progress(Step(label, query + 1, len(sequences)))
            return links
        found, ids = self.through_clusters(engine, sequences) or self.in_full(
            name, engine, sequences
        )
        hits: dict[int, list[Hit]] = defaultdict(list)
        for hit in found:
            if hit.query not in hits:
                self._graph.progress(Step(f"Searching with {name}", len(hits), len(sequences)))
            hits[hit.query].append(hit)
        return {
            sequences[query]: self._links(own, ids, name, target) for query, own in hits.items()
        }

    def through_clusters(
        self, engine: Engine, sequences: Sequence[str]
    ) -> tuple[Iterator[Hit], list[str]] | None:
        """Search as `in_full` does, if there are clusters that the engine can make use of."""
        keys = cluster_keys(self._state)
        if not keys or engine.target != "sequence" or not isinstance(engine, PartEngine):
            return None
        from credo.clusters.comparing import by_program
        from credo.clusters.search import ClusteredSearch

        reference = self._indexes.sequences()
        partition = self._indexes.partition(reference, keys)
        if not partition.covered.any():
            return None
        search = ClusteredSearch(
            reference, partition, by_program(engine, reference, self._threads), self._graph.progress
        )
        return search.best(dict(enumerate(sequences))), reference.ids

    def in_full(
        self, name: str, engine: Engine, sequences: Sequence[str]
    ) -> tuple[Iterator[Hit], Names]:
        """Give the hits, and the record for which each target's number stands."""

        def search(entries: Mapping[int, str]) -> Iterator[Hit]:
            self._graph.progress(Step(f"Searching with {name}"))
            with TemporaryDirectory(prefix="credo-") as scratch:
                queries = Path(scratch, "queries.faa")
                queries.write_bytes(b"".join(fasta_entry(*entry) for entry in entries.items()))
                yield from engine.search(queries, index, threads=self._threads)

        def hits() -> Iterator[Hit]:
            """Where the limit on hits was reached, search again with what they leave open."""
            spans: dict[int, list[Span]] = defaultdict(list)
            for hit in search(dict(enumerate(sequences))):
                spans[hit.query].append(_span(hit))
                yield hit
            full = [query for query, own in spans.items() if len(own) >= Engine.MAX_HITS]
            rests = {q: rest for q in full if (rest := left_open(sequences[q], spans[q]))}
            if rests and engine.target == "sequence":
                yield from search(rests)

        index, ids = self._indexes.of_engine(name, engine)
        return hits(), ids

    def _links(
        self, hits: Iterable[Hit], ids: Names | list[str], source: str, target: Target
    ) -> list[NewLink]:
        """Keep the best hits, and of several to one record the best."""
        schema, best = self._state.schema, dict[str, Hit]()
        named = sorted(((ids[hit.target], hit) for hit in hits), key=itemgetter(0))
        for id, hit in sorted(named, key=lambda pair: strength(pair[1].attributes), reverse=True):
            best.setdefault(id, hit)
        links, ranked = [], list(best.items())
        for at in best_and_further([_span(hit) for _, hit in ranked], Engine.MAX_HITS):
            id, hit = ranked[at]
            record = Identifier(id, "Protein")
            if target == "hmm":
                record = schema.namespaces.identify(Ref("Domain", id))
            type = schema.annotation_links.get(record.type, "HAS_DOMAIN")
            attributes = {**hit.attributes, "source": source}
            if type == "IN_ORTHOLOG" and "threshold" not in attributes:
                attributes["confidence"] = _UNCURATED_ORTHOLOG
            links.append(NewLink(type, record, attributes))
        return links


def _span(hit: Hit) -> Span:
    return hit.attributes.get("query_start", 1), hit.attributes.get("query_end", 1)
