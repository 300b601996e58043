"""Tells from a protein's homologs whether it is a fragment, or perhaps two proteins in one."""

from credo.annotation.homologs import Homologs
from credo.model.annotation import Homolog
from credo.model.stretches import overlap

#: A protein, or a homolog, counts as whole if this share of it is aligned.
WHOLE = 0.7
#: So many of the strongest hits are asked.
_BEST = 5
#: A remoter homolog may well be longer.
_LEAST_IDENTITY = 40


def is_fragment(homologs: Homologs) -> bool:
    """Tell whether all of a protein matches a part of its best homolog."""
    if not (hits := _odd_sized(homologs)):
        return False
    best = hits[0].alignment
    return best.of_query >= WHOLE > best.of_target and hits[0].identity >= _LEAST_IDENTITY


def fused_parts(homologs: Homologs) -> list[Homolog]:
    """Give two whole homologs that align with separate stretches, in the order of those."""
    hits = _odd_sized(homologs)
    wholes = [hit for hit in hits if hit.alignment.of_target >= WHOLE]
    if not hits or hits[0] not in wholes:
        return []
    first = hits[0].alignment.query_range
    apart = [hit for hit in wholes if not overlap(first, hit.alignment.query_range)]
    pair = [hits[0], apart[0]] if apart else []
    return sorted(pair, key=lambda hit: hit.alignment.query_range or (0, 0))


def _odd_sized(homologs: Homologs) -> list[Homolog]:
    """List the hits, or none if a strong one is all alike, or has the very same sequence."""
    hits = [x for x in homologs.all if x.alignment.query_range and x.alignment.target_range]
    shares = (min(hit.alignment.of_query, hit.alignment.of_target) for hit in hits[:_BEST])
    return [] if homologs.has_twin or any(share >= WHOLE for share in shares) else hits
