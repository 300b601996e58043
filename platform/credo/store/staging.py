"""Writes a dataset that nothing reads yet, and then brings it into force in one transaction."""

from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, Self

from credo.model import Attributes
from credo.model.identifiers import Identifier
from credo.store.connection import Transaction
from credo.store.graph import Graph

CHUNK = 20_000


class TypeClashError(Exception):
    """A record that the graph knows as another type."""

    def __init__(self, id: str, type: str, known: Sequence[str]) -> None:
        super().__init__(f"{id} is a {type} here, but a {known[0]} in what is loaded")


class _Links:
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
        subjects, targets, kinds = map(list, zip(*self.rows, strict=True))
        columns = {"subjects": subjects, "targets": targets, "kinds": kinds}
        return {"ids": list(self.ids), "properties": self.properties, **columns}


class _Chunk:
    def __init__(self, number: int) -> None:
        self.number = number
        self.size = 0
        self.records: dict[str, dict[str, list[Attributes]]] = defaultdict(dict)
        self.links: dict[str, _Links] = defaultdict(_Links)


class Staging:
    """Takes one dataset's claims, and writes a chunk of them while the next is being read.

    The caller holds the lock on datasets, and settles the graph afterwards whatever happens.
    """

    def __init__(self, graph: Graph, key: str, properties: dict[str, Any]) -> None:
        self._connection = graph.connection
        self._key = key
        self._tied: set[Identifier] = set()
        self._chunk = _Chunk(0)
        self._writer = ThreadPoolExecutor(1)
        self._writing: Future[None] | None = None
        self._connection.run(
            "datasets/begin", key=key, properties={**properties, "state": "loading"}
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._writer.shutdown(cancel_futures=True)

    def add_claim(self, record: Identifier, claim: Attributes) -> None:
        self._tied.add(record)
        self._chunk.records[record.type].setdefault(record.id, []).append(claim)
        self._grow(4 + (claim.get("length", 0) + len(claim.get("hmm", ""))) // 200)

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
        if self._writing:
            self._writing.result()

    def sequence_clash(self, others: list[str], public: list[str]) -> tuple[str, str] | None:
        """Find a private name that has another sequence in one of the `others`, and that one."""
        rows = self._connection.run("datasets/clashes", key=self._key, others=others, public=public)
        return (rows[0]["name"], rows[0]["dataset"]) if rows else None

    def commit(self, properties: dict[str, Any], replaced: list[str]) -> None:
        def swap(transaction: Transaction) -> None:
            in_force = {**properties, "state": "loaded", "unshown": True}
            transaction.run("datasets/update", keys=[self._key], properties=in_force)
            transaction.run("datasets/forget_chunks", key=self._key)
            retire(transaction, replaced)

        self._connection.transact(swap)

    def _grow(self, size: int) -> None:
        self._chunk.size += size
        if self._chunk.size >= CHUNK:
            self._send()

    def _send(self) -> None:
        chunk, self._chunk = self._chunk, _Chunk(self._chunk.number + 1)
        if self._writing:
            self._writing.result()
        self._writing = self._writer.submit(
            self._connection.transact, lambda transaction: self._write(transaction, chunk)
        )

    def _write(self, transaction: Transaction, chunk: _Chunk) -> None:
        (logged,) = transaction.run("datasets/advance", key=self._key, number=chunk.number)
        if not logged["is_new"]:
            return
        for type, records in chunk.records.items():
            columns = {"ids": list(records), "claims": list(records.values())}
            for id, known in transaction.run(
                "datasets/records", {"type": type}, key=self._key, **columns
            ):
                raise TypeClashError(id, type, known)
        for type, links in chunk.links.items():
            transaction.run("datasets/links", {"type": type}, **links.parameters())


def retire(transaction: Transaction, keys: list[str]) -> None:
    """Take datasets out of force. Settling then deletes them."""
    transaction.run("datasets/update", keys=keys, properties={"state": "retired"})
    transaction.run("graph/revise")
