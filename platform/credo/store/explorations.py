"""Stores what a user has asked of a seed, so that scoring it again asks the same."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from credo.model import Attributes
from credo.model.records import NewLink
from credo.model.snapshot import Result
from credo.store.connection import Transaction
from credo.store.graph import Graph, State
from credo.store.rankings import replaced_meanwhile, write_rankings
from credo.store.seeds import Seed, rated, write_links


class Plan(NamedTuple):
    """A query with its budgets, and the records that were expanded by hand."""

    query: str | None
    max_records: int | None
    max_links: int | None
    expanded: Sequence[str] = ()


def read_plan(graph: Graph, seed: Seed) -> Plan:
    if not (rows := graph.connection.run("explorations/read", key=seed.key)):
        raise replaced_meanwhile(seed.batch)
    return Plan(*rows[0])


def write_exploration(
    graph: Graph,
    state: State,
    seed: Seed,
    plan: Plan,
    matches: Sequence[NewLink],
    result: Result,
    settings: Attributes,
    *,
    is_final: bool,
) -> bool:
    """Write a seed, its matches and its ranking, and tell whether no verdict has overtaken it."""
    properties = plan._asdict() | {
        "key": seed.key,
        "expanded": plan.expanded or None,
        "incomplete": seed.incomplete or None,
    }

    def write(transaction: Transaction) -> bool:
        if plan.query:
            transaction.run("explorations/create", key=seed.key, name=seed.name, batch=seed.batch)
            write_links({seed.key: rated(state, matches, supplied=False)}, "")(transaction)
        if not transaction.run("explorations/update", seeds=[properties])[0]["found"]:
            raise replaced_meanwhile(seed.batch)
        return not write_rankings(state, {seed.key: result}, settings, is_final=is_final)(
            transaction
        )

    return graph.write_at(state, write)


def mark_incomplete(graph: Graph, sources: Mapping[str, Sequence[str]]) -> None:
    """Record, for seeds given by key, which live sources left them without an answer."""
    seeds = [{"key": key, "incomplete": names or None} for key, names in sources.items()]
    graph.connection.run("explorations/update", seeds=seeds)
