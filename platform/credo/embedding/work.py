"""What is still to be embedded of a reference, and the doing of it."""

import time
from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile

from credo.embedding.computing import embed_all, shuffled
from credo.embedding.esm import WINDOW, Esm
from credo.embedding.order import most_useful_first
from credo.embedding.vectors import Vectors
from credo.model.sequence import sequence_properties
from credo.store.donors import Donor

#: A reference gets one decoy for so many proteins, up to so many.
_PROTEINS_A_DECOY, _MOST_DECOYS = 4, 500


class Work:
    """`donors` come in the order of their checksums, and `read` gives the sequences of some ids."""

    def __init__(
        self, donors: Sequence[Donor], stored: Vectors, read: Callable[[list[str]], Iterator[str]]
    ) -> None:
        self._stored, self._read, done = stored, read, set(stored.checksums("reference"))
        #: The proteins that have no vector, the most useful first.
        self.wanted = [each for each in most_useful_first(donors) if each.checksum not in done]
        drawn = donors[stored.count("decoy") : min(len(donors) // _PROTEINS_A_DECOY, _MOST_DECOYS)]
        self._decoys = [shuffled(each)[:WINDOW] for each in read([donor.id for donor in drawn])]
        self.residues = sum(donor.length for donor in self.wanted) + sum(map(len, self._decoys))

    def run(self, model: Esm, threads: int, seconds: float) -> Iterator[tuple[int, int]]:
        """Work for at most some time, and yield the counts of proteins and of residues so far."""
        decoys = {sequence_properties(decoy)["checksum"] for decoy in self._decoys}
        real = {donor.checksum for donor in self.wanted}
        end, proteins, residues = time.monotonic() + seconds, 0, 0
        in_time = takewhile(lambda _: time.monotonic() < end, self._sequences())
        for some, count in embed_all(model, in_time, threads):
            self._stored.add("decoy", {key: some[key] for key in some if key in decoys})
            proteins += self._stored.add(
                "reference", {key: some[key] for key in some if key in real}
            )
            yield proteins, (residues := residues + count)

    def _sequences(self) -> Iterator[str]:
        """Mix the decoys in, so that a run of any length has its share of them."""
        decoys = iter(self._decoys)
        for number, sequence in enumerate(self._read([donor.id for donor in self.wanted])):
            if number % _PROTEINS_A_DECOY == 0 and (decoy := next(decoys, None)):
                yield decoy
            yield sequence
        yield from decoys
