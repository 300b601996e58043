"""Residues as small numbers, and what they score against each other.

The low four bits of a residue's code are its *letter*. I and V, L and M, K and R, and F and Y each
share one, which loses little and lets a word of the index be a few bits for each residue.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from credo.clusters.blosum import ALPHABET, BLOSUM62

Array = NDArray[Any]

LETTERS = 16
_BY_CODE = "ILKFACDEGHNPQSTWVMRYX"
#: The code of any other residue, and of a masked one.
UNKNOWN = _BY_CODE.index("X")
#: The code that stands between two sequences. No alignment can cross it.
BREAK = UNKNOWN + 1
CODES = BREAK + 1
#: A gap of n residues costs `OPEN` + n - 1, as in BLAST.
OPEN = 12
#: The scale of BLOSUM62's scores without gaps: e to the power of this times a score is its odds.
LAMBDA = 0.3176

#: How often each residue occurs (Robinson and Robinson, 1991), in the order of the codes.
FREQUENCIES = np.array(
    [
        *(0.05142, 0.09019, 0.05744, 0.03856, 0.07805, 0.01925, 0.05364, 0.06295, 0.07377, 0.02199),
        *(0.04487, 0.05203, 0.04264, 0.07120, 0.05841, 0.01330, 0.06441, 0.02243, 0.05129, 0.03216),
    ]
)
#: Gives the bytes of a sequence their codes. Selenocysteine scores as cysteine, as in BLAST.
_KNOWN = {ord(residue): code for code, residue in enumerate(_BY_CODE)}
_KNOWN |= {ord("U"): _KNOWN[ord("C")], ord("\n"): BREAK}
ENCODING = bytes(_KNOWN.get(byte, UNKNOWN) for byte in range(256))


def encoded(sequence: str) -> Array:
    return np.frombuffer(sequence.encode().translate(ENCODING), np.uint8)


def _scores() -> Array:
    places = [(ALPHABET + "X").index(residue) for residue in _BY_CODE]
    scores = np.full((CODES, 32), -100, np.int8)
    scores[:BREAK, :BREAK] = BLOSUM62[np.ix_(places, places)]
    return scores


def _letter_scores() -> Array:
    """Score each residue against each letter, by the mean odds of the letter's residues."""
    weights = (np.arange(UNKNOWN)[:, None] % LETTERS == np.arange(LETTERS)) * FREQUENCIES[:, None]
    odds = np.exp(LAMBDA * SCORES[:, :UNKNOWN]) @ weights / weights.sum(axis=0)
    # What lies beyond a query's end says nothing against a word near it.
    odds[BREAK] = 1
    return np.asarray(np.round(np.log(odds) / LAMBDA).clip(-4).astype(np.int8))


#: By the codes of two residues.
SCORES = _scores()
#: By the code of a residue and a letter.
LETTER_SCORES = _letter_scores()
