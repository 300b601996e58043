"""Expands the likeliest records first, until what is left cannot matter or a budget is spent."""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from credo.model.aliases import Aliases
from credo.model.records import Pulled
from credo.model.routes import Routes
from credo.query.budget import Budget
from credo.query.neighbours import Neighbours, without_sequences

#: A round takes a share of the records expanded so far, so that the queries to Neo4j stay few.
_FIRST_ROUND = 4
_GROWTH = 0.25
_SHORTEST_PAGE = 50

#: A record's id, and the state of the routes in which it was reached.
_Place = tuple[str, int]


@dataclass(slots=True)
class _Lead:
    """A record that waits to be expanded, or a hub that waits to give more of its links."""

    #: The chance that it is reached, taking the links to it as independent.
    chance: float = 0.0
    #: How many links it has given, and the probability of the weakest.
    given: int = 0
    weakest: float = 1.0
    followed: set[tuple[str, str]] = field(default_factory=set)

    @property
    def promise(self) -> float:
        return self.chance * self.weakest


class Frontier:
    """Ties go by id, so that the order of loading cannot change what is expanded."""

    def __init__(self, neighbours: Neighbours, routes: Routes, budget: Budget) -> None:
        #: The records that were expanded, aliases included, with the links that they gave.
        self.pulled: dict[str, Pulled] = {}
        #: Every record to which a link was followed.
        self.found: set[str] = set()
        self.records = 0
        self.links = 0
        self._neighbours = neighbours
        self._moves = routes.moves
        self._budget = budget
        self._waiting: dict[_Place, _Lead] = {}
        self._done: set[_Place] = set()

    def run(self, matches: Iterable[tuple[str, float]], negligible: float) -> str:
        """Expand from a query's matches, and say what ended it, as `Ranking.stopped` does."""
        for id, chance in matches:
            self._reach((id, self._moves[Routes.START]["MATCHES"]), chance)
        while self._waiting:
            if math.fsum(lead.promise for lead in self._waiting.values()) < negligible:
                return "negligible"
            if self.links >= self._budget.max_links:
                return "links"
            if not (chosen := self._choose()):
                return "records"
            by_state: dict[int, list[str]] = defaultdict(list)
            for id, state in chosen:
                by_state[state].append(id)
            page = max((self._budget.max_links - self.links) // len(chosen), _SHORTEST_PAGE)
            groups = {state: self._pull(ids, state, page) for state, ids in by_state.items()}
            for id, state in chosen:
                if self.links < self._budget.max_links and (id, state) in self._waiting:
                    self._expand((id, state), *groups[state][id])
        return "exhausted"

    def _choose(self) -> list[_Place]:
        left = self._budget.max_records - self.records
        ranked = (
            (-lead.promise, not lead.given, place[1], place)
            for place, lead in self._waiting.items()
            if left > 0 or lead.given
        )
        size = max(_FIRST_ROUND, int(_GROWTH * self.records))
        return [entry[-1] for entry in heapq.nsmallest(min(size, left or size), ranked)]

    def _pull(self, ids: list[str], state: int, page: int) -> dict[str, tuple[list[Pulled], int]]:
        """Give each record together with its aliases, and the most links that any may have."""
        steps, neighbours = frozenset(self._moves[state]), self._neighbours
        most = page + max(self._waiting[id, state].given for id in ids)
        if steps == neighbours.upward and not neighbours.has_read(ids):
            neighbours.read_ahead([id for id, other in self._waiting if other == state])
        aliases = Aliases(lambda some: neighbours.pull(some, steps, most + 1))
        groups = ([record, *others] for record, others in aliases.resolve(set(ids)))
        return {member.id: (group, most) for group in groups for member in group}

    def _expand(self, place: _Place, group: list[Pulled], most: int) -> None:
        state, lead = place[1], self._waiting.pop(place)
        self.records += not lead.given
        moves, presence = self._moves[state], group[0].probability
        links = [link for member in group for link in without_sequences(member).links]
        best: dict[tuple[str, str], float] = {}
        for link in links:
            if link[0] in moves and link[2] > best.get(step := (link[0], link[1]), 0):
                best[step] = link[2]
        new = sorted(best.keys() - lead.followed, key=lambda step: (-best[step], step))
        room = self._budget.max_links - self.links
        for step in new[:room]:
            self._reach((step[1], moves[step[0]]), lead.chance * presence * best[step])
        lead.followed.update(new[:room])
        self.links += len(new[:room])
        self._keep(group, set(new[room:]))
        for member in group:
            self._done.add((member.id, state))
            self._waiting.pop((member.id, state), None)
        if new[room:] or any(len(member.links) > most for member in group):
            lead.given, lead.weakest = most, best[new[:room][-1]] if new else lead.weakest
            self._waiting[place] = lead

    def _keep(self, group: list[Pulled], cut: set[tuple[str, str]]) -> None:
        for member in map(without_sequences, group):
            links = [x for x in member.links if (x[0], x[1]) not in cut] if cut else member.links
            # A link that is pulled twice is still one coin.
            earlier = self.pulled[member.id].links if member.id in self.pulled else []
            self.pulled[member.id] = member._replace(links=earlier + links)

    def _reach(self, place: _Place, chance: float) -> None:
        self.found.add(place[0])
        if chance and self._moves[place[1]] and place not in self._done:
            lead = self._waiting.get(place) or self._waiting.setdefault(place, _Lead())
            lead.chance += chance - lead.chance * chance
