"""The graph as a whole: its format, what is in force, and how commands take turns."""

import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, TypeVar

from credo.model import Schema, ServerError, Vocabulary, standard_schema
from credo.model.progress import Note, Progress, Step
from credo.plugins import added_sources
from credo.store.connection import Connection, QueryError, Transaction
from credo_cypher import query

if TYPE_CHECKING:
    from credo.trust import Profile

FORMAT = 2
#: More writers than two mostly wait for each other, at the terms that many proteins share.
WRITERS = 2
_BATCH = 2_500

T = TypeVar("T")


class GraphChangedError(Exception):
    """Another command changed the graph under a reader, which should begin again."""


@dataclass(frozen=True)
class State:
    """What was in force at one revision."""

    properties: dict[str, Any]
    all_datasets: list[dict[str, Any]]

    @property
    def revision(self) -> int:
        return int(self.properties["revision"])

    @property
    def verdict_serial(self) -> int:
        """How often verdicts had changed. They leave the revision as it is."""
        return int(self.properties.get("verdict_serial", 0))

    @cached_property
    def profile(self) -> "Profile":
        return _parse_profile(self.properties["profile"])

    @cached_property
    def datasets(self) -> list[dict[str, Any]]:
        """The datasets in force, by name."""
        loaded = (dataset for dataset in self.all_datasets if dataset["state"] == "loaded")
        return sorted(loaded, key=lambda dataset: dataset["name"])

    @cached_property
    def schema(self) -> Schema:
        """The standard schema, with all that the datasets in force add."""
        added = ([tuple(d.get(field, ())) for field in Vocabulary._fields] for d in self.datasets)
        return standard_schema().extended(Vocabulary(*fields) for fields in added if any(fields))

    @property
    def keys(self) -> list[str]:
        return [dataset["key"] for dataset in self.datasets]

    @property
    def reference_keys(self) -> list[str]:
        """The datasets that searches and statistics use, which a live reply must not change."""
        return [dataset["key"] for dataset in self.datasets if not dataset.get("live")]

    @property
    def is_behind(self) -> bool:
        """Whether the rankings were made with other sources of evidence, or a former profile."""
        said = self.properties
        is_upgraded = said["format"] < FORMAT and self.profile.text != said["profile"]
        return bool(is_upgraded or said.get("added_sources", []) != list(added_sources()))

    @property
    def is_settled(self) -> bool:
        """Whether records and metrics have caught up with the last change."""
        return not self.properties.get("rewriting") and not any(
            dataset["state"] == "retired" or dataset.get("unshown") for dataset in self.all_datasets
        )


@lru_cache(maxsize=4)
def _parse_profile(text: str) -> "Profile":
    from credo.trust import Profile

    return Profile(text)


