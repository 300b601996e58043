"""Tells from a protein's hits whether it is a fragment, or perhaps two proteins in one."""

from credo.model.paths import Alignment
from credo.model.ranking import Ranking
from credo.model.stretches import overlap

FRAGMENT, FUSION = "fragment", "possible fusion"
#: A protein, or a homolog, counts as whole if this share of it is aligned.
WHOLE = 0.7
#: So many of the strongest hits are asked.
_BEST = 5
#: A remoter homolog may well be longer.
_LEAST_IDENTITY = 40


def flags_of(ranking: Ranking) -> list[str]:
    """Flag nothing if the very sequence is a loaded protein's, or if a strong hit is all alike."""
    evidence = ranking.path_table.evidence
    if any(each.link == "MATCHES" for each in evidence):
        return []
    aligned = {e.alignment for e in evidence if e.link == "SIMILAR_TO" and not e.family}
    hits = sorted((a for a in aligned if a and a.query_range and a.target_range), key=_weakness)
    best = hits[:_BEST]
    if not best or any(min(hit.of_query, hit.of_target) >= WHOLE for hit in best):
        return []
    wholes = [hit for hit in hits if hit.of_target >= WHOLE]
    if best[0] in wholes and not all(overlap(best[0].query_range, x.query_range) for x in wholes):
        return [FUSION]
    is_cut = best[0].of_query >= WHOLE > best[0].of_target
    return [FRAGMENT] if is_cut and (best[0].identity or 0) >= _LEAST_IDENTITY else []


def _weakness(hit: Alignment) -> tuple[float, float, str]:
    return hit.evalue or 0, -hit.of_query * (hit.identity or 0), repr(hit)
