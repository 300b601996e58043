"""From a query's words to the stretches that it shares, without gaps, with indexed sequences."""

import numpy as np

from credo.search.builtin.index import COARSE, CONTEXT, MARGIN, WORD, Index
from credo.search.builtin.lanes import ENTRIES, lowest_bit, passing, prefetch, window_sum
from credo.search.builtin.residues import LETTER_SCORES, LETTERS, OPEN, SCORES, Array
from credo.search.builtin.words import Depth, enlarged
from credo.simulation.compilation import compiled, hot, inlined

#: The columns of a stretch: its sequence, its place in the query, how much later that is in the
#: sequence, its length and its score.
TARGET, START, SHIFT, LENGTH, SCORE = range(5)

#: A stretch ends where its score has fallen so far below its best.
_DROP = 16
#: So many places are gathered before any is looked at, so that memory can be asked ahead.
_BATCH = 2_048
_AHEAD = 32
#: So many diagonals are remembered, each with how far it has been followed.
_DIAGONALS = 1 << 15
#: A window begins so many residues before a word.
_BEFORE = 16 - WORD[-1] // 2
#: By plane and residue, the scores of two letters in four bits each, raised by this.
_RAISED = 4
_PLANES = ((LETTER_SCORES[:, ::2] + _RAISED) + 16 * (LETTER_SCORES[:, 1::2] + _RAISED)).T.astype(
    np.uint8
)


@compiled
def find_stretches(index: Index, query: Array, words: Array, depth: Depth) -> Array:
    """Follow every place that has one of a masked query's words, if its surroundings fit too."""
    planes = np.empty((len(_PLANES), len(query)), np.uint8)
    tables = np.empty((len(query), 4, LETTERS), np.int8)
    for plane in range(len(planes)):
        for at in range(len(query)):
            planes[plane, at] = _PLANES[plane, query[at]]
    for at in range(MARGIN, len(query) - MARGIN):
        for number, offset in enumerate(CONTEXT):
            for letter in range(LETTERS):
                tables[at, number, letter] = LETTER_SCORES[query[at + offset], letter]
    seeds, followed = (
        np.zeros((_BATCH + ENTRIES + _AHEAD, 2), np.int64),
        np.zeros(_DIAGONALS, np.int64),
    )
    stretches, found, word, entry = np.empty((0, 5), np.int32), 0, 0, 0
    while word < len(words):
        count, word, entry = _scan(index, words, tables, word, entry, seeds)
        count = _locate(index, seeds, count, followed)
        count = _sift(index.text, planes, depth.window, seeds, count)
        if len(stretches) < found + count:
            stretches = enlarged(stretches, 2 * (found + count))
        found += _follow(index, query, depth.stretch, seeds, count, followed, stretches[found:])
    return stretches[:found]


