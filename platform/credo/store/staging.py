"""Writes a dataset that nothing reads yet, and then brings it into force in one transaction."""

from collections import defaultdict, deque
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from functools import partial
from operator import itemgetter
from typing import Any, NamedTuple, Self

from credo.model import Attributes
from credo.model.identifiers import LOCAL, Identifier
from credo.store.connection import Transaction
from credo.store.graph import WRITERS, Graph, State

CHUNK = 20_000
_BULKY = ("sequence", "hmm", "names", "parents")
#: A record that has been forgotten is tied to its dataset twice, which does no harm.
_REMEMBERED = 500_000


class TypeClashError(Exception):
    """A record that the graph knows as another type."""

    def __init__(self, id: str, type: str, known: Sequence[str]) -> None:
        super().__init__(
            f"{id} is a {type} here, but a {known[0]} in what is loaded; unload that first"
        )


class SharedIds(NamedTuple):
    """Another dataset that says something of the same private ids as a new one."""

    dataset: dict[str, Any]
    example: str
    has_sequence: bool
    same_link_type: bool


class Links:
    """The links of one type as columns, with each end and each set of properties given once."""

    def __init__(self) -> None:
        self.ids: dict[str, int] = {}
        self.kinds: dict[int, int] = {}
        self.properties: list[Attributes] = []
        self.rows: dict[tuple[int, int, int], None] = {}

    def add(self, subject: str, target: str, properties: Attributes) -> bool:
        ids = self.ids
        kind = self.kinds.setdefault(id(properties), len(self.kinds))
        if kind == len(self.properties):
            self.properties.append(properties)
        row = ids.setdefault(subject, len(ids)), ids.setdefault(target, len(ids)), kind
        if row in self.rows:
            return False
        self.rows[row] = None
        return True

    def parameters(self) -> dict[str, Any]:
        names = enumerate(("subjects", "targets", "kinds"))
        columns = {name: list(map(itemgetter(at), self.rows)) for at, name in names}
        return {"ids": list(self.ids), "properties": self.properties, **columns}


class _Chunk:
    def __init__(self, number: int) -> None:
        self.number = number
        self.size = 0
        self.records: dict[str, dict[str, list[Attributes]]] = defaultdict(dict)
        self.links: dict[str, Links] = defaultdict(Links)


