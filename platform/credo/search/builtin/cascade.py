"""One query's search, which goes deeper only where its hits are weak or a stretch is left open."""

import math
from functools import cached_property

import numpy as np

from credo.model import Engine
from credo.model.stretches import SHORTEST
from credo.search.builtin.candidates import Candidates, Targets
from credo.search.builtin.hits import (
    BITS,
    EVALUE,
    IDENTITY,
    QUERY_END,
    QUERY_START,
    SIGNIFICANT,
    judge,
)
from credo.search.builtin.index import MARGIN
from credo.search.builtin.residues import CODES, SCORES, UNKNOWN, Array, encoded
from credo.search.builtin.smith_waterman import Table, table_for
from credo.search.builtin.stretches import LENGTH, SCORE, START, TARGET
from credo.search.builtin.words import Depth, masked
from credo.simulation.compilation import compiled

#: The first step looks up the query's own words, and the second similar ones too.
EXACT = Depth(word=99, drop=0, context=30, window=28, stretch=38)
SIMILAR = Depth(word=21, drop=6, context=26, window=25, stretch=38)
#: From these identities up, those steps miss next to no homolog.
CLOSE, MIDDLING, _NEVER = 50, 38, 101
#: The third step looks for the consensus of the hits so far, which is nearer to the rest of their
#: family than the query is. So its stretches score more, and count for less.
CONSENSUS, _CONSENSUS_WEIGHT = Depth(word=21, drop=6, context=30, window=26, stretch=42), 0.7
#: The last try, for a query with no hit, if its length times the reference's is so many cells.
#: With fewer there is time to look harder.
LAST, _CELLS = Depth(word=19, drop=8, context=31, window=25, stretch=38), 3e10
_MOST_EASE = 7
#: A protein that is all repeats, such as a protamine, must still find its near copies.
UNMASKED = Depth(word=99, drop=0, context=99, window=110, stretch=150)
#: A stretch needs no deeper search once it has so many hits of a step's identity.
ENOUGH = 25
#: Candidates are aligned so many at a time, and no more once a whole lot has failed.
LOT = 32
#: Chance seldom gives a chain of this score.
_PROMISING = 56
_SCORES = SCORES[:UNKNOWN, :UNKNOWN].astype(np.int32)


