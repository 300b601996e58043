"""Searches the representatives, and then the members of the clusters that were hit."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from numpy.typing import NDArray

from credo.clusters.partition import Partition
from credo.clusters.sequences import Numbers, Sequences, places_in_runs
from credo.model import Engine, Hit
from credo.model.contracts import PartEngine, fasta_entry
from credo.model.progress import Progress, Step
from credo.model.stretches import best_and_further

#: Rows of BLAST's twelve columns, by query and best first, with one row for a pair.
Hits = NDArray[np.void]
#: Sequences by their numbers.
Queries = Mapping[int, str]

COLUMNS = np.dtype(
    [
        *((name, np.int64) for name in ("query", "target")),
        ("identity", np.float64),
        *((name, np.int32) for name in ("aligned", "mismatches", "gaps")),
        *((f"{of}_{end}", np.int32) for of in ("query", "target") for end in ("start", "end")),
        *((name, np.float64) for name in ("evalue", "bits")),
    ]
)
_FIGURES = (COLUMNS.names or ())[2:]
#: A member may be a hit though its representative falls short, so this e-value opens a cluster.
OPENING_EVALUE = 1.0
#: When only the best hits are wanted, a query opens the clusters of this many of its leads.
OPENED = 25
#: A quick search misses the members for a query whose best lead has less identity than this.
REMOTE = 50


class ClusteredSearch:
    """E-values are those of all the sequences, and no query's hits depend on the other queries."""

    def __init__(
        self,
        sequences: Sequences,
        partition: Partition,
        engine: PartEngine,
        threads: int,
        progress: Progress,
    ) -> None:
        self.sequences = sequences
        self.partition = partition
        self._engine = engine
        self._threads = threads
        self._progress = progress

    def everything(self, queries: Queries, evalue: float) -> Hits:
        return self._compare("every sequence", queries, np.arange(len(self.sequences)), evalue)

    def representatives(self, queries: Queries, evalue: float) -> Hits:
        return self._compare("the representatives", queries, self.partition.representatives, evalue)

    def leads(self, queries: Queries, evalue: float) -> Hits:
        """Search the representatives, and the sequences that none of them can stand in for."""
        exposed = np.flatnonzero(~self.partition.covered)
        return self._compare("the representatives", queries, exposed, max(evalue, OPENING_EVALUE))

    def follow(self, queries: Queries, leads: Hits, evalue: float) -> Hits:
        """Align each query with the members of the clusters that it has leads to."""
        opening = leads[leads["evalue"] <= max(evalue, OPENING_EVALUE)]
        members = self._members(queries, opening, evalue, quick=False)
        return _in_order(np.concatenate([leads[leads["evalue"] <= evalue], members]))

    def best(self, queries: Queries) -> Iterator[Hit]:
        """Find each query's best hits quickly, as `Engine.search` does from every sequence."""
        evalue = Engine.MAX_EVALUE
        leads = self.leads(queries, evalue)
        opening, firsts = _best(leads, OPENED), leads[places_in_runs(leads["query"]) == 0]
        is_remote = np.isin(opening["query"], firsts["query"][firsts["identity"] < REMOTE])
        found = (
            leads[leads["evalue"] <= evalue],
            self._members(queries, opening[~is_remote], evalue, quick=True),
            self._members(queries, opening[is_remote], evalue, quick=False),
        )
        hits = _best(_in_order(np.concatenate(found)), Engine.MAX_HITS)
        for query, target, *figures in hits.tolist():
            said: dict[str, Any] = dict(zip(_FIGURES, figures, strict=True))
            del said["mismatches"], said["gaps"]
            yield Hit(query, target, said)

    def _members(self, queries: Queries, leads: Hits, evalue: float, *, quick: bool) -> Hits:
        clusters = self.partition.representative

        def pairs(hits: Hits) -> Numbers:
            return np.asarray(hits["query"] * len(clusters) + clusters[hits["target"]])

        covered = self.partition.covered
        leads = leads[np.isin(clusters[leads["target"]], clusters[covered])]
        members = np.flatnonzero(covered & np.isin(clusters, clusters[leads["target"]]))
        asking = {number: queries[number] for number in np.unique(leads["query"]).tolist()}
        hits = self._compare("the members", asking, members, evalue, quick=quick)
        # One run serves all queries, but each keeps only what it would have found alone.
        return hits[np.isin(pairs(hits), pairs(leads))]

    def _compare(
        self, what: str, queries: Queries, targets: Numbers, evalue: float, *, quick: bool = False
    ) -> Hits:
        if not queries or not len(targets):
            return np.empty(0, COLUMNS)
        self._progress(Step(f"Searching {what}"))
        with TemporaryDirectory(prefix="credo-") as scratch:
            fasta, table = Path(scratch, "queries.faa"), Path(scratch, "hits.tsv")
            fasta.write_bytes(b"".join(fasta_entry(*query) for query in queries.items()))
            part = self.sequences.part(targets, Path(scratch, "part.faa"))
            self._engine.compare(
                fasta, part, table, evalue=evalue, quick=quick, threads=self._threads
            )
            if not table.stat().st_size:
                return np.empty(0, COLUMNS)
            hits = np.loadtxt(table, COLUMNS, ndmin=1)
        return _in_order(hits[hits["evalue"] <= evalue])


def _best(hits: Hits, limit: int) -> Hits:
    spans = list(zip(hits["query_start"].tolist(), hits["query_end"].tolist(), strict=True))
    starts = np.flatnonzero(places_in_runs(hits["query"]) == 0).tolist()
    kept = [
        start + at
        for start, end in pairwise((*starts, len(hits)))
        for at in best_and_further(spans[start:end], limit)
    ]
    return hits[np.array(kept, np.intp)]


def _in_order(hits: Hits) -> Hits:
    hits = hits[np.lexsort((hits["target"], hits["evalue"], -hits["bits"], hits["query"]))]
    _, first = np.unique(hits["query"] << 32 | hits["target"], return_index=True)
    return hits[np.sort(first)]
