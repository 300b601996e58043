"""Ranks one seed's answers. This is a pure function of the evidence, the profile and `rng`."""

import math
from bisect import bisect_left
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from credo.model import Schema
from credo.model.ranking import Answer, Ranking, in_order
from credo.scoring.basis import PARTIAL, PREDICTED, known_answers
from credo.scoring.openings import Start
from credo.scoring.settings import Settings
from credo.scoring.specificity import Frequent, Hierarchy
from credo.scoring.subgraph import SEED, Subgraph
from credo.simulation import Scores, UncertainGraph, reliability
from credo.store.seeds import Seed
from credo.trust import Profile

#: The order of this many specific answers of a kind is made certain, and they are always stored.
LEADERS = 5
_SCALE = 100_000

#: The nodes on which a denial or a verdict has had the last word, with their scores.
Settled = dict[int, float]


@dataclass(frozen=True)
class Ranker:
    schema: Schema
    profile: Profile
    frequent: Frequent
    settings: Settings

    def rank(self, seed: Seed, openings: Start, kinds: Collection[str] = ()) -> Ranking:
        """Rank the answers of some kinds, or of all."""
        answers: list[Answer] = []
        trials = 0
        for kind in kinds or openings.kinds:
            subgraph = Subgraph(openings, kind, self.profile.rivals)
            if not subgraph.answers:
                continue
            hierarchy = Hierarchy(subgraph, self.schema.upward_links, self.frequent)
            numbers = subgraph.numbers
            denied = hierarchy.at_or_below(numbers[n] for n in openings.denied if n in numbers)
            settled = dict.fromkeys(denied, 0.0)
            settled |= {numbers[node]: 1.0 for node in openings.accepted if node in numbers}
            scores = self._simulate(subgraph, hierarchy, settled)
            answers += self._answers(kind, subgraph, hierarchy, scores, settled)
            trials = max(trials, scores.trials)
        note = None if answers else "no hits" if openings.is_bare else "no hit gives support"
        ranking = Ranking(
            seed.name,
            seed.batch,
            in_order(answers),
            self.profile.name,
            trials,
            note=note,
            incomplete=tuple(seed.incomplete),
        )
        return replace(ranking, note=ranking.shortfall or note) if note else ranking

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
        path_to = subgraph.strongest_paths(self.schema.upward_links)
        known = known_answers(subgraph)
        for number, node in subgraph.answers.items():
            score = round(final[number] * _SCALE) / _SCALE
            if score and (score >= self.settings.min_score or number in leaders):
                path, first = path_to(number)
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


def _final(estimates: NDArray[np.float64], settled: Settled) -> list[float]:
    final: list[float] = estimates.tolist()
    for number, score in settled.items():
        final[number] = score
    return final
