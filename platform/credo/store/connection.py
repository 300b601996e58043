"""The driver, with its failures turned into messages that say what to do."""

import logging
import re
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import cache
from threading import local
from typing import Any, TypeVar

import neo4j
from neo4j.exceptions import AuthError, ConfigurationError, DriverError, Neo4jError

from credo.model import ServerError
from credo.server import Address
from credo_cypher import query

T = TypeVar("T")
Rows = list[neo4j.Record]

#: The first version in which a subquery names its variables, as in `CALL (seed) { … }`.
OLDEST = 5, 23

_FAILED_WRITE = re.compile(r"Neo\.DatabaseError\.(Transaction\.|.*No space left)")

_CHANGES = {
    "nodes_created": "nodes created",
    "nodes_deleted": "nodes deleted",
    "relationships_created": "links created",
    "relationships_deleted": "links deleted",
    "properties_set": "properties set or removed",
    "labels_added": "labels added",
    "labels_removed": "labels removed",
    "indexes_added": "indexes added",
    "indexes_removed": "indexes removed",
    "constraints_added": "constraints added",
    "constraints_removed": "constraints removed",
}

# The driver warns of each deadlock that it goes on to retry.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


class QueryError(ServerError):
    """Neo4j refused a statement."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(f"Neo4j says: {message.strip().splitlines()[0]}")
        self.code = code


class HaltedError(ServerError):
    """After a write has failed, Neo4j refuses all work until it is restarted."""


class _Bulk(list[Any]):
    """The driver spells out each parameter for its log, even when that is off."""

    def __repr__(self) -> str:
        return f"<{len(self):,} values>"


class Transaction:
    """Runs queries of `credo_cypher` by name."""

    def __init__(self, transaction: neo4j.ManagedTransaction | neo4j.Transaction) -> None:
        self._transaction = transaction

    def run(self, name: str, types: Mapping[str, str] | None = None, /, **parameters: Any) -> Rows:
        sent = {key: _Bulk(v) if isinstance(v, list) else v for key, v in parameters.items()}
        return list(self._transaction.run(query(name, **types or {}), sent))


class _Guards(local):
    """The tag and the check of each lock that the present thread works under."""

    held: tuple[tuple[str, Callable[[Transaction], None]], ...] = ()


class Connection:
    """One pool of connections to Neo4j, which any number of threads may share."""

    def __init__(self, address: Address) -> None:
        self.database = address.database
        self.address = address
        self._guards = _Guards()
        with self._explained():
            self._driver = self._new_driver()
            try:
                self._check_version(self._driver.get_server_info().agent)
            except (DriverError, Neo4jError, ServerError):
                self._driver.close()
                raise

    def close(self) -> None:
        self._driver.close()

    def transact(self, work: Callable[[Transaction], T]) -> T:
        """Do all of some work or none. It is retried after a deadlock, so it must bear that."""
        guards = self._guards.held

        @neo4j.unit_of_work(metadata={tag: True for tag, _ in guards})
        def guarded(managed: neo4j.ManagedTransaction) -> T:
            transaction = Transaction(managed)
            for _, check in guards:
                check(transaction)
            return work(transaction)

        with self._session() as session:
            return session.execute_write(guarded)

    def run(self, name: str, types: Mapping[str, str] | None = None, /, **parameters: Any) -> Rows:
        """Run one query in a transaction of its own.

        One that only reads is first sent bare, which takes one exchange with Neo4j and not three.
        """
        if _only_reads(text := query(name, **types or {})):
            with suppress(ServerError):
                return list(self.stream(text, parameters))
        return self.transact(lambda transaction: transaction.run(name, types, **parameters))

    def stream(self, text: str, parameters: Mapping[str, Any]) -> Iterator[neo4j.Record]:
        """Run any statement once, and yield its rows as they come."""
        with self._session() as session:
            yield from session.run(text, dict(parameters))

    def execute(self, text: str, parameters: Mapping[str, Any]) -> tuple[Rows, dict[str, int]]:
        """Run a user's statement, and give its rows with the count of each sort of change."""
        with self._session() as session:
            result = session.run(text, dict(parameters))
            rows, counters = list(result), result.consume().counters
        return rows, {
            words: n for name, words in _CHANGES.items() if (n := getattr(counters, name))
        }

    @contextmanager
    def unfinished(self, tag: str) -> Iterator[Transaction]:
        """Keep a transaction open, for the locks that it takes, and then roll it back."""
        with self._session() as session:
            yield Transaction(session.begin_transaction({tag: True}, timeout=0))

    @contextmanager
    def guarded(self, tag: str, check: Callable[[Transaction], None]) -> Iterator[None]:
        """Begin each of this thread's transactions with a check, and tag it for others to see."""
        outer = self._guards.held
        self._guards.held = (*outer, (tag, check))
        try:
            yield
        finally:
            self._guards.held = outer

    def writers(self, count: int) -> ThreadPoolExecutor:
        """Start threads that work under the locks of this one."""
        return ThreadPoolExecutor(
            count, initializer=setattr, initargs=(self._guards, "held", self._guards.held)
        )

    def _check_version(self, agent: str) -> None:
        found = re.match(r"Neo4j/(\d+)\.(\d+)", agent)
        if found and (int(found[1]), int(found[2])) < OLDEST:
            raise ServerError(
                f"the server at {self.address.uri} is {agent}, and Credo needs Neo4j"
                f" {OLDEST[0]}.{OLDEST[1]} or later"
            )

    def _new_driver(self) -> neo4j.Driver:
        return neo4j.GraphDatabase.driver(
            self.address.uri,
            auth=(self.address.user, self.address.password),
            # Threads that wait for a lock must not take the connections that its holder needs.
            max_connection_pool_size=-1,
            max_transaction_retry_time=30,
            initial_retry_delay=0.05,
            notifications_min_severity="OFF",
            telemetry_disabled=True,
        )

    @contextmanager
    def _session(self) -> Iterator[neo4j.Session]:
        driver = self._driver
        with self._explained():
            bookmarks = driver.execute_query_bookmark_manager
            session = driver.session(database=self.database, bookmark_manager=bookmarks)
            try:
                yield session
                session.close()
            except BaseException as error:
                if not _stems_from_interrupt(error):
                    session.close()
                    raise
                # A polite goodbye would wait for the query, or read on in the middle of a message.
                # With the sockets closed, Neo4j rolls back by itself.
                if driver is self._driver:
                    self._driver = self._new_driver()
                    with suppress(Exception):
                        driver.close()
                raise KeyboardInterrupt from None

    @contextmanager
    def _explained(self) -> Iterator[None]:
        uri = self.address.uri
        try:
            yield
        except AuthError as error:
            raise ServerError(f"Neo4j at {uri} refuses the user name or the password") from error
        except Neo4jError as error:
            code, message = error.code or "", error.message or repr(error)
            if _FAILED_WRITE.match(f"{code} {message}"):
                raise HaltedError(
                    "Neo4j has halted, as it does when its disk is full; make room, restart Neo4j"
                    " if it is your own, and run this again"
                ) from error
            raise QueryError(code, message) from error
        except ConfigurationError as error:
            raise ServerError(f"cannot use {uri}: {error}") from error
        except DriverError as error:
            cause = str(error).splitlines()[0].rstrip(":")
            raise ServerError(f"cannot reach Neo4j at {uri} ({cause})") from error


@cache
def _only_reads(text: str) -> bool:
    return not re.search(r"\b(CREATE|MERGE|SET|REMOVE|DELETE)\b", text)


def _stems_from_interrupt(error: BaseException | None) -> bool:
    """The driver's own clean-up can fail in turn when Ctrl-C strikes in the middle of a read."""
    while error is not None and not isinstance(error, KeyboardInterrupt):
        error = error.__context__
    return error is not None


def plain(value: Any) -> Any:
    """Turn what the driver returns into lists, dictionaries, numbers and text."""
    match value:
        case None | bool() | int() | float() | str():
            return value
        case neo4j.graph.Path():
            parts = zip(value.relationships, value.nodes[1:], strict=True)
            return plain([value.start_node, *(part for pair in parts for part in pair)])
        case neo4j.Record() | neo4j.graph.Entity() | dict():
            return {key: plain(item) for key, item in value.items()}
        case list():
            return [plain(item) for item in value]
    return str(value)
