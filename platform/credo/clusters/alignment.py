"""Sequence identity as CD-HIT defines it, and the greedy rule that clusters by it.

The identity of two sequences is the number of identical residues in their best local alignment
(BLOSUM62, a gap of n costs 11 + n), as a share of the shorter sequence. The alignment keeps to a
band round the diagonals on which the two share many words of three residues, so it costs about
their length times 50, where the whole table would cost the product of their lengths.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from numpy.typing import NDArray

from credo.clusters.blosum import ALPHABET, BLOSUM62
from credo.clusters.sequences import Numbers, Sequences
from credo.model.progress import Progress, Step
from credo.simulation.compilation import compiled

Array = NDArray[Any]

_ALPHABET = ALPHABET.encode()
_CODES = np.array([(_ALPHABET + bytes([byte])).index(byte) for byte in range(256)], np.int64)
_LETTERS = len(_ALPHABET) + 1
_MARGIN = 20
#: A member is aligned with this many of its group's representatives at most, the likeliest first.
_TRIES = 4
_AT_ONCE = 2_000

# A cell of the table is one integer: from the top its score, its identical residues, and the
# residues of the member that it spans. So `max` carries all three, and no traceback is needed.
_SCORE, _SAME, _SPANNED = 1 << 40, 1 << 20, 1
_OPEN, _EXTEND = 12 * _SCORE, _SCORE
_GAINS = BLOSUM62 * _SCORE + _SPANNED
_GAINS += np.diag([_SAME] * len(_ALPHABET) + [0])


def align(
    sequences: Sequences,
    representatives: Numbers,
    members: Numbers,
    threads: int,
    progress: Progress,
) -> tuple[Array, Numbers]:
    """Give each pair's identity in percent, and how many residues of the member are aligned."""
    identity, spanned = np.empty(len(members)), np.empty(len(members), np.int64)
    places = sequences.text, sequences.starts, sequences.lengths

    def some(start: int) -> None:
        at = slice(start, start + _AT_ONCE)
        align_pairs(*places, representatives[at], members[at], identity[at], spanned[at])

    _in_parallel(some, len(members), "Aligning members with representatives", threads, progress)
    return identity, spanned


def greedy(
    sequences: Sequences,
    groups: Numbers,
    members: Numbers,
    threshold: float,
    threads: int,
    progress: Progress,
) -> tuple[Numbers, Array]:
    """Split groups into clusters, and give each member's representative and identity with it.

    Within a group, from the longest sequence to the shortest, each joins a representative with
    which it has the threshold's identity, or else becomes one (Chen et al., section 3).
    """
    order = np.lexsort((members, -sequences.lengths[members], groups))
    bounds = np.append(np.unique(groups[order], return_index=True)[1], len(order))
    ordered, chosen, identity = members[order], np.empty_like(members), np.empty(len(members))
    places = sequences.text, sequences.starts, sequences.lengths

    def some(start: int) -> None:
        some_bounds = bounds[start : start + _AT_ONCE + 1]
        _split_groups(*places, ordered, some_bounds, float(threshold), chosen, identity)

    _in_parallel(some, len(bounds) - 1, "Choosing representatives", threads, progress)
    back = np.argsort(order)
    return chosen[back], identity[back]


def _in_parallel(
    work: Callable[[int], None], size: int, label: str, threads: int, progress: Progress
) -> None:
    starts, pool = range(0, size, _AT_ONCE), ThreadPoolExecutor(threads)
    try:
        progress(Step(label, 0, size))
        for start, _ in zip(starts, pool.map(work, starts), strict=True):
            progress(Step(label, start, size))
    finally:
        pool.shutdown(cancel_futures=True)


@compiled
def align_pairs(
    text: Array,
    starts: Array,
    lengths: Array,
    representatives: Array,
    members: Array,
    identity: Array,
    spanned: Array,
) -> None:
    """Write each pair's `identity` and `spanned`, for sequences that lie in a text."""
    last = np.full(_LETTERS**3, -1, np.int32)
    for i in range(len(members)):
        member = _encode(text, starts[members[i]], lengths[members[i]])
        other = _encode(text, starts[representatives[i]], lengths[representatives[i]])
        earlier = _list_words(member, last)
        identity[i], spanned[i] = _align(member, other, _diagonals(other, last, earlier))
        _forget_words(member, last)


