"""A query's matches as the start of a ranking."""

from collections.abc import Iterable

from credo.exploration.once import Pruning
from credo.exploration.paths import Arrival
from credo.scoring.evidence import Evidence, Stop
from credo.scoring.facts import Edge, Node
from credo.scoring.openings import INDEPENDENT, Opening
from credo.trust import Rivals


class QueryStart:
    """Matches are independent: a query for several records asks about all of them."""

    def __init__(
        self, matches: Iterable[tuple[str, float, str]], evidence: Evidence, *, are_one: bool
    ) -> None:
        best: dict[Node, Opening] = {}
        for id, chance, grade in sorted(matches, key=lambda match: (match[1], match[2])):
            if chance and (stop := evidence.first_stop("MATCHES", id)):
                edge = Edge("MATCHES", stop.node, chance, "" if grade == "exact" else grade)
                best[stop.node] = Opening(edge, stop, INDEPENDENT)
        self._openings = sorted(best.values(), key=lambda opening: opening.stop.node.id)
        self.is_bare = False
        #: A denial voids only its own record's annotations, so nothing is ruled out at the end.
        self.denied: dict[Node, str] = {}
        self.accepted: set[Node] = set()
        self.restated: set[int] = set()
        Pruning(evidence.upward).apply([Arrival(s, p) for p, s in self.firsts], are_one=are_one)

    @property
    def firsts(self) -> list[tuple[float, Stop]]:
        return [(edge.probability, stop) for edge, stop, _ in self._openings]

    @property
    def stops(self) -> list[Stop]:
        return [stop for _, stop, _ in self._openings]

    @property
    def kinds(self) -> set[str]:
        return {kind for _, stop, _ in self._openings for kind in stop.kinds}

    def toward(self, kind: str, rivals: Rivals) -> list[Opening]:
        return [opening for opening in self._openings if kind in opening.stop.kinds]
