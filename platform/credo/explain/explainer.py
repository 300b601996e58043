"""Explains one answer of one seed, as the graph is or as it would be without some of it."""

from collections.abc import Iterator, Sequence

from credo.explain.citations import Citations, Fact, cited
from credo.explain.contributions import contributions
from credo.model.explanation import Denial, Explanation, Region
from credo.model.paths import Evidence, aligned_range
from credo.model.ranking import BACKGROUND, Answer, Ranking
from credo.model.records import DENIAL
from credo.model.verdict import BELIEVE, REJECT, Verdict
from credo.pipeline.ranking import SeedRanker
from credo.query.context import SeedContext
from credo.reference.automaton import FAMILY_LINKS
from credo.scoring.subgraph import SEED, Subgraph
from credo.store.provenance import Origins, SeedFacts
from credo.trust import Rivals


class Explainer:
    """Scores one answer afresh, and says what its score rests on or why it has none."""

    def __init__(self, origins: Origins, context: SeedContext, ranker: SeedRanker, id: str) -> None:
        self._context, self._ranker = context, ranker
        self._seed, self._facts = context.seed, context.facts
        self._start, self._placed = ranker.confined(self._seed, context.judged)
        self._citations = Citations(origins, context)
        (self._node,) = self._facts.nodes([id])
        self._at_or_above = self._facts.ancestors([self._node]) | {self._node}
        self._kind = self._facts.traits[self._node].kind

    def explain(
        self, stored: Ranking, about: SeedFacts, without: Sequence[str], most: int
    ) -> Explanation:
        seed, id, start = self._seed, self._facts.ids[self._node], self._start
        ranking = self._ranker.rank(seed, start, [self._kind]).ranking
        answer = next((answer for answer in ranking.answers if answer.id == id), None)
        subgraph = Subgraph(start, self._kind, self._ranker.profile.rivals)
        number = subgraph.numbers.get(self._node, SEED)
        leading = subgraph.leading_to(number)
        paths = subgraph.best_paths(most, leading).ending_at(number) if number else []
        on_paths = set(subgraph.nodes[subgraph.targets[leading]].tolist())
        denials, verdicts = tuple(self._denials()), tuple(self._verdicts(on_paths))
        least = about.settings.get("min_score") or 0
        in_ranking = next((each.score for each in stored.answers if each.id == id), None)
        rng = self._ranker.settings.rng
        return Explanation(
            seed=seed.name,
            batch=seed.batch,
            id=id,
            name=self._facts.names[self._node],
            kind=self._kind,
            score=answer.score if answer else 0.0,
            low=answer.low if answer else 0.0,
            high=answer.high if answer else 0.0,
            stored_score=in_ranking,
            without=tuple(without),
            reason=(
                _why_not_shown(answer, least, is_stored=in_ranking is not None and not without)
                if answer
                else self._why_none(denials, verdicts, has_path=bool(paths))
            ),
            length=about.length,
            paths=self._citations.tree(subgraph, paths),
            contributions=tuple(contributions(subgraph, number, seed.name, rng) if paths else ()),
            regions=self._regions(on_paths),
            denials=denials,
            verdicts=verdicts,
        )

    def _why_none(
        self, denials: Sequence[Denial], verdicts: Sequence[Verdict], *, has_path: bool
    ) -> str:
        node, facts = self._node, self._facts
        if facts.traits[node].is_root:
            return "it is the root of its ontology, which is true of everything"
        for verdict in reversed(verdicts):
            if verdict.decision == REJECT and facts.node(verdict.record) in self._at_or_above:
                return f"a curator has ruled it out: {verdict}"
        for denial in denials:
            if denial.decisive:
                return f"{denial.subject}, which is the seed's own record, denies {denial.id}"
        impossible = self._ranker.organisms.impossible(self._placed.taxon)
        for term in sorted(self._at_or_above, key=lambda term: (term != node, term)):
            if reason := next(filter(None, map(impossible.get, facts.all_ids(term))), None):
                above = f"{facts.names[term]} ({facts.ids[term]}), which is above it,"
                what = "it" if term == node else above
                how = "" if self._seed.taxon else ", as its hits show"
                return f"the organism cannot have it: {what} is {reason}{how}"
        if not facts.presence[node]:
            return "it is obsolete, left out, or not believed at all"
        if has_path:
            return "its paths are so weak that no trial reached it"
        if node in Subgraph(self._start, self._kind, self._ranker.profile.rivals).numbers:
            return (
                "its only support came through terms that are rejected, or that the taxon rules out"
            )
        if node in Subgraph(self._context.start, self._kind, Rivals()).numbers:
            return (
                "the only hits that have it are too weak to be among the rivals, or have it with a"
                " domain that the seed lacks"
            )
        if self._context.stopped in ("records", "links"):
            return f"no path to it was found before the budget of {self._context.stopped} was spent"
        return "no path of evidence leads to it"

    def _denials(self) -> Iterator[Denial]:
        facts, links = self._facts, self._context.own.links
        firsts = [link.node for link in self._context.start.links]
        own = facts.nodes(link.target for link in links if link.type == "MATCHES")
        if self._context.matches:
            own = firsts + [
                n for first in firsts for n in facts.targets(first, "ENCODES", "<ENCODES")
            ]
        stated = facts.nodes(link.target for link in links if link.type == DENIAL)
        found = [Fact(None, term, Evidence(DENIAL)) for term in stated]
        for node in dict.fromkeys((*own, *firsts)):
            edges = facts.edges(node, DENIAL)
            found += (Fact(node, int(facts.target[e]), facts.evidence_of(e)) for e in edges)
        found = [fact for fact in found if fact.target in self._at_or_above]
        for (subject, term, _), claims in zip(found, self._citations.claims(found), strict=True):
            name = self._seed.name if subject is None else facts.ids[subject]
            is_decisive = subject is None or subject in own
            yield Denial(name, facts.ids[term], facts.names[term], is_decisive, **cited(claims))

    def _verdicts(self, on_paths: set[int]) -> Iterator[Verdict]:
        """List the verdicts on the answer, on what lies above or below it, and on its evidence."""
        view, facts = self._context.view, self._facts
        near = {self._node, *on_paths, *facts.nodes(x.target for x in self._context.own.links)}
        own = view.verdicts_of(self._seed)
        for verdict in (each for each in view.verdicts if not each.seed or each in own):
            node = facts.node(verdict.record)
            if verdict.decision == BELIEVE:
                if facts.node(verdict.subject or verdict.record) in near:
                    yield verdict
            elif (
                node in on_paths
                or (verdict.decision == REJECT and node in self._at_or_above)
                or (verdict.replace and self._kind == "enzyme")
            ):
                yield verdict

    def _regions(self, on_paths: set[int]) -> tuple[Region, ...]:
        """List the domains, and then the hits that support the answer, the strongest first."""
        facts, best = self._facts, dict[int, Region]()
        links = sorted(self._context.own.links, key=lambda link: (-link.qs * link.qr, link.target))
        for link, node in zip(links, facts.nodes(link.target for link in links), strict=True):
            if (span := aligned_range(link.attributes, "query")) and node not in best:
                record = facts.ids[node], facts.names[node]
                best[node] = Region(link.type, *record, *span, node in on_paths)
        families = FAMILY_LINKS.values()
        return tuple(sorted(best.values(), key=lambda r: (r.link not in families, not r.supports)))


def _why_not_shown(answer: Answer, least: float, *, is_stored: bool) -> str | None:
    if answer.score < least and not is_stored:
        return f"it scores under {least}, from which answers are stored (--min-score)"
    if answer.basis == BACKGROUND:
        return "it is no finding but what many proteins have, so only `credo rank --all` lists it"
    if not answer.specific:
        return "more specific answers say as much, so only `credo rank --all` lists it"
    return None
