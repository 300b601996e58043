"""Explains one answer of one seed, as the graph is or as it would be without some of it."""

from collections.abc import Iterator, Sequence

from credo.curation.citations import Citations, Fact, cited
from credo.curation.contributions import contributions
from credo.curation.paths import Paths
from credo.exploration.outline import Outline
from credo.model.explanation import Denial, Explanation, Region
from credo.model.ranking import Answer, Ranking
from credo.model.verdict import BELIEVE, REJECT, Verdict
from credo.scoring.facts import DENIAL, FAMILY_LINKS, Edge, Node, ancestors
from credo.scoring.ranker import Ranker
from credo.scoring.subgraph import SEED, Subgraph
from credo.store.provenance import Provenance, SeedFacts
from credo.store.seeds import Seed
from credo.trust import Rivals


class Explainer:
    def __init__(
        self, provenance: Provenance, outline: Outline, ranker: Ranker, seed: Seed, id: str
    ) -> None:
        outline.evidence.climb([id])
        self._outline, self._ranker, self._seed = outline, ranker, seed
        self._citations = Citations(provenance, outline, seed)
        self._node = node = outline.evidence.node(id)
        upward = outline.evidence.upward
        self._at_or_above = ancestors([node], upward) | {node}
        self._subgraph = Subgraph(outline.judged, node.kind, ranker.profile.rivals)
        self._paths = Paths(self._subgraph, upward)

    def explain(
        self, stored: Ranking, facts: SeedFacts, without: Sequence[str], most: int
    ) -> Explanation:
        node, seed = self._node, self._seed
        ranking = self._ranker.rank(seed, self._outline.judged, kinds=[node.kind])
        answer = next((answer for answer in ranking.answers if answer.id == node.id), None)
        number = self._subgraph.numbers.get(node)
        strongest = self._paths.strongest(number, most) if number else []
        leading = [self._subgraph.edges[at] for at in self._paths.leading_to(number or SEED)]
        denials, verdicts = tuple(self._denials()), tuple(self._verdicts(leading))
        least = facts.settings.get("min_score", 0)
        in_ranking = next((each.score for each in stored.answers if each.id == node.id), None)
        rng = self._ranker.settings.rng
        return Explanation(
            seed=seed.name,
            batch=seed.batch,
            id=node.id,
            name=node.name,
            kind=node.kind,
            score=answer.score if answer else 0.0,
            low=answer.low if answer else 0.0,
            high=answer.high if answer else 0.0,
            stored_score=in_ranking,
            without=tuple(without),
            reason=(
                _why_not_shown(answer, least, is_stored=in_ranking is not None and not without)
                if answer
                else self._why_none(denials, verdicts, has_path=bool(strongest))
            ),
            length=facts.length,
            paths=self._citations.tree(self._paths, strongest),
            contributions=tuple(
                contributions(self._paths, number, seed.name, rng) if number and strongest else ()
            ),
            regions=self._regions({edge.target for _, _, edge in leading}),
            denials=denials,
            verdicts=verdicts,
        )

    def _why_none(
        self, denials: Sequence[Denial], verdicts: Sequence[Verdict], *, has_path: bool
    ) -> str:
        node = self._node
        if node.is_root:
            return "it is the root of its ontology, which is true of everything"
        for verdict in reversed(verdicts):
            about = self._outline.evidence.get(verdict.record)
            if verdict.decision == REJECT and about in self._at_or_above:
                return f"a curator has ruled it out: {verdict}"
        for denial in denials:
            if denial.decisive:
                return f"{denial.subject}, which is the seed's own record, denies {denial.id}"
        impossible = self._ranker.organisms.impossible(self._seed.taxon)
        for term in sorted(self._at_or_above, key=lambda term: (term is not node, term.id)):
            if reason := next(filter(None, map(impossible.get, term.ids)), None):
                what = "it" if term is node else f"{term.name} ({term.id}), which is above it,"
                return f"the organism cannot have it: by GO's taxon constraints {what} is {reason}"
        if not node.probability:
            return "it is obsolete, left out, or not believed at all"
        if has_path:
            return "its paths are so weak that no trial reached it"
        if node in Subgraph(self._outline.start, node.kind, Rivals()).numbers:
            return (
                "the only hits that have it are too weak to be among the rivals, or have it with a"
                " domain that the seed lacks"
            )
        if self._outline.stopped in ("records", "links"):
            return f"no path to it was found before the budget of {self._outline.stopped} was spent"
        return "no path of evidence leads to it"

    def _denials(self) -> Iterator[Denial]:
        evidence, links = self._outline.evidence, self._outline.links
        own = [evidence.node(link.target) for link in links if link.type == "MATCHES"]
        firsts = [stop for _, stop in self._outline.start.firsts]
        if self._outline.matches:
            own = [stop.node for stop in firsts]
            own += (e.target for n in own[:] for e in n.edges or () if "ENCODES" in e.step)
        facts: list[Fact] = [
            (None, Edge(DENIAL, evidence.node(link.target), 1.0, ""))
            for link in links
            if link.type == DENIAL
        ]
        for node in dict.fromkeys((*own, *(stop.node for stop in firsts))):
            facts += ((node, edge) for edge in node.edges or () if edge.step == DENIAL)
        facts = [fact for fact in facts if fact[1].target in self._at_or_above]
        for (subject, edge), claims in zip(facts, self._citations.claims(facts), strict=True):
            yield Denial(
                subject.id if subject else self._seed.name,
                edge.target.id,
                edge.target.name,
                decisive=subject is None or subject in own,
                **cited(claims),
            )

    def _verdicts(self, leading: list[tuple[int, int, Edge]]) -> Iterator[Verdict]:
        """List the verdicts on the answer, on what lies above or below it, and on its evidence."""
        lens, evidence = self._outline.lens, self._outline.evidence
        on_paths = {edge.target for _, _, edge in leading}
        hits = {evidence.node(link.target) for link in self._outline.links}
        near = on_paths | hits | {self._node}
        own = lens.verdicts_of(self._seed)
        for verdict in lens.verdicts:
            node = evidence.get(verdict.record)
            if verdict.seed and verdict not in own:
                continue
            if verdict.decision == BELIEVE:
                if evidence.get(verdict.subject or verdict.record) in near:
                    yield verdict
            elif node in on_paths or (verdict.decision == REJECT and node in self._at_or_above):
                yield verdict

    def _regions(self, on_paths: set[Node]) -> tuple[Region, ...]:
        """Domains come first, then the hits that support the answer, the strongest first."""
        best: dict[Node, Region] = {}
        for link in sorted(self._outline.links, key=lambda link: (-link.qs * link.qr, link.target)):
            node = self._outline.evidence.node(link.target)
            if link.span and node not in best:
                best[node] = Region(link.type, node.id, node.name, *link.span, node in on_paths)
        return tuple(
            sorted(best.values(), key=lambda r: (r.link not in FAMILY_LINKS, not r.supports))
        )


def _why_not_shown(answer: Answer, least: float, *, is_stored: bool) -> str | None:
    if answer.score < least and not is_stored:
        return f"it scores under {least}, from which answers are stored (--min-score)"
    if not answer.specific:
        return "more specific answers say as much, so only `credo rank --all` lists it"
    return None
