"""Moves each value of a profile down and up, and sees what the rankings do."""

import math
from collections.abc import Collection, Sequence
from dataclasses import replace

from credo.evaluation.cases import Case
from credo.evaluation.results import Dependence
from credo.evaluation.study import Opened, Study
from credo.model.evidence import NEIGHBOUR_LINK
from credo.model.progress import Step
from credo.model.ranking import Ranking
from credo.model.records import Pulled
from credo.pipeline.frequent import frequent_terms
from credo.pipeline.ranking import SeedRanker
from credo.reference.overlay import Overlay
from credo.reference.view import View
from credo.scoring.ranker import LEADERS
from credo.store.graph import Graph, State
from credo.trust import Profile
from credo.trust.transfer import LARGEST
from credo.trust.values import Key, changed, is_probability, is_weight, numbers

#: A probability moves by this much, and any other value by this factor.
STEP, FACTOR = 0.1, 1.5
_LIMITS = {"power": 20, "family_odds": 1000}


def sensitivity(
    graph: Graph, state: State, ranker: SeedRanker, profile: Profile, cases: Sequence[Case]
) -> list[Dependence]:
    """List the values that bear on these seeds' evidence, the most telling first."""
    pulled: dict[tuple[frozenset[str], str], Pulled] = {}

    frequent = frequent_terms(graph, state)

    def opened(overlay: Overlay) -> list[Opened]:
        return list(
            Study(View(graph, state, overlay, pulled), frequent, graph.progress).open(cases)
        )

    def rank(some: list[Opened], profile: Profile, kinds: Collection[str] = ()) -> list[Ranking]:
        return [ranker.rank(o.case.seed, o.start, kinds, profile=profile).ranking for o in some]

    def reweighed(key: Key, other: Profile) -> list[Ranking]:
        """A weight changes no claim's rating, and only the answers of some kinds."""
        column = getattr(profile.rivals, key[1]).column
        kinds = {kind for kind in answered if key[-1] in (kind, column(kind))}
        news = zip(before, rank(starts, other, kinds), strict=True) if kinds else ()
        return [
            replace(old, answers=(*new.answers, *(a for a in old.answers if a.kind not in kinds)))
            for old, new in news
        ] or before

    starts = opened(given := Overlay(profile, rates_everything=True))
    before, values, found = rank(starts, profile), numbers(profile), []
    if not any(link.type == NEIGHBOUR_LINK for case in cases for link in case.own.links):
        values = {key: value for key, value in values.items() if key[1] != "neighbours"}
    answered = {answer.kind for ranking in before for answer in ranking.answers}
    for done, (key, value) in enumerate(values.items()):
        graph.progress(Step("Moving each value", done, len(values)))
        lower, higher = _ends(key, value)
        moved = [changed(profile, {key: end}) for end in (lower, higher) if end != value]
        afters = [
            reweighed(key, p)
            if is_weight(key)
            else rank(opened(Overlay(p, rates_everything=True)), p)
            for p in moved
            if key[0] == "rivals" or given.would_differ(p)
        ]
        if afters:
            found.append(Dependence(".".join(key), value, lower, higher, *_compare(before, afters)))
    moving = (dependence for dependence in found if dependence.max_change)
    return sorted(moving, key=lambda d: (-d.mean_change, -d.max_change, d.key))


def _ends(key: Key, value: float) -> tuple[float, float]:
    if is_probability(key):
        return round(max(0, value - STEP), 4), round(min(1, value + STEP), 4)
    limit = LARGEST if is_weight(key) else _LIMITS.get(key[-1], math.inf)
    ends = value / FACTOR, math.copysign(min(limit, abs(value) * FACTOR), value)
    lower, higher = sorted(float(f"{end:.4g}") for end in ends)
    return lower, higher


def _compare(
    before: list[Ranking], afters: list[list[Ranking]]
) -> tuple[float, float, float, str, str]:
    """Each leading answer, old or new, counts with the larger of its two changes."""
    upsets, changes = [], [(0.0, "", "")]
    for old, *news in zip(before, *afters, strict=True):
        every = [old, *news]
        scores = [{answer.id: answer.score for answer in ranking.answers} for ranking in every]
        for kind in sorted({answer.kind for ranking in every for answer in ranking.answers}):
            leaders = [ranking.best(kind)[:LEADERS] for ranking in every]
            first, *others = ({a.id for a in r.best(kind) if a.rank == 1} for r in every)
            upsets.append(any(first.isdisjoint(other) for other in others))
            for id in sorted({answer.id for some in leaders for answer in some}):
                was, *now = (each.get(id, 0.0) for each in scores)
                changes.append((max(abs(score - was) for score in now), old.seed, id))
    largest, seed, answer = max(changes)
    mean = sum(change for change, _, _ in changes) / max(1, len(changes) - 1)
    upset = sum(upsets) / max(1, len(upsets))
    return round(upset, 4), round(mean, 4), round(largest, 4), seed, answer
