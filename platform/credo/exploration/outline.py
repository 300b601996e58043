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
from credo.scoring.last_word import overrule
from credo.scoring.lens import Lens, Omissions
from credo.scoring.openings import Openings, open_seeds
from credo.store.explorations import Plan
from credo.store.graph import Graph, State
from credo.store.records import Source
from credo.store.seeds import OwnLink, Seed


class Outline:
    start: QueryStart | Openings

    def __init__(
        self,
        graph: Graph,
        state: State,
        seed: Seed,
        plan: Plan,
        precision: float,
        without: Omissions | None = None,
    ) -> None:
        self.state = state
        self.lens = Lens(graph, state, without)
        self.neighbours = Neighbours(graph, state, self.lens)
        self.remarks = Tally()
        #: A sequence's own links, or else a query's matches with how they were expanded.
        self.links: list[OwnLink] = []
        self.matches: Matches | None = None
        self.frontier: Frontier | None = None
        self.stopped: str | None = None
        self._seed = seed
        self._budget = Budget(plan.max_records or RECORDS, plan.max_links or LINKS)
        if plan.query:
            self._from_query(plan.query, plan.expanded, precision)
        else:
            self.routes = state.schema.routes["sequence"]
            self._see(self.lens, plan.expanded)
            self.links = self.lens.own_links([seed]).get(seed.key, [])
            self.start = open_seeds({seed.key: self.links}, self.evidence)[seed.key]
        #: The start, after the curators' last word.
        self.judged = overrule(self.start, seed, self.lens, self.evidence)

    def widen(self) -> set[str]:
        """Add what expansion by hand reaches off the routes, and give those records' ids."""
        if not self.opened:
            return set()
        return add_detours(self.start.stops, self.evidence, self.opened, self.state.schema)

    def _from_query(self, query: str, expanded: Collection[str], precision: float) -> None:
        schema, most = self.state.schema, self._budget.max_records
        found = Matcher(self.neighbours.lookup, schema, most + 1).match(query)
        self.matches = found._replace(links=found.links[:most])
        self.routes = schema.query_routes(found.type)
        matches, beliefs = [], self.lens.beliefs_of(self._seed)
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
        self._see(Explored(self.frontier, self.neighbours), expanded)
        self.evidence.explore(("MATCHES", id) for id, _, _ in matches)
        self.start = QueryStart(matches, self.evidence, are_one=found.are_one)

    def _see(self, source: Source, expanded: Collection[str]) -> None:
        self.detour_steps = detour_steps(self.state.schema, self.routes)
        view = Widened(source, self.neighbours, expanded, self.detour_steps, self._budget.max_links)
        self.opened = view.opened.keys()
        self.evidence = Evidence(
            view, self.state.schema, self.routes, self.remarks, self.lens.members
        )
