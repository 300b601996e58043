"""Judges searches of the clusters against the search of every sequence (Chen et al., section 5)."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from credo.clusters.comparing import Hits
from credo.clusters.partition import Partition
from credo.clusters.search import ClusteredSearch
from credo.clusters.sequences import Numbers, places_in_runs
from credo.clusters.settings import Weights

DEPTHS = (10, 20, 50, 100, 200)
SHARES = (20, 30, 50, 70, 80)


class Effectiveness(NamedTuple):
    """How one way of searching compares with the full search. Each measure is a mean over queries.

    `equal` and `weight` give P@K-equal and P@K-weight for each K. For the representatives alone,
    both are plain P@K. A measure that no query has is NaN.
    """

    method: str
    #: How the members were ranked and the percentage of them that was taken, if they were.
    weights: Weights | None
    share: int | None
    pairs: int
    precision: float
    recall: float
    jaccard: float
    equal: dict[int, float]
    weight: dict[int, float]

    @property
    def label(self) -> str:
        return f"top {self.share}% by {self.weights}" if self.weights else self.method


@dataclass(frozen=True)
class SearchEvaluation:
    queries: int
    #: The pairs of a query and a target that the full search finds.
    pairs: int
    #: With the e-values of the full database, as `search` has them.
    methods: list[Effectiveness]
    #: With the smaller e-values that a database of the representatives alone would give.
    as_in_paper: list[Effectiveness]


class Judge:
    """Knows the pairs that the full search finds. A query's hit to itself counts nowhere."""

    def __init__(self, proteins: Numbers, selves: Numbers, queries: Numbers, targets: Numbers):
        """`proteins` tells which protein each sequence is of, and `selves` each query, or -1."""
        self._proteins, self._selves = proteins, selves
        self._relevant = self._distinct(queries, targets)[0]
        self.pairs = len(self._relevant)

    def measure(
        self, method: str, queries: Numbers, targets: Numbers, clusters: Numbers
    ) -> Effectiveness:
        """Take pairs by query and best first. A cluster stands where its first pair does."""
        pairs, kept = self._distinct(queries, targets)
        queries, right = queries[kept], np.isin(pairs, self._relevant)
        found, shared = self._per_query(queries), self._per_query(queries, right)
        relevant = self._per_query(self._relevant // len(self._proteins))
        _, first, cluster = np.unique(
            queries * len(self._proteins) + clusters[kept], return_index=True, return_inverse=True
        )
        order = np.argsort(first)
        size, good = np.bincount(cluster)[order], np.bincount(cluster, right)[order]
        owner = queries[first[order]]
        equal, weight = {}, {}
        for k in DEPTHS:
            top = places_in_runs(owner) < k
            equal[k], weight[k] = (
                _mean_ratio(self._per_query(owner, top * part), self._per_query(owner, top * whole))
                for part, whole in ((good / size, 1), (good, size))
            )
        ratios = (_mean_ratio(shared, all) for all in (found, relevant, found + relevant - shared))
        precision, recall, jaccard = ratios
        return Effectiveness(
            method, None, None, len(pairs), precision, recall, jaccard, equal, weight
        )

    def _distinct(self, queries: Numbers, targets: Numbers) -> tuple[Numbers, Numbers]:
        """Give a key for each pair but self hits and repeats, and tell which those are."""
        pairs = queries * len(self._proteins) + self._proteins[targets]
        kept = np.sort(np.unique(pairs, return_index=True)[1])
        kept = kept[self._proteins[targets[kept]] != self._selves[queries[kept]]]
        return pairs[kept], kept

    def _per_query(self, queries: Numbers, values: NDArray[Any] | None = None) -> NDArray[Any]:
        return np.bincount(queries, values, minlength=len(self._selves))


def evaluate(
    search: ClusteredSearch,
    queries: Sequence[tuple[str, str]],
    rankings: Mapping[Weights, Partition],
    evalue: float,
) -> SearchEvaluation:
    """Search for each query, given as an id and a sequence, in every way."""
    partition, lengths = search.partition, search.sequences.lengths
    numbered = {number: sequence for number, (_, sequence) in enumerate(queries) if sequence}
    first = search.sequences.longest_of_each_id()
    proteins = np.array([first[id] for id in search.sequences.ids])
    selves = np.array([first.get(id, -1) for id, _ in queries])
    gold = search.everything(numbered, evalue)
    judge = Judge(proteins, selves, gold["query"], gold["target"])

    shrinkage = float(lengths.sum() / lengths[partition.representatives].sum())
    leads = search.leads(numbered, evalue * shrinkage)
    aligned = search.follow(numbered, leads, evalue)
    clusters = partition.representative[aligned["target"]]
    ours = judge.measure("aligned", aligned["query"], aligned["target"], clusters)
    heads = leads[partition.rank[leads["target"]] == 0]
    methods, as_in_paper = (
        [*_expansions(judge, heads[heads["evalue"] <= limit], partition, rankings), ours]
        for limit in (evalue, evalue * shrinkage)
    )
    return SearchEvaluation(len(queries), judge.pairs, methods, as_in_paper)


def _expansions(
    judge: Judge, heads: Hits, partition: Partition, rankings: Mapping[Weights, Partition]
) -> Iterator[Effectiveness]:
    def measure(method: str, ranked: Partition, share: int) -> Effectiveness:
        origins, targets = ranked.expand(heads["target"], Fraction(share, 100))
        return judge.measure(method, heads["query"][origins], targets, heads["target"][origins])

    yield measure("representatives", partition, 0)
    yield measure("whole clusters", partition, 100)
    for weights, ranked in rankings.items():
        for share in SHARES:
            yield measure("ranked", ranked, share)._replace(weights=weights, share=share)


def _mean_ratio(parts: NDArray[Any], wholes: NDArray[Any]) -> float:
    defined = wholes > 0
    return float(np.mean(parts[defined] / wholes[defined])) if defined.any() else np.nan
