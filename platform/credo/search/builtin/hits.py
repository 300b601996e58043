"""Aligns a query with its candidates, and describes each alignment as BLAST would."""

import numpy as np

from credo.model import Engine
from credo.search.builtin.index import Index
from credo.search.builtin.residues import CODES, Array
from credo.search.builtin.significance import bits_of, evalue_of, for_composition
from credo.search.builtin.smith_waterman import OF_QUERY, OF_TARGET, PAIR, Table, align
from credo.simulation.compilation import compiled, hot

#: The columns of a hit's figures, which are the last ten of BLAST's twelve.
IDENTITY, ALIGNED, MISMATCHES, GAPS = range(4)
QUERY_START, QUERY_END, TARGET_START, TARGET_END, EVALUE, BITS = range(4, 10)
SIGNIFICANT = Engine.MAX_EVALUE


@compiled
def judge(
    table: Table,
    query: Array,
    index: Index,
    targets: Array,
    residues: int,
    evalue: float,
    votes: Array,
) -> tuple[Array, Array]:
    """Give the figures of some targets, and whether only its composition kept each from a hit.

    The table may be that of the masked query. Each hit adds its residues to the `votes`, which
    are counted by place in the query and by code.
    """
    figures, is_biased = np.zeros((len(targets), BITS + 1)), np.zeros(len(targets), np.bool_)
    for number in range(len(targets)):
        start, end = index.starts[targets[number]], index.starts[targets[number] + 1]
        target, own, least = index.text[start : end - 1], figures[number], 1
        for step in (64, 32, 16, 8, 4):
            least += step * (
                evalue_of(float(least + step), len(query), len(target), residues) > evalue
            )
        score, query_end, target_end, count = align(table, target, least)
        own[EVALUE] = np.inf
        if count:
            pairs = _describe(table, query, target, query_end, target_end, count, own)
            adjusted = for_composition(score, pairs)
            own[EVALUE] = evalue_of(adjusted, len(query), len(target), residues)
            own[BITS] = bits_of(adjusted)
            is_biased[number] = own[EVALUE] > evalue and adjusted < 0.75 * score
            if own[EVALUE] <= SIGNIFICANT:
                _vote(table.steps[:count], target, query_end, target_end, votes)
    return figures, is_biased


@compiled
def _describe(
    table: Table, query: Array, target: Array, at: int, place: int, count: int, figures: Array
) -> Array:
    """Write the figures of the table's last alignment, and count its pairs by their codes."""
    pairs, same, paired, gaps, last = np.zeros((CODES, CODES), np.int32), 0, 0, 0, PAIR
    figures[QUERY_END], figures[TARGET_END] = at, place
    for step in table.steps[:count]:
        at, place = at - (step != OF_TARGET), place - (step != OF_QUERY)
        if step == PAIR:
            pairs[table.query[at], target[place]] += 1
            same, paired = same + (query[at] == target[place]), paired + 1
        gaps, last = gaps + (step != PAIR and step != last), step
    figures[QUERY_START], figures[TARGET_START] = at + 1, place + 1
    figures[IDENTITY], figures[ALIGNED] = 100 * same / count, count
    figures[MISMATCHES], figures[GAPS] = paired - same, gaps
    return pairs


@hot
def _vote(steps: Array, target: Array, at: int, place: int, votes: Array) -> None:
    for step in steps:
        at, place = at - (step != OF_TARGET), place - (step != OF_QUERY)
        if step == PAIR:
            votes[at, target[place]] += 1
