"""The words to look up for a query: its own, and those that score well against them."""

from typing import NamedTuple

import numpy as np

from credo.search.builtin.index import CONTEXT, MARGIN, WORD
from credo.search.builtin.residues import BREAK, LETTER_SCORES, LETTERS, SCORES, UNKNOWN, Array
from credo.simulation.compilation import compiled

#: For each residue, the letters from its best to its worst.
_BEST_FIRST = np.argsort(-LETTER_SCORES, axis=1, kind="stable")
#: A repeat has a period of at most so many residues. Longer ones, as of zinc fingers, are domains.
_LONGEST_PERIOD = 12
#: A stretch is masked if it scores so much against itself a period earlier.
_REPEAT_SCORE = 30


class Depth(NamedTuple):
    """How hard a search looks. All these are scores, and lower ones find more and take longer."""

    #: The least of a word, and the most that it may lie below the query's own.
    word: int
    drop: int
    #: The least of a word with its context, and of the 32 residues round it.
    context: int
    window: int
    #: The least of a stretch without gaps. Chance gives a great many weaker ones.
    stretch: int


@compiled
def masked(query: Array) -> Array:
    """Give a query between margins, with X for its short repeats and its runs of a few residues.

    Such stretches arise again and again, so they say nothing of descent (Frith, 2011).
    """
    padded = np.full(len(query) + 2 * MARGIN, BREAK, np.uint8)
    for at in range(len(query)):
        padded[MARGIN + at] = query[at]
    for period in range(1, _LONGEST_PERIOD + 1):
        score = best = start = done = 0
        for at in range(period, len(query)):
            if score <= 0:
                score, best, start = 0, 0, at - period
            score += min(SCORES[query[at], query[at - period]], 6)
            if score > best:
                best = score
                if best >= _REPEAT_SCORE:
                    padded[MARGIN + max(start, done) : MARGIN + at + 1], done = UNKNOWN, at
            elif score < best - _REPEAT_SCORE // 2:
                score = 0
    return padded


@compiled
def similar_words(query: Array, is_open: Array, depth: Depth) -> Array:
    """List the words for the open places of a masked query.

    Each row has a word, its place in the query, and the score that its context must reach.
    """
    words, count = np.empty((1024, 3), np.int32), 0
    # The best that the letters from each one on can add.
    rest = np.zeros(len(WORD) + 1, np.int64)
    for at in range(MARGIN, len(query) - MARGIN):
        highest = context = 0
        for number in range(len(WORD) - 1, -1, -1):
            code = query[at + WORD[number]]
            rest[number] = rest[number + 1] + LETTER_SCORES[code, code % LETTERS]
            highest = max(highest, code)
        if highest >= UNKNOWN or not is_open[at - MARGIN]:
            continue
        for offset in CONTEXT:
            context += LETTER_SCORES[query[at + offset], query[at + offset] % LETTERS]
        # A place with the query's very residues always passes.
        least = min(max(depth.word, rest[0] - depth.drop), rest[0])
        whole = min(depth.context, rest[0] + context)
        first = count
        words[first, 0], words[first, 2], count = 0, 0, count + 1
        for number in range(len(WORD)):
            code, end = query[at + WORD[number]], count
            if len(words) < end + LETTERS * (end - first) + 1:
                words = enlarged(words, 2 * (end + LETTERS * (end - first)))
            # Each beginning gives way to its best continuation, and the others are appended.
            for row in range(first, end):
                word, score = words[row, 0], words[row, 2]
                for rank in range(LETTERS):
                    letter = _BEST_FIRST[code, rank]
                    further = score + LETTER_SCORES[code, letter]
                    if rank and further + rest[number + 1] < least:
                        break
                    to = count if rank else row
                    words[to, 0], words[to, 2] = word * LETTERS + letter, further
                    count += rank > 0
        for row in range(first, count):
            words[row, 1], words[row, 2] = at, whole - words[row, 2]
    return words[:count]


@compiled
def enlarged(rows: Array, size: int) -> Array:
    larger = np.empty((size, rows.shape[1]), rows.dtype)
    for row in range(len(rows)):
        for column in range(rows.shape[1]):
            larger[row, column] = rows[row, column]
    return larger
