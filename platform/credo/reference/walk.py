"""The facts as the routes let evidence flow through them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from credo.reference.arrays import Flags, Ints, Reference, offsets, spans
from credo.reference.automaton import NO_MOVE, Automaton, step_to
from credo.reference.facts import Facts
from credo.simulation.compilation import compiled

#: An edge, and the position to which it leads.
Move = tuple[int, int]


@dataclass(frozen=True)
class Walk:
    """A graph of positions. A position is a node in one state of the routes.

    The state decides the way on: from a protein that is a hit, say, but not from one that only
    shares a family, a path may go on to its structures.
    """

    facts: Facts
    node: Ints
    state: Ints
    #: The moves from a position lie between its start and the next position's.
    starts: Ints
    edge: Ints
    next: Ints

    @classmethod
    def of(
        cls,
        reference: Reference,
        firsts: Iterable[tuple[str, str]],
        *,
        climbing: Iterable[str] = (),
        expanded: Iterable[str] = (),
    ) -> Self:
        """Follow the routes from some first steps, each with the id at its end.

        Records that no route leads to may be asked for too, with their ancestors.
        """
        automaton = Automaton(reference.schema, reference.routes)
        firsts = list(set(firsts))
        records = reference.primaries(id for _, id in firsts)
        types = [traits.type for traits in reference.traits]
        states = [
            automaton.first_moves.get(step_to(step, types[traits]), automaton.climbing)
            for (step, _), traits in zip(
                firsts, reference.records["traits"][records].tolist(), strict=True
            )
        ]
        for ids, state in ((climbing, automaton.climbing), (expanded, automaton.expanded)):
            records = np.r_[records, more := reference.primaries(ids)]
            states += [state] * len(more)
        facts = Facts(reference, automaton, records, np.array(states, np.intp))
        return cls._from(
            facts, facts.node_of[records] * len(automaton.moves) + np.array(states, np.intp)
        )

    @classmethod
    def _from(cls, facts: Facts, keys: Ints) -> Self:
        moves = facts.automaton.moves
        width = len(moves)

        def onward(keys: Ints) -> tuple[Ints, Ints, Ints]:
            nodes = keys // width
            # Nothing leads on from a record that is obsolete or not believed.
            ends = np.where(facts.presence[nodes] > 0, facts.starts[nodes + 1], facts.starts[nodes])
            edges, owners = spans(facts.starts[nodes], ends)
            states = moves[(keys % width)[owners], facts.step[edges]]
            taken = states != NO_MOVE
            return owners[taken], edges[taken], (facts.target[edges] * width + states)[taken]

        seen = np.zeros(len(facts.ids) * width, np.bool_)
        while len(keys := np.unique(keys[~seen[keys]])):
            seen[keys] = True
            keys = onward(keys)[2]
        owners, edges, later = onward(keys := seen.nonzero()[0])
        starts = offsets(owners, len(keys))
        return cls(facts, keys // width, keys % width, starts, edges, np.searchsorted(keys, later))

    def position(self, node: int, state: int | None) -> int | None:
        return self._positions.get((node, state))

    def first_position(self, step: str, node: int) -> int | None:
        """Give the position to which a seed's own link leads, if a route begins with its step."""
        return self._positions.get((node, self.facts.automaton.first_moves.get(step)))

    def moves(self, position: int) -> list[Move]:
        start, end = self.starts[position : position + 2].tolist()
        return list(zip(self.edge[start:end].tolist(), self.next[start:end].tolist(), strict=True))

    def reachable(self, firsts: Iterable[int], edges: Flags | None = None) -> list[int]:
        """List the positions that some lead to, by any edge or by the flagged ones."""
        found = list(dict.fromkeys(firsts))
        seen = set(found)
        for position in found:
            for edge, later in self.moves(position):
                if later not in seen and (edges is None or edges[edge]):
                    seen.add(later)
                    found.append(later)
        return found

    def with_moves(self, changed: Mapping[int, Sequence[Move]]) -> Self:
        """Give the same walk with other moves from some positions."""
        rows = [(position, *move) for position, moves in changed.items() for move in moves]
        table = np.c_[self.source, self.edge, self.next][~np.isin(self.source, list(changed))]
        table = np.r_[table, np.array(rows, np.intp).reshape(-1, 3)]
        source, edge, later = table[np.argsort(table[:, 0], kind="stable")].T.copy()
        return replace(self, starts=offsets(source, len(self.node)), edge=edge, next=later)

    def leads_to(self, kind: str) -> Flags:
        """Flag the positions at or beyond which there is an answer of a kind."""
        if kind not in self.facts.kinds:
            return np.zeros(len(self.node), np.bool_)
        flags: Flags = self._leads[self.facts.kinds.index(kind)]
        return flags

    def kinds_beyond(self, positions: Sequence[int]) -> set[str]:
        found = np.flatnonzero(self._leads[:, np.array(positions, np.intp)].any(axis=1))
        return {self.facts.kinds[number] for number in found.tolist()}

    @cached_property
    def source(self) -> Ints:
        """The position that each move leaves."""
        return np.repeat(np.arange(len(self.node)), np.diff(self.starts))

    @cached_property
    def _positions(self) -> dict[tuple[int, int | None], int]:
        keys = zip(self.node.tolist(), self.state.tolist(), strict=True)
        return dict(zip(keys, range(len(self.node)), strict=True))

    @cached_property
    def _leads(self) -> Flags:
        facts = self.facts
        answers = np.arange(len(facts.kinds))[:, None] == facts.kind[self.node]
        answers &= facts.presence[self.node] > 0
        rows = [reached(self.next, self.source, row) for row in answers]
        return np.array(rows, np.bool_).reshape(answers.shape)


@compiled
def by_source(sources: Ints, size: int) -> tuple[Ints, Ints]:
    """Give where each node's edges start in an order by source, and that order."""
    starts = np.zeros(size + 2, np.intp)
    for source in sources:
        starts[source + 2] += 1
    for node in range(2, size + 2):
        starts[node] += starts[node - 1]
    order = np.empty(len(sources), np.intp)
    for edge, source in enumerate(sources):
        order[starts[source + 1]] = edge
        starts[source + 1] += 1
    return starts[:-1], order


@compiled
def reached(sources: Ints, targets: Ints, origins: Flags) -> Flags:
    """Flag the nodes that some edges lead to from the flagged ones, and those themselves."""
    starts, order = by_source(sources, len(origins))
    found, pending = origins.copy(), [node for node in range(len(origins)) if origins[node]]
    while pending:
        node = pending.pop()
        for edge in order[starts[node] : starts[node + 1]]:
            if not found[targets[edge]]:
                found[targets[edge]] = True
                pending.append(targets[edge])
    return found