class Cascade:
    """Finds one query's hits. Of the copies of a sequence, only one is aligned."""

    def __init__(self, targets: Targets, query: str, evalue: float) -> None:
        self._targets, self._evalue = targets, evalue
        self._query = encoded(query)
        self._masked = masked(self._query)
        self._all = np.ones(len(query), np.bool_)
        self._table = table_for(self._query, targets.longest)
        self._candidates = Candidates(targets)
        #: The hash of each sequence that has been aligned, in the order of their figures.
        self._aligned: dict[int, None] = {}
        self._figures = np.empty((0, BITS + 1))
        #: How often the hits have each residue, for each of the query's.
        self._votes = np.zeros((len(query), CODES), np.int32)

    def best_hits(self) -> tuple[Array, Array]:
        """Give the targets and figures of the best hits, and of some to what those leave open."""
        found = self._candidates
        found.add(self._masked, self._all, EXACT)
        self._align(self._promising(found.distinct[:LOT]))
        if (is_open := _left_open(self._figures, self._all, CLOSE)).any():
            self._deepen(is_open)
        self._align(found.distinct[: Engine.MAX_HITS + LOT // 2])
        if (is_open := _left_open(self._figures, self._all, 0)).any():
            middles = (
                found.chains[found.distinct, START] + found.chains[found.distinct, LENGTH] // 2
            )
            self._align(self._promising(found.distinct[is_open[middles]][: 2 * LOT]))
        return self._hits()

    def all_hits(self) -> tuple[Array, Array]:
        """Give the targets and figures of every hit that any step finds."""
        self._deepen(self._all, enough=_NEVER)
        self._align(self._candidates.distinct)
        return self._hits()

    def _deepen(self, is_open: Array, enough: int = MIDDLING) -> None:
        """Take the later steps for some places. Many hits of `enough` identity spare the third."""
        found = self._candidates
        found.add(self._masked, is_open, SIMILAR)
        self._align(found.distinct[:LOT])
        if not self._votes.any():
            found.add(self._masked, is_open, self._last_depth())
            self._align(found.distinct[:LOT])
        if not self._votes.any() and self._masked_table:
            whole = self._masked.copy()
            whole[MARGIN:-MARGIN] = self._query
            found.add(whole, is_open, UNMASKED)
            self._align(found.distinct[:LOT])
        is_open = _left_open(self._figures, is_open, enough) & self._votes.any(axis=1)
        if is_open.any():
            found.add(self._consensus(), is_open, CONSENSUS, _CONSENSUS_WEIGHT)

    def _last_depth(self) -> Depth:
        """Lower the scores by one for each halving of the table, as each about doubles the work."""
        halvings = math.log2(_CELLS / max(len(self._query) * self._targets.residues, 1))
        ease = min(max(round(halvings), 0), _MOST_EASE)
        word, drop, context, window, stretch = LAST
        half = ease // 2
        return Depth(word - half, drop + half, context - ease, window - ease, stretch - ease)

    def _consensus(self) -> Array:
        """Give the masked query with the residues that fit its hits best.

        A root keeps many near copies from outvoting the rest, and the query has half a vote.
        """
        fits = np.sqrt(self._votes[:, :UNKNOWN]).round().astype(np.int32) @ _SCORES
        best = (2 * fits + SCORES[self._query, :UNKNOWN]).argmax(axis=1)
        consensus: Array = self._masked.copy()
        own = consensus[MARGIN:-MARGIN]
        np.copyto(own, best, "unsafe", own != UNKNOWN)
        return consensus

    def _promising(self, candidates: Array) -> Array:
        return candidates.compress(self._candidates.chains[candidates, SCORE] >= _PROMISING)

    def _align(self, candidates: Array) -> None:
        """Align the new ones of some candidates in turn, until a lot has had no hit."""
        found, aligned = self._candidates, self._aligned
        pairs = zip(found.hashes[candidates].tolist(), candidates.tolist(), strict=True)
        new = [pair for pair in dict(pairs).items() if pair[0] not in aligned]
        for start in range(0, len(new), LOT):
            hashes, lot = zip(*new[start : start + LOT], strict=True)
            figures = self._judge(found.chains[lot, TARGET])
            aligned.update(dict.fromkeys(hashes))
            self._figures = np.concatenate([self._figures, figures])
            if figures[:, EVALUE].min() > max(self._evalue, Engine.MAX_EVALUE):
                break

    def _judge(self, targets: Array) -> Array:
        """Where composition explains an alignment, try again with the query's repeats masked."""
        figures = np.empty((len(targets), BITS + 1))
        limits = self._targets.residues, max(self._evalue, Engine.MAX_EVALUE), self._votes
        for index, first in zip(self._targets.indexes, self._targets.firsts, strict=False):
            rows = np.flatnonzero((targets >= first) & (targets < first + index.size))
            own = targets[rows].astype(np.int64) - first
            figures[rows], is_biased = judge(self._table, self._query, index, own, *limits)
            if is_biased.any() and (table := self._masked_table):
                figures[rows[is_biased]], _ = judge(
                    table, self._query, index, own[is_biased], *limits
                )
        return figures

    @cached_property
    def _masked_table(self) -> Table | None:
        query = np.frombuffer(self._masked[MARGIN:-MARGIN].tobytes(), np.uint8)
        return None if (query == self._query).all() else table_for(query, self._targets.longest)

    def _hits(self) -> tuple[Array, Array]:
        """Give every copy of each sequence that is a hit, the best first."""
        found, (rows,) = self._candidates, (self._figures[:, EVALUE] <= self._evalue).nonzero()
        if not len(rows):
            return rows, self._figures[rows]
        hashes = np.fromiter(self._aligned, np.int64)[rows]
        by_hash = hashes.argsort()
        at = by_hash.take(hashes.searchsorted(found.hashes, sorter=by_hash), mode="clip")
        (copies,) = (hashes[at] == found.hashes).nonzero()
        targets, figures = found.chains[copies, TARGET], self._figures[rows[at[copies]]]
        order = np.lexsort((targets, -figures[:, BITS]))
        return targets[order], figures[order]


@compiled
def _left_open(figures: Array, among: Array, identity: int) -> Array:
    """Flag the places that too few hits of some identity align.

    Only such runs of them count as could hold a domain, or as are most of a short protein.
    """
    changes, is_open = np.zeros(len(among) + 1, np.int64), np.zeros(len(among), np.bool_)
    for hit in figures:
        if hit[EVALUE] <= SIGNIFICANT and hit[IDENTITY] >= identity:
            changes[int(hit[QUERY_START]) - 1] += 1
            changes[int(hit[QUERY_END])] -= 1
    hits = start = 0
    for at in range(len(changes)):
        hits += changes[at]
        if at == len(among) or hits >= ENOUGH or not among[at]:
            is_open[start:at] = at - start >= min(SHORTEST, len(among) / 2)
            start = at + 1
    return is_open
