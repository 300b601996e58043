"""The best local alignment of two sequences (Smith and Waterman, 1981; Gotoh, 1982).

The table has a row for each residue of the target, and is filled a vector at a time, with the query
in stripes (Farrar, 2007). Gaps that cross from one stripe into the next are worked out once a row,
and are applied when that row is read. The way back is told from the scores alone. A large table is
kept a block at a time, so memory grows with the query times the root of the target's length.
"""

import math
from typing import NamedTuple

import numpy as np

from credo.search.builtin.lanes import (
    BYTES,
    carried_up,
    cleared,
    larger,
    largest,
    less_to_zero,
    load,
    moved_up,
    plus,
    store,
)
from credo.search.builtin.residues import CODES, OPEN, SCORES, Array
from credo.simulation.compilation import compiled, hot, inlined

#: The steps of an alignment: a pair of residues, or a residue of only the query or the target.
PAIR, OF_QUERY, OF_TARGET = range(3)
#: A block of the table may take so many bytes, if it needs no more to keep the blocks few.
BLOCK_BYTES = 1 << 22


class Table(NamedTuple):
    """Room to align one query with targets of up to some length."""

    query: Array
    #: By residue of the target, by vector and by lane: the scores of the query.
    profile: Array
    #: A block's rows, after the last of the block before. After a row's own vectors come the gaps
    #: that enter its lanes, and its best scores.
    rows: Array
    #: The best scores that end in a gap in the query, for the row that was filled last.
    gapped: Array
    #: For each block, its first row and `gapped` as they were before it was filled.
    saved: Array
    #: The steps of the last alignment, from its end to its start.
    steps: Array


def table_for(query: Array, longest: int) -> Table:
    """Use lanes of 16 bits, unless the query could score more than those hold."""
    type = np.dtype(np.int16 if SCORES[query, query].clip(0).sum() < 32_000 else np.int32)
    lanes = BYTES // type.itemsize
    width = -(-len(query) // lanes)
    striped = np.full(width * lanes, CODES - 1, np.uint8)
    striped[: len(query)] = query
    profile = _aligned((CODES, width, lanes), type)
    profile[:] = SCORES[:, striped.reshape(lanes, width).T]
    height = min(longest, max(BLOCK_BYTES // (BYTES * (width + 2)), math.isqrt(longest)))
    return Table(
        query,
        profile,
        _aligned((height + 1, width + 2, lanes), type),
        _aligned((width + 2, lanes), type),
        _aligned((-(-longest // height), 2, width + 2, lanes), type),
        np.empty(len(query) + longest, np.uint8),
    )


def _aligned(shape: tuple[int, ...], type: np.dtype[np.generic]) -> Array:
    """Make an array whose vectors each lie within one line of the cache."""
    size = math.prod(shape) * type.itemsize
    room = np.empty(size + BYTES, np.uint8)
    start = -room.__array_interface__["data"][0] % BYTES
    return room[start : start + size].view(type).reshape(shape)


@compiled
def align(table: Table, target: Array, least: int) -> tuple[int, int, int, int]:
    """Give the best score and, if that is at least `least`, trace its alignment.

    With the score come the alignment's ends in the query and the target, and its number of steps.
    """
    rows, height, width = table.rows, len(table.rows) - 1, table.profile.shape[1]
    best = row = column = block = 0
    for vector in range(width + 2):
        for each in range(2):
            store(table.saved[0, each], vector, cleared(load(rows, 0)))
    for block in range(-(-len(target) // height)):
        if block:
            _copy(rows[height], table.saved[block, 0])
            _copy(table.gapped, table.saved[block, 1])
        top = _fill(table, target, block)
        if top > best:
            best, row = top, 1
            while largest(load(rows[row], width + 1)) < best:
                row += 1
            column = _first_with(rows[row], best)
            row += block * height
    if best < max(least, 1):
        return best, 0, 0, 0
    return best, column + 1, row, _trace(table, target, block, row, column, best)


@inlined
def _copy(source: Array, to: Array) -> None:
    for vector in range(len(source)):
        store(to, vector, load(source, vector))


@inlined
def _first_with(row: Array, score: int) -> int:
    width = len(row) - 2
    lane = vector = 0
    while row[width + 1, lane] < score:
        lane += 1
    while row[vector, lane] < score:
        vector += 1
    return lane * width + vector


@hot
def _fill(table: Table, target: Array, block: int) -> int:
    """Fill one block of rows, and give its best score."""
    rows, profile, gapped = table.rows, table.profile, table.gapped
    height, width = len(rows) - 1, profile.shape[1]
    _copy(table.saved[block, 0], rows[0])
    _copy(table.saved[block, 1], gapped)
    entering = load(rows, width)
    best = zero = cleared(entering)
    last = load(rows, width - 1)
    for row in range(min(height, len(target) - block * height)):
        above, own = row * (width + 2), (row + 1) * (width + 2)
        scores = np.int64(target[block * height + row]) * width
        corner = moved_up(larger(last, plus(entering, 1 - width)))
        across = top = zero
        for vector in range(width):
            upper = larger(load(rows, above + vector), entering)
            down = larger(plus(load(gapped, vector), -1), less_to_zero(upper, OPEN))
            cell = larger(plus(corner, load(profile, scores + vector)), down)
            last = larger(cell, across)
            store(gapped, vector, down)
            store(rows, own + vector, last)
            across = larger(plus(across, -1), plus(cell, -OPEN))
            corner, entering, top = upper, plus(entering, -1), larger(top, cell)
        entering, best = carried_up(larger(across, zero), width), larger(best, top)
        store(rows, own + width, entering)
        store(rows, own + width + 1, top)
    return int(largest(best))


@inlined
def _cell(row: Array, column: int) -> int:
    if column < 0:
        return 0
    width = len(row) - 2
    lane = np.uint32(column) // np.uint32(width)
    vector = column - np.int64(lane) * width
    return int(max(row[vector, lane], row[width, lane] - vector))


@hot
def _trace(table: Table, target: Array, block: int, row: int, column: int, score: int) -> int:
    """Write the steps back from a cell, and count them. `block` is the one that is filled now."""
    rows, steps, height = table.rows, table.steps, len(table.rows) - 1
    count, in_gap = 0, False
    while score > 0:
        if row <= block * height:
            block = (row - 1) // height
            _fill(table, target, block)
        own, above = rows[row - block * height], rows[row - block * height - 1]
        if not in_gap:
            corner = _cell(above, column - 1)
            if corner + SCORES[table.query[column], target[row - 1]] == score:
                steps[count], score = PAIR, corner
                count, row, column = count + 1, row - 1, column - 1
                continue
            # Within a gap that could end here, each cell further back has at least one more.
            length = 1
            while score + length <= _cell(own, column - length) < score + OPEN - 1 + length:
                length += 1
            if _cell(own, column - length) == score + OPEN - 1 + length:
                steps[count : count + length] = OF_QUERY
                count, column, score = count + length, column - length, score + OPEN - 1 + length
                continue
        in_gap = _cell(above, column) != score + OPEN
        steps[count], score = OF_TARGET, score + (1 if in_gap else OPEN)
        count, row = count + 1, row - 1
    return count
