"""All that one seed reaches at one revision of the graph, ready to be ranked."""

from collections.abc import Collection

from credo.exploration.budget import LINKS, RECORDS, Budget
from credo.exploration.detours import add_detours, detour_steps
from credo.exploration.frontier import Frontier
from credo.exploration.matching import Matcher, Matches
from credo.exploration.neighbours import Neighbours
from credo.exploration.start import QueryStart
from credo.exploration.views import Explored, Widened
from credo.model.identifiers import prefix_of
from credo.model.progress import Tally
from credo.scoring.evidence import Evidence
from credo.scoring.openings import Openings
from credo.scoring.scorer import Scorer
from credo.store.explorations import Plan
from credo.store.graph import Graph, State
from credo.store.records import Source
from credo.store.seeds import Seed, Seeds


class Outline:
    start: QueryStart | Openings

    def __init__(
        self, graph: Graph, state: State, scorer: Scorer, seed: Seed, plan: Plan, precision: float
    ) -> None:
        self.state = state
        self.neighbours = Neighbours(graph, state)
        self.remarks = Tally()
        self.matches: Matches | None = None
        self.frontier: Frontier | None = None
        self.stopped: str | None = None
        self._budget = Budget(plan.max_records or RECORDS, plan.max_links or LINKS)
        if plan.query:
            self._from_query(plan.query, plan.expanded, precision)
        else:
            self.routes = state.schema.routes["sequence"]
            self._see(self.neighbours.records, plan.expanded)
            links = Seeds(graph).links(state, [seed.key]).get(seed.key, [])
            self.start = scorer.open({seed.key: links}, self.evidence)[seed.key]
        if self.opened:
            firsts = (stop for _, stop in self.start.firsts)
            add_detours(firsts, self.evidence, self.opened, state.schema)

    def _from_query(self, query: str, expanded: Collection[str], precision: float) -> None:
        schema, most = self.state.schema, self._budget.max_records
        found = Matcher(self.neighbours.lookup, schema, most + 1).match(query)
        self.matches = found._replace(links=found.links[:most])
        self.routes = schema.query_routes(found.type)
        matches = []
        for type, (id, _), said in self.matches.links:
            ends = {"from": "Seed", "to": prefix_of(id)}
            qs, qr, _ = self.state.profile.metrics(type, {**said, **ends})
            matches.append((id, qs * qr, said["match"]))
        self.frontier = Frontier(self.neighbours, self.routes, self._budget)
        self.stopped = self.frontier.run(((id, chance) for id, chance, _ in matches), precision)
        if found.links[most:]:
            self.stopped = "records"
        if found.type in ("GoTerm", "Term"):
            pulled = self.frontier.pulled
            terms = [id for id, _, _ in matches if id in pulled]
            for id, denials in self.neighbours.denials_above(terms).items():
                pulled[id].links.extend(denials)
        self._see(Explored(self.frontier, self.neighbours), expanded)
        self.evidence.explore(("MATCHES", id) for id, _, _ in matches)
        self.start = QueryStart(matches, self.evidence, schema.upward_links)

    def _see(self, source: Source, expanded: Collection[str]) -> None:
        self.detour_steps = detour_steps(self.state.schema, self.routes)
        view = Widened(source, self.neighbours, expanded, self.detour_steps, self._budget.max_links)
        self.opened = view.opened.keys()
        members = self.neighbours.records.members if self.state.profile.rivals.family_odds else None
        self.evidence = Evidence(view, self.state.schema, self.routes, self.remarks, members)
