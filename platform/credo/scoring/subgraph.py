"""The union of the paths from a seed to its answers of one kind, as arrays."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from credo.model.paths import Evidence
from credo.reference.arrays import Flags, Floats, Ints
from credo.reference.walk import reached
from credo.scoring.paths import BestPaths, best_paths
from credo.scoring.start import INDEPENDENT, Start
from credo.simulation import UncertainGraph
from credo.simulation.compilation import compiled
from credo.trust import Rivals

SEED = 0
_LAST_RESORT = 1e-6


class Subgraph:
    """Nodes are numbered from 1, and the seed's own edges come first.

    The order follows from the subgraph alone. Simulation draws its coins by it, which is why
    neither the order of loading nor the other seeds of a batch can change a score.
    """

    def __init__(self, start: Start, kind: str, rules: Rivals) -> None:
        walk = start.walk
        self.facts = facts = walk.facts
        self.kind = kind
        self.seed_edges = first = start.toward(kind, rules)
        self.links = first.links
        positions = np.array([link.position for link in first.links], np.intp)
        #: For each node its number among the facts, and likewise for each edge but the seed's.
        self.nodes: Ints
        self.edges: Ints
        self.nodes, (self.sources, self.targets, self.edges), self.probabilities = _assemble(
            (positions, np.array(first.probabilities, np.float64), first.changed, first.chances),
            (walk.node, walk.starts, walk.edge, walk.next, walk.leads_to(kind)),
            facts.probability,
            len(facts.ids),
        )
        self.presence: Floats = facts.presence[self.nodes] if first.links else np.ones(1)
        self.presence[SEED] = 1
        self.groups = np.full(len(self.edges), INDEPENDENT)
        self.groups[: len(first.links)] = first.groups
        self.is_answer = np.zeros(len(self.nodes), np.bool_)
        if first.links:
            self.is_answer[1:] = facts.kind[self.nodes[1:]] == facts.kinds.index(kind)
        self._steps = facts.step[self.edges[len(first.links) :]]
        self.is_upward = self.by_step(facts.automaton.is_upward)
        #: The seed's edges are its evidence up to this number, and from there the background's.
        self.evident = len(first.links) - first.background[0]
        #: The nodes that score 0 whatever leads to them, each with the cause.
        self.ruled_out = self._rule_out(start) if start.denied or start.impossible else {}

    def _rule_out(self, start: Start) -> dict[int, str]:
        """Find what is ruled out, and cut the edges by which a path would lead on from it."""
        numbers, found = self.numbers, dict[int, str]()
        causes = {node: "the taxon" for node in numbers if node in start.impossible}
        barred = [numbers[node] for node in (*causes, *start.barred) if node in numbers]
        causes |= {node: cause for node, cause in start.denied.items() if node in numbers}
        for cause in dict.fromkeys(causes.values()):
            below = self.at_or_below(numbers[node] for node in causes if causes[node] == cause)
            found |= dict.fromkeys(below.nonzero()[0].tolist(), cause)
        if barred:
            accepted = self.flags(numbers[node] for node in start.accepted if node in numbers)
            is_barred = self.at_or_below(barred) & self.is_answer & ~accepted
            self.probabilities[is_barred[self.sources] & ~is_barred[self.targets]] = 0
        return found

    def findings(self, scores: Floats) -> Floats:
        """Give 0 in place of each score that owes more to the background than to evidence."""
        count, strength = self.seed_edges.background
        if not count:
            return scores
        doubled = -np.expm1(-2 * strength * self.facts.background[1][self.nodes])
        return np.where(scores > doubled, scores, 0)

    @cached_property
    def ids(self) -> list[str]:
        """The id of each node, with an empty one for the seed."""
        ids = self.facts.ids
        return ["", *(ids[node] for node in self.nodes[1:].tolist())]

    @cached_property
    def numbers(self) -> dict[int, int]:
        """The number that each node of the facts has here."""
        return {node: number for number, node in enumerate(self.nodes.tolist()) if number}

    @cached_property
    def is_climb(self) -> Flags:
        """Whether each edge is a step through the ontology, as against a piece of evidence."""
        return self.is_upward | self.by_step(self.facts.automaton.is_downward)

    def by_step(self, flags: Flags) -> Flags:
        """Give each edge the flag of its step. The seed's edges have none."""
        return np.concatenate([np.zeros(len(self.links), np.bool_), flags[self._steps]])

    def evidence(self, edge: int) -> Evidence:
        if edge < len(self.links):
            return self.links[edge].evidence
        return self.facts.evidence_of(int(self.edges[edge]))

    def flags(self, numbers: Iterable[int]) -> Flags:
        flags = np.zeros(len(self.nodes), np.bool_)
        flags[list(numbers)] = True
        return flags

    def at_or_below(self, numbers: Iterable[int]) -> Flags:
        upward = self.is_upward
        return reached(self.targets[upward], self.sources[upward], self.flags(numbers))

    def leading_to(self, number: int) -> Flags:
        """Flag every edge from which a node can be reached."""
        flags: Flags = reached(self.targets, self.sources, self.flags([number]))[self.targets]
        return flags

    def best_paths(self, most: int, among: Flags | None = None) -> BestPaths:
        """Find the `most` strongest paths from the seed to each node, over some edges or all."""
        weights = self.probabilities * self.presence[self.targets]
        # The background is the way to an answer only where there is no other.
        weights[self.evident : len(self.links)] *= _LAST_RESORT
        origins = np.zeros(len(self.nodes))
        origins[SEED] = 1
        weights = weights if among is None else weights * among
        return best_paths(self.sources, self.targets, weights, self.is_climb, origins, most)

    def to_simulate(self, among: Flags | slice = slice(None)) -> UncertainGraph:
        edges = (self.sources, self.targets, self.probabilities, self.groups)
        return UncertainGraph.from_arrays(self.presence, *(column[among] for column in edges))


