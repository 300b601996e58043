"""Counts each fact that a query reaches once.

What is said of a gene is often said of its proteins and their families too. So of the ways from
one origin to one record only the strongest is kept. The origins are the matches, and the terms
below them. Different terms of one protein are different facts, and do add up.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cache

from credo.exploration.paths import Arrival, likeliest_first, reachable
from credo.model.routes import BACKWARD
from credo.scoring.evidence import Stop, spread_kinds
from credo.scoring.facts import DENIAL, Edge, Node, ancestors


class Pruning:
    def __init__(self, upward: Collection[str]) -> None:
        self._upward = upward
        self._downward = {BACKWARD + step for step in upward}
        self._denied = cache(_denied_by)

    def apply(self, matches: list[Arrival], *, are_one: bool) -> None:
        """Rewrite the ways on from these stops. If they `are_one` gene, they are one origin."""
        firsts = [match.stop for match in matches]
        below = self._at_or_below(firsts)
        origins = [matches] if are_one else [[Arrival(stop, 1.0)] for stop in below]
        deniers = self._deniers(below)
        kept: dict[Stop, list[tuple[Edge, Stop]]] = defaultdict(list)
        for origin in origins:
            for last, before in self._strongest_ways(origin, deniers[origin[0].stop]):
                assert last.edge
                if len(origins) == 1 or not before.edge:
                    kept[before.stop].append((last.edge, last.stop))
                else:
                    kept[origin[0].stop].append((_as_one_edge(last, last.edge, before), last.stop))
        for stop in reachable(firsts):
            stop.onward = [pair for pair in stop.onward if not self._is_fact(pair[0])] + kept[stop]
            stop.kinds &= set() if stop.node.is_root else {stop.node.kind}
        spread_kinds(reachable(firsts))

    def _strongest_ways(
        self, origin: list[Arrival], deniers: set[Node]
    ) -> Iterator[tuple[Arrival, Arrival]]:
        """Yield the last two arrivals of the strongest way to each record."""

        def follows(arrival: Arrival, edge: Edge) -> bool:
            if not self._is_fact(edge) or edge.target in deniers:
                return False
            denied = set[Node]().union(*(self._denied(a.stop.node) for a in arrival.backward()))
            return not denied or denied.isdisjoint(
                {edge.target, *ancestors([edge.target], self._upward)}
            )

        seen = set[Node]()
        for arrival in likeliest_first(origin, follows):
            if arrival.earlier and arrival.stop.node not in seen:
                yield arrival, arrival.earlier
            seen.add(arrival.stop.node)

    def _deniers(self, terms: list[Stop]) -> dict[Stop, set[Node]]:
        """Give each term the records that deny it or one above it, with a gene's proteins."""
        deniers: dict[Stop, set[Node]] = defaultdict(set)
        for term in terms:
            if direct := _ends(term.node, BACKWARD + DENIAL):
                denying = direct.union(*(_ends(node, "ENCODES") for node in direct))
                for special in self._at_or_below([term]):
                    deniers[special] |= denying
        return deniers

    def _at_or_below(self, terms: list[Stop]) -> list[Stop]:
        starts = (Arrival(term, 1.0) for term in terms)
        return [a.stop for a in likeliest_first(starts, lambda _, e: e.step in self._downward)]

    def _is_fact(self, edge: Edge) -> bool:
        return edge.step not in self._upward and edge.step not in self._downward


def _ends(node: Node, step: str) -> set[Node]:
    return {edge.target for edge in node.edges or () if edge.step == step}


def _denied_by(node: Node) -> set[Node]:
    return _ends(node, DENIAL)


def _as_one_edge(last: Arrival, edge: Edge, before: Arrival) -> Edge:
    """Several origins may share a record on the way, and would then share each other's ways."""
    edges = [arrival.edge for arrival in last.backward() if arrival.edge]
    remarks = (*(each.remark for each in reversed(edges)), f"of {before.stop.node.id}")
    evidence = next((each.evidence for each in edges if each.evidence), None)
    remark = ", ".join(filter(None, remarks))
    return edge._replace(probability=last.chance, remark=remark, evidence=evidence)
