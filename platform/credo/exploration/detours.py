"""Expansion by hand: one step of any sort from chosen records, off the seed's routes."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import groupby

from credo.exploration.paths import reachable
from credo.model import Schema
from credo.model.ranking import CONNECTED, Ranking, in_order
from credo.model.routes import BACKWARD, Routes
from credo.scoring.evidence import KIN, OFF_ROUTE, Evidence, Stop, spread_kinds
from credo.scoring.facts import Node


def detour_steps(schema: Schema, routes: Routes) -> frozenset[str]:
    """To have a function is not to have its special cases, so no detour leads down to them."""
    downward = {BACKWARD + step for step in schema.upward_links}
    return schema.steps - (downward - routes.onward_steps)


def add_detours(
    firsts: Iterable[Stop], evidence: Evidence, opened: Collection[str], schema: Schema
) -> set[str]:
    """Lead on from the opened records to new ones, and from new terms up to their ancestors.

    No detour leads to a record that the routes reach, so no way there counts twice. Gives the
    ids of the new records.
    """
    level = stops = reachable(firsts)
    # A member that stands for its family gives the seed functions, and is no answer itself.
    as_member = evidence.routes.moves[Routes.START].get(KIN)
    on_route = {stop.node for stop in stops if stop.state != as_member}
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
    return {node.id for node in added}


def append_connected(ranking: Ranking, widened: Ranking, ids: Collection[str]) -> Ranking:
    """Put the answers that only detours reach after the others, which stay just as they were."""
    taken = Counter(answer.kind for answer in ranking.answers if answer.specific)
    known = {answer.id for answer in ranking.answers}
    new = [answer for answer in widened.answers if answer.id in ids and answer.id not in known]
    answers = list(ranking.answers)
    for kind, own in groupby(new, key=lambda answer: answer.kind):
        places: dict[int, int] = {}
        for place, answer in enumerate(own, taken[kind] + 1):
            rank = places.setdefault(answer.rank, place)
            answers.append(answer._replace(rank=rank, basis=CONNECTED))
    return replace(ranking, answers=in_order(answers), note=None if answers else ranking.note)


def named_outright(stops: Iterable[Stop], upward: Collection[str]) -> set[Node]:
    """Leave out the terms that are only climbed to: all of biology is one step from those."""
    firsts = list(stops)
    later = (
        to for stop in reachable(firsts) for edge, to in stop.onward if edge.step not in upward
    )
    return {stop.node for stop in (*firsts, *later)}
