"""Ranks one seed's answers. This is a pure function of the evidence, the profile and `rng`."""

import math
from bisect import bisect_left
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from credo.model import Schema
from credo.model.ranking import HIT_KINDS, Answer, Ranking, in_order
from credo.model.snapshot import Support
from credo.scoring.basis import PARTIAL, PREDICTED, known_answers
from credo.scoring.openings import Start
from credo.scoring.organisms import Organisms
from credo.scoring.settings import Settings
from credo.scoring.specificity import Frequent, Hierarchy
from credo.scoring.subgraph import SEED, StrongestPaths, Subgraph
from credo.simulation import Scores, UncertainGraph, reliability
from credo.store.rankings import Result
from credo.store.seeds import Seed
from credo.trust import Profile

#: The order of this many specific answers of a kind is made certain, and they are always stored.
LEADERS = 5
_SCALE = 100_000
#: A comparison takes an answer that scores less than this for absent.
_FAINT = 0.02

#: The nodes on which a denial or a verdict has had the last word, with their scores.
Settled = dict[int, float]


@dataclass(frozen=True)
class Ranker:
    schema: Schema
    profile: Profile
    frequent: Frequent
    settings: Settings
    organisms: Organisms

    def rank(self, seed: Seed, openings: Start, kinds: Collection[str] = ()) -> Ranking:
        """Rank the answers of some kinds, or of all."""
        return self.judge(seed, openings, kinds).ranking

    def judge(self, seed: Seed, openings: Start, kinds: Collection[str] = ()) -> Result:
        answers: list[Answer] = []
        support: dict[str, Support] = {}
        impossible = self.organisms.impossible(seed.taxon)
        trials = 0
        for kind in kinds or openings.kinds:
            subgraph = Subgraph(openings, kind, self.profile.rivals)
            if not subgraph.answers:
                continue
            hierarchy = Hierarchy(subgraph, self.schema.upward_links, self.frequent)
            ruled_out = _ruled_out(subgraph, hierarchy, openings, impossible)
            numbers, settled = subgraph.numbers, dict.fromkeys(ruled_out, 0.0)
            settled |= {numbers[node]: 1.0 for node in openings.accepted if node in numbers}
            scores = self._simulate(subgraph, hierarchy, settled)
            answers += self._answers(kind, subgraph, hierarchy, scores, settled)
            if not (seed.checksum and kind in HIT_KINDS):
                support[kind] = self._support(subgraph, hierarchy, scores, settled, ruled_out)
            trials = max(trials, scores.trials)
        note = None if answers else "no hits" if openings.is_bare else "no hit gives support"
        note = f"not searched: {seed.fault}" if note and seed.fault else note
        ranking = Ranking(
            seed.name,
            seed.batch,
            in_order(answers),
            self.profile.name,
            trials,
            note=note,
            incomplete=tuple(seed.incomplete),
        )
        return Result(replace(ranking, note=note and (ranking.shortfall or note)), support)

    def _support(
        self,
        subgraph: Subgraph,
        hierarchy: Hierarchy,
        scores: Scores,
        settled: Settled,
        ruled_out: dict[int, str],
    ) -> Support:
        """Answers too faint to be stored are in it, so that a small rise is seen as small."""
        least = min(max(self.settings.min_score, 1 / _SCALE), _FAINT)
        final, answers = _final(scores.estimates, settled), subgraph.answers
        return Support(
            [edge.target.id for _, _, edge in subgraph.edges[: subgraph.openings]],
            {
                node.id: (round(final[number], 5), hierarchy.leading[number])
                for number, node in answers.items()
                if final[number] >= least
            },
            {answers[n].id: why for n, why in ruled_out.items() if n in answers and not final[n]},
            [answers[n].id for n, score in settled.items() if score and n in answers],
        )

    def _simulate(self, subgraph: Subgraph, hierarchy: Hierarchy, settled: Settled) -> Scores:
        sources, targets, edges = zip(*subgraph.edges, strict=True)
        probabilities = [edge.probability for edge in edges]
        return reliability(
            UncertainGraph.from_arrays(
                subgraph.presence, sources, targets, probabilities, subgraph.groups
            ),
            SEED,
            trials=self.settings.trials,
            precision=self.settings.precision,
            rng=self.settings.rng,
            threads=1,
            leaders=lambda estimates: hierarchy.specific(_final(estimates, settled))[:LEADERS],
        )

    def _answers(
        self,
        kind: str,
        subgraph: Subgraph,
        hierarchy: Hierarchy,
        scores: Scores,
        settled: Settled,
    ) -> Iterator[Answer]:
        """Specific answers are ranked among themselves, and the others take their rank from them.

        So the first specific answer has rank 1, and over all answers rank still follows score.
        """
        final, low, high = (_final(v, settled) for v in (scores.estimates, scores.low, scores.high))
        specific = hierarchy.specific(final)
        ranks = dict(zip(specific, scores.ranks(specific).tolist(), strict=True))
        ladder, rungs = [-final[number] for number in specific], [*ranks.values(), len(ranks) + 1]
        leaders = set(specific[:LEADERS])
        paths = StrongestPaths(subgraph, self.schema.upward_links)
        known = known_answers(subgraph)
        least = self.settings.min_score
        for number, node in subgraph.answers.items():
            score = round(final[number] * _SCALE) / _SCALE
            if score and (score >= least or number in leaders):
                path, first = paths.to(number)
                yield Answer(
                    kind,
                    ranks.get(number) or rungs[bisect_left(ladder, -final[number])],
                    node.id,
                    node.name,
                    score,
                    math.floor(low[number] * _SCALE) / _SCALE,
                    math.ceil(high[number] * _SCALE) / _SCALE,
                    number in ranks,
                    path,
                    known.get(number, PARTIAL if first.is_partial else PREDICTED),
                )


def _ruled_out(
    subgraph: Subgraph, hierarchy: Hierarchy, openings: Start, impossible: Mapping[str, str]
) -> dict[int, str]:
    """Find the nodes that score 0 whatever leads to them, each with the cause."""
    numbers, found = subgraph.numbers, dict[int, str]()
    if impossible:
        terms = (number for node, number in numbers.items() if any(map(impossible.get, node.ids)))
        found = dict.fromkeys(hierarchy.at_or_below(terms), "the taxon")
    for node, cause in openings.denied.items():
        if node in numbers:
            found |= dict.fromkeys(hierarchy.at_or_below([numbers[node]]), cause)
    return found


def _final(estimates: NDArray[np.float64], settled: Settled) -> list[float]:
    final: list[float] = estimates.tolist()
    for number, score in settled.items():
        final[number] = score
    return final
