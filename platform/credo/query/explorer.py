"""Runs a query or an expansion from end to end: explore, rank, store and report."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from credo.model.progress import Note, Step, Tally
from credo.model.query_syntax import clean, query_key
from credo.model.questions import Resembling
from credo.model.ranking import CONNECTED, Ranking
from credo.model.snapshot import Result
from credo.naming import QUERIES
from credo.pipeline.scorer import Scorer
from credo.query.budget import Budget, spent
from credo.query.context import SeedContext, Subject
from credo.query.expansion import Expansion
from credo.query.inquiry import ASKED, Inquiry, Questions, opening_questions, questions_about
from credo.query.manual import append_connected
from credo.scoring.tracing import Tracer
from credo.store.explorations import Plan, mark_incomplete, read_plan, write_exploration
from credo.store.graph import State
from credo.store.rankings import ATTEMPTS
from credo.store.seeds import Seed, Seeds
from credo.store.settling import retry_on_conflict, settled_state

_ENDINGS = {"exhausted": "nothing is left to expand", "negligible": "what is left cannot matter"}


class Explorer:
    """Ranks queries and expanded seeds. With an `inquiry`, the live sources are asked first."""

    def __init__(self, scorer: Scorer, inquiry: Inquiry | None = None) -> None:
        self._scorer, self._inquiry = scorer, inquiry
        self._graph, self._settings = scorer.graph, scorer.settings

    def query(self, text: str, budget: Budget) -> Ranking:
        """Ask a query afresh. One that matches nothing is not stored."""
        text = clean(text)
        seed = Seed(query_key(text), text, QUERIES)
        plan = Plan(text, budget.max_records, budget.max_links)
        if self._inquiry:
            seed = self._ask_about(self._with_its_mark(seed), plan)

        def rank(state: State) -> Ranking:
            has_replies = not self._inquiry and state.keys != state.reference_keys
            marked = self._with_its_mark(seed) if has_replies else seed
            return self._rank(marked, plan, state, is_new=True)

        return retry_on_conflict(self._graph, rank)

    def expand(self, seed: Seed, names: Sequence[str], budget: Budget) -> Ranking:
        """Expand the named records of a seed's result, or all of them."""
        plan = self.plan(seed)
        context = retry_on_conflict(self._graph, partial(self.context, seed, plan))
        expansion = Expansion(context, budget, self._graph.progress)
        chosen = expansion.named(names) if names else expansion.everything()
        plan = plan._replace(
            expanded=sorted({*plan.expanded, *chosen}),
            max_links=max(plan.max_links or 0, budget.max_links),
        )
        if self._inquiry:
            seed = self._ask_about(seed, plan)
        ranking = retry_on_conflict(self._graph, partial(self._rank, seed, plan))
        count = sum(answer.basis == CONNECTED for answer in ranking.answers)
        self._say(f"Answers that only expansion reaches, listed last as `connected`: {count:,}")
        return ranking

    def score(self, seeds: Sequence[Seed]) -> Iterator[Ranking]:
        for seed in seeds:
            yield retry_on_conflict(self._graph, partial(self._rank, seed, self.plan(seed)))

    def look_up(self, seeds: Sequence[Seed], sequences: Mapping[str, str]) -> list[Seed]:
        """Ask about a batch's sequences, given by name, and about what their hits lead to."""
        assert self._inquiry
        # If this is interrupted, the seeds must not pass for ones of which nothing is known.
        mark_incomplete(self._graph, {seed.key: self._inquiry.sources for seed in seeds})
        first = {s.key: [Resembling(sequences[s.name])] for s in seeds if sequences.get(s.name)}
        seeds = self._ask(seeds, Plan(None, None, None), first, asks_all=True)
        mark_incomplete(self._graph, {seed.key: seed.incomplete for seed in seeds})
        return seeds

    def _ask_about(self, seed: Seed, plan: Plan) -> Seed:
        """A query is put to the sources again. A sequence is sent by `annotate` alone."""
        schema = self._graph.state().schema
        first = {seed.key: opening_questions(plan.query, schema)} if plan.query else {}
        return self._ask([seed], plan, first, asks_all=bool(plan.query))[0]

    def _ask(
        self, seeds: Sequence[Seed], plan: Plan, first: Questions, *, asks_all: bool
    ) -> list[Seed]:
        """A source's mark goes only if it is asked all that it may have left unanswered."""

        def further(state: State) -> Questions:
            contexts = ((seed, self.context(seed, plan, state)) for seed in seeds)
            return {seed.key: questions_about(context) for seed, context in contexts}

        assert self._inquiry
        unanswered = self._inquiry.pursue(first, partial(retry_on_conflict, self._graph, further))
        cleared = set(self._inquiry.sources if asks_all else ())
        marks = [sorted({*unanswered[s.key], *set(s.incomplete) - cleared}) for s in seeds]
        if sources := sorted(set().union(*marks)):
            which = f"{sum(map(bool, marks)):,} rankings are" if seeds[1:] else "The ranking is"
            self._say(f"{which} incomplete, for want of whole answers from {', '.join(sources)}")
        return [seed._replace(incomplete=mark) for seed, mark in zip(seeds, marks, strict=True)]

    def _with_its_mark(self, seed: Seed) -> Seed:
        earlier = Seeds(self._graph).find(seed.name, seed.batch)
        return seed._replace(incomplete=earlier[0].incomplete) if earlier else seed

    def plan(self, seed: Seed) -> Plan:
        plan = read_plan(self._graph, seed)
        if not plan.query:
            self._scorer.gatherer.complete([seed])
        return plan

    def context(self, seed: Seed, plan: Plan, state: State) -> SeedContext:
        self._graph.progress(Step("Exploring"))
        links = None if plan.query else Seeds(self._graph).links(state, [seed.key]).get(seed.key)
        return SeedContext(self._graph, state, Subject(seed, plan, links), self._settings.precision)

    def _rank(self, seed: Seed, plan: Plan, state: State, *, is_new: bool = False) -> Ranking:
        """Rank and store a seed, and again if a verdict on it was given meanwhile."""
        for is_final in ATTEMPTS:
            context, ranking = self._attempt(seed, plan, state, is_new, is_final)
            if ranking.current:
                break
            state = settled_state(self._graph)
        self._report(seed, context)
        return ranking

    def _attempt(
        self, seed: Seed, plan: Plan, state: State, is_new: bool, is_final: bool
    ) -> tuple[SeedContext, Ranking]:
        context = self.context(seed, plan, state)
        self._graph.progress(Step("Scoring"))
        ranker, tracer = self._scorer.ranker(state), Tracer()
        ranking, support = ranker.rank(seed, context.judged, tracer=tracer)
        if connected := context.widen():
            widened = ranker.rank(seed, context.judged, tracer=tracer).ranking
            ranking = append_connected(ranking, widened, connected)
        links = context.matches.links if context.matches else []
        if context.matches and not links:
            ranking = replace(ranking, note=ranking.shortfall or context.matches.note)
        elif context.matches:
            note = None if ranking.answers else "what it matches is obsolete, or not believed"
            ranking = replace(ranking, note=note, stopped=context.stopped)
        if links or not is_new:
            result, settings = Result(ranking, support), self._settings.recorded
            is_current = write_exploration(
                self._graph, state, seed, plan, links, result, settings, is_final=is_final
            )
            ranking = replace(ranking, current=is_current)
        return context, ranking

    def _report(self, seed: Seed, context: SeedContext) -> None:
        matches, frontier = context.matches, context.frontier
        if matches and matches.note:
            self._say(matches.note if matches.links else f"{seed.name}: {matches.note}")
        if matches and matches.links and frontier and context.stopped:
            ending = _ENDINGS.get(context.stopped) or spent(context.stopped)
            self._say(
                f"{seed.name}: {len(matches.links):,} matched; expanded {frontier.records:,}"
                f" records by {frontier.links:,} links; {ending}"
            )
        if self._inquiry and matches and len(matches.links) > ASKED:
            self._say(
                f"The sources were asked about {ASKED} matches; narrow them, as by taxon=9606"
            )
        remarks = Tally()
        for remark, id in context.facts.remarks():
            remarks.add(remark, id)
        for line in remarks:
            self._say(line)

    def _say(self, text: str) -> None:
        self._graph.progress(Note(text))
