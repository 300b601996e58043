"""The sequences that are worth aligning with a query, the likeliest first."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple, Self

import numpy as np

from credo.search.builtin.index import Index
from credo.search.builtin.residues import Array
from credo.search.builtin.stretches import SCORE, TARGET, chained, find_stretches
from credo.search.builtin.words import Depth, similar_words


class Targets(NamedTuple):
    """Some indexes as one reference, whose sequences are numbered through them in turn."""

    indexes: Sequence[Index]
    #: The number of each index's first sequence.
    firsts: list[int]
    residues: int
    longest: int

    @classmethod
    def of(cls, indexes: Sequence[Index]) -> Self:
        firsts = [0, *accumulate(index.size for index in indexes)]
        longest = max(int(np.diff(index.starts).max(initial=1)) for index in indexes)
        return cls(indexes, firsts, sum(index.residues for index in indexes), longest)


class Candidates:
    """Gathers stretches, and ranks their targets by the best chain of them."""

    def __init__(self, targets: Targets) -> None:
        self._targets = targets
        self._stretches = [np.empty((0, SCORE + 1), np.int32)] * len(targets.indexes)
        #: For each candidate, the end of its best chain, and its sequence's hash.
        self.chains, self.hashes = self._stretches[0], np.empty(0, np.int64)
        #: The positions of the candidates, but for copies, which stand together.
        self.distinct = self.hashes

    def add(self, query: Array, is_open: Array, depth: Depth, weight: float = 1) -> None:
        """Look for the open places of a masked query. Its stretches count with some weight."""
        words, chains, hashes = similar_words(query, is_open, depth), [], []
        for number, index in enumerate(self._targets.indexes):
            new = find_stretches(index, query, words, depth)
            if weight != 1:
                new[:, SCORE] = new[:, SCORE] * weight
            found = self._stretches[number] = np.concatenate([self._stretches[number], new])
            chains.append(own := chained(found))
            hashes.append(index.hashes[own[:, TARGET]])
            own[:, TARGET] += self._targets.firsts[number]
        all_chains, all_hashes = np.concatenate(chains), np.concatenate(hashes)
        order = np.argsort((all_hashes >> 24) - (all_chains[:, SCORE].astype(np.int64) << 41))
        self.chains, self.hashes = all_chains.take(order, 0), all_hashes[order]
        is_first = np.ones(len(order), np.bool_)
        is_first[1:] = self.hashes[1:] != self.hashes[:-1]
        (self.distinct,) = is_first.nonzero()
