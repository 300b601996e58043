"""Expansion by hand: one step of any sort from chosen records, off the seed's routes."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from credo.exploration.budget import Budget
from credo.exploration.paths import reachable
from credo.model import Schema
from credo.model.routes import BACKWARD, Routes
from credo.scoring.evidence import Evidence, Stop, spread_kinds
from credo.scoring.facts import Node

#: "Expand all" passes over a record with more links than this, unless it is named.
HUB = 500
OFF_ROUTE = -1


class Choice(NamedTuple):
    records: list[str]
    hubs: list[str]
    #: The budget that left some records out: `records` or `links`.
    spent: str | None


def detour_steps(schema: Schema, routes: Routes) -> frozenset[str]:
    """To have a function is not to have its special cases, so no detour leads down to them."""
    downward = {BACKWARD + step for step in schema.upward_links}
    return schema.steps - (downward - routes.onward_steps)


def choose(ids: Iterable[str], degrees: Mapping[str, int], budget: Budget) -> Choice:
    """Take records in the order given, for as long as the budget lasts."""
    records, hubs, links = list[str](), list[str](), 0
    for id in ids:
        if degrees[id] > HUB:
            hubs.append(id)
        elif len(records) == budget.max_records:
            return Choice(records, hubs, "records")
        elif (links := links + degrees[id]) > budget.max_links:
            return Choice(records, hubs, "links")
        else:
            records.append(id)
    return Choice(records, hubs, None)


def add_detours(
    firsts: Iterable[Stop], evidence: Evidence, opened: Collection[str], schema: Schema
) -> None:
    """Lead on from the opened records to new ones, and from new terms up to their ancestors.

    No detour leads to a record that the routes reach, which therefore keeps its score.
    """
    level = stops = reachable(firsts)
    on_route = {stop.node for stop in stops}
    added: dict[Node, Stop] = {}
    steps = schema.steps
    while level := [s for s in level if s.node.id in opened or s.state == OFF_ROUTE]:
        evidence.connect(stop.node for stop in level)
        known = len(added)
        for stop in level:
            allowed = steps if stop.node.id in opened else schema.upward_links
            for edge in stop.node.edges or ():
                if edge.step in allowed and edge.target not in on_route:
                    later = added.setdefault(edge.target, Stop(edge.target, OFF_ROUTE))
                    stop.onward.append((edge, later))
        level = list(added.values())[known:]
    spread_kinds([*stops, *added.values()])
