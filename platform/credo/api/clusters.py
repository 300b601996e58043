"""The commands that cluster the loaded proteins and search them."""

import random
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock

from credo.clusters.comparing import by_index, by_program
from credo.clusters.evaluation import SearchEvaluation, evaluate
from credo.clusters.functions import Functions
from credo.clusters.making import TOO_SHORT, make_clusters, write_table
from credo.clusters.matches import Match, find_matches, unclustered_matches
from credo.clusters.partition import Partition
from credo.clusters.search import ClusteredSearch
from credo.clusters.settings import (
    DATASET,
    Weights,
    check_evalue,
    check_identity,
    parse_expansion,
)
from credo.loading import Loader, LoadReport, Source
from credo.model import CredoError, Engine, Ref, TextFile
from credo.model.contracts import OpenEngine, PartEngine
from credo.model.errors import parameter
from credo.model.progress import Note, Step
from credo.naming import find_name
from credo.options import Settings
from credo.pipeline.queries import read_queries
from credo.plugins import find_clusterer, find_engine, find_reader
from credo.search.index import Indexes, holding
from credo.search.library import cluster_keys
from credo.session import FilePath, Session
from credo.store.clusters import StoredClusters
from credo.store.graph import State
from credo.store.settling import retry_on_conflict

_TABLE = "clusters.tsv"
_NO_FUNCTIONS = "no molecular functions are loaded, which needs both GO and annotations"


def cluster(
    session: Session,
    *,
    identity: float | None = None,
    alpha: float | None = None,
    beta: float | None = None,
    engine: str | None = None,
    rerank: str | None = None,
    threads: int | None = None,
) -> LoadReport:
    """Cluster the loaded proteins, at 50% `identity` by default, as the dataset `clusters`.

    Members are ranked by `alpha` times their identity with the representative plus `beta`
    times their similarity of function, 100 and 0 by default. With `rerank`, the clusters of
    that dataset are ranked anew, and no program is run.
    """

    weights, cores = Weights.of(alpha, beta), _cores(threads)
    if rerank is not None and (engine or identity is not None):
        raise CredoError("reranking keeps the clusters, so it takes no identity and no engine")
    check_identity(threshold := 50 if identity is None else identity)
    name, clusterer = find_clusterer(engine) if rerank is None else ("", None)
    release = f"{name} {threshold:g}%, ranked {weights}" if clusterer else f"ranked {weights}"
    graph, table = session.graph(), session.indexes / _TABLE

    def make(state: State) -> None:
        _check_name_is_free(state)
        indexes = _indexes_of(session, state, cores)
        functions = _functions(session, state) if weights.beta else None
        if weights.beta and not functions:
            raise CredoError(f"beta must be 0, as {_NO_FUNCTIONS}")
        sequences = indexes.sequences()
        if clusterer:
            made = make_clusters(sequences, clusterer, threshold, cores, session.progress)
        else:
            made = indexes.partition(sequences, _cluster_keys(session, state, rerank))
        if not made.names:
            raise CredoError(f"no member of {rerank} has a loaded sequence")
        if rerank not in (None, DATASET) and any(d["name"] == DATASET for d in state.datasets):
            session.progress(Note(f"The loaded members of {rerank} take the place of {DATASET}"))
        session.progress(Step("Ranking the members"))
        similarity = made.similarity(weights, functions, sequences.ids)
        write_table(made, similarity, sequences.ids, table)

    table.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(table.with_suffix(".lock")):
        retry_on_conflict(graph, make)
        file = TextFile(table)
        source = Source(file, *find_reader(file, "cluster-table"), release)
        report = Loader(graph, session.workspace).load(source, DATASET)
    clusters, proteins = report.records["Cluster"], report.links["HAS_MEMBER"]
    outcome = f"{proteins:,} proteins in {clusters:,} clusters" if clusters else "unchanged"
    session.progress(Note(f"{DATASET}: {outcome} ({release})"))
    return report


def search(
    session: Session,
    fasta: FilePath,
    *,
    expand: str = "aligned",
    evalue: float = Engine.MAX_EVALUE,
    clusters: str | None = None,
    engine: str | None = None,
    threads: int | None = None,
) -> Iterator[Match]:
    """Search for the homologs of a file's proteins, as the result is iterated.

    If there are clusters, it searches their representatives, and `expand` adds members of those
    that were hit: the ones that align with the query (`"aligned"`), the top share by rank
    (`"30%"`), `"all"` or `"none"`.
    """
    share, cores = parse_expansion(expand), _cores(threads)
    check_evalue(evalue)
    queries = [query[:2] for query in read_queries(TextFile(fasta), session.progress)]

    def begin(state: State) -> Iterator[Match]:
        is_clustered = bool(cluster_keys(state) or clusters) or share is not None
        name, found = find_engine(engine)
        if isinstance(found, OpenEngine) and not is_clustered:
            searcher, ids = _indexes_of(session, state, cores).searcher(name, found)
            sequences = [sequence for _, sequence in queries if sequence]
            rows = searcher.search(sequences, threads=cores, every_hit_to=evalue)
            return unclustered_matches(queries, rows, ids.__getitem__)
        keys = _cluster_keys(session, state, clusters) if is_clustered else []
        return find_matches(_search(session, state, keys, engine, cores), queries, share, evalue)

    return retry_on_conflict(session.graph(), begin)