@compiled
def _assemble(
    seed: tuple[Ints, Floats, Ints, Floats],
    walk: tuple[Ints, Ints, Ints, Ints, Flags],
    probability: Floats,
    size: int,
) -> tuple[Ints, Ints, Floats]:
    """Search breadth first. Gives the nodes, the edges' ends and numbers, and their chances."""
    firsts, first_chances, changed, changed_to = seed
    node_at, starts, edge_of, next_of, leads = walk
    # For each edge of the facts: 0 if unchanged, -1 once taken, or else its place in `changed`.
    marks = np.zeros(len(probability), np.int32)
    for place, edge in enumerate(changed):
        marks[edge] = place + 1
    numbers, seen = np.zeros(size, np.intp), np.zeros(len(node_at), np.bool_)
    nodes, queue = [0], [0 for _ in range(0)]
    edges, chances = [(0, 0, 0) for _ in range(0)], [0.0 for _ in range(0)]

    def arrive(position: int) -> int:
        if not seen[position]:
            seen[position] = True
            queue.append(position)
        if not numbers[node_at[position]]:
            numbers[node_at[position]] = len(nodes)
            nodes.append(node_at[position])
        return int(numbers[node_at[position]])

    for place, position in enumerate(firsts):
        edges.append((SEED, arrive(position), -1))
        chances.append(first_chances[place])
    done = 0
    while done < len(queue):
        position, done = queue[done], done + 1
        for move in range(starts[position], starts[position + 1]):
            edge, mark = edge_of[move], marks[edge_of[move]]
            chance = changed_to[mark - 1] if mark > 0 else probability[edge]
            if chance and leads[next_of[move]]:
                target = arrive(next_of[move])
                # Two routes may cross one edge, and it is still one coin.
                if mark >= 0:
                    marks[edge] = -1
                    edges.append((int(numbers[node_at[position]]), target, edge))
                    chances.append(chance)
    columns = np.empty((3, len(edges)), np.intp)
    for place, (source, target, edge) in enumerate(edges):
        columns[0, place], columns[1, place], columns[2, place] = source, target, edge
    return np.array(nodes), columns, np.array(chances)
