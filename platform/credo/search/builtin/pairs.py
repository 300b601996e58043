"""Makes the alignment of a hit again, so that no alignment need be stored."""

from typing import NamedTuple

import numpy as np

from credo.search.builtin.residues import encoded
from credo.search.builtin.smith_waterman import OF_QUERY, OF_TARGET, align, table_for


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
        start, row = end - int(has_residue.sum()), np.full(count, ord("-"), np.uint8)
        row[has_residue] = np.frombuffer(sequence[start:end].encode(), np.uint8)
        starts.append(start + 1)
        rows.append(row.tobytes().decode())
    return Pairing(score, starts[0], starts[1], rows[0], rows[1])
