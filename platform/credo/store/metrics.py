"""Rewrites the stored metrics from the stored attributes, under the profile in force."""

from functools import partial
from typing import Any

from credo.model.progress import Step
from credo.store.connection import Rows, Transaction
from credo.store.graph import Graph, State

_SEEDS_AT_ONCE = 500


def adopt_profile(graph: Graph, text: str) -> None:
    """Put a profile in force. Nothing is scored until settling has rewritten the metrics."""

    def decide(transaction: Transaction) -> None:
        transaction.run("graph/update", properties={"profile": text, "rewriting": True})
        transaction.run("graph/revise")

    graph.connection.transact(decide)


def rewrite_metrics(graph: Graph, state: State) -> None:
    transact = graph.connection.transact

    def rewrite(dataset: dict[str, Any], ids: list[str]) -> None:
        transact(
            partial(_rewrite_links, state, {"label": "Record", "key": "id"}, ids, dataset["key"])
        )
        transact(partial(_rewrite_claims, state, ids, dataset))

    for dataset in state.datasets:
        graph.for_each_batch(
            "datasets/tied", dataset["key"], f"Rating {dataset['name']}", partial(rewrite, dataset)
        )
    ((seeds,),) = graph.connection.run("seeds/keys")
    for start in range(0, len(seeds), _SEEDS_AT_ONCE):
        graph.progress(Step("Rating hits", start, len(seeds)))
        keys = seeds[start : start + _SEEDS_AT_ONCE]
        transact(partial(_rewrite_links, state, {"label": "Seed", "key": "key"}, keys, ""))
    graph.connection.run("graph/update", properties={"rewriting": None})


def _rewrite_links(
    state: State, subjects: dict[str, str], ids: list[str], dataset: str, transaction: Transaction
) -> None:
    groups = transaction.run(
        "metrics/links", subjects, ids=ids, dataset=dataset, attributes=state.profile.attributes
    )
    _write(state, groups, ("qs", "qr"), transaction)


def _rewrite_claims(
    state: State, ids: list[str], dataset: dict[str, Any], transaction: Transaction
) -> None:
    groups = transaction.run(
        "metrics/claims",
        ids=ids,
        dataset=dataset["key"],
        attributes=state.profile.attributes,
        types=list(state.schema.record_types),
    )
    if _write(state, groups, ("ps", "pr"), transaction):
        transaction.run("datasets/show", ids=ids, datasets=state.keys, blank={})


def _write(state: State, groups: Rows, names: tuple[str, str], transaction: Transaction) -> bool:
    """Rate each group of like claims once, write those that change, and tell whether any did."""
    profile, changed = state.profile, []
    for group in groups:
        given = dict(zip(profile.attributes, group["values"], strict=True))
        given |= {"from": group["from"], "to": group["to"]}
        attributes = {name: value for name, value in given.items() if value is not None}
        metrics = profile.metrics(group["type"], attributes)[:2]
        if metrics != (group["source"], group["own"]):
            written = dict(zip(names, metrics, strict=True))
            changed.append({"elements": group["elements"], "metrics": written})
    if changed:
        transaction.run("metrics/write", groups=changed)
    return bool(changed)
