"""Compares queries with some of the loaded sequences, by a program or by an open index."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from numpy.typing import NDArray

from credo.clusters.sequences import Numbers, Sequences
from credo.model.contracts import PartEngine, Searcher, fasta_entry

#: Rows of BLAST's twelve columns.
Hits = NDArray[np.void]
#: Sequences by their numbers.
Queries = Mapping[int, str]

COLUMNS = np.dtype(
    [
        *((name, np.int64) for name in ("query", "target")),
        ("identity", np.float64),
        *((name, np.int32) for name in ("aligned", "mismatches", "gaps")),
        *((f"{of}_{end}", np.int32) for of in ("query", "target") for end in ("start", "end")),
        *((name, np.float64) for name in ("evalue", "bits")),
    ]
)
#: Gives every hit of some queries to some targets, up to an e-value. If its last argument is true,
#: it may give up distant hits for speed.
Compare = Callable[[Queries, Numbers, float, bool], Hits]


def by_program(engine: PartEngine, sequences: Sequences, threads: int) -> Compare:
    def compare(queries: Queries, targets: Numbers, evalue: float, quick: bool) -> Hits:
        with TemporaryDirectory(prefix="credo-") as scratch:
            fasta, table = Path(scratch, "queries.faa"), Path(scratch, "hits.tsv")
            fasta.write_bytes(b"".join(fasta_entry(*query) for query in queries.items()))
            part = sequences.part(targets, Path(scratch, "part.faa"))
            engine.compare(fasta, part, table, evalue=evalue, quick=quick, threads=threads)
            is_empty = not table.stat().st_size
            return np.empty(0, COLUMNS) if is_empty else np.loadtxt(table, COLUMNS, ndmin=1)

    return compare


def by_index(
    searcher: Searcher, id_of: Callable[[int], str], sequences: Sequences, threads: int
) -> Compare:
    """Search everything, and keep the hits to the targets. An id's isoforms differ in length."""
    numbers = defaultdict[str, list[int]](list)
    for number, id in enumerate(sequences.ids):
        numbers[id].append(number)

    def number_of(target: int) -> int:
        first, *others = numbers[id_of(target)]
        return next((n for n in others if sequences.lengths[n] == searcher.length(target)), first)

    def compare(queries: Queries, targets: Numbers, evalue: float, quick: bool) -> Hits:
        found = searcher.search(list(queries.values()), threads=threads, every_hit_to=evalue)
        pairs = ((query, row) for query, rows in zip(queries, found, strict=True) for row in rows)
        hits = np.fromiter(((query, number_of(row[0]), *row[1:]) for query, row in pairs), COLUMNS)
        return hits[np.isin(hits["target"], targets)]

    return compare
