"""Embeds sequences in several threads, and says how long that will take."""

import time
from collections.abc import Iterable, Iterator
from random import Random

from credo.embedding.esm import Esm
from credo.embedding.vectors import PRECISION, Array
from credo.model.sequence import sequence_properties
from credo.threads import in_threads

#: What is done is handed over this often, in seconds.
_EVERY = 2
#: Windows are about so long, for the average residue of a reference.
_USUAL_WINDOW = 360


def embed_all(
    model: Esm, sequences: Iterable[str], threads: int
) -> Iterator[tuple[dict[str, Array], int]]:
    """Yield some vectors by checksum every few seconds, with the count of their residues."""
    done, residues, since = dict[str, Array](), 0, time.monotonic()
    embedded = in_threads(lambda each: (each, model.embed(each)), sequences, threads, ahead=8)
    for sequence, vector in embedded:
        done[sequence_properties(sequence)["checksum"]] = vector.astype(PRECISION)
        residues += len(sequence)
        if time.monotonic() - since > _EVERY:
            yield done, residues
            done, residues, since = {}, 0, time.monotonic()
    yield done, residues


def residues_a_second(model: Esm, threads: int) -> float:
    """Measure the speed on this machine, once the code is compiled."""
    model.embed("M")
    started, sequences = time.perf_counter(), ["A" * _USUAL_WINDOW] * 4 * threads
    residues = sum(count for _, count in embed_all(model, sequences, threads))
    return residues / (time.perf_counter() - started)


def shuffled(sequence: str) -> str:
    """Give a protein's residues in a random order that they alone decide."""
    return "".join(Random(sequence).sample(sequence, len(sequence)))
