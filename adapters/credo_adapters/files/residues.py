"""One clean form for a protein's residues."""

import re

MAX_RESIDUES = 100_000

NOT_SEQUENCE = re.compile(r"[^A-Za-z*.\-\d\s]")
_FILLER = re.compile(r"[^A-Za-z*]+")


def clean_sequence(text: str) -> str:
    """Drop gaps, spaces and numbering. A stop inside, as in a pseudogene, is an unknown residue."""
    return _letters(text).upper().rstrip("*").replace("*", "X")


def _letters(text: str) -> str:
    """Keep the letters and stops of a piece of sequence, or raise ValueError with a stray sign."""
    if text.isalpha() and text.isascii():
        return text
    if stray := NOT_SEQUENCE.search(text):
        raise ValueError(f"{stray[0]!r} is not an amino acid")
    return _FILLER.sub("", text)
