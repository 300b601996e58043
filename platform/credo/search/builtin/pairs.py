"""Makes the alignment of a hit again, so that no alignment need be stored."""

from typing import NamedTuple

import numpy as np

from credo.search.builtin.residues import Array, encoded
from credo.search.builtin.smith_waterman import OF_QUERY, OF_TARGET, PAIR, align, table_for

GAP = "-"
_USUAL_LENGTH = 1_000
_SLACK = 2


class Pairing(NamedTuple):
    """The best local alignment of two sequences, with its score in BLOSUM62."""

    score: int
    #: The first residue of each that is aligned, counted from 1.
    query_start: int
    target_start: int
    #: The aligned residues of each, with a dash for a gap.
    query: str
    target: str


def pairing(query: str, target: str) -> Pairing:
    """Align two sequences as the search does.

    >>> pairing("MKWVTFISLLFLFSSAYSRGVFRR", "GGKWVTFISLLFLFPPSSAYSRGVFGG")[1:]
    (2, 3, 'KWVTFISLLFLF--SSAYSRGVF', 'KWVTFISLLFLFPPSSAYSRGVF')
    """
    query, target = query.upper(), target.upper()
    table = table_for(encoded(query), max(len(target), 1))
    score, query_end, target_end, count = align(table, encoded(target), 1)
    starts, rows = [], []
    for sequence, end, gap in ((query, query_end, OF_TARGET), (target, target_end, OF_QUERY)):
        has_residue = table.steps[:count][::-1] != gap
        start, row = end - int(has_residue.sum()), np.full(count, ord(GAP), np.uint8)
        row[has_residue] = np.frombuffer(sequence[start:end].encode(), np.uint8)
        starts.append(start + 1)
        rows.append(row.tobytes().decode())
    return Pairing(score, starts[0], starts[1], rows[0], rows[1])


class Aligner:
    """Aligns one query with any number of targets."""

    def __init__(self, query: str) -> None:
        self._query, self._table = query, table_for(encoded(query), _USUAL_LENGTH)

    def partners(self, target: str) -> dict[int, str]:
        """Give the query's residue for each place of a target, from 1, that is surely aligned.

        Near a gap or an end, another alignment would score about as much. Well within a gap, the
        query has `GAP`.
        """
        if len(self._query) + len(target) > len(self._table.steps):
            self._table = table_for(self._table.query, len(target))
        _, query_end, target_end, count = align(self._table, encoded(target), 1)
        steps = self._table.steps[:count]
        in_query = query_end - (steps != OF_TARGET).cumsum()
        in_target = target_end + 1 - (steps != OF_QUERY).cumsum()
        is_paired, is_lacking = (_well_within(steps == step) for step in (PAIR, OF_TARGET))
        residues = map(self._query.__getitem__, in_query[is_paired].tolist())
        paired = dict(zip(in_target[is_paired].tolist(), residues, strict=True))
        return paired | dict.fromkeys(in_target[is_lacking].tolist(), GAP)


def _well_within(flags: Array) -> Array:
    """Flag the places that have `_SLACK` flagged ones on either side."""
    outside = np.r_[np.ones(_SLACK), ~flags, np.ones(_SLACK)]
    within: Array = np.convolve(outside, np.ones(2 * _SLACK + 1), "valid")[: len(flags)] == 0
    return within
