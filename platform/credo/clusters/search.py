"""Searches the representatives, and then the members of the clusters that were hit."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from credo.clusters.comparing import COLUMNS, Compare, Hits, Queries
from credo.clusters.partition import Partition
from credo.clusters.sequences import Numbers, Sequences, places_in_runs
from credo.model import Engine, Hit
from credo.model.contracts import hit_of
from credo.model.progress import Progress, Step
from credo.model.stretches import best_and_further

#: A member may be a hit though its representative falls short, so this e-value opens a cluster.
OPENING_EVALUE = 1.0
#: When only the best hits are wanted, a query opens the clusters of this many of its leads.
OPENED = 25
#: A quick search misses the members for a query whose best lead has less identity than this.
REMOTE = 50


class ClusteredSearch:
    """E-values are those of all the sequences, and no query's hits depend on the other queries.

    Hits come by query and best first, with one row for a pair.
    """

    def __init__(
        self,
        sequences: Sequences,
        partition: Partition,
        compare: Compare,
        progress: Progress,
    ) -> None:
        self.sequences = sequences
        self.partition = partition
        self._compare_with = compare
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
        return (hit_of(row[0], row[1:]) for row in hits.tolist())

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
        hits = self._compare_with(queries, targets, evalue, quick)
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
