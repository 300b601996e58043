"""The part of the graph that some seeds reach, pulled once and shared between them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from credo.model import Schema
from credo.model.progress import Tally
from credo.model.routes import Routes
from credo.scoring.aliases import Aliases
from credo.store.records import Pulled, PulledLink, Records

#: This link is pulled, for the last word that it may have, but no route follows it.
DENIAL = "LACKS_FUNCTION"
#: NCBI says of a gene what GO says of its protein. That is one fact, so a protein takes over its
#: gene's links of these types, and they compete with its own for the one coin.
GENE = "<ENCODES"
INHERITED = frozenset({"HAS_FUNCTION", DENIAL, "ASSOCIATED_WITH"})
_FAMILIES = frozenset({"Domain", "Cog"})
_FAMILY_LINKS = frozenset({"HAS_DOMAIN", "IN_COG"})
_BOOKKEEPING = frozenset({"Record", "Orphan"})


class Node:
    """A record, together with its aliases."""

    __slots__ = (
        "edges",
        "family_link",
        "id",
        "is_answer",
        "is_empty",
        "kind",
        "links",
        "name",
        "probability",
    )

    def __init__(self, record: Pulled, aliases: Iterable[Pulled], schema: Schema) -> None:
        type = min(
            set(record.labels) - _BOOKKEEPING, key=lambda t: (t not in schema.record_types, t)
        )
        self.id = record.id
        self.name = record.name
        self.kind = schema.kind(type, record.namespace)
        self.family_link = schema.annotation_links.get(type) if type in _FAMILIES else None
        self.probability = 0.0 if record.obsolete else record.probability
        self.is_answer = record.id not in schema.roots and record.name != record.namespace
        self.is_empty = record.id in schema.empty_terms or not schema.empty_subsets.isdisjoint(
            record.subsets or ()
        )
        self.links = [link for member in (record, *aliases) for link in member.links]
        self.edges: list[Edge] | None = None

    def reached_by(self, step: str) -> str:
        """A hit to a CDD number is stored as HAS_DOMAIN, though the number may stand for a COG."""
        return self.family_link if self.family_link and step in _FAMILY_LINKS else step


class Edge(NamedTuple):
    """All links of one type between two records, as the one coin that they are."""

    step: str
    target: Node
    probability: float
    remark: str


class Stop:
    """A node as reached at some point of a route, which decides the way on."""

    __slots__ = ("kinds", "node", "onward", "state")

    def __init__(self, node: Node, state: int) -> None:
        self.node = node
        self.state = state
        self.onward: list[tuple[Edge, Stop]] = []
        #: The kinds of answer that are found here or further on.
        self.kinds = {node.kind} if node.is_answer and node.probability else set()


class Evidence:
    """Grows as seeds need more of the graph. What it holds never depends on who asked first."""

    def __init__(self, records: Records, schema: Schema, routes: Routes, remarks: Tally) -> None:
        self.routes = routes
        self._schema = schema
        self._remarks = remarks
        steps = routes.onward_steps | INHERITED | {GENE}
        self._aliases = Aliases(lambda ids: records.pull(ids, steps))
        self._nodes: dict[str, Node] = {}
        self._stops: dict[tuple[Node, int], Stop] = {}

    def __len__(self) -> int:
        return len(self._nodes)

    def node(self, id: str) -> Node:
        """Give the record that an id stands for, once `explore` has reached that id."""
        return self._nodes[id]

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
        done = 0
        while level := [stop for stop in new[done:] if stop.node.probability]:
            done = len(new)
            self._connect({stop.node for stop in level if stop.node.edges is None})
            for stop in level:
                moves = self.routes.moves[stop.state]
                stop.onward = [
                    (edge, self._stop(edge.target, moves[edge.step], new))
                    for edge in stop.node.edges or ()
                    if edge.step in moves
                ]
        _spread_kinds(new)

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

    def _connect(self, nodes: set[Node]) -> None:
        """Turn these nodes' links into edges, for which the records at their ends are needed."""
        self._fetch(link[1] for node in nodes for link in node.links)
        inherited = {node: list(self._inherited(node)) for node in nodes}
        self._fetch(link[1] for links in inherited.values() for link in links)
        for node, more in inherited.items():
            node.edges = self._one_coin_each(node, node.links + more)

    def _inherited(self, node: Node) -> Iterator[PulledLink]:
        for step, id, probability, _ in node.links:
            if step == GENE:
                gene = self._nodes[id]
                for type, target, own, evidence in gene.links:
                    if type in INHERITED:
                        remark = f"{evidence}, of {gene.id}" if evidence else f"of {gene.id}"
                        yield type, target, probability * gene.probability * own, remark

    def _one_coin_each(self, node: Node, links: list[PulledLink]) -> list[Edge]:
        """Of the links of one type to one record, the likeliest counts."""
        best: dict[tuple[str, str], Edge] = {}
        for step, id, probability, evidence in links:
            target = self._nodes[id]
            if probability and target is not node:
                edge = Edge(target.reached_by(step), target, probability, evidence or "")
                known = best.setdefault((edge.step, target.id), edge)
                if known is not edge and _merit(edge) > _merit(known):
                    best[edge.step, target.id] = edge
        return [best[key] for key in sorted(best)]


def _merit(edge: Edge) -> tuple[float, int, str]:
    return edge.probability, -len(edge.remark), edge.remark


def _spread_kinds(new: list[Stop]) -> None:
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
