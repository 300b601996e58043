"""Stretches of a query, and how hits to one are kept from crowding out those to another."""

from collections.abc import Iterable, Sequence

#: The first and last residue of an alignment, counted from 1.
Span = tuple[int, int]

#: A shorter stretch is too short for a domain.
SHORTEST = 50
#: So many hits to the stretches that the best ones leave open are kept beside those.
FURTHER = 25
#: Two hits are to one stretch if they share this much of the shorter one.
OVERLAP = 0.3


def overlap(one: Span | None, other: Span | None) -> bool:
    """Tell whether two hits are to one stretch. One that has no place may be anywhere."""
    if not (one and other):
        return True
    (start, end), (first, last) = one, other
    return min(end, last) - max(start, first) >= OVERLAP * min(end - start, last - first)


def best_and_further(spans: Sequence[Span], limit: int) -> list[int]:
    """Of alignments in order of merit, give the positions of the best and of further ones."""
    chosen = list(range(min(limit, len(spans))))
    if len(spans) > limit:
        covered = _covered(spans[:limit])
        further = (at for at in range(limit, len(spans)) if _is_apart(spans[at], covered))
        chosen += (at for at, _ in zip(further, range(FURTHER), strict=False))
    return chosen


def left_open(sequence: str, spans: Iterable[Span]) -> str | None:
    """Give a sequence with X for all that is aligned, if a long stretch of it is not."""
    bits = f"{_covered(spans):b}"[::-1].ljust(len(sequence), "0")[: len(sequence)]
    if "0" * SHORTEST not in bits:
        return None
    return "".join("X" if bit == "1" else r for r, bit in zip(sequence, bits, strict=True))


def _covered(spans: Iterable[Span]) -> int:
    """Give a set of residues as the bits of a number."""
    covered = 0
    for start, end in spans:
        covered |= (1 << end) - (1 << start - 1)
    return covered


def _is_apart(span: Span, covered: int) -> bool:
    own = _covered([span])
    return 2 * (own & covered).bit_count() < own.bit_count()
