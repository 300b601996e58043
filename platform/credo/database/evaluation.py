"""The commands that measure how good the scores are."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Unpack

from credo.database.access import FilePath
from credo.database.trials import Trial, Trials
from credo.evaluation.results import Evaluation
from credo.model import CredoError
from credo.model.progress import Note
from credo.model.ranking import Ranking
from credo.scoring.settings import Settings
from credo.store.graph import State
from credo.store.rankings import read_rankings
from credo.store.seeds import Seed
from credo.store.settling import steadily

if TYPE_CHECKING:
    from credo.evaluation.study import Opened

_RANKINGS_AT_ONCE = 200


class EvaluationCommands(Trials):
    def evaluate(self, truth: FilePath | None = None, **trial: Unpack[Trial]) -> Evaluation:
        """Measure rankings, and two baselines, against known annotations. Nothing is written.

        The stored rankings are judged, unless a keyword calls for scoring anew in memory.
        """
        from credo.evaluation.judging import LOWEST, judge

        anew = any(trial.get(name) for name in ("hide", "max_identity", "without", "profile"))
        settings = Settings(rng=trial.get("rng", 0), min_score=LOWEST)

        def work(state: State) -> Evaluation:
            study, cases = self._study(state, truth, trial)
            ranker = self._ranker(state, study.profile, settings)
            stored = None if anew else self._stored([case.seed for case in cases])

            def rank(opened: "Opened") -> Ranking:
                return next(stored) if stored else ranker.rank(opened.case.seed, opened.openings)

            evaluation = judge(study, cases, rank, ranker.frequent, settings.rng)
            self._graph().confirm(state)
            for line in study.remarks:
                self._progress(Note(line))
            return evaluation

        return steadily(self._graph(), work)

    def _stored(self, seeds: list[Seed]) -> Iterator[Ranking]:
        if outdated := sum(not seed.current for seed in seeds):
            raise CredoError(
                f"{outdated:,} of these seeds have no current ranking;"
                " `credo score --outdated` mends that"
            )
        for start in range(0, len(seeds), _RANKINGS_AT_ONCE):
            keys = [seed.key for seed in seeds[start : start + _RANKINGS_AT_ONCE]]
            stored = read_rankings(self._graph(), keys)
            if len(stored) < len(keys):
                raise CredoError(f"another command replaced the batch {seeds[0].batch} meanwhile")
            yield from (stored[key] for key in keys)
