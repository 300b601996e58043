"""Connections for the requests that are being answered."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from queue import LifoQueue

from credo.api import Database
from credo.batches import Batches
from credo.model import ServerError
from credo.model.progress import silent
from credo.store.connection import QueryError

#: Python answers one request at a time, so more than a few gain nothing.
SIZE = 6


class _ForClients(Database):
    """The database as the service's clients see it."""

    def batch_finder(self) -> Batches:
        """Know a batch by its exact name, so that no client gets a colleague's of a like name."""
        return Batches(self.graph(), None)


class Pool:
    def __init__(self, like: Database, wake: Callable[[], None]) -> None:
        #: Tells the worker that there is work.
        self.wake = wake
        self._all = [_ForClients(like.workspace, like.own_server, silent) for _ in range(SIZE)]
        self._free = LifoQueue[Database]()
        for db in self._all:
            # A verdict is acknowledged once it is stored, and the worker scores what it bears on.
            db.on_verdict = wake
            self._free.put(db)

    @contextmanager
    def __call__(self) -> Iterator[Database]:
        db = self._free.get()
        try:
            yield db
        except ServerError as error:
            if not isinstance(error, QueryError):
                db.close()
            raise
        finally:
            self._free.put(db)

    def close(self) -> None:
        for db in self._all:
            db.close()
