"""Finishes a change that is too large for one transaction.

A load, an unload or a new profile is decided in one small transaction. What follows from it is
done here in batches, each of which may be repeated, by the command itself or, if that is killed,
by the next one.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from credo.model import ServerError
from credo.store.graph import Graph, GraphChangedError, State
from credo.store.metrics import rewrite_metrics

T = TypeVar("T")

_LOCK = "the datasets"


@contextmanager
def changing(graph: Graph) -> Iterator[State]:
    """Be the only command that changes datasets or metrics, and leave the graph settled."""
    with graph.locked(_LOCK):
        _settle(graph)
        try:
            yield graph.state()
        except Exception:
            # If Neo4j itself is what failed, the next command tidies up.
            with suppress(ServerError):
                _settle(graph)
            raise
        _settle(graph)


def settled_state(graph: Graph) -> State:
    """Read what is in force, once no change is half done. A load under way is no hindrance."""
    while True:
        state = graph.state()
        loading = len(state.all_datasets) > len(state.datasets)
        if state.is_settled and not (loading and not graph.is_locked(_LOCK)):
            return state
        with graph.locked(_LOCK):
            _settle(graph)


def retry_on_conflict(graph: Graph, work: Callable[[State], T]) -> T:
    """Do some work on one revision, and again if the graph changes before it is written."""
    while True:
        with suppress(GraphChangedError):
            return work(settled_state(graph))


def _settle(graph: Graph) -> None:
    state = graph.state()
    for dataset in state.all_datasets:
        if dataset["state"] != "loaded":
            _delete(graph, state, dataset)
    if state.properties.get("rewriting"):
        rewrite_metrics(graph, state)
    for dataset in state.datasets:
        if dataset.get("unshown"):
            _show(graph, state, dataset)
    graph.sweep()


def _show(graph: Graph, state: State, dataset: dict[str, Any]) -> None:
    def show(ids: list[str]) -> None:
        graph.connection.run("datasets/show", ids=ids, datasets=state.keys, blank={})

    graph.for_each_batch("datasets/unshown", dataset["key"], f"Finishing {dataset['name']}", show)
    graph.connection.run("datasets/update", keys=[dataset["key"]], properties={"unshown": None})


def _delete(graph: Graph, state: State, dataset: dict[str, Any]) -> None:
    key, run = dataset["key"], graph.connection.run

    def delete(ids: list[str]) -> None:
        blank = dict.fromkeys(run("datasets/attributes", ids=ids, key=key)[0]["names"])
        if blank or dataset.get("touched"):
            run("datasets/show", ids=ids, datasets=state.keys, blank=blank)
        run("datasets/delete_links", ids=ids, key=key)
        run("datasets/delete_ties", ids=ids, key=key)

    graph.for_each_batch("datasets/tied", key, f"Removing {dataset['name']}", delete)
    run("datasets/forget_chunks", key=key)
    run("datasets/delete", key=key)
