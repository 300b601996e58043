"""All that one seed reaches at one revision of the graph, ready to be ranked."""

from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from credo.evidence import sources
from credo.model.identifiers import prefix_of
from credo.model.paths import Evidence
from credo.model.records import OwnLinks, RecordSource
from credo.pipeline.frequent import frequent_terms
from credo.query.budget import LINKS, RECORDS, Budget
from credo.query.frontier import Frontier
from credo.query.manual import expanded, expansion_steps
from credo.query.matching import Matcher, Matches
from credo.query.neighbours import Neighbours
from credo.query.once import count_once
from credo.query.views import Explored, Widened
from credo.reference.arrays import Reference
from credo.reference.view import CuratedView, Omissions
from credo.reference.walk import Walk
from credo.scoring.overrides import override
from credo.scoring.rivals import SeedLink
from credo.scoring.sequences import start_of, walk_from
from credo.scoring.start import Start
from credo.store.explorations import Plan
from credo.store.graph import Graph, State
from credo.store.seeds import Seed


class Subject(NamedTuple):
    """A seed, what has been asked of it and, if it is a sequence, its links."""

    seed: Seed
    plan: Plan
    links: OwnLinks | None = None


class SeedContext:
    """Follows one seed's routes, be it a sequence or a query. It writes nothing.

    `asked` are records that are wanted with their ancestors, whether or not a route leads there.
    """

    def __init__(
        self,
        graph: Graph,
        state: State,
        subject: Subject,
        precision: float,
        without: Omissions | None = None,
        asked: Iterable[str] = (),
    ) -> None:
        self.state, (self.seed, plan, links) = state, subject
        self.view = view = CuratedView(graph, state, without)
        self.neighbours = Neighbours(graph, state, view)
        #: A sequence's own links, or else a query's matches with how they were expanded.
        self.own = view.own_links(self.seed, links or OwnLinks(0, []))
        self.matches: Matches | None = None
        self.frontier: Frontier | None = None
        self.stopped: str | None = None
        self._budget = Budget(plan.max_records or RECORDS, plan.max_links or LINKS)
        self._climbing = view.answers_judged([self.seed]).union(asked)
        self._frequent = None if plan.query else frequent_terms(graph, state)
        self._start_on: Callable[[Walk], Start]
        if plan.query:
            walk = self._from_query(plan.query, plan.expanded, precision)
        else:
            self.routes = state.schema.routes["sequence"]
            reference, beyond = self._reference(view, plan.expanded)
            walk = walk_from(
                [self.own], reference, sources(), climbing=self._climbing, expanded=beyond
            )
            self._start_on = lambda walk: start_of(self.own, walk, sources())
        self.facts = walk.facts
        self.start = self._start_on(walk)
        self._connected: set[str] | None = None

    @property
    def judged(self) -> Start:
        """The start, under the verdicts on the seed's answers."""
        return override(self.start, self.view.verdicts_of(self.seed))

    def widen(self) -> set[str]:
        """Add what expansion by hand reaches off the routes, and give those records' ids."""
        if self.opened and self._connected is None:
            opened = set(self.facts.nodes(self.opened))
            walk, self._connected = expanded(self.start, opened, self.state.schema)
            self.start = self._start_on(walk)
        return self._connected or set()

    def _from_query(self, query: str, opened: Collection[str], precision: float) -> Walk:
        schema, most = self.state.schema, self._budget.max_records
        found = Matcher(self.neighbours.lookup, schema, most + 1).match(query)
        self.matches = found._replace(links=found.links[:most])
        self.routes = schema.query_routes(found.type)
        matches, beliefs = [], self.view.beliefs_of(self.seed)
        for type, (id, _), said in self.matches.links:
            ends = {"from": "Seed", "to": prefix_of(id)}
            qs, qr, _ = self.state.profile.metrics(type, {**said, **ends})
            matches.append((id, beliefs.get((type, id), qs) * qr, said["match"]))
        self.frontier = Frontier(self.neighbours, self.routes, self._budget)
        self.stopped = self.frontier.run(((id, chance) for id, chance, _ in matches), precision)
        if found.links[most:]:
            self.stopped = "records"
        if found.type in ("GoTerm", "Term"):
            pulled = self.frontier.pulled
            terms = [id for id, _, _ in matches if id in pulled]
            for id, denials in self.neighbours.denials_above(terms).items():
                pulled[id].links.extend(denials)
        reference, beyond = self._reference(Explored(self.frontier, self.neighbours), opened)
        firsts = (("MATCHES", id) for id, _, _ in matches)
        walk = Walk.of(reference, firsts, climbing=self._climbing, expanded=beyond)
        links = _match_links(walk, matches)
        # Matches are independent: a query for several records asks about all of them.
        self._start_on = lambda walk: Start.independent(walk, links)
        return count_once(walk, {x.position: x.qr for x in links}, are_one=found.are_one)

    def _reference(self, source: RecordSource, ids: Collection[str]) -> tuple[Reference, set[str]]:
        """Give arrays in which the expanded records have all their links, and those links' ends."""
        self.expansion_steps = expansion_steps(self.state.schema, self.routes)
        widened = Widened(
            source, self.neighbours, ids, self.expansion_steps, self._budget.max_links
        )
        self.opened = widened.opened.keys()
        members = self.view.members if self.state.profile.rivals.family_odds else None
        ends = {link[1] for links in widened.opened.values() for link in links}
        reference = Reference(widened, self.state.schema, self.routes, members, self._frequent)
        return reference, ends.union(self.opened)


def _match_links(walk: Walk, matches: list[tuple[str, float, str]]) -> list[SeedLink]:
    """Give a link to each matched record, by the best of its ids that match."""
    matches, best = sorted(matches, key=lambda match: match[1:]), dict[int, SeedLink]()
    for node, (_, chance, grade) in zip(
        walk.facts.nodes(m[0] for m in matches), matches, strict=True
    ):
        if chance and (position := walk.first_position("MATCHES", node)) is not None:
            evidence = Evidence("MATCHES", "query", detail=None if grade == "exact" else grade)
            best[node] = SeedLink(position, node, 1.0, chance, evidence)
    return [best[node] for node in sorted(best)]
