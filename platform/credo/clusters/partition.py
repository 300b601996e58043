"""The loaded sequences, divided among clusters."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from credo.clusters.functions import Functions
from credo.clusters.sequences import Numbers, Sequences, places_in_runs
from credo.clusters.settings import Weights
from credo.model.progress import Progress
from credo.store.clusters import Membership

#: Below this identity, in percent, a sequence is not the one that was clustered, or is too far
#: from its representative to be found through it.
LEAST_IDENTITY = 25
#: A longer stretch that the representative does not align with could be a domain of its own.
MOST_UNALIGNED = 50


@dataclass(frozen=True)
class Partition:
    """Each array has an entry for every sequence. One that is in no cluster represents itself."""

    representative: Numbers
    #: 0 for a representative, and from 1 for its members.
    rank: Numbers
    #: With the representative, in percent.
    identity: NDArray[np.float64]
    #: Whether the representative aligns with nearly all of it, and so can stand in for it.
    covered: NDArray[np.bool_]
    #: The id of each cluster, by its representative.
    names: dict[int, str]

    @classmethod
    def unclustered(cls, size: int) -> Self:
        zeros = np.zeros(size, np.int64)
        return cls(np.arange(size), zeros, np.full(size, 100.0), np.zeros(size, bool), {})

    @classmethod
    def of(
        cls,
        sequences: Sequences,
        datasets: Iterable[Mapping[str, Sequence[Membership]]],
        threads: int,
        progress: Progress,
    ) -> Self:
        """Lay stored clusters over the sequences that are loaded now.

        A protein joins the first cluster that lists it, if it still resembles the representative.
        Where that has no sequence, the longest member takes its place.
        """
        from credo.clusters.alignment import align

        new, free = cls.unclustered(len(sequences)), sequences.longest_of_each_id()
        for clusters in datasets:
            rows = list(_claim(clusters, free, sequences.lengths, new.names))
            if not rows:
                continue
            leaders, members, ranks, stated = map(np.array, zip(*rows, strict=True))
            identity, spanned = align(sequences, leaders, members, threads, progress)
            alike = identity >= LEAST_IDENTITY
            free |= {sequences.ids[number]: number for number in members[~alike].tolist()}
            new.covered[members] = alike & (sequences.lengths[members] - spanned <= MOST_UNALIGNED)
            # A file without identities lists its members in no meaningful order.
            unranked = np.isnan(stated)
            order = np.lexsort((members, np.where(unranked, -identity, ranks), leaders))
            order = order[alike[order]]
            new.representative[members[order]] = leaders[order]
            new.rank[members[order]] = places_in_runs(leaders[order]) + 1
            new.identity[members[order]] = np.where(unranked, identity, stated)[order]
        return new

    @classmethod
    def load(cls, folder: Path) -> Self:
        names = json.loads((folder / "names.json").read_text("utf-8"))
        with np.load(folder / "arrays.npz") as arrays:
            return cls(**arrays, names=dict(names))

    def save(self, folder: Path) -> None:
        arrays = {f.name: getattr(self, f.name) for f in fields(self) if f.name != "names"}
        np.savez(folder / "arrays.npz", **arrays)
        (folder / "names.json").write_text(json.dumps(list(self.names.items())), "utf-8")

    @property
    def representatives(self) -> Numbers:
        """With them, the sequences that are in no cluster."""
        return np.flatnonzero(self.rank == 0)

    @cached_property
    def in_order(self) -> Numbers:
        """Each representative, followed by its members by rank."""
        return np.lexsort((self.rank, self.representative))

    def similarity(
        self, weights: Weights, functions: Functions | None, ids: Sequence[str]
    ) -> NDArray[np.float64]:
        """Equation 5 of Chen et al., in percent."""
        alike = np.ones(len(ids))
        if functions and weights.beta:
            members = np.flatnonzero(self.rank)
            pairs = zip(self.representative[members].tolist(), members.tolist(), strict=True)
            alike[members] = [functions.similarity(ids[one], ids[other]) for one, other in pairs]
        return weights.alpha * self.identity / 100 + weights.beta * alike

    def ranked_by(self, similarity: NDArray[np.float64]) -> Self:
        """Equals are ranked by identity, and then by id."""
        order = np.lexsort((-self.identity, -similarity, self.rank > 0, self.representative))
        rank = np.empty_like(self.rank)
        rank[order] = places_in_runs(self.representative[order])
        return replace(self, rank=rank)

    def expand(self, representatives: Numbers, share: Fraction) -> tuple[Numbers, Numbers]:
        """List each representative and the top share of its members, rounded up.

        The first array tells which of the given representatives each sequence comes from.
        """
        sizes = np.bincount(self.representative, minlength=len(self.rank))
        members = (sizes[representatives] - 1).tolist()
        counts = [1 - (-count * share.numerator // share.denominator) for count in members]
        origins = np.repeat(np.arange(len(representatives)), np.array(counts, np.int64))
        starts = (np.cumsum(sizes) - sizes)[representatives]
        return origins, self.in_order[starts[origins] + places_in_runs(origins)]


def _claim(
    clusters: Mapping[str, Sequence[Membership]],
    free: dict[str, int],
    lengths: Numbers,
    names: dict[int, str],
) -> Iterable[tuple[int, int, int, float]]:
    """Take sequences from `free`, and yield (representative, member, rank, identity)."""
    heads = {
        name: free.pop(id)
        for name in sorted(clusters)
        if (id := min((id for id, rank, _ in clusters[name] if rank == 0), default="")) in free
    }
    for name in sorted(clusters):
        members = {
            free.pop(id): (rank, identity)
            for id, rank, identity in sorted(clusters[name], key=lambda m: m[1] or 0)
            if id in free
        }
        if name in heads:
            leader = heads[name]
        elif members:
            leader = min(members, key=lambda number: (-lengths[number], number))
            members = {number: (None, None) for number in members if number != leader}
        else:
            continue
        names[leader] = name
        for number, (rank, identity) in members.items():
            yield leader, number, rank or 0, np.nan if None in (rank, identity) else identity or 0.0
