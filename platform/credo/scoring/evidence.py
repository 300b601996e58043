"""The part of the graph that some seeds reach, pulled once and shared between them."""

import hashlib
import heapq
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable

from credo.model import Schema
from credo.model.progress import Tally
from credo.model.routes import Routes
from credo.scoring.aliases import Aliases
from credo.scoring.facts import (
    FAMILY_LINKS,
    INHERITED,
    Edge,
    Node,
    ancestors,
    inherited_links,
    one_coin_each,
)
from credo.store.records import Source

#: The step from a seed, through one of its families, to another protein of that family.
KIN = "KIN"
#: The state of a stop that lies on no route.
OFF_ROUTE = -1
#: So many proteins stand for a family, however large it is.
SAMPLE = 25

#: Lists the proteins of some families.
Members = Callable[[list[str]], dict[str, list[str]]]


class Stop:
    """A node as reached at some point of a route, which decides the way on."""

    __slots__ = ("kinds", "node", "onward", "state")

    def __init__(self, node: Node, state: int) -> None:
        self.node = node
        self.state = state
        self.onward: list[tuple[Edge, Stop]] = []
        #: The kinds of answer that are found here or further on.
        self.kinds = {node.kind} if node.probability and not node.is_root else set()


class Evidence:
    """Grows as seeds need more of the graph. What it holds never depends on who asked first."""

    def __init__(
        self,
        records: Source,
        schema: Schema,
        routes: Routes,
        remarks: Tally,
        members: Members | None = None,
    ) -> None:
        self.routes = routes
        self.upward = schema.upward_links
        self._schema = schema
        self._remarks = remarks
        steps = routes.onward_steps.union(INHERITED, *INHERITED.values())
        self._aliases = Aliases(lambda ids: records.pull(ids, steps))
        self._list_members = members
        self._members: dict[Node, list[str]] = {}
        self._nodes: dict[str, Node] = {}
        self._stops: dict[tuple[Node, int], Stop] = {}

    def __len__(self) -> int:
        return len(self._nodes)

    def trim(self, most: int) -> None:
        """Forget all but the ontology, which the next seeds need, if the rest is over `most`."""
        terms = {id: node for id, node in self._nodes.items() if node.type == "GoTerm"}
        if len(self._nodes) - len(terms) > most:
            # A record that a kept one leads to would otherwise be pulled again, as a second node.
            is_closed = all(
                link[1] in terms for node in terms.values() if node.edges for link in node.links
            )
            self._nodes, self._members = terms if is_closed else {}, {}
            self._stops = {at: stop for at, stop in self._stops.items() if at[0].id in self._nodes}

    def node(self, id: str) -> Node:
        """Give the record that an id stands for, once `explore` has reached that id."""
        return self._nodes[id]

    def get(self, id: str) -> Node | None:
        return self._nodes.get(id)

    def first_stop(self, step: str, id: str) -> Stop | None:
        """Give the stop that one of a seed's own links leads to, if a route begins so."""
        node = self._nodes[id]
        state = self.routes.moves[Routes.START].get(node.reached_by(step))
        return None if state is None else self._stops[node, state]

    def explore(self, beginnings: Iterable[tuple[str, str]]) -> None:
        """Pull all that lies on a route after these first steps, with one query a level."""
        firsts = set(beginnings)
        self._fetch(id for _, id in firsts)
        new: list[Stop] = []
        for step, id in firsts:
            node = self._nodes[id]
            if (state := self.routes.moves[Routes.START].get(node.reached_by(step))) is not None:
                self._stop(node, state, new)
        done, known = 0, self._stops.get
        while level := [stop for stop in new[done:] if stop.node.probability]:
            done = len(new)
            self.connect(stop.node for stop in level)
            for stop in level:
                moves = self.routes.moves[stop.state]
                stop.onward = [
                    (edge, known((edge.target, state)) or self._stop(edge.target, state, new))
                    for edge in stop.node.edges or ()
                    if (state := moves.get(edge.step)) is not None
                ]
        for stop in new:
            if listed := [edge.target for edge, _ in stop.onward if edge.with_ancestors]:
                implied = self.implied(listed)
                stop.onward = [
                    (edge, later)
                    for edge, later in stop.onward
                    if not (edge.with_ancestors and edge.target in implied)
                ]
        spread_kinds(new)

    def climb(self, ids: Collection[str]) -> None:
        """Pull these records and their ancestors, whether or not a route leads to them."""
        self._fetch(ids)
        seen = level = {self._nodes[id] for id in ids}
        while level:
            self.connect(level)
            level = {e.target for n in level for e in n.edges or () if e.step in self.upward} - seen
            seen = seen | level

    def explore_families(self, ids: Iterable[str]) -> None:
        """Pull a sample of the members of those among these explored records that are families."""
        new = {node for id in ids if (node := self._nodes[id]).family_link}.difference(
            self._members
        )
        if new and self._list_members:
            listed = self._list_members(sorted(id for family in new for id in family.ids))
            for family in new:
                everyone = {member for id in family.ids for member in listed[id]}
                self._members[family] = heapq.nsmallest(SAMPLE, everyone, key=by_lot)
            self.explore((KIN, id) for family in new for id in self._members[family])

    def members(self, family: Node) -> list[Stop]:
        return [stop for id in self._members.get(family, ()) if (stop := self.first_stop(KIN, id))]

    def implied(self, terms: Iterable[Node]) -> set[Node]:
        """A source that lists a term with all its ancestors has one witness, not one for each."""
        return ancestors(terms, self._schema.upward_links)

    def _stop(self, node: Node, state: int, new: list[Stop]) -> Stop:
        stop = self._stops.get((node, state))
        if stop is None:
            stop = self._stops[node, state] = Stop(node, state)
            new.append(stop)
        return stop

    def _fetch(self, ids: Iterable[str]) -> None:
        wanted = set(ids)
        for record, aliases in self._aliases.resolve(wanted.difference(self._nodes)):
            node = Node(record, aliases, self._schema)
            for member in (record, *aliases):
                self._nodes[member.id] = node
            if record.obsolete:
                self._remarks.add("obsolete terms with no replacement were passed over", node.id)
            elif node.kind == "go_term" and record.source is None:
                self._remarks.add("GO terms are in no loaded ontology, so of kind go_term", node.id)
        for id in sorted(self._aliases.ambiguous & wanted):
            self._aliases.ambiguous.remove(id)
            self._remarks.add("aliases of several records were taken for none of them", id)

    def connect(self, nodes: Iterable[Node]) -> None:
        """Turn these nodes' links into edges, for which the records at their ends are needed."""
        nodes = {node for node in nodes if node.edges is None}
        self._fetch({link[1] for node in nodes for link in node.links})
        inherited = {node: list(inherited_links(node, self._nodes)) for node in nodes}
        self._fetch(link[1] for links in inherited.values() for link in links)
        for node, more in inherited.items():
            node.edges = one_coin_each(node, node.links + more, self._nodes)
            if families := {e.target: e.probability for e in node.edges if e.step in FAMILY_LINKS}:
                node.families = families


def by_lot(id: str) -> bytes:
    """An order that favours no species or database, and that the order of loading cannot change."""
    return hashlib.blake2s(id.encode()).digest()


def spread_kinds(new: list[Stop]) -> None:
    """Tell each new stop the kinds that lie beyond it. Older stops never lead to new ones."""
    fresh = set(new)
    leading_to: dict[Stop, list[Stop]] = defaultdict(list)
    for stop in reversed(new):
        for _, later in stop.onward:
            stop.kinds |= later.kinds
            if later in fresh:
                leading_to[later].append(stop)
    pending = list(leading_to)
    while pending:
        later = pending.pop()
        for stop in leading_to.get(later, ()):
            if not later.kinds <= stop.kinds:
                stop.kinds |= later.kinds
                pending.append(stop)
