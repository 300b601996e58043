"""Connections for the requests that are being answered."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from queue import LifoQueue

from credo.database import Database
from credo.model import ServerError
from credo.model.progress import silent
from credo.scoring.batches import Batches
from credo.store.connection import QueryError

#: Python answers one request at a time, so more than a few gain nothing.
SIZE = 6


class _Desk(Database):
    """A verdict is acknowledged once it is stored, and the worker scores what it bears on."""

    def __init__(self, like: Database, wake: Callable[[], None]) -> None:
        super().__init__(like.workspace, like.own_server, silent)
        self._wake = wake

    def _batches(self) -> Batches:
        """A client must not get a colleague's batch for having a name like it."""
        return Batches(self._graph(), None)

    def _honour(self, keys: set[str]) -> None:
        self._wake()


class Pool:
    def __init__(self, like: Database, wake: Callable[[], None]) -> None:
        #: Tells the worker that there is work.
        self.wake = wake
        self._all = [_Desk(like, wake) for _ in range(SIZE)]
        self._free = LifoQueue[Database]()
        for db in self._all:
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
