"""Moves each value of a profile down and up, and sees what the rankings do."""

from collections.abc import Sequence

from credo.evaluation.cases import Case
from credo.evaluation.results import Dependence
from credo.evaluation.study import Study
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
from credo.trust.values import Key, changed, is_probability, numbers

#: A probability moves by this much, and any other value by this factor.
STEP, FACTOR = 0.1, 1.5
_LIMITS = {"power": 20, "partial": 10}


def sensitivity(
    graph: Graph, state: State, ranker: SeedRanker, profile: Profile, cases: Sequence[Case]
) -> list[Dependence]:
    """List the values that bear on these seeds' evidence, the most telling first."""
    pulled: dict[tuple[frozenset[str], str], Pulled] = {}
    frequent = frequent_terms(graph, state)

    def rank(overlay: Overlay) -> list[Ranking]:
        opened = Study(View(graph, state, overlay, pulled), frequent, graph.progress).open(cases)
        return [ranker.rank(o.case.seed, o.start, profile=overlay.profile).ranking for o in opened]

    given = Overlay(profile, rates_everything=True)
    before, values = rank(given), numbers(profile)
    found = []
    for done, (key, value) in enumerate(values.items()):
        graph.progress(Step("Moving each value", done, len(values)))
        lower, higher = _ends(key, value)
        moved = [changed(profile, {key: end}) for end in (lower, higher) if end != value]
        telling = [p for p in moved if key[0] == "rivals" or given.would_differ(p)]
        if telling:
            afters = [rank(Overlay(other, rates_everything=True)) for other in telling]
            found.append(Dependence(".".join(key), value, lower, higher, *_compare(before, afters)))
    moving = (dependence for dependence in found if dependence.max_change)
    return sorted(moving, key=lambda d: (-d.mean_change, -d.max_change, d.key))


def _ends(key: Key, value: float) -> tuple[float, float]:
    if is_probability(key):
        return round(max(0, value - STEP), 4), round(min(1, value + STEP), 4)
    limit = _LIMITS.get(key[-1], 1000 if key[0] == "rivals" else value * FACTOR)
    return float(f"{value / FACTOR:.4g}"), float(f"{min(limit, value * FACTOR):.4g}")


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
