"""The union of the paths from a seed to its answers of one kind."""

import heapq
from collections.abc import Collection

from credo.scoring.facts import Edge, Node
from credo.scoring.openings import INDEPENDENT, Start
from credo.trust import Rivals

SEED = 0


class Subgraph:
    """Nodes are numbered from 1 in an order that follows from the subgraph alone.

    Simulation draws its coins by these numbers, which is why neither the order of loading nor
    the other seeds of a batch can change a score.
    """

    def __init__(self, own: Start, kind: str, rivals: Rivals) -> None:
        openings = own.toward(kind, rivals)
        self.numbers: dict[Node, int] = {}
        #: Each edge with the numbers of its ends. The seed's come first.
        self.edges: list[tuple[int, int, Edge]] = []
        numbers, edges = self.numbers, self.edges
        stops = list(dict.fromkeys(opening.stop for opening in openings))
        for edge, stop, _ in openings:
            edges.append((SEED, numbers.setdefault(stop.node, len(numbers) + 1), edge))
        seen, taken = set(stops), set(own.restated)
        for stop in stops:
            source = numbers.setdefault(stop.node, len(numbers) + 1)
            for edge, later in stop.onward:
                if kind not in later.kinds:
                    continue
                # Two routes may cross one edge, and it is still one coin.
                if id(edge) not in taken:
                    taken.add(id(edge))
                    edges.append((source, numbers.setdefault(later.node, len(numbers) + 1), edge))
                if later not in seen:
                    seen.add(later)
                    stops.append(later)
        self.presence = [1.0, *(node.probability for node in numbers)]
        #: How many of the edges leave the seed.
        self.openings = len(openings)
        self.groups = [opening.group for opening in openings]
        self.groups += [INDEPENDENT] * (len(edges) - len(openings))
        self.answers = {
            number: node
            for node, number in numbers.items()
            if node.kind == kind and not node.is_root
        }


class StrongestPaths:
    """The likeliest path to every node of a subgraph, by Dijkstra's method."""

    def __init__(self, subgraph: Subgraph, upward: Collection[str]) -> None:
        edges, presence = subgraph.edges, subgraph.presence
        leaving: list[list[int]] = [[] for _ in presence]
        for position, (source, _, _) in enumerate(edges):
            leaving[source].append(position)
        arrival: dict[int, int] = {}
        heap = [(-1.0, 0, SEED, -1)]
        while heap:
            chance, length, number, position = heapq.heappop(heap)
            if number in arrival:
                continue
            arrival[number] = position
            for position in leaving[number]:
                _, target, edge = edges[position]
                if target not in arrival:
                    onward = chance * edge.probability * presence[target]
                    heapq.heappush(heap, (onward, length + 1, target, position))
        self._edges, self._arrival, self._upward = edges, arrival, upward
        self._worded: dict[int, tuple[str, Edge]] = {}

    def to(self, number: int) -> tuple[str, Edge]:
        """Give a path in words, with its first edge. A climb is shown by its last term alone."""
        if number not in self._worded:
            edges, arrival, upward = self._edges, self._arrival, self._upward
            source, _, edge = edges[arrival[number]]
            while edge.step in upward and edges[arrival[source]][2].step in upward:
                source = edges[arrival[source]][0]
            here = f"{edge.target.id} ({edge.remark})" if edge.remark else edge.target.id
            before, first = (edge.by_way_of, edge) if source == SEED else self.to(source)
            self._worded[number] = f"{before} > {here}" if before else here, first
        return self._worded[number]