@hot
def _scan(
    index: Index, words: Array, tables: Array, first: int, skipped: int, seeds: Array
) -> tuple[int, int, int]:
    """Fill `seeds` with entries whose context fits, and tell the word and entry to go on from."""
    lists, contexts, count, last = index.lists, index.contexts, 0, len(words) - 1
    for number in range(first, len(words)):
        prefetch(lists, words[min(number + _AHEAD, last), 0])
        coming = np.uint32(words[min(number + _AHEAD // 4, last), 0])
        for entry in range(lists[coming], min(lists[coming + 1], lists[coming] + 512) + 31, 32):
            prefetch(contexts, entry)
        word, at, least = words[number, 0], words[number, 1], words[number, 2]
        start, end = int(lists[word]), int(lists[word + 1])
        for entry in range(start + skipped, end, ENTRIES):
            if count >= _BATCH:
                return count, number, entry - start
            passes = passing(contexts, entry, tables, 4 * LETTERS * at, least)
            passes &= (1 << min(end - entry, ENTRIES)) - 1
            while passes:
                seeds[count, 0], seeds[count, 1] = entry + lowest_bit(passes), at
                passes &= passes - 1
                count += 1
        skipped = 0
    return count, len(words), 0


@hot
def _locate(index: Index, seeds: Array, count: int, followed: Array) -> int:
    """Turn entries into places, and drop those within a stretch that has been found."""
    for number in range(count):
        prefetch(index.places, seeds[number + _AHEAD, 0])
        place, at = np.int64(index.places[seeds[number, 0]]), seeds[number, 1]
        seeds[number, 0], seeds[number, 1] = (
            place,
            at * (not _is_followed(followed, place - at, at)),
        )
    return _compacted(seeds, count)


@inlined
def _compacted(seeds: Array, count: int) -> int:
    """Drop the seeds whose place in the query is 0. Apart from this, none waits for another."""
    kept = 0
    for number in range(count):
        at = seeds[number, 1]
        seeds[kept, 0], seeds[kept, 1] = seeds[number, 0], at
        kept += at > 0
    return kept


@inlined
def _is_followed(followed: Array, diagonal: int, at: int) -> bool:
    """A slot has a diagonal in its high bits, and in its low ones where its stretch ended."""
    beyond = followed[diagonal & (_DIAGONALS - 1)] - (diagonal << 20) - at
    return bool((beyond > 0) & (beyond < 1 << 19))


@hot
def _sift(text: Array, planes: Array, least: int, seeds: Array, count: int) -> int:
    """Keep the places whose window scores at least so much."""
    for number in range(count):
        prefetch(text, seeds[number + _AHEAD, 0] - _BEFORE)
        prefetch(text, seeds[number + _AHEAD, 0] - _BEFORE + 31)
        place, at = seeds[number, 0], seeds[number, 1]
        score = window_sum(planes, planes.shape[1], at - _BEFORE, text, place - _BEFORE)
        seeds[number, 1] = at * (score >= least + 32 * _RAISED)
    return _compacted(seeds, count)


@hot
def _follow(
    index: Index,
    query: Array,
    least: int,
    seeds: Array,
    count: int,
    followed: Array,
    stretches: Array,
) -> int:
    """Extend each place both ways, and write and count the stretches of at least some score."""
    text, found = index.text, 0
    for number in range(count):
        later, sooner = seeds[min(number + 6, count - 1), 0], seeds[min(number + 3, count - 1), 0]
        for offset in (-MARGIN, 0, MARGIN):
            prefetch(text, later + offset)
        prefetch(index.nearest, later >> COARSE)
        prefetch(index.starts, np.int64(index.nearest[sooner >> COARSE]))
        place, at = seeds[number, 0], seeds[number, 1]
        diagonal = place - at
        if _is_followed(followed, diagonal, at):
            continue
        onward, after = _extend(query, text, at + 4, diagonal, 1)
        back, before = _extend(query, text, at + 3, diagonal, -1)
        followed[diagonal & (_DIAGONALS - 1)] = (diagonal << 20) + at + 4 + after
        if onward + back >= least:
            start = at + 4 - before
            target = np.int64(index.nearest[(start + diagonal) >> COARSE])
            while index.starts[target + 1] <= start + diagonal:
                target += 1
            stretch = stretches[found]
            stretch[TARGET], stretch[START] = target, start - MARGIN
            stretch[SHIFT] = diagonal + MARGIN - index.starts[target]
            stretch[LENGTH], stretch[SCORE] = before + after, onward + back
            found += 1
    return found


@inlined
def _extend(query: Array, text: Array, first: int, diagonal: int, step: int) -> tuple[int, int]:
    """Give the best score along a diagonal in one direction, and the length that has it."""
    score = best = length = done = 0
    at = first
    while score > best - _DROP:
        score += SCORES[query[np.uint64(at)], text[np.uint64(at + diagonal)]]
        at, done = at + step, done + 1
        length, best = done if score > best else length, max(best, score)
    return best, length


def chained(stretches: Array) -> Array:
    """Estimate each target's score with gaps.

    It gives the last stretch of each target's best chain, with the score of the whole chain.
    """
    target, start, shift = (stretches[:, of].astype(np.int64) for of in (TARGET, START, SHIFT))
    return _chained(stretches.take(np.argsort(target << 32 | start << 12 | shift & 4095), 0))


@compiled
def _chained(stretches: Array) -> Array:
    chains, totals = np.empty_like(stretches), np.empty(len(stretches), np.int64)
    count = first = 0
    for number in range(len(stretches)):
        own = stretches[number]
        if own[TARGET] != stretches[first, TARGET]:
            first = number
        totals[number] = own[SCORE]
        for earlier in range(max(first, number - 24), number):
            other = stretches[earlier]
            moved, apart = own[SHIFT] - other[SHIFT], own[START] - other[START] - other[LENGTH]
            overlap = max(0, -apart, -apart - moved)
            if overlap < own[LENGTH]:
                gain = own[SCORE] * (own[LENGTH] - overlap) // own[LENGTH]
                cost = OPEN + abs(moved) + max(apart, 0) // 16
                totals[number] = max(totals[number], totals[earlier] + gain - cost)
        count += number == first
        if number == first or totals[number] > chains[count - 1, SCORE]:
            for column in range(SCORE):
                chains[count - 1, column] = own[column]
            chains[count - 1, SCORE] = totals[number]
    return chains[:count]
