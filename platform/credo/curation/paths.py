"""The strongest paths from a seed to one of its answers."""

import heapq
from collections.abc import Collection
from itertools import groupby

from credo.model.routes import BACKWARD
from credo.scoring.subgraph import SEED, Subgraph

#: The positions of some edges in their subgraph.
Path = tuple[int, ...]


class Paths:
    def __init__(self, subgraph: Subgraph, upward: Collection[str]) -> None:
        self.subgraph = subgraph
        self._ontology = {*upward, *(BACKWARD + step for step in upward)}
        self._arriving: list[list[int]] = [[] for _ in subgraph.presence]
        for position, (_, target, _) in enumerate(subgraph.edges):
            self._arriving[target].append(position)

    def is_fact(self, position: int) -> bool:
        """Whether an edge is a piece of evidence, as against a step through the ontology."""
        return self.subgraph.edges[position][2].step not in self._ontology

    def strongest(self, answer: int, most: int) -> list[Path]:
        """Search backward, best first. Paths that differ only within the ontology are one."""
        edges, presence = self.subgraph.edges, self.subgraph.presence
        heap: list[tuple[float, int, Path, int, int]] = [(-presence[answer], 0, (), answer, -1)]
        found, seen = list[Path](), set[tuple[int, int]]()
        while heap and len(found) < most:
            chance, length, path, number, fact = heapq.heappop(heap)
            if number == SEED:
                found.append(path)
            elif (number, fact) not in seen:
                seen.add((number, fact))
                passed = {edges[position][1] for position in path}
                for position in self._arriving[number]:
                    source, _, edge = edges[position]
                    onward = chance * edge.probability * presence[source]
                    if onward and source not in passed:
                        last = position if self.is_fact(position) else fact
                        heapq.heappush(heap, (onward, length + 1, (position, *path), source, last))
        return found

    def hops(self, path: Path) -> list[Path]:
        """Cut a path into single facts and whole climbs."""
        runs = groupby(path, key=lambda position: position if self.is_fact(position) else -1)
        return [tuple(run) for _, run in runs]

    def leading_to(self, answer: int) -> list[int]:
        """List every edge from which the answer can be reached."""
        numbers, seen, positions = [answer], {answer}, []
        for number in numbers:
            for position in self._arriving[number]:
                positions.append(position)
                if (source := self.subgraph.edges[position][0]) not in seen:
                    seen.add(source)
                    numbers.append(source)
        return sorted(positions)