class Staging:
    """Takes one dataset's claims, and writes some chunks of them while the next is being read.

    The caller holds the lock on datasets, and settles the graph afterwards whatever happens.
    """

    def __init__(self, graph: Graph, state: State, key: str, properties: dict[str, Any]) -> None:
        self._connection = graph.connection
        self._state = state
        self._key = key
        self._tied: set[Identifier] = set()
        self._chunk = _Chunk(0)
        self._writers = graph.connection.writers(WRITERS)
        #: For each chunk on its way, the writing of its records and that of its links.
        self._writing: deque[tuple[Future[None], Future[None]]] = deque()
        self._connection.run(
            "datasets/begin", key=key, properties={**properties, "state": "loading"}
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._writers.shutdown(cancel_futures=True)

    def add_claim(self, record: Identifier, claim: Attributes) -> None:
        self._tied.add(record)
        self._chunk.records[record.type].setdefault(record.id, []).append(claim)
        self._grow(4 + sum(len(claim[name]) for name in _BULKY if name in claim) // 200)

    def add_link(
        self, type: str, subject: Identifier, target: Identifier, properties: Attributes
    ) -> bool:
        """Tell whether the link is new. Links with equal properties share one such object."""
        for end in (subject, target):
            if end not in self._tied:
                self._tied.add(end)
                self._chunk.records[end.type][end.id] = []
        is_new = self._chunk.links[type].add(subject.id, target.id, properties)
        self._grow(1)
        return is_new

    def flush(self) -> None:
        """Wait until everything that was added has been written."""
        self._send()
        self._wait(pending=0)

    def sequence_clash(self, others: list[str], public: list[str]) -> tuple[str, str] | None:
        """Find a private name that has another sequence in one of the `others`, and that one."""
        rows = self._connection.run("datasets/clashes", key=self._key, others=others, public=public)
        return (rows[0]["id"].removeprefix(f"{LOCAL}:"), rows[0]["dataset"]) if rows else None

    def shared_ids(self, others: list[str]) -> list[SharedIds]:
        rows = self._connection.run("datasets/shared_ids", key=self._key, others=others)
        return [SharedIds(*row) for row in rows]

    def ambiguous_aliases(self) -> list[str]:
        return [id for (id,) in self._connection.run("datasets/forks", key=self._key)]

    def commit(self, properties: dict[str, Any], replaced: list[str]) -> None:
        def swap(transaction: Transaction) -> None:
            in_force = {**properties, "state": "loaded", "unshown": True}
            transaction.run("datasets/update", keys=[self._key], properties=in_force)
            transaction.run("datasets/forget_chunks", key=self._key)
            _retire(transaction, replaced)

        self._connection.transact(swap)

    def _grow(self, size: int) -> None:
        self._chunk.size += size
        if self._chunk.size >= CHUNK:
            self._send()

    def _send(self) -> None:
        chunk, self._chunk = self._chunk, _Chunk(self._chunk.number + 1)
        if len(self._tied) > _REMEMBERED:
            self._tied.clear()
        self._wait(pending=WRITERS)
        records = self._writers.submit(self._write_records, chunk)
        needed = [records, *(earlier for earlier, _ in self._writing)]
        self._writing.append((records, self._writers.submit(self._write_links, chunk, needed)))

    def _wait(self, *, pending: int) -> None:
        while len(self._writing) > pending:
            for writing in self._writing.popleft():
                writing.result()

    def _write_records(self, chunk: _Chunk) -> None:
        if chunk.records:
            write = partial(write_records, state=self._state, key=self._key, records=chunk.records)
            self._once(f"{chunk.number}/records", write)

    def _write_links(self, chunk: _Chunk, needed: list[Future[None]]) -> None:
        def write(transaction: Transaction) -> None:
            for type, links in chunk.links.items():
                transaction.run("datasets/links", {"type": type}, **links.parameters())

        if chunk.links:
            for records in needed:
                records.result()
            self._once(f"{chunk.number}/links", write)

    def _once(self, chunk: str, write: Callable[[Transaction], None]) -> None:
        def unless_written(transaction: Transaction) -> None:
            if transaction.run("datasets/advance", key=self._key, chunk=chunk)[0]["is_new"]:
                write(transaction)

        self._connection.transact(unless_written)


def write_records(
    transaction: Transaction,
    state: State,
    key: str,
    records: Mapping[str, Mapping[str, list[Attributes]]],
) -> None:
    """Tie records, given by type and id, to a dataset: by its claims, or else by a mention."""
    types = ":".join(sorted(state.schema.record_types))
    for type, claims in sorted(records.items()):
        asked = {"key": key, "ids": list(claims), "claims": list(claims.values())}
        if clashes := transaction.run("datasets/records", {"type": type, "types": types}, **asked):
            raise TypeClashError(clashes[0]["id"], type, clashes[0]["types"])


def retire(graph: Graph, keys: list[str]) -> None:
    """Take datasets out of force. Settling then deletes them."""
    graph.connection.transact(lambda transaction: _retire(transaction, keys))


def is_whole(graph: Graph, dataset: dict[str, Any]) -> bool:
    """Tell whether the graph still has all that a dataset brought. Users can edit it in Cypher."""
    if dataset.get("touched"):
        return False
    (counts,) = graph.connection.run("datasets/counts", key=dataset["key"])
    return all(counts[name] == dataset[name] for name in ("records", "links"))


def relabel(graph: Graph, key: str, naming: dict[str, Any]) -> None:
    """Record from which path the same content has been loaded again, and how it was named."""
    graph.connection.run("datasets/update", keys=[key], properties=naming)


def _retire(transaction: Transaction, keys: list[str]) -> None:
    transaction.run("datasets/update", keys=keys, properties={"state": "retired"})
    transaction.run("graph/revise")