def evaluate_search(
    session: Session,
    fasta: FilePath | None = None,
    *,
    sample: int = 1_000,
    rng: int = 0,
    alpha: float | None = None,
    beta: float | None = None,
    evalue: float = Engine.MAX_EVALUE,
    clusters: str | None = None,
    engine: str | None = None,
    threads: int | None = None,
) -> SearchEvaluation:
    """Compare each way of searching the clusters with the search of every sequence.

    The queries are those of `fasta`, or else a `sample` of the loaded proteins. Members are
    ranked by identity alone, and by `alpha` and `beta`, which are 80 and 20 by default.
    """

    weights = Weights(80, 20) if alpha is beta is None else Weights.of(alpha, beta)
    check_evalue(evalue)
    if sample < 1:
        raise CredoError(f"the sample must have 1 protein or more, and has {sample}")
    given = [] if fasta is None else list(read_queries(TextFile(fasta), session.progress))

    def prepare(state: State) -> tuple[State, ClusteredSearch, Functions]:
        keys = _cluster_keys(session, state, clusters)
        search = _search(session, state, keys, engine, _cores(threads))
        functions = _functions(session, state)
        session.graph().confirm(state)
        return state, search, functions

    state, search, functions = retry_on_conflict(session.graph(), prepare)
    sequences, partition = search.sequences, search.partition
    if weights.beta and not functions:
        session.progress(Note(f"Members are ranked by identity only, as {_NO_FUNCTIONS}"))
    rankings = {
        each: partition.ranked_by(partition.similarity(each, functions, sequences.ids))
        for each in (Weights(100, 0), weights)
        if functions or not each.beta
    }
    identify = state.schema.namespaces.identify
    queries = [(identify(Ref("Protein", query.name)).id, query.sequence) for query in given]
    if not queries:
        long = (sequences.lengths > TOO_SHORT).nonzero()[0].tolist()
        drawn = random.Random(rng).sample(long, min(sample, len(long)))
        queries = [(sequences.ids[number], sequences[number]) for number in drawn]
    return evaluate(search, queries, rankings, evalue)


def _search(
    session: Session, state: State, keys: list[str], engine: str | None, cores: int
) -> ClusteredSearch:
    """Prepare a search through the clusters of some datasets or, with none, of every sequence."""
    name, found = find_engine(engine)
    indexes = _indexes_of(session, state, cores)
    sequences = indexes.sequences()
    if isinstance(found, OpenEngine):
        searcher, ids = indexes.searcher(name, found)
        compare = by_index(searcher, ids.__getitem__, sequences, cores)
    elif isinstance(found, PartEngine):
        compare = by_program(found, sequences, cores)
    else:
        raise CredoError(f"the engine {name} cannot do this; choose another {parameter('engine')}")
    if not keys:
        unclustered = Partition.unclustered(len(sequences))
        return ClusteredSearch(sequences, unclustered, compare, session.progress)
    partition = indexes.partition(sequences, keys)
    if not partition.names:
        raise CredoError("no member of a cluster has a loaded sequence; run `credo cluster`")
    if loose := len(partition.representatives) - len(partition.names):
        session.progress(Note(f"Sequences in no cluster are searched as they are: {loose:,}"))
    return ClusteredSearch(sequences, partition, compare, session.progress)


def _indexes_of(session: Session, state: State, threads: int) -> Indexes:
    if not holding(state, "sequence"):
        raise CredoError("no protein sequences are loaded; `credo load` or `fetch` some")
    return Indexes(session.graph(), state, session.indexes, threads)


def _cluster_keys(session: Session, state: State, typed: str | None) -> list[str]:
    if not (loaded := {dataset["name"]: dataset for dataset in holding(state, "member")}):
        raise CredoError("there are no clusters; `credo cluster` makes them")
    if typed is None:
        return cluster_keys(state)
    paths = {name: dataset["path"] for name, dataset in loaded.items()}
    name = find_name("dataset of clusters", typed, session.workspace.locate(Path(typed)), paths)
    return [loaded[name]["key"]]


def _functions(session: Session, state: State) -> Functions:

    session.progress(Step("Reading the annotations"))
    return Functions.read(StoredClusters(session.graph(), state))


def _cores(threads: int | None) -> int:
    return Settings(threads=threads).cores


def _check_name_is_free(state: State) -> None:
    for dataset in state.datasets:
        if dataset["name"] == DATASET and not (
            dataset.get("members") and _is_ours(dataset["path"])
        ):
            raise CredoError(
                f"the dataset {DATASET} was loaded from {dataset['path']}, and would be replaced;"
                f" unload it, and load it with another {parameter('dataset')}"
            )


def _is_ours(path: str) -> bool:
    return Path(path).name == _TABLE and "indexes" in Path(path).parts
