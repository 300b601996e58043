"""The entries of a flat file, each of which ends in a line `//`."""

import re
from collections.abc import Iterator

from credo.model import TextFile
from credo_adapters.files.residues import clean_sequence

MAX_ENTRY = 50_000_000

_END = re.compile(r"\n//[ \t]*(?=\n|\Z)")
#: A space does belong before these, as in "alpha- and beta-tubulin".
_AFTER_HYPHEN = ("and ", "or ", "to ")


def flat_entries(file: TextFile, opening: str) -> Iterator[str]:
    """Yield each entry's text, with `file.line` at its first line."""
    line = 1
    pending: list[str] = []
    size = 0
    for block in file.blocks():
        *ends, rest = _END.split("\n" + block)
        for end in ends:
            text = "".join(pending) + end
            entry = text.lstrip()
            file.line = line + text.count("\n", 0, len(text) - len(entry)) - 1
            if (second := entry.find("\n" + opening)) >= 0:
                file.line += entry.count("\n", 0, second) + 1
                raise file.error("what stands above this line is no entry that ends in //")
            if entry:
                yield entry
            line += text.count("\n") + 1
            pending, size = [], 0
        pending.append(rest.removesuffix("\n"))
        if (size := size + len(rest)) > MAX_ENTRY:
            file.line = line
            raise file.error(f"an entry may have at most {MAX_ENTRY:,} characters")
    if "".join(pending).strip():
        raise file.error("the file is cut short, as its last entry does not end in //")


def unwrapped(lines: str) -> str:
    """Make one text of wrapped lines, each but the first of which begins with its line's code.

    A line may break after a word's hyphen, where no space belongs.
    """
    first, *rest = lines.split("\n")
    text = first.strip()
    for line in rest:
        line = line[2:].strip()
        is_word = text[-1:] == "-" and text[-2:] != " -" and not line.startswith(_AFTER_HYPHEN)
        text += line if is_word or not text else f" {line}"
    return text


def check_length(file: TextFile, residues: str, stated: int) -> str:
    """Clean an entry's sequence, which must be as long as its first line says."""
    try:
        sequence = clean_sequence(residues)
    except ValueError as error:
        raise file.error(f"in this entry's sequence, {error}") from None
    if len(sequence) != stated and len(sequence) + residues.count("*") != stated:
        raise file.error(f"this entry states {stated} residues, and has {len(sequence)}")
    return sequence
