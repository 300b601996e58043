"""The service's queue, which is nothing but seeds that lack a current ranking."""

import time
from collections.abc import Sequence

from credo.model import Attributes
from credo.model.jobs import Job
from credo.store.connection import Transaction
from credo.store.graph import Graph


class Jobs:
    def __init__(self, graph: Graph) -> None:
        self._connection = graph.connection

    def add(self, name: str, seeds: Sequence[Attributes], who: str | None) -> None:
        """Store a batch with all its seeds in one transaction."""
        batch = {"name": name, "path": "", "complete": True, "who": who, "submitted": time.time()}
        queued = [
            {**seed, "batch": name, "position": position, "queued": True}
            for position, seed in enumerate(seeds)
        ]

        def write(transaction: Transaction) -> None:
            transaction.run("seeds/mark_batch", batch=batch)
            transaction.run("seeds/create", seeds=queued)

        self._connection.transact(write)

    def waiting(self) -> int:
        return int(self._connection.run("jobs/waiting")[0]["waiting"])

    def status(self, name: str | None) -> list[Job]:
        return [Job(*row) for row in self._connection.run("jobs/status", name=name)]

    def pending(self, limit: int) -> tuple[list[str], list[str]]:
        """Give the keys of some seeds that have no ranking, and of some with an outdated one."""
        rows = self._connection.run("jobs/pending", limit=limit)
        return [key for key, new in rows if new], [key for key, new in rows if not new]

    def mark(self, keys: list[str], failure: str | None) -> None:
        self._connection.run("jobs/mark", keys=keys, failure=failure)

    def signs(self) -> tuple[int, ...]:
        return tuple(self._connection.run("jobs/signs")[0])
