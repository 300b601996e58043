"""Stores verdicts, and marks the rankings that they bear on."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any

from credo.model.verdict import ACCEPT, BELIEVE, Verdict
from credo.store.connection import Transaction, plain
from credo.store.graph import Graph, State
from credo.store.reach import sequences_reaching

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


def discard_unread(graph: Graph, elements: list[str]) -> None:
    graph.connection.run("verdicts/discard", elements=elements)


def write_verdicts(
    graph: Graph, state: State, verdicts: Sequence[Verdict], adopted: Mapping[str, str]
) -> list[str]:
    """Store verdicts, and give the keys of the seeds to score again.

    Those are the seeds that they name, and the others whose rankings they put out of date.
    `adopted` gives each node that a curator made, by its element id, the id of its verdict.
    """
    rows = [
        {"key": v.id, "name": f"{v.decision} {v.record}", **v._asdict(), "id": None}
        for v in verdicts
    ]

    def write(transaction: Transaction) -> list[str]:
        ((serial,),) = transaction.run("verdicts/revise")
        transaction.run("verdicts/adopt", keys=list(map(list, adopted.items())))
        transaction.run("verdicts/write", verdicts=rows, serial=serial)
        if enzymes := [
            v.record for v in verdicts if v.decision == ACCEPT and v.record.startswith("EC:")
        ]:
            transaction.run("seeds/targets", {"type": "Enzyme"}, ids=enzymes)
        named = _named(transaction, verdicts)
        keys = list(named | _near_beliefs(transaction, state, verdicts))
        return list(named.union(transaction.run("rankings/outdate", keys=keys)[0]["keys"]))

    graph.ensure_indexes("verdicts/index")
    return graph.connection.transact(write)


def judged_since(transaction: Transaction, state: State) -> set[str]:
    """Give the keys of the seeds that a verdict bears on which is newer than `state`."""
    ((stored,),) = transaction.run("verdicts/since", serial=state.verdict_serial)
    verdicts = list(map(_verdict, stored))
    return _named(transaction, verdicts) | _near_beliefs(transaction, state, verdicts)


def by_seed(verdicts: Iterable[Verdict]) -> dict[str, list[Verdict]]:
    """Group the verdicts that name a seed by that name."""
    groups: dict[str, list[Verdict]] = {}
    for verdict in verdicts:
        if verdict.seed:
            groups.setdefault(verdict.seed, []).append(verdict)
    return groups


def _named(transaction: Transaction, verdicts: Sequence[Verdict]) -> set[str]:
    groups = by_seed(verdict for verdict in verdicts if not verdict.is_naming)
    rows = transaction.run("seeds/with_names", names=list(groups)) if groups else []
    return {
        seed["key"]
        for seed in rows
        if any(
            v.is_about(seed["name"], seed["batch"], seed["checksum"]) for v in groups[seed["name"]]
        )
    }


def _near_beliefs(transaction: Transaction, state: State, verdicts: Sequence[Verdict]) -> set[str]:
    ids = {v.subject or v.record for v in verdicts if v.decision == BELIEVE and not v.seed}
    if not ids:
        return set()
    # Queries and expansions walk in both directions, so any of them may reach any record.
    explored = transaction.run("seeds/explored")[0]["keys"]
    return sequences_reaching(transaction, state.schema, ids).union(explored)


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
