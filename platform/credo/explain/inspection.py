"""One seed's evidence, laid out to be explained, drawn or taken away. Nothing is written."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from credo.curation.naming import find_record, with_id
from credo.explain.explainer import Explainer
from credo.explain.network import as_network
from credo.model import CredoError
from credo.model.errors import NotFoundError, excerpt
from credo.model.explanation import Explanation
from credo.model.network import Subgraph as Network
from credo.model.ranking import Ranking
from credo.model.records import OwnLinks
from credo.options import Settings
from credo.pipeline.gathering import Gatherer
from credo.pipeline.ranking import SeedRanker
from credo.query.context import SeedContext, Subject
from credo.reference.view import Omissions, claims_named
from credo.scoring.subgraph import SEED, Subgraph
from credo.store.explorations import read_plan
from credo.store.graph import Graph, State
from credo.store.provenance import Origins
from credo.store.rankings import read_rankings
from credo.store.seeds import Seed, Seeds, rated
from credo.trust.evidence import CURATED, ELECTRONIC

#: Browser draws this many paths to an answer, or one to each of so many answers of each kind.
_PATHS_DRAWN = 8
_ANSWERS_DRAWN = 3


class Inspection:
    """Works with the settings that made the stored ranking, so that the scores are the same."""

    def __init__(
        self, graph: Graph, state: State, indexes: Path, seed: Seed, options: Mapping[str, Any]
    ) -> None:
        self._graph, self._state, self._seed = graph, state, seed
        self._about = Origins(graph, state).seeds([seed.key])[seed.key]
        self._settings = Settings.of(self._about.settings, {"min_score": 0}, options)
        unscored = Ranking(seed.name, seed.batch, (), "", 0, current=False)
        self._stored = read_rankings(graph, [seed.key]).get(seed.key, unscored)
        plan = read_plan(graph, seed)
        self._subject = Subject(seed, plan, None if plan.query else self._links(indexes))

    def explain(self, answer: str, without: Sequence[str], most: int) -> Explanation:
        id = self._find(answer)
        context = self._context([id], self._omissions(without) if without else None)
        ranker = SeedRanker(self._graph, self._state, self._settings)
        explainer = Explainer(Origins(self._graph, self._state), context, ranker, id)
        return explainer.explain(self._stored, self._about, without, most)

    def subgraph(self, answer: str | None, kind: str) -> Network:
        if answer is None:
            whole = Subgraph(self._context([]).judged, kind, self._state.profile.rivals)
            return as_network(self._seed.name, whole, np.ones(len(whole.edges), np.bool_))
        id = self._find(answer)
        subgraph, number = self._toward(self._context([id]), id, needed_as=answer)
        return as_network(self._seed.name, subgraph, subgraph.leading_to(number))

    def to_draw(self, answer: str | None) -> set[str]:
        """List the records on the strongest paths, with the aliases that the seed's links have."""
        kinds = dict.fromkeys(each.kind for each in self._stored.answers)
        best = [each.id for kind in kinds for each in self._stored.best(kind)[:_ANSWERS_DRAWN]]
        wanted = best if answer is None else [self._find(answer)]
        context, ids = self._context(wanted), set[str]()
        for id in wanted:
            subgraph, number = self._toward(context, id, needed_as=answer)
            paths = subgraph.best_paths(_PATHS_DRAWN if answer else 1).ending_at(number)
            for edge in (edge for path in paths for edge in path):
                evidence = subgraph.evidence(edge)
                passed = subgraph.ids[subgraph.targets[edge]], evidence.giver, evidence.family
                ids.update(filter(None, passed))
        targets = [link.target for link in context.own.links]
        primaries = (context.facts.ids[node] for node in context.facts.nodes(targets))
        return ids.union(t for t, primary in zip(targets, primaries, strict=True) if primary in ids)

    def _links(self, indexes: Path) -> OwnLinks:
        """Give the seed's links. If the reference has changed, a search is run and not stored."""
        key = self._seed.key
        length, links, sequence = Seeds(self._graph).links(self._state, [key])[key]
        found = Gatherer(self._graph, indexes, self._settings.cores).find([self._seed]).links
        if key in found:
            links = [link for link in links if link.attributes.get("supplied") is not False]
            links += rated(self._state, found[key], supplied=False)
        return OwnLinks(length, links, sequence)

    def _find(self, typed: str) -> str:
        return find_record(self._graph, self._state, typed, self._stored.answers)

    def _toward(self, context: SeedContext, id: str, needed_as: str | None) -> tuple[Subgraph, int]:
        (node,) = context.facts.nodes([id])
        kind = context.facts.traits[node].kind
        subgraph = Subgraph(context.judged, kind, self._state.profile.rivals)
        if needed_as and node not in subgraph.numbers:
            raise CredoError(f"no evidence leads to {excerpt(needed_as)}; `credo explain` says why")
        return subgraph, subgraph.numbers.get(node, SEED)

    def _context(self, ids: list[str], without: Omissions | None = None) -> SeedContext:
        """Follow the seed's routes. Its expansions count only for an answer that those miss."""
        precision = self._settings.precision
        context = SeedContext(self._graph, self._state, self._subject, precision, without, ids)
        if context.opened and len(ids) == 1:
            walk = context.start.walk
            on_route = set(walk.reachable(context.start.positions)) - set(context.start.relatives)
            if context.facts.nodes(ids)[0] not in walk.node[list(on_route)]:
                context.widen()
        return context

    def _omissions(self, names: Sequence[str]) -> Omissions:
        records, claims = set[str](), set[str]()
        for name in (name.strip() for name in names):
            if ids := with_id(self._graph, self._state, name):
                records.update(ids)
                continue
            try:
                code = name.upper() if name.upper() in {ELECTRONIC, *CURATED} else name
                claims |= claims_named(self._graph, self._state, [code])
            except CredoError:
                records.add(self._record_named(name))
        return Omissions(frozenset(records), frozenset(claims))

    def _record_named(self, name: str) -> str:
        try:
            return self._find(name)
        except NotFoundError as error:
            problem = f"no record, source, dataset or evidence code is named {excerpt(name)}"
            raise CredoError(problem + error.hint) from None
