"""Opens cases under a supposition, with what is known of each carried up the ontology."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from credo.evaluation.cases import Case
from credo.model.progress import Step, Tally
from credo.scoring.evidence import Evidence, Stop
from credo.scoring.facts import Node
from credo.scoring.openings import Openings, open_seeds
from credo.scoring.scorer import CHUNK, MAX_RECORDS
from credo.store.graph import Graph, State
from credo.store.records import Records
from credo.store.seeds import OwnLink
from credo.store.supposing import Claims, Supposed, Supposition

#: A known answer that is not loaded counts as missed, if its link tells its kind.
_KINDS = {
    "IN_COG": "cog",
    "IN_CATEGORY": "cog_category",
    "HAS_ACTIVITY": "enzyme",
    "HAS_DOMAIN": "domain",
}


class Opened(NamedTuple):
    case: Case
    links: list[OwnLink]
    openings: Openings
    #: By kind, the ids of all that the known annotations imply.
    known: dict[str, set[str]]


class Study:
    def __init__(
        self, graph: Graph, state: State, supposition: Supposition, claims: Claims | None = None
    ) -> None:
        self.state = state
        self.profile = supposition.profile
        self.remarks = Tally()
        self._graph = graph
        self._supposition = supposition
        self._begin(claims)

    def open(self, cases: Sequence[Case], label: str | None = None) -> Iterator[Opened]:
        """Each case is to be used before the next is asked for, as `evidence` may be renewed."""
        for start in range(0, len(cases), CHUNK):
            if label:
                self._graph.progress(Step(label, start, len(cases)))
            if len(self.evidence) > MAX_RECORDS:
                self._begin(None)
            chunk = cases[start : start + CHUNK]
            links = {c.seed.key: self._source.own_links(c.length, c.links) for c in chunk}
            openings = open_seeds(links, self.evidence)
            facts = {fact for case in chunk for fact in case.known}
            loaded = Records(self._graph, self.state).loaded({id for _, id in facts})
            self.evidence.explore(fact for fact in facts if fact[1] in loaded)
            for case in chunk:
                key = case.seed.key
                yield Opened(case, links[key], openings[key], self._implied(case, loaded))

    def closure(self, node: Node) -> frozenset[Node]:
        """Give an answer with its ancestors, without roots."""
        if node not in self._closures:
            self._closures[node] = frozenset(
                n for n in (node, *self.evidence.implied([node])) if n.probability and not n.is_root
            )
        return self._closures[node]

    def given(self, stop: Stop, kind: str) -> set[Node]:
        """Give the answers that a protein has itself, and not by a mapping of its families."""
        terms = (edge.target for edge, later in stop.onward if kind in later.kinds and edge.is_own)
        return {node for term in terms for node in self.closure(term) if node.kind == kind}

    def _implied(self, case: Case, loaded: set[str]) -> dict[str, set[str]]:
        known: dict[str, set[str]] = defaultdict(set)
        for type, id in sorted(case.known):
            if id in loaded:
                node = self.evidence.node(id)
                for implied in (*self.closure(node), *categories(node)):
                    known[implied.kind].add(implied.id)
            elif type in _KINDS:
                known[_KINDS[type]].add(id)
            else:
                self.remarks.add("known terms that are not loaded were left out", id)
        return known

    def _begin(self, claims: Claims | None) -> None:
        claims = claims or Claims(self._graph, self.state, self.profile.attributes)
        self._source, schema = Supposed(claims, self._supposition), self.state.schema
        members = self._source.members if self.profile.rivals.family_odds else None
        routes = schema.routes["sequence"]
        self.evidence = Evidence(self._source, schema, routes, self.remarks, members)
        self._closures: dict[Node, frozenset[Node]] = {}


def categories(cog: Node) -> list[Node]:
    return [edge.target for edge in cog.edges or () if edge.step == "IN_CATEGORY"]
