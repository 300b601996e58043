"""Runs a query or an expansion from end to end: explore, rank, store and report."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from credo.exploration.budget import Budget
from credo.exploration.detours import HUB, choose
from credo.exploration.inquiry import Inquiry, Questions, opening_questions, questions_about
from credo.exploration.matching import identifiers
from credo.exploration.outline import Outline
from credo.exploration.paths import Arrival, likeliest_first
from credo.exploration.syntax import clean
from credo.model import CredoError
from credo.model.errors import excerpt
from credo.model.progress import Note, Step, Tally
from credo.model.questions import Resembling
from credo.model.ranking import Ranking
from credo.scoring.facts import Node
from credo.scoring.scorer import Scorer
from credo.scoring.settings import Settings
from credo.store.explorations import Plan, mark_incomplete, read_plan, write_exploration
from credo.store.graph import Graph, State
from credo.store.seeds import Seed
from credo.store.settling import steadily

BATCH = "seed-queries"
_ENDINGS = {
    "exhausted": "nothing is left to expand",
    "negligible": "what is left cannot matter",
    "records": "the budget of records is spent, so answers may be missing; raise --max-records",
    "links": "the budget of links is spent, so answers may be missing; raise --max-links",
}


class Explorer:
    """With an `inquiry`, the live sources are asked before anything is ranked."""

    def __init__(
        self, graph: Graph, scorer: Scorer, settings: Settings, inquiry: Inquiry | None
    ) -> None:
        self._inquiry = inquiry
        self._graph = graph
        self._scorer = scorer
        self._settings = settings

    def query(self, text: str, budget: Budget) -> Ranking:
        """Ask a query afresh. One that matches nothing is not stored."""
        text = clean(text)
        seed = Seed(hashlib.sha256(text.encode()).hexdigest()[:32], text, BATCH)
        plan = Plan(text, budget.max_records, budget.max_links)
        if self._inquiry:
            first = {seed.key: opening_questions(text, self._graph.state().schema)}
            (seed,) = self._ask([seed], plan, first)
        return steadily(self._graph, partial(self._rank, seed, plan, is_new=True))

    def expand(self, seed: Seed, names: Sequence[str], budget: Budget) -> Ranking:
        """Expand the named records of a seed's result, or all of them."""
        plan = self._plan(seed)
        outline = steadily(self._graph, partial(self._outline, seed, plan))
        starts = (Arrival(stop, chance) for chance, stop in outline.start.firsts)
        nodes = list(dict.fromkeys(arrival.stop.node for arrival in likeliest_first(starts)))
        if names:
            chosen = [self._named(name, nodes, outline, budget) for name in names]
        else:
            chosen = self._all([n.id for n in nodes if n.id not in outline.opened], outline, budget)
        plan = plan._replace(
            expanded=sorted({*plan.expanded, *chosen}),
            max_links=max(plan.max_links or 0, budget.max_links) if names else plan.max_links,
        )
        if self._inquiry:
            (seed,) = self._ask([seed], plan, {})
        return steadily(self._graph, partial(self._rank, seed, plan))

    def score(self, seeds: Sequence[Seed]) -> Iterator[Ranking]:
        for seed in seeds:
            yield steadily(self._graph, partial(self._rank, seed, self._plan(seed)))

    def look_up(self, seeds: Sequence[Seed], sequences: Mapping[str, str]) -> list[Seed]:
        """Ask about a batch's sequences, given by name, and about what their hits lead to."""
        first = {s.key: [Resembling(sequences[s.name])] for s in seeds if sequences.get(s.name)}
        seeds = self._ask(seeds, Plan(None, None, None), first)
        mark_incomplete(self._graph, {seed.key: seed.incomplete for seed in seeds})
        return seeds

    def _ask(self, seeds: Sequence[Seed], plan: Plan, first: Questions) -> list[Seed]:
        def further(state: State) -> Questions:
            return {s.key: list(questions_about(self._outline(s, plan, state))) for s in seeds}

        assert self._inquiry
        unanswered = self._inquiry.pursue(first, partial(steadily, self._graph, further))
        if sources := sorted(set().union(*unanswered.values())):
            count = sum(map(bool, unanswered.values()))
            which = f"{count:,} of the rankings are" if seeds[1:] else "The ranking is"
            self._say(f"{which} incomplete, for want of answers from {', '.join(sources)}")
        return [seed._replace(incomplete=unanswered[seed.key]) for seed in seeds]

    def _plan(self, seed: Seed) -> Plan:
        plan = read_plan(self._graph, seed)
        if not plan.query:
            self._scorer.search([seed])
        return plan

    def _outline(self, seed: Seed, plan: Plan, state: State) -> Outline:
        self._graph.progress(Step("Exploring"))
        return Outline(self._graph, state, self._scorer, seed, plan, self._settings.precision)

    def _rank(self, seed: Seed, plan: Plan, state: State, *, is_new: bool = False) -> Ranking:
        outline = self._outline(seed, plan, state)
        self._graph.progress(Step("Scoring"))
        ranking = self._scorer.ranker(state).rank(seed, outline.start)
        links = outline.matches.links if outline.matches else []
        if outline.matches and not links:
            ranking = replace(ranking, note=outline.matches.note)
        elif outline.matches:
            note = None if ranking.answers else "what it matches is obsolete, or not believed"
            ranking = replace(ranking, note=note, stopped=outline.stopped)
        if links or not is_new:
            settings = self._settings.recorded
            write_exploration(self._graph, state, seed, plan, links, ranking, settings)
        self._report(seed, outline)
        return ranking

    def _report(self, seed: Seed, outline: Outline) -> None:
        matches, frontier = outline.matches, outline.frontier
        if matches and matches.note:
            self._say(matches.note if matches.links else f"{seed.name}: {matches.note}")
        if matches and matches.links and frontier and outline.stopped:
            self._say(
                f"{seed.name}: {len(matches.links):,} matched; expanded {frontier.records:,}"
                f" records by {frontier.links:,} links; {_ENDINGS[outline.stopped]}"
            )
        for line in outline.remarks:
            self._say(line)

    def _named(self, name: str, nodes: list[Node], outline: Outline, budget: Budget) -> str:
        schema = outline.state.schema
        ids = {each.id for each in identifiers(name.strip(), sorted(schema.record_types), schema)}
        meant = {outline.evidence.get(id) for id in ids}
        fitting = [node for node in nodes if node in meant] or [
            node for node in nodes if node.name.casefold() == name.strip().casefold()
        ]
        if not fitting:
            raise CredoError(f"{excerpt(name)} is not among the records that this seed reaches")
        if len(fitting) > 1:
            some = ", ".join(node.id for node in fitting[:5])
            raise CredoError(f"{excerpt(name)} is the name of several records; give an id: {some}")
        id = fitting[0].id
        links = outline.neighbours.lookup.degrees([id], outline.detour_steps)[id]
        if links > budget.max_links:
            self._say(f"{id} has {links:,} links; {_ENDINGS['links']}")
        return id

    def _all(self, ids: list[str], outline: Outline, budget: Budget) -> list[str]:
        degrees = outline.neighbours.lookup.degrees(ids, outline.detour_steps)
        records, hubs, spent = choose(ids, degrees, budget)
        ending = f"; {_ENDINGS[spent]}, or expand again" if spent else ""
        self._say(f"Expanding {len(records):,} records{ending}")
        passed = Tally()
        for id in hubs:
            passed.add(f"Passed over, unless named, are hubs of more than {HUB} links", id)
        for line in passed:
            self._say(line)
        return records

    def _say(self, text: str) -> None:
        self._graph.progress(Note(text))
