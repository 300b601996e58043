"""Counts each fact that a query reaches once.

What is said of a gene is often said of its proteins and their families too. So of the ways from
one origin to one record only the strongest is kept. The origins are the matches, and the terms
below them. Different terms of one protein are different facts, and do add up.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache

import numpy as np

from credo.model.paths import Evidence
from credo.model.records import DENIAL
from credo.model.routes import BACKWARD
from credo.reference.walk import Walk
from credo.scoring.paths import NONE, best_paths

#: The positions of one origin, each with the chance that it is reached.
Origin = Mapping[int, float]


def count_once(walk: Walk, matches: Origin, *, are_one: bool) -> Walk:
    """Keep only the strongest ways on from some matches. If they `are_one` gene, they are one."""
    facts, automaton = walk.facts, walk.facts.automaton
    below = walk.reachable(matches, automaton.is_downward[facts.step])
    origins: list[Origin] = [matches] if are_one else [{position: 1.0} for position in below]
    ways = _Ways(walk, origins, _deniers(walk, below))
    is_climb = (automaton.is_upward | automaton.is_downward)[facts.step].tolist()
    moves = {at: [m for m in walk.moves(at) if is_climb[m[0]]] for at in walk.reachable(matches)}
    shortcuts: list[tuple[int, int, tuple[int, float, Evidence]]] = []
    for positions, edges, chance in ways.strongest():
        if len(origins) == 1 or len(edges) == 1:
            moves[positions[-2]].append((edges[-1], positions[-1]))
        else:
            # Several origins may share a record on the way, and would then share each other's ways.
            evidence = _joined(walk, edges, giver=facts.ids[walk.node[positions[-2]]])
            shortcuts.append(
                (positions[0], positions[-1], (walk.node[positions[-1]], chance, evidence))
            )
    added = facts.add_edges([edge for _, _, edge in shortcuts])
    for (origin, end, _), edge in zip(shortcuts, added, strict=True):
        moves[origin].append((edge, end))
    return walk.with_moves(moves)


class _Ways:
    """A graph with a copy of the walk for each origin, in which no way leads to what it denies.

    What is denied depends on the records that a way has passed, so those are part of its nodes.
    """

    def __init__(self, walk: Walk, origins: list[Origin], deniers: Mapping[int, set[int]]) -> None:
        self._walk = walk
        facts, automaton = walk.facts, walk.facts.automaton
        is_fact = (~(automaton.is_upward | automaton.is_downward)[facts.step]).tolist()
        nodes, presence = walk.node.tolist(), facts.presence.tolist()
        denied_by = cache(lambda node: frozenset(facts.targets(node, DENIAL)))
        deniers_at_all = set(facts.subjects(DENIAL))
        #: For each node: its origin's number, its position, and the terms denied so far.
        self._nodes: list[tuple[int, int, frozenset[int]]] = []
        self._edges: list[tuple[int, int, int, float]] = []
        self._starts: dict[int, float] = {}
        numbers: dict[tuple[int, int, frozenset[int]], int] = {}

        def number(origin: int, position: int, denied: frozenset[int]) -> int:
            if nodes[position] in deniers_at_all:
                denied |= denied_by(nodes[position])
            if (key := (origin, position, denied)) not in numbers:
                numbers[key] = len(self._nodes)
                self._nodes.append(key)
            return numbers[key]

        for origin, chances in enumerate(origins):
            self._starts |= {number(origin, at, frozenset()): p for at, p in chances.items()}
        barred = [deniers.get(next(iter(origin), NONE), set()) for origin in origins]
        for source, (origin, position, denied) in enumerate(self._nodes):
            passed = 1.0 if source in self._starts else presence[nodes[position]]
            for edge, later in walk.moves(position):
                target = nodes[later]
                is_denied = denied and not denied.isdisjoint({target, *facts.ancestors([target])})
                if is_fact[edge] and target not in barred[origin] and not is_denied:
                    self._edges.append((source, number(origin, later, denied), edge, passed))

    def strongest(self) -> Iterator[tuple[list[int], list[int], float]]:
        """Yield the positions, edges and chance of each origin's best way to each record."""
        table = np.array(self._edges, np.float64).reshape(-1, 4).T
        sources, targets, edges = table[:3].astype(np.intp, order="C")
        weights = table[3] * self._walk.facts.probability[edges]
        origins = np.zeros(len(self._nodes))
        origins[list(self._starts)] = list(self._starts.values())
        paths = best_paths(sources, targets, weights, np.zeros(len(edges), np.bool_), origins)
        seen = set[tuple[int, int]]()
        for path, end in enumerate(paths.node.tolist()):
            origin, position, _ = self._nodes[end]
            key = origin, int(self._walk.node[position])
            if key not in seen and (way := paths.edges_of(path)):
                positions = [self._nodes[node][1] for node in (sources[way[0]], *targets[way])]
                yield positions, edges[way].tolist(), float(paths.chance[path])
            seen.add(key)


def _deniers(walk: Walk, terms: list[int]) -> dict[int, set[int]]:
    """Give each term the records that deny it or one above it, with a gene's proteins."""
    facts, deniers = walk.facts, defaultdict[int, set[int]](set)
    for term in terms:
        if direct := facts.targets(walk.node[term], BACKWARD + DENIAL):
            denying = {
                *direct,
                *(each for gene in direct for each in facts.targets(gene, "ENCODES")),
            }
            for special in walk.reachable([term], facts.automaton.is_downward[facts.step]):
                deniers[special] |= denying
    return deniers


def _joined(walk: Walk, edges: list[int], giver: str) -> Evidence:
    """Give the evidence of one edge that stands for several, with the last code on the way."""
    said = [walk.facts.evidence_of(edge) for edge in edges]
    *earlier, code = [None, *(each.code for each in said if each.code)]
    detail = ", ".join(filter(None, earlier)) or None
    return said[-1]._replace(code=code, detail=detail, giver=said[-1].giver or giver)
