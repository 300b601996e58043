"""Batches, their seeds, and each seed's own links to records."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from credo.model import Attributes
from credo.model.identifiers import Identifier, prefix_of
from credo.store.connection import Transaction
from credo.store.graph import Graph, State
from credo_cypher import query

#: Cypher has no LIMIT that stands for none.
_ALL = 2_000_000_000


class Seed(NamedTuple):
    """`key` is new each time a batch is stored, so no ranking can land on another sequence."""

    key: str
    name: str
    batch: str
    current: bool = False
    #: Whether it is a query, or has been expanded.
    explored: bool = False
    #: The live sources that left a question about it unanswered.
    incomplete: Sequence[str] = ()
    #: Of its sequence. A query has none.
    checksum: str | None = None
    taxon: int | None = None
    #: What its entry holds instead of a protein sequence.
    fault: str | None = None


class Batch(NamedTuple):
    name: str
    path: str
    complete: bool
    #: Of all that it was made from, by which a second run knows its own unfinished work.
    digest: str | None = None
    run: str | None = None
    size: int | None = None
    #: The paths of the files of hits that were given with it.
    hits: Sequence[str] = ()

    def key(self, position: int) -> str:
        return f"{self.run}-{position}"


class Unsearched(NamedTuple):
    key: str
    sequence: str
    checksum: str
    supplied: bool
    engine: str | None


class NewLink(NamedTuple):
    type: str
    target: Identifier
    attributes: Attributes


#: The new links of some seeds, by key.
Links = Mapping[str, Sequence[NewLink]]


class OwnLink(NamedTuple):
    """A stored link from a seed."""

    type: str
    target: str
    qs: float
    qr: float
    identity: float | None = None
    evalue: float | None = None
    evidence: str | None = None
    with_ancestors: bool | None = None
    bits: float | None = None
    query_start: int | None = None
    query_end: int | None = None
    target_start: int | None = None
    target_end: int | None = None
    query_length: int | None = None

    @property
    def span(self) -> tuple[int, int] | None:
        """The stretch of the seed that is aligned."""
        start, end = self.query_start, self.query_end
        return (min(start, end), max(start, end)) if start and end else None

    @property
    def share_of_query(self) -> float:
        return _share(self.query_start, self.query_end, self.query_length)

    def share_of_target(self, length: int | None) -> float:
        return _share(self.target_start, self.target_end, length)


def _share(start: int | None, end: int | None, length: int | None) -> float:
    """A sequence of unknown length is taken to end where its alignment does."""
    return (abs(end - start) + 1) / max(start, end, length or 1) if start and end else 1.0


class Seeds:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._connection = graph.connection

    def batches(self, names: Collection[str] | None = None) -> list[Batch]:
        rows = self._connection.run("seeds/batches", names=None if names is None else list(names))
        return [Batch(*row) for row in rows]

    def mark(self, batch: Batch) -> None:
        self._connection.run("seeds/mark_batch", batch=batch._asdict())

    def delete(self, batch: str) -> None:
        self._graph.repeat("seeds/delete", batch=batch, limit=200)

    def move(self, batch: str, to: str) -> None:
        self._graph.repeat("seeds/move", batch=batch, to=to, limit=10_000)

    def carry_snapshots(self, batch: str, to: str) -> None:
        list(self._connection.stream(query("seeds/carry"), {"batch": batch, "to": to}))

    def is_altered(self, batch: Batch) -> bool:
        return bool(self._connection.run("seeds/altered", batch=batch.name, size=batch.size)[0][0])

    def forget(self, batch: str) -> None:
        self._connection.run("seeds/forget_batch", name=batch)

    def create(self, seeds: Sequence[Attributes]) -> None:
        self._connection.run("seeds/create", seeds=seeds)

    def find(self, name: str, batch: str | None) -> list[Seed]:
        return [Seed(*row) for row in self._connection.run("seeds/named", name=name, batch=batch)]

    def with_names(self, names: Collection[str]) -> list[Seed]:
        return [Seed(*row) for row in self._connection.run("seeds/with_names", names=list(names))]

    def of_batches(self, names: list[str], start: int = 0, stop: int | None = None) -> list[Seed]:
        """List seeds, or a slice of them, by batch and then in their file's order."""
        skip, end = min(start, _ALL), _ALL if stop is None else min(stop, _ALL)
        rows = self._connection.run(
            "seeds/list", batches=names, skip=skip, limit=max(end - skip, 0)
        )
        return [Seed(*row) for row in rows]

    def keyed(self, keys: Collection[str]) -> list[Seed]:
        return [Seed(*row) for row in self._connection.run("seeds/keyed", keys=list(keys))]

    def unsearched(self, keys: list[str], reference: str) -> list[Unsearched]:
        rows = self._connection.run("seeds/unsearched", keys=keys, reference=reference)
        return [Unsearched(*row) for row in rows]

    def links(self, state: State, keys: list[str]) -> dict[str, list[OwnLink]]:
        rows = self._connection.run("seeds/pull", keys=keys, datasets=state.keys)
        return {key: list(map(OwnLink._make, links)) for key, links in rows}

    def replace_links(self, state: State, links: Links, reference: str) -> None:
        """Store what a search of `reference` has found."""
        self._graph.write_at(state, lambda writer: write_links(writer, state, links, reference))

    def supply_links(self, state: State, links: Links) -> None:
        """Add links that the user gives. One that a retry doubles is still one coin."""
        self._graph.write_at(state, lambda writer: write_links(writer, state, links, None))


def write_links(
    transaction: Transaction,
    state: State,
    links: Links,
    reference: str | None,
) -> None:
    supplied = reference is None
    targets: dict[str, set[str]] = defaultdict(set)
    rows: dict[str, dict[str, dict[str, Any]]] = defaultdict(dict)
    for key, own in links.items():
        for type, target, attributes in own:
            ends = {"from": "Seed", "to": prefix_of(target.id)}
            qs, qr, _ = state.profile.metrics(type, {**attributes, **ends})
            row = rows[type].setdefault(key, {"key": key, "targets": [], "properties": []})
            row["targets"].append(target.id)
            row["properties"].append({**attributes, "qs": qs, "qr": qr, "supplied": supplied})
            if supplied:
                targets[target.type].add(target.id)
    if not supplied:
        transaction.run("seeds/clear_links", keys=list(links), reference=reference)
    for type, ids in targets.items():
        transaction.run("seeds/targets", {"type": type}, ids=sorted(ids))
    for type, seeds in rows.items():
        transaction.run("seeds/links", {"type": type}, seeds=list(seeds.values()))
