"""A query's matches as the start of a ranking, with each fact counted once."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from credo.exploration.paths import Arrival, likeliest_first, reachable
from credo.model.routes import BACKWARD
from credo.scoring.evidence import Evidence, Stop, spread_kinds
from credo.scoring.facts import DENIAL, Edge, Node, ancestors
from credo.scoring.openings import INDEPENDENT, Opening
from credo.trust import Rivals


class QueryStart:
    """Matches are independent: a query for several records asks about all of them.

    What is said of a gene is often said of its proteins and their families too. So of the ways
    from one match to one record only the strongest counts, and likewise from each term that lies
    below a match. Different terms of one protein are different facts, and do add up.
    """

    def __init__(
        self, matches: Iterable[tuple[str, float, str]], evidence: Evidence, upward: Collection[str]
    ) -> None:
        best: dict[Node, Opening] = {}
        for id, chance, grade in sorted(matches, key=lambda match: (match[1], match[2])):
            if chance and (stop := evidence.first_stop("MATCHES", id)):
                edge = Edge("MATCHES", stop.node, chance, "" if grade == "exact" else grade)
                best[stop.node] = Opening(edge, stop, INDEPENDENT)
        self._openings = sorted(best.values(), key=lambda opening: opening.stop.node.id)
        self._upward = upward
        self._downward = {BACKWARD + step for step in upward}
        self.is_bare = False
        #: A denial voids only its own record's annotations, so nothing is ruled out at the end.
        self.denied: set[Node] = set()
        self.restated: set[int] = set()
        self._count_once([opening.stop for opening in self._openings])

    @property
    def firsts(self) -> list[tuple[float, Stop]]:
        return [(edge.probability, stop) for edge, stop, _ in self._openings]

    @property
    def kinds(self) -> set[str]:
        return {kind for _, stop, _ in self._openings for kind in stop.kinds}

    def toward(self, kind: str, rivals: Rivals) -> list[Opening]:
        return [opening for opening in self._openings if kind in opening.stop.kinds]

    def _count_once(self, matches: list[Stop]) -> None:
        stops = reachable(matches)
        origins = self._at_or_below(matches)
        deniers: dict[Stop, set[Node]] = defaultdict(set)
        for origin in origins:
            if denying := _deniers(origin.node):
                for term in self._at_or_below([origin]):
                    deniers[term] |= denying
        kept: dict[Stop, dict[int, tuple[Edge, Stop]]] = defaultdict(dict)
        folded: list[tuple[Stop, Edge, Stop]] = []
        for origin in origins:
            for arrival in self._strongest_ways(origin, deniers.get(origin, set())):
                assert arrival.edge and arrival.earlier
                if arrival.earlier.stop is origin or len(origins) == 1:
                    kept[arrival.earlier.stop][id(arrival.edge)] = arrival.edge, arrival.stop
                else:
                    folded.append((origin, _as_one_edge(arrival), arrival.stop))
        for origin, edge, later in folded:
            kept[origin][id(edge)] = edge, later
        for stop in stops:
            climbs = [pair for pair in stop.onward if not self._is_fact(pair[0])]
            stop.onward = climbs + list(kept.get(stop, {}).values())
        _recount_kinds(reachable(matches))

    def _strongest_ways(self, origin: Stop, deniers: set[Node]) -> Iterator[Arrival]:
        def follows(edge: Edge) -> bool:
            return self._is_fact(edge) and edge.target not in deniers

        _, *arrivals = likeliest_first([Arrival(origin, 1.0)], follows)
        bearers = [origin, *(a.stop for a in arrivals if a.edge and "ENCODES" in a.edge.step)]
        denied = {e.target for stop in bearers for e in stop.node.edges or () if e.step == DENIAL}
        seen = {origin.node}
        for arrival in arrivals:
            node = arrival.stop.node
            if node not in seen and (
                not denied or denied.isdisjoint({node, *ancestors([node], self._upward)})
            ):
                seen.add(node)
                yield arrival

    def _at_or_below(self, terms: list[Stop]) -> list[Stop]:
        starts = (Arrival(term, 1.0) for term in terms)
        return [a.stop for a in likeliest_first(starts, lambda edge: edge.step in self._downward)]

    def _is_fact(self, edge: Edge) -> bool:
        return edge.step not in self._upward and edge.step not in self._downward


def _deniers(term: Node) -> set[Node]:
    """The records that deny a term, with their genes or proteins."""
    direct = {edge.target for edge in term.edges or () if edge.step == BACKWARD + DENIAL}
    edges = (edge for node in direct for edge in node.edges or ())
    return direct.union(edge.target for edge in edges if "ENCODES" in edge.step)


def _as_one_edge(arrival: Arrival) -> Edge:
    """Several origins may share a record on the way, and would then share each other's ways."""
    assert arrival.edge and arrival.earlier
    remarks, step = [], arrival
    while step.edge and step.earlier:
        remarks.append(step.edge.remark)
        step = step.earlier
    remark = ", ".join(filter(None, (*reversed(remarks), f"of {arrival.earlier.stop.node.id}")))
    return arrival.edge._replace(probability=arrival.chance, remark=remark)


def _recount_kinds(stops: list[Stop]) -> None:
    for stop in stops:
        stop.kinds &= {stop.node.kind} if not stop.node.is_root else set()
    spread_kinds(stops)
