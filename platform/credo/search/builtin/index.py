"""The index of some sequences: every place in them, listed under the word that begins there.

A word is five letters, and with each place are stored four more from round them. So a search scores
nine residues of every place in a list by reading just that list, and looks at few of the sequences.
"""

import hashlib
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from credo.model import CredoError
from credo.model.errors import parameter
from credo.portions import portions
from credo.search.builtin.lanes import ENTRIES, lowest_bit, matching
from credo.search.builtin.pages import appending, mapped
from credo.search.builtin.residues import BREAK, ENCODING, LETTERS, UNKNOWN, Array
from credo.simulation.compilation import hot

#: Where the letters of a word, and those of its context, lie from its first.
WORD = (0, 1, 3, 6, 8)
CONTEXT = (-2, 4, 7, 10)
WORDS = LETTERS ** len(WORD)
#: The text begins and ends with so many breaks, so that a window never leaves it.
MARGIN = 64
#: `Index.nearest` has an entry for every two to the power of so many places.
COARSE = 8
#: A place is a number of 32 bits.
MAX_RESIDUES = 4_000_000_000


class Index(NamedTuple):
    """Arrays that are mapped from files, so that all processes share one copy."""

    #: The codes of all the sequences, with a break after each.
    text: Array
    #: Where each sequence starts, and a last entry for the end.
    starts: Array
    #: The sequence at every 256th place.
    nearest: Array
    #: A hash of each sequence, which tells its copies.
    hashes: Array
    #: Where each word's entries start, and for each entry its place and its context.
    lists: Array
    places: Array
    contexts: Array

    @classmethod
    def open(cls, folder: Path) -> Self:
        types = np.uint8, np.int64, np.uint32, np.int64, np.uint32, np.uint32, np.uint16
        files = zip(cls._fields, types, strict=True)
        return cls(*(np.frombuffer(mapped(folder / name), type) for name, type in files))

    @property
    def size(self) -> int:
        return len(self.hashes)

    @property
    def residues(self) -> int:
        return int(self.starts[-1] - self.starts[0]) - self.size


def write_index(fasta: Path, folder: Path, threads: int) -> None:
    """Index a FASTA file that has a line for each sequence. It takes little memory beside that."""
    with fasta.open("rb") as lines:
        _write_text(islice(lines, 1, None, 2), folder)
    text = np.frombuffer(mapped(folder / "text"), np.uint8)
    ends, total = [np.zeros(1, np.int64)], 0
    with (
        appending(folder / "places") as add_places,
        appending(folder / "contexts") as add_contexts,
        ThreadPoolExecutor(min(threads, 4)) as pool,
    ):
        for own_ends, places, contexts in pool.map(_list_words, [text] * LETTERS, range(LETTERS)):
            ends.append(total + own_ends)
            total += len(places)
            add_places(places.data)
            add_contexts(contexts.data)
        # Entries are read many at once, and so past the last.
        add_places(bytes(4 * ENTRIES))
        add_contexts(bytes(2 * ENTRIES))
    np.concatenate(ends).astype(np.uint32).tofile(folder / "lists")


def _write_text(sequences: Iterator[bytes], folder: Path) -> None:
    lengths, size, margin = [MARGIN], MARGIN, bytes([BREAK] * MARGIN)
    with appending(folder / "text") as add_text, (folder / "hashes").open("wb") as hashes:
        add_text(margin)
        for some in portions(sequences, 10_000):
            add_text(b"".join(some).translate(ENCODING))
            hashes.writelines(hashlib.sha1(s, usedforsecurity=False).digest()[:8] for s in some)
            lengths += map(len, some)
            size += sum(map(len, some))
            if size > MAX_RESIDUES:
                raise CredoError(
                    f"Credo's own search takes at most {MAX_RESIDUES:,} residues in one dataset;"
                    f" split the file, or choose another {parameter('engine')}"
                )
        add_text(margin)
    starts = np.cumsum(lengths)
    starts.tofile(folder / "starts")
    nearest = starts.searchsorted(np.arange(0, starts[-1] + 1, 1 << COARSE), "right") - 1
    nearest.clip(0).astype(np.uint32).tofile(folder / "nearest")


def _list_words(text: Array, letter: int) -> tuple[Array, Array, Array]:
    """Sort the places whose word begins with one letter. Gives where each word's end, too."""
    counts = np.zeros(WORDS // LETTERS, np.int64)
    places, contexts = np.empty(0, np.uint32), np.empty(0, np.uint16)
    _distribute(text, letter, counts, places, contexts)
    ends = counts.cumsum()
    places, contexts = np.empty(ends[-1], np.uint32), np.empty(ends[-1], np.uint16)
    _distribute(text, letter, ends - counts, places, contexts)
    return ends, places, contexts


@hot
def _distribute(text: Array, letter: int, next: Array, places: Array, contexts: Array) -> None:
    """Count the words that begin with a letter or, given room, put each at its `next` entry."""
    for first in range(MARGIN, len(text) - MARGIN, 64):
        starting = matching(text, first, letter)
        while starting:
            place = first + lowest_bit(starting)
            starting &= starting - 1
            word = highest = context = 0
            for offset in WORD:
                word = word * LETTERS + text[place + offset] % LETTERS
                highest = max(highest, text[place + offset])
            if highest < UNKNOWN:
                word &= WORDS // LETTERS - 1
                if len(places):
                    for number, offset in enumerate(CONTEXT):
                        context |= (text[place + offset] % LETTERS) << 4 * number
                    places[next[word]], contexts[next[word]] = place, context
                next[word] += 1