@compiled
def _split_groups(
    text: Array,
    starts: Array,
    lengths: Array,
    members: Array,
    bounds: Array,
    threshold: float,
    chosen: Array,
    identity: Array,
) -> None:
    last = np.full(_LETTERS**3, -1, np.int32)
    for group in range(len(bounds) - 1):
        first, end, count = bounds[group], bounds[group + 1], 0
        representatives, promise = np.empty(end - first, np.int64), np.empty(end - first, np.int64)
        for i in range(first, end):
            member = _encode(text, starts[members[i]], lengths[members[i]])
            earlier = _list_words(member, last)
            for r in range(count):
                other = _encode(text, starts[representatives[r]], lengths[representatives[r]])
                promise[r] = _promise(_diagonals(other, last, earlier))
            chosen[i], identity[i] = members[i], 100.0
            for _ in range(min(count, _TRIES)):
                best = promise[:count].argmax()
                promise[best], candidate = -1, representatives[best]
                other = _encode(text, starts[candidate], lengths[candidate])
                found, _spanned = _align(member, other, _diagonals(other, last, earlier))
                if found >= threshold:
                    chosen[i], identity[i] = candidate, found
                    break
            if chosen[i] == members[i]:
                representatives[count] = members[i]
                count += 1
            _forget_words(member, last)


@compiled
def _encode(text: Array, start: int, length: int) -> Array:
    codes = np.empty(length, np.int64)
    for i in range(length):
        codes[i] = _CODES[text[start + i]]
    return codes


@compiled
def _word(codes: Array, i: int) -> Any:
    return (codes[i] * _LETTERS + codes[i + 1]) * _LETTERS + codes[i + 2]


@compiled
def _list_words(member: Array, last: Array) -> Array:
    """Put each word's last position in `last`, and give for each position the one before it."""
    earlier = np.empty(len(member), np.int32)
    for i in range(len(member) - 2):
        earlier[i], last[_word(member, i)] = last[_word(member, i)], i
    return earlier


@compiled
def _forget_words(member: Array, last: Array) -> None:
    for i in range(len(member) - 2):
        last[_word(member, i)] = -1


@compiled
def _diagonals(other: Array, last: Array, earlier: Array) -> Array:
    """Count the shared words on each diagonal. That of (i, j) is j - i + the member's length."""
    words = np.zeros(len(earlier) + len(other), np.int64)
    for j in range(len(other) - 2):
        i = last[_word(other, j)]
        while i >= 0:
            words[j - i + len(earlier)] += 1
            i = earlier[i]
    return words


@compiled
def _promise(words: Array) -> int:
    """Add up the shared words, except on diagonals that have no more than chance gives."""
    total = 0
    for count in words:
        total += max(count - 1, 0)
    return total


@compiled
def _align(member: Array, other: Array, words: Array) -> tuple[float, int]:
    n, m = len(member), len(other)
    telling = min(words.max(), 4 + min(n, m) // 400)
    low, high = m, -n
    for diagonal in range(n + m):
        if words[diagonal] >= telling:
            low, high = min(low, diagonal - n - _MARGIN), diagonal - n + _MARGIN
    cells, gapped, best = np.zeros(m + 1, np.int64), np.zeros(m + 1, np.int64), 0
    for i in range(max(0, -high), min(n, m - low)):
        first, end = max(0, i + low), min(m, i + high + 1)
        gains, corner, across = _GAINS[member[i]], cells[first], 0
        row, down, letters = (
            cells[first + 1 : end + 1],
            gapped[first + 1 : end + 1],
            other[first:end],
        )
        for j in range(end - first):
            above = row[j]
            down[j] = max(down[j] - _EXTEND, above - _OPEN) + _SPANNED
            cell = max(corner + gains[letters[j]], down[j], 0)
            row[j], corner, best = max(cell, across), above, max(best, cell)
            across = max(across - _EXTEND, cell - _OPEN)
    return 100 * (best % _SCORE // _SAME) / min(n, m), best % _SAME
