"""Clusters sequences by the greedy rule, with the index to tell which are worth aligning."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from credo.clusters.alignment import align_pairs
from credo.model.contracts import Grouped
from credo.search.builtin.cascade import CLOSE, EXACT, SIMILAR
from credo.search.builtin.index import Index, write_index
from credo.search.builtin.stretches import SCORE, TARGET, chained, find_stretches
from credo.search.builtin.words import masked, similar_words

#: A member's stretches score at least this for each residue that it must have in common.
_LEAST_SCORE = 1.2


def cluster(fasta: Path, identity: float, threads: int) -> Iterator[Grouped]:
    """From the longest down, a free sequence takes all the free ones that are enough like it."""
    text = np.asarray(np.memmap(fasta, np.uint8, "r"))
    headers_end, ends = np.flatnonzero(text == ord("\n")).reshape(-1, 2).T
    starts, lengths = headers_end + 1, ends - headers_end - 1
    with fasta.open("rb") as lines:
        names = [int(line[1:]) for line in lines if line.startswith(b">")]
    depth = EXACT if identity >= CLOSE else SIMILAR
    is_free = np.ones(len(names), np.bool_)
    with TemporaryDirectory(prefix="credo-") as scratch:
        write_index(fasta, Path(scratch), threads)
        index = Index.open(Path(scratch))
        hashes = index.hashes[by_hash := index.hashes.argsort()]
        for leader in np.argsort(-lengths, kind="stable").tolist():
            if not is_free[leader]:
                continue
            is_free[leader] = False
            yield Grouped(names[leader], names[leader], 100.0)
            query = masked(index.text[index.starts[leader] : index.starts[leader + 1] - 1])
            words = similar_words(query, np.ones(lengths[leader], np.bool_), depth)
            stretches = find_stretches(index, query, words, depth)
            chains = chained(stretches[is_free[stretches[:, TARGET]]])
            members = chains[:, TARGET].astype(np.int64)
            members = members[chains[:, SCORE] >= _LEAST_SCORE * identity / 100 * lengths[members]]
            # A copy belongs here even if the sequence is all repeats, and so has no words.
            own_hash = index.hashes[leader]
            copies = by_hash[hashes.searchsorted(own_hash) : hashes.searchsorted(own_hash, "right")]
            members = np.union1d(members, copies[is_free[copies]])
            found, spanned = np.empty(len(members)), np.empty_like(members)
            align_pairs(
                text, starts, lengths, np.full_like(members, leader), members, found, spanned
            )
            for member, own in zip(members.tolist(), found.tolist(), strict=True):
                if own >= identity:
                    is_free[member] = False
                    yield Grouped(names[leader], names[member], own)
