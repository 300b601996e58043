"""Reads all that a database holds as a stream of blocks, and writes such a stream to an empty one.

A block is a list. The first is `["sizes", nodes, links]`. There follow, in this order, any number
of `["nodes", labels, numbers, properties]`, of `["links", type, subjects, targets, kinds,
properties]`, in which `kinds` has the position of each link's properties, and of
`["index", statement]`.
"""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

import numpy as np

from credo.model.progress import Step
from credo.store.graph import WRITERS, Graph
from credo.store.values import pack, unpack
from credo_cypher import query

#: Of so many nodes or links. A library's HMMs are the largest, at about 50 kB each.
_BLOCK = 2_000
#: No other clause can be added to such a statement, so a dump cannot have anything else run.
_INDEX = re.compile(r"CREATE (CONSTRAINT|[A-Z]+ INDEX) ")


class ContentsError(Exception):
    """The blocks are not those of a whole graph."""


def read_contents(graph: Graph) -> Iterator[bytes]:
    """Yield the packed blocks of a graph that nothing else is writing to."""
    stream, done = graph.connection.stream, 0
    sizes = graph.connection.run("contents/sizes")[0]
    yield pack(["sizes", *sizes])
    for labels, numbers, properties in stream(query("contents/nodes"), {"block": _BLOCK}):
        yield pack(["nodes", labels, numbers, properties])
        graph.progress(Step("Dumping the graph", done := done + len(numbers), sum(sizes)))
    for type, subjects, targets, properties in stream(query("contents/links"), {"block": _BLOCK}):
        # Most links share their properties with many others. Equality would take 1 for 1.0.
        packed = list(map(pack, properties))
        distinct = dict(zip(packed, properties, strict=True))
        places = {own: place for place, own in enumerate(distinct)}
        kinds = [places[own] for own in packed]
        yield pack(["links", type, subjects, targets, kinds, list(distinct.values())])
        graph.progress(Step("Dumping the graph", done := done + len(kinds), sum(sizes)))
    for listing in ("contents/constraints", "contents/indexes"):
        for _, statement in graph.connection.run(listing):
            yield pack(["index", statement])


def drop_indexes(graph: Graph) -> None:
    """Drop the two indexes of a new database. The blocks have them, if the graph had."""
    for name, _ in graph.connection.run("contents/indexes"):
        list(graph.connection.stream(query("graph/drop_index", name=name), {}))


def write_contents(graph: Graph, blocks: Iterable[bytes]) -> None:
    """Fill an empty database that has no indexes, and that nothing else is using."""
    connection = graph.connection
    writer = _Writer(graph)
    try:
        for block in blocks:
            writer.take(unpack(block))
        writer.wait(pending=0)
    except (ValueError, TypeError, LookupError) as error:
        raise ContentsError from error
    finally:
        writer.pool.shutdown(cancel_futures=True)
    if list(connection.run("contents/sizes")[0]) != writer.sizes:
        raise ContentsError
    graph.progress(Step("Indexing the graph"))
    for statement in writer.indexes:
        list(connection.stream(statement, {}))
    list(connection.stream(query("graph/await_indexes"), {}))


class _Writer:
    """Writes a few blocks while the next is being read."""

    def __init__(self, graph: Graph) -> None:
        self.pool = ThreadPoolExecutor(WRITERS)
        self.sizes: list[int] = []
        self.indexes: list[str] = []
        self._graph = graph
        self._done = 0
        self._writing: deque[tuple[Future[Any], list[int] | None]] = deque()
        #: The new id of each node, by its number in the blocks.
        self._ids = np.zeros(0, np.int64)

    def take(self, block: Any) -> None:
        submit, run = self.pool.submit, self._graph.connection.run
        match block:
            case ["sizes", int(nodes), int(links)]:
                self.sizes = [nodes, links]
            case ["nodes", labels, numbers, properties]:
                work = submit(run, "contents/create_nodes", labels=labels, properties=properties)
                self._writing.append((work, numbers))
                self._done += len(numbers)
            case ["links", type, subjects, targets, kinds, properties]:
                if self._writing and self._writing[-1][1] is not None:
                    self.wait(pending=0)
                work = submit(
                    run,
                    "contents/create_links",
                    type=type,
                    subjects=self._ids[subjects].tolist(),
                    targets=self._ids[targets].tolist(),
                    kinds=kinds,
                    properties=properties,
                )
                self._writing.append((work, None))
                self._done += len(kinds)
            case ["index", str(statement)] if _INDEX.match(statement):
                self.indexes.append(statement)
            case _:
                raise ContentsError
        self.wait(pending=WRITERS)
        self._graph.progress(Step("Restoring the graph", self._done, sum(self.sizes)))

    def wait(self, *, pending: int) -> None:
        while len(self._writing) > pending:
            work, numbers = self._writing.popleft()
            rows = work.result()
            if numbers:
                if max(numbers) >= len(self._ids):
                    self._ids = np.pad(self._ids, (0, max(numbers) + 1), constant_values=-1)
                self._ids[numbers] = rows[0]["ids"]
