"""Stores verdicts, and marks the rankings that they bear on."""

from collections.abc import Collection, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any

from credo.model.verdict import Verdict
from credo.store.connection import Transaction, plain
from credo.store.graph import Graph, State

_EPOCH = datetime.fromtimestamp(0, UTC)


def moment(time: datetime) -> str:
    return time.astimezone(UTC).isoformat(timespec="microseconds")


def read_verdicts(graph: Graph, state: State) -> list[Verdict]:
    """List all verdicts, the withdrawn too, from the earliest to the latest."""
    if not state.properties.get("has_verdicts"):
        return []
    verdicts = map(_verdict, graph.connection.run("verdicts/list")[0]["verdicts"])
    return sorted(verdicts, key=lambda verdict: verdict.precedence)


def unread_verdicts(graph: Graph) -> dict[str, dict[str, Any]]:
    return {element: plain(said) for element, said in graph.connection.run("verdicts/unread")}


def write_verdicts(
    graph: Graph,
    verdicts: Sequence[Verdict],
    believed: Collection[str] | None,
    adopted: Mapping[str, str],
) -> list[str]:
    """Store verdicts and give the keys of the seeds whose rankings they put out of date.

    `believed` has the records near which seeds are affected, and is None if all may be. `adopted`
    gives each node that a curator made, by its element id, the id of its verdict.
    """
    rows = [
        {"key": v.id, "name": f"{v.decision} {v.record}", **v._asdict(), "id": None}
        for v in verdicts
    ]

    def write(transaction: Transaction) -> list[str]:
        transaction.run("verdicts/revise")
        transaction.run("verdicts/adopt", keys=list(map(list, adopted.items())))
        transaction.run("verdicts/write", verdicts=rows)
        near = transaction.run("verdicts/near", ids=list(believed))[0][0] if believed else []
        named = list(map(list, {(v.seed, v.batch) for v in verdicts if v.seed}))
        asked = {"all": believed is None, "keys": near, "named": named}
        return list(transaction.run("verdicts/outdate", None, **asked)[0]["keys"])

    graph.ensure_indexes("verdicts/index")
    return graph.connection.transact(write)


def read_grounds(graph: Graph) -> dict[str, list[str]]:
    return {row["id"]: row["grounds"] for row in graph.connection.run("verdicts/grounds")}


def write_grounds(graph: Graph, state: State, grounds: Mapping[str, list[str]]) -> None:
    """Keep with verdicts, given by id, the evidence that there was. What is kept stays."""
    graph.write_at(state, lambda transaction: transaction.run("verdicts/ground", grounds=grounds))


def _verdict(stored: dict[str, Any]) -> Verdict:
    times = {
        name: moment(_EPOCH + timedelta(microseconds=stored[name]))
        for name in ("when", "withdrawn")
        if stored[name] is not None
    }
    said = {name: stored[name] for name in Verdict._fields if stored.get(name) is not None}
    said |= times | {"id": stored["key"]}
    return Verdict(**said)
