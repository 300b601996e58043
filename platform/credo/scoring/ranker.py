"""Ranks one seed's answers. This is a pure function of the evidence, the profile and `rng`."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from credo.model.paths import PathTable
from credo.model.ranking import BACKGROUND, HIT_KINDS, Answer, in_order
from credo.model.snapshot import Support
from credo.options import Settings
from credo.reference.arrays import Floats, Ints
from credo.scoring.basis import known_answers
from credo.scoring.order import ranks_of
from credo.scoring.specificity import Hierarchy
from credo.scoring.start import Start
from credo.scoring.subgraph import SEED, Subgraph
from credo.scoring.tracing import Tracer
from credo.simulation import Scores, reliability
from credo.trust import Rivals

#: The order of this many specific answers of a kind is made certain, and they are always stored.
LEADERS = 5
_SCALE = 100_000
#: A comparison takes an answer that scores less than this for absent.
_FAINT = 0.02

# A named tuple's own constructor is Python code, and a proteome has a million answers.
_answer = partial(tuple.__new__, Answer)


class Ranked(NamedTuple):
    """A seed's answers with their paths, what each kind rests on, and the most trials run."""

    answers: tuple[Answer, ...]
    paths: PathTable
    support: dict[str, Support]
    trials: int


@dataclass(frozen=True)
class Ranker:
    """Holds all that decides a ranking, beside the seed's own evidence."""

    rules: Rivals
    settings: Settings

    def rank(
        self,
        start: Start,
        kinds: Collection[str] = (),
        tracer: Tracer | None = None,
    ) -> Ranked:
        """Rank the answers of some kinds, or of all."""
        answers: list[Answer] = []
        tracer, support, trials = tracer or Tracer(), dict[str, Support](), 0
        for kind in sorted(kinds or start.kinds):
            subgraph = Subgraph(start, kind, self.rules)
            if subgraph.is_answer.any():
                scored = _Scored(subgraph, start, self)
                answers += scored.answers(tracer)
                if not (start.is_sequence and kind in HIT_KINDS):
                    support[kind] = scored.support()
                trials = max(trials, scored.scores.trials)
        return Ranked(in_order(answers), tracer.table, support, trials)


class _Scored:
    """One simulated subgraph, with what denials, verdicts and the taxon have settled."""

    def __init__(self, subgraph: Subgraph, start: Start, ranker: Ranker) -> None:
        self._subgraph, self._settings = subgraph, ranker.settings
        self._hierarchy = hierarchy = Hierarchy(subgraph)
        self._ruled_out = subgraph.ruled_out
        self._accepted = [subgraph.numbers[n] for n in start.accepted if n in subgraph.numbers]
        self.scores: Scores = reliability(
            subgraph.to_simulate(),
            SEED,
            trials=self._settings.trials,
            precision=self._settings.precision,
            rng=self._settings.rng,
            threads=1,
            leaders=lambda estimates: hierarchy.specific(self._settled(estimates))[:LEADERS],
        )
        self._final = self._settled(self.scores.estimates)

    def answers(self, tracer: Tracer) -> list[Answer]:
        """List the answers that are worth storing, with their ranks and their best paths."""
        subgraph, final = self._subgraph, self._final
        specific = self._hierarchy.specific(final)
        ranks = ranks_of(subgraph, self.scores, final, specific)
        score = (final * _SCALE).round() / _SCALE
        is_stored = (score >= self._settings.min_score) | subgraph.flags(specific[:LEADERS])
        is_stored &= subgraph.is_answer & (score > 0)
        stored, leaders = is_stored.nonzero()[0], specific[:LEADERS]
        is_background = subgraph.findings(final)[stored] == 0
        known = dict.fromkeys(stored[is_background].tolist(), BACKGROUND) | known_answers(subgraph)
        names = subgraph.facts.names
        columns = (
            stored,
            subgraph.nodes[stored],
            ranks[stored],
            score[stored],
            np.floor(self._settled(self.scores.low)[stored] * _SCALE) / _SCALE,
            np.ceil(self._settled(self.scores.high)[stored] * _SCALE) / _SCALE,
            subgraph.flags(specific)[stored],
        )
        kind, ids = subgraph.kind, subgraph.ids
        return [
            _answer((kind, rank, ids[at], names[node], *figures, path, known.get(at, basis)))
            for (path, basis), at, node, rank, *figures in zip(
                tracer.trace(subgraph, stored, leaders[is_stored[leaders]]),
                *(column.tolist() for column in columns),
                strict=True,
            )
        ]

    def support(self) -> Support:
        """Keep answers too faint to be stored as well, so that a small rise is seen as small."""
        subgraph, ids = self._subgraph, self._subgraph.ids
        final = subgraph.findings(self._final)
        least = min(max(self._settings.min_score, 1 / _SCALE), _FAINT)
        kept: Ints = (subgraph.is_answer & (final >= least)).nonzero()[0]
        figures = zip(final[kept].round(5).tolist(), self._hierarchy.witnesses(kept), strict=True)
        return Support(
            [ids[target] for target in subgraph.targets[: subgraph.evident].tolist()],
            dict(zip((ids[number] for number in kept.tolist()), figures, strict=True)),
            {
                ids[n]: why
                for n, why in self._ruled_out.items()
                if subgraph.is_answer[n] and not final[n]
            },
            [ids[number] for number in self._accepted if subgraph.is_answer[number]],
        )

    def _settled(self, estimates: Floats) -> Floats:
        if self._ruled_out or self._accepted:
            estimates = estimates.copy()
            estimates[list(self._ruled_out)], estimates[self._accepted] = 0, 1
        return estimates
