"""One clean form for a protein's residues."""

import re

MAX_RESIDUES = 100_000

NOT_SEQUENCE = re.compile(r"[^A-Za-z*.\-\d\s]")
_STOP = re.compile(r"(?<=[A-Za-z])\.")
_FILLER = re.compile(r"[^A-Za-z*]+")


def clean_sequence(text: str) -> str:
    """Drop gaps, spaces and numbering. A stop inside, as in a pseudogene, is an unknown residue."""
    return _letters(text).upper().rstrip("*").replace("*", "X")


def count_stops(text: str) -> int:
    """Count the stops inside a sequence."""
    return _letters(text).rstrip("*").count("*")


def _letters(text: str) -> str:
    """Keep the letters and stops of a piece of sequence, or raise ValueError with a stray sign."""
    if text.isalpha() and text.isascii():
        return text
    if stray := NOT_SEQUENCE.search(text):
        raise ValueError(f"{stray[0]!r} is not an amino acid")
    # gffread writes a stop as a dot. In an alignment, whose gaps come in runs, a dot is a gap.
    is_aligned = "-" in text or ".." in text or not (text.isupper() or text.islower())
    return _FILLER.sub("", text if is_aligned else _STOP.sub("*", text))
