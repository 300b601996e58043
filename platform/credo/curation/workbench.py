"""One seed's evidence, laid out to be explained, drawn or taken away."""

from collections.abc import Sequence
from dataclasses import dataclass

from credo.curation.explainer import Explainer
from credo.curation.naming import find_record, with_id
from credo.curation.paths import Paths
from credo.curation.subgraphs import as_network
from credo.exploration.explorer import Explorer
from credo.exploration.outline import Outline
from credo.exploration.paths import reachable
from credo.model import CredoError
from credo.model.errors import NotFoundError, excerpt
from credo.model.explanation import Explanation
from credo.model.network import Subgraph as Network
from credo.model.ranking import Ranking
from credo.scoring.lens import Omissions
from credo.scoring.subgraph import Subgraph
from credo.store.graph import Graph, State
from credo.store.provenance import Provenance, SeedFacts
from credo.store.seeds import Seed
from credo.store.supposing import omitted
from credo.trust.evidence import CURATED, ELECTRONIC

#: Browser draws this many paths to an answer, or one to each of so many answers of each kind.
_PATHS_DRAWN = 8
_ANSWERS_DRAWN = 3


@dataclass(frozen=True)
class Workbench:
    graph: Graph
    state: State
    explorer: Explorer
    seed: Seed
    stored: Ranking
    facts: SeedFacts

    def explain(self, answer: str, without: Sequence[str], most: int) -> Explanation:
        id = find_record(self.graph, self.state, answer, self.stored.answers)
        outline = self._outline(id, self._omissions(without) if without else None)
        ranker = self.explorer.scorer.ranker(self.state)
        explainer = Explainer(Provenance(self.graph, self.state), outline, ranker, self.seed, id)
        return explainer.explain(self.stored, self.facts, without, most)

    def subgraph(self, answer: str | None, kind: str) -> Network:
        outline = self._outline(answer)
        if answer is None:
            whole = Subgraph(outline.judged, kind, self.state.profile.rivals)
            return as_network(self.seed.name, whole, range(len(whole.edges)))
        paths, number = self._paths_to(outline, answer)
        return as_network(self.seed.name, paths.subgraph, paths.leading_to(number))

    def to_draw(self, answer: str | None) -> set[str]:
        """List the records on the strongest paths, with the aliases that those links have."""
        outline = self._outline(answer)
        kinds = dict.fromkeys(each.kind for each in self.stored.answers)
        best = [each.id for kind in kinds for each in self.stored.best(kind)[:_ANSWERS_DRAWN]]
        ids = set[str]()
        for typed in best if answer is None else [answer]:
            paths, number = self._paths_to(outline, typed, is_needed=answer is not None)
            for path in paths.strongest(number, _PATHS_DRAWN if answer else 1) if number else ():
                for _, _, edge in map(paths.subgraph.edges.__getitem__, path):
                    # An edge may have come by way of a gene or a family, which its words name.
                    named = (edge.giver, edge.by_way_of.partition(" ")[0])
                    ids.update(id for id in (edge.target.id, *named) if outline.evidence.get(id))
        return ids.union(
            x.target for x in outline.links if outline.evidence.node(x.target).id in ids
        )

    def _paths_to(
        self, outline: Outline, typed: str, *, is_needed: bool = True
    ) -> tuple[Paths, int]:
        id = find_record(self.graph, self.state, typed, self.stored.answers)
        outline.evidence.climb([id])
        node = outline.evidence.node(id)
        subgraph = Subgraph(outline.judged, node.kind, self.state.profile.rivals)
        if is_needed and node not in subgraph.numbers:
            raise CredoError(f"no evidence leads to {excerpt(typed)}; `credo explain` says why")
        return Paths(subgraph, outline.evidence.upward), subgraph.numbers.get(node, 0)

    def _outline(self, answer: str | None, without: Omissions | None = None) -> Outline:
        """Detours count only for the answers that nothing else reaches."""
        outline = self.explorer.outline(
            self.seed, self.explorer.plan(self.seed), self.state, without
        )
        if answer and outline.opened:
            id = find_record(self.graph, self.state, answer, self.stored.answers)
            if outline.evidence.get(id) not in {
                stop.node for stop in reachable(outline.start.stops)
            }:
                outline.widen()
        return outline

    def _omissions(self, names: Sequence[str]) -> Omissions:
        records, claims = set[str](), set[str]()
        for name in (name.strip() for name in names):
            if ids := with_id(self.graph, self.state, name):
                records.update(ids)
                continue
            try:
                code = name.upper() if name.upper() in {ELECTRONIC, *CURATED} else name
                claims |= omitted(self.graph, self.state, [code])
            except CredoError:
                records.add(self._record_named(name))
        return Omissions(frozenset(records), frozenset(claims))

    def _record_named(self, name: str) -> str:
        try:
            return find_record(self.graph, self.state, name, self.stored.answers)
        except NotFoundError as error:
            problem = f"no record, source, dataset or evidence code is named {excerpt(name)}"
            raise CredoError(problem + error.hint) from None
