"""The rows of `credo search`."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from credo.model.contracts import Row

if TYPE_CHECKING:
    from credo.clusters.search import ClusteredSearch

#: A search program's start costs seconds, so it gets many queries at once.
_BLOCK = 2_000


class Match(NamedTuple):
    """BLAST's twelve columns, with the target's cluster and its rank there.

    A member that was added for its rank alone was not aligned, and has no figures. A query without
    hits has one row, with no target.
    """

    qseqid: str
    sseqid: str | None = None
    pident: float | None = None
    length: int | None = None
    mismatch: int | None = None
    gapopen: int | None = None
    qstart: int | None = None
    qend: int | None = None
    sstart: int | None = None
    send: int | None = None
    evalue: float | None = None
    bitscore: float | None = None
    cluster: str | None = None
    rank: int | None = None


def find_matches(
    search: "ClusteredSearch",
    queries: Sequence[tuple[str, str]],
    share: Fraction | None,
    evalue: float,
) -> Iterator[Match]:
    """Yield the rows of each query, given as a name and a sequence, in the queries' order."""
    ids, partition = search.sequences.ids, search.partition
    for start in range(0, len(queries), _BLOCK):
        block = queries[start : start + _BLOCK]
        numbered = {number: sequence for number, (_, sequence) in enumerate(block) if sequence}
        if share is None:
            hits = search.follow(numbered, search.leads(numbered, evalue), evalue)
            origins, targets = list(range(len(hits))), hits["target"]
        else:
            hits = search.representatives(numbered, evalue)
            rows, targets = partition.expand(hits["target"], share)
            origins = rows.tolist()
        bounds = hits["query"][origins].searchsorted(range(len(block) + 1)).tolist()
        for number, (name, _) in enumerate(block):
            own, seen = slice(bounds[number], bounds[number + 1]), set[str]()
            for hit, target in zip(hits[origins[own]].tolist(), targets[own].tolist(), strict=True):
                if (id := ids[target]) not in seen:
                    seen.add(id)
                    cluster = partition.names.get(int(partition.representative[target]))
                    rank = int(partition.rank[target]) if cluster else None
                    figures = hit[2:] if hit[1] == target else (None,) * 10
                    yield Match._make((name, id, *figures, cluster, rank))
            if not seen:
                yield Match(name)


def unclustered_matches(
    queries: Sequence[tuple[str, str]], found: Iterator[list[Row]], id_of: Callable[[int], str]
) -> Iterator[Match]:
    """Yield the rows of each query, from what was `found` for those that have a sequence."""
    for name, sequence in queries:
        best: dict[str, Row] = {}
        for row in next(found) if sequence else ():
            best.setdefault(id_of(row[0]), row)
        yield from [Match(name, id, *row[1:]) for id, row in best.items()] or [Match(name)]
