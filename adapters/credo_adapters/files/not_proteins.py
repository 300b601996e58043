"""Tells what in a FASTA file is no protein: other kinds of sequence, words, and lost headers."""

import re
from collections.abc import Sequence
from itertools import chain, pairwise

from credo.model import standard_schema

EMPTY = "a header without a sequence"
NUCLEOTIDES = "nucleotides, which must be translated first"
WORDS = "words instead of a sequence"

_BASES = str.maketrans("", "", "ACGTUN")
_THREE_LETTERS = re.compile(
    "(?:ALA|ARG|ASN|ASP|CYS|GLN|GLU|GLY|HIS|ILE|LEU|LYS|MET|PHE|PRO|SER|THR|TRP|TYR|VAL"
    "|ASX|GLX|SEC|PYL|XAA|TER|END|STOP){4,}"
)
_LETTER = re.compile("[A-Za-z]")
_ID = re.compile(r"[A-Za-z]{1,8}[.-]?\d")
#: English is full of these letters, and proteins all but lack them.
_RARE = re.compile("[JOU]", re.IGNORECASE)
_SIGNS = tuple(map(re.compile, ("[a-z]", "[A-Z]", r"[A-Za-z][.-]?\d|\d[A-Za-z]", r"[A-Za-z] +\w")))
#: Residues come in blocks of ten, and nobody wraps their lines wider than this.
_BLOCK, _WIDEST = 10, 150
#: The longest name that is told from a short line of residues by its length alone.
_NAME = 12
#: The most letters of a word, and the most words, that are taken for a protein's name.
_LONGEST_WORD, _PHRASE = 24, 8
_AMBIGUOUS = re.compile("[BJOUZ]", re.IGNORECASE)
_FILE_NAME = re.compile(r"\w\.(fa|faa|fas|fasta|fna|fsa|pep|seq|txt|tsv|csv|gz|bz2|xz|zst)$")


def fault_of(name: str, sequence: str) -> str | None:
    """Say what a cleaned sequence is, if it is no protein."""
    if not sequence:
        return EMPTY
    if not sequence.strip("X"):
        return "a sequence of nothing but X"
    if _THREE_LETTERS.fullmatch(sequence):
        return "three-letter codes, where one letter a residue is needed"
    return NUCLEOTIDES if _is_nucleotides(name, sequence) else None


def count_bases(sequence: str) -> int:
    return len(sequence) - len(sequence.translate(_BASES))


def is_words(line: str, following: str = "") -> bool:
    """Whether a line is prose or an id. Residues may have spaces too, but at even distances."""
    words = [word for word in line.split() if _LETTER.search(word)]
    if len(words) < 2:
        return len(line) <= _NAME and bool(_ID.match(line))
    width, *others = map(len, words)
    is_even = set(others[:-1]) <= {width} and others[-1] <= width
    if is_even and (width >= _BLOCK or len(words) > 2):
        return False
    is_mixed = not (line + following).isupper() and not (line + following).islower()
    return is_mixed or bool(_ID.match(words[0])) or sum(map(bool, map(_RARE.search, words))) > 1


def lost_header(lines: Sequence[str], start: int) -> int | None:
    """Find the line that is no part of a sequence. Before `start`, only words are looked for."""
    is_wrapped = len(set(map(len, lines[:-1]))) == 1 and len(lines[-1]) <= len(lines[0])
    if len(lines) < 2 or (is_wrapped and "".join(lines).isalpha()):
        return None
    # A sequence's last line may be a few residues and their number, which look like an id.
    suspects = [
        (at, line, following)
        for at, (line, following) in enumerate(pairwise([*lines, ""]))
        if (not line.isalpha() or len(line) < len(following)) and (following or " " in line)
    ]
    words = (at for at, line, following in suspects if is_words(line, following))
    names = (at for at, line, following in suspects if at >= start and _is_name(line, following))
    return next(chain(words, names), None)


def second_sequence(lines: Sequence[str]) -> int | None:
    """Find the line at which lines that have no header stop looking like one wrapped sequence."""
    for at, (line, following) in enumerate(pairwise(lines), 1):
        may_end = len(line) != len(lines[0]) or len(line) > _WIDEST or line.endswith("*")
        is_ragged = len(line) < len(following)
        if following[0] in "Mm" and (may_end or is_ragged):
            return at
        # Lines of uneven length prove nothing, unless the wrapping resumes or there is none.
        is_resumed = at > 1 and len(following) == len(lines[0])
        if _is_short(line, following) and (is_resumed or len(line) > _WIDEST):
            return at
    return None


def fused_sequence(lines: Sequence[str], numbers: Sequence[int]) -> int | None:
    """Find where a second protein starts below one header. `numbers` are those of the lines.

    The first ends in a short line and then a blank line or a stop, and the second starts with M.
    """
    for at in range(1, len(lines)):
        is_stopped = lines[at - 1].endswith("*")
        if lines[at][0] not in "Mm" or not (is_stopped or numbers[at] > numbers[at - 1] + 1):
            continue
        last = at - 2 if at > 1 and lines[at - 1] == "*" else at - 1
        # A protein of one line shows no width of its own, so that of the next one counts.
        widths = set(map(len, lines[:last] or lines[at:-1]))
        if len(widths) > 1:
            return None
        is_unwrapped = not last and len(lines[0]) > _WIDEST
        if len(lines[last]) < max(widths, default=0) or (is_stopped and is_unwrapped):
            return at
    return None


def is_phrase(lines: Sequence[str]) -> bool:
    """Tell whether text with no header is the name of a file or of a protein, and no peptide."""
    words = [word for line in lines for word in line.split() if _LETTER.search(word)]
    if len(lines) == 1 and _FILE_NAME.search(lines[0]):
        return True
    if not words or max(map(len, words)) > _LONGEST_WORD:
        return False
    text = "".join(words)
    if len(words) == 1:
        return not text.isupper() and (not text.islower() or bool(_AMBIGUOUS.search(text)))
    width, *others = map(len, words)
    is_even = set(others[:-1]) <= {width} and others[-1] <= width
    if is_even and (width >= _BLOCK or len(words) > 2):
        return False
    # Gaps and numbers make the blocks of a long sequence uneven.
    return len(words) <= _PHRASE and (not text.isupper() or bool(_AMBIGUOUS.search(text)))


def _is_name(line: str, following: str) -> bool:
    """A name is short, and either written unlike the next line or followed by a protein's start."""
    if not _is_short(line, following) or not _LETTER.search(line):
        return False
    is_unlike = any(sign.search(line) and not sign.search(following) for sign in _SIGNS)
    return is_unlike or (len(line) <= _NAME and len(following) > 3 * _NAME and following[0] in "Mm")


def _is_short(line: str, following: str) -> bool:
    return 4 * len(line) < 3 * len(following)


def _is_nucleotides(name: str, sequence: str) -> bool:
    # Nearly every protein is let off by its leucines, which are quicker counted.
    if len(sequence) < 12 or sequence.count("L") > 0.02 * len(sequence):
        return False
    if (bases := count_bases(sequence)) < 0.98 * len(sequence):
        return False
    dna = sequence.replace("U", "T")
    common = sum(dna.count(base) >= 0.05 * len(dna) for base in "ACGT")
    # Some real proteins are nearly all glycine and alanine, but those lack cysteine or threonine.
    if len(sequence) >= 60:
        return common == 4
    # A database of proteins vouches for its peptides, a few of which read like DNA.
    is_vouched = standard_schema().namespaces.recognise(name, ("Protein",)) is not None
    return bases == len(sequence) and common >= 3 and not is_vouched
