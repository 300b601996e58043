"""The union of the paths from a seed to its answers of one kind."""

import heapq
from collections.abc import Callable, Collection
from functools import cache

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

    def strongest_paths(self, upward: Collection[str]) -> Callable[[int], tuple[str, Edge]]:
        """Find the likeliest path to every node, by Dijkstra's method, and give a way to word it.

        A climb through the ontology is shown by its last term alone. With the words comes the
        path's first edge.
        """
        leaving: list[list[int]] = [[] for _ in self.presence]
        for position, (source, _, _) in enumerate(self.edges):
            leaving[source].append(position)
        arrival: dict[int, int] = {}
        heap = [(-1.0, 0, SEED, -1)]
        while heap:
            chance, length, number, position = heapq.heappop(heap)
            if number in arrival:
                continue
            arrival[number] = position
            for position in leaving[number]:
                _, target, edge = self.edges[position]
                if target not in arrival:
                    onward = chance * edge.probability * self.presence[target]
                    heapq.heappush(heap, (onward, length + 1, target, position))

        @cache
        def word(number: int) -> tuple[str, Edge]:
            source, _, edge = self.edges[arrival[number]]
            while edge.step in upward and self.edges[arrival[source]][2].step in upward:
                source = self.edges[arrival[source]][0]
            here = f"{edge.target.id} ({edge.remark})" if edge.remark else edge.target.id
            before, first = (edge.by_way_of, edge) if source == SEED else word(source)
            return f"{before} > {here}" if before else here, first

        return word