class Graph:
    """Changes take turns by a lock. Readers take none: they check the revision when they write."""

    def __init__(self, connection: Connection, progress: Progress) -> None:
        self.connection = connection
        self.progress = progress

    def state(self) -> State:
        """Read what is in force. A database that Credo has not used is made ready first."""
        rows = self.connection.run("graph/state")
        if not rows:
            self._create()
            rows = self.connection.run("graph/state")
        state = State(*rows[0])
        if (format := state.properties["format"]) > FORMAT:
            raise ServerError(
                f"this graph has format {format} and this Credo knows only {FORMAT}; upgrade Credo"
            )
        return state

    def is_locked(self, lock: str) -> bool:
        return self._has_transactions(self._tag("holds", lock))

    @contextmanager
    def locked(self, lock: str) -> Iterator[None]:
        """Hold a lock that works across machines, and that a killed command gives up at once.

        It goes too if Neo4j restarts. Work under it then goes on only until another has taken it.
        """
        fence = {"id": lock, "holder": uuid.uuid4().hex}

        def check(transaction: Transaction) -> None:
            if any(row["is_lost"] for row in transaction.run("graph/fenced", None, **fence)):
                raise ServerError("Neo4j restarted and another command went first; run this again")

        self.connection.run("graph/add_lock", id=lock)
        if self.is_locked(lock):
            self.progress(Note(f"Waiting for another command that is changing {lock}"))
            self.progress(Step("Waiting"))
        with self.connection.unfinished(self._tag("holds", lock)) as transaction:
            transaction.run("graph/lock", id=lock)
            self.connection.run("graph/fence", None, **fence)
            # What a killed holder had asked Neo4j to commit may still be on its way.
            while self._has_transactions(under := self._tag("works under", lock)):
                time.sleep(0.05)
            with self.connection.guarded(under, check):
                yield

    def _has_transactions(self, tag: str) -> bool:
        ((count,),) = self.connection.stream(query("graph/holders"), {"tag": tag})
        return bool(count)

    def _tag(self, role: str, lock: str) -> str:
        """Neo4j lists the transactions of all its databases together."""
        return f"Credo {role} {lock} of {self.connection.database or 'the default database'}"

    def write_at(self, state: State, work: Callable[[Transaction], T]) -> T:
        """Write what was worked out from `state`, unless that is no longer in force."""

        def checked(transaction: Transaction) -> T:
            if transaction.run("graph/revision")[0]["revision"] != state.revision:
                raise GraphChangedError
            return work(transaction)

        return self.connection.transact(checked)

    def confirm(self, state: State) -> None:
        """Raise `GraphChangedError` unless `state` is still in force."""
        if self.state().revision != state.revision:
            raise GraphChangedError

    def remember(self, state: State, properties: dict[str, Any]) -> None:
        """Keep something that was worked out from `state`, for as long as that is in force."""
        self.write_at(state, lambda writer: writer.run("graph/update", properties=properties))

    def catch_up(self) -> None:
        """Take on this Credo's format and sources of evidence, and outdate the rankings if need be.

        Until then a former profile is upgraded each time that it is read.
        """

        def adopt(transaction: Transaction) -> None:
            now = State(*transaction.run("graph/state")[0])
            said = {"format": FORMAT, "profile": now.profile.text}
            transaction.run("graph/update", properties=said | {"added_sources": [*added_sources()]})
            if now.is_behind:
                transaction.run("graph/revise")

        if (state := self.state()).is_behind or state.properties["format"] < FORMAT:
            self.connection.transact(adopt)

    def ensure_indexes(self, name: str) -> None:
        """An index that has failed, as on a full disk, stays so until it is made anew."""
        try:
            self._create_indexes(name)
        except ServerError:
            for (failed,) in self.connection.run("graph/failed_indexes"):
                list(self.connection.stream(query("graph/drop_index", name=failed), {}))
            self._create_indexes(name)

    def holds_data(self) -> bool:
        return bool(self.connection.run("graph/any_data"))

    def for_each_batch(
        self, listing: str, key: str, label: str, work: Callable[[list[str]], object]
    ) -> None:
        """Do some work on the ids that the query `listing` gives for a dataset."""
        self.progress(Step(label))
        ((ids,),) = self.connection.run(listing, key=key)
        batches = [ids[start : start + _BATCH] for start in range(0, len(ids), _BATCH)]
        writers = self.connection.writers(WRITERS)
        try:
            for done, _ in enumerate(writers.map(work, batches), 1):
                self.progress(Step(label, done, len(batches)))
        finally:
            writers.shutdown(cancel_futures=True)

    def repeat(self, name: str, **parameters: Any) -> None:
        """Repeat a query that works on a limited number of nodes until it finds none."""
        while self.connection.run(name, **parameters)[0]["done"]:
            pass

    def sweep(self) -> None:
        """Delete the records that nothing loaded, searched or ranked refers to any more."""
        self.repeat("records/sweep", limit=20_000)

    def _create(self) -> None:
        from credo.trust import Profile

        if strangers := self.connection.run("graph/strangers"):
            raise ServerError(
                f"this database has :{':'.join(strangers[0]['labels'])} nodes that are not Credo's,"
                " and Credo needs that label; give it another database"
            )
        self.progress(Step("Preparing the graph"))
        self.ensure_indexes("graph/indexes")
        profile = Profile.read("default").text
        self.connection.run("graph/create", format=FORMAT, profile=profile)

    def _create_indexes(self, name: str) -> None:
        for statement in query(name).split(";"):
            self._create_index(statement)
        list(self.connection.stream(query("graph/await_indexes"), {}))

    def _create_index(self, statement: str, attempts: int = 5) -> None:
        try:
            list(self.connection.stream(statement, {}))
        except QueryError as error:
            # Another command is making the same index at this moment.
            if attempts == 1 or not (".Schema." in error.code or ".TransientError." in error.code):
                raise
            self._create_index(statement, attempts - 1)
