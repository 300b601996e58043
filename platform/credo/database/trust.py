"""The commands that show, change, fit and test the trust profile."""

from typing import TYPE_CHECKING, Unpack

from credo.database.access import FilePath
from credo.database.trials import Trial, Trials
from credo.evaluation.results import Dependence, Fit
from credo.model import CredoError
from credo.model.progress import Note
from credo.scoring.settings import Settings
from credo.store.graph import State
from credo.store.metrics import adopt_profile
from credo.store.settling import changing, steadily

if TYPE_CHECKING:
    from credo.evaluation.closed_form import Examples
    from credo.trust import Profile

#: With fewer proteins than this, a fit would learn little but their accidents.
FEWEST = 30
_SENSITIVITY_TRIALS = 16_384


class TrustCommands(Trials):
    def profile(self) -> "Profile":
        """The trust profile in force."""
        from credo.trust import Profile

        if not self.own_server and not self.workspace.exists:
            return Profile.read("default")
        return self._graph().state().profile

    def apply_profile(self, profile: FilePath) -> "Profile":
        """Rewrite every stored metric under `default`, `paper` or the profile in a file."""
        from credo.trust import Profile

        chosen = Profile.read(profile)
        graph = self._graph(create=True)
        with changing(graph) as state:
            chosen.check(state.schema)
            if state.profile.text != chosen.text:
                adopt_profile(graph, chosen.text)
        return chosen

    def fit_profile(
        self,
        truth: FilePath | None = None,
        *,
        held_out: float = 0.3,
        name: str = "fitted",
        **trial: Unpack[Trial],
    ) -> Fit:
        """Learn a profile from known annotations, and try it on a share that it has not seen.

        It begins from the profile in force, or from `profile`, and is not applied.
        """
        from credo.evaluation import fitting
        from credo.trust.values import changed

        if not 0 < held_out < 1:
            raise CredoError(f"the share to hold out lies between 0 and 1, and is {held_out}")
        rng = Settings(rng=trial.get("rng", 0)).rng
        start, taught, unseen = steadily(
            self._graph(), lambda state: self._examples(state, truth, held_out, trial)
        )
        lessons = [fitting.Lesson(examples, not trial.get("experimental")) for examples in taught]
        fitted = changed(fitting.fit(start, lessons, self._progress), {("name",): name})
        tests = [fitting.Lesson(examples, not trial.get("experimental")) for examples in unseen]
        gains = [gain for each in unseen for gain in fitting.gains(start, fitted, each, rng)]
        is_clear = any(g.low > 0 if g.measure == "fmax" else g.high < 0 for g in gains)
        is_better = is_clear and fitting.merit(fitted, tests) > fitting.merit(start, tests)
        return Fit(fitting.signed(fitted, start, taught), tuple(gains), is_better)

    def examples(self, truth: FilePath | None = None, **trial: Unpack[Trial]) -> list["Examples"]:
        """Read what a fit learns from, for `credo.evaluation.fitting.fit` over several graphs."""
        from credo.evaluation.closed_form import examples

        def work(state: State) -> list["Examples"]:
            study, cases = self._study(state, truth, trial)
            return examples(study, study.open(cases, "Reading the evidence"))

        return steadily(self._graph(), work)

    def sensitivity(
        self,
        *seeds: str,
        batch: str | None = None,
        max_seeds: int = 20,
        profile: "FilePath | Profile | None" = None,
        rng: int = 0,
    ) -> list[Dependence]:
        """Move each value of a profile, and list those on which some seeds' rankings depend."""
        from credo.evaluation.cases import of_seeds
        from credo.evaluation.sensitivity import sensitivity
        from credo.scoring.evidence import by_lot

        if max_seeds < 1:
            raise CredoError(f"max_seeds must be 1 or more, and is {max_seeds}")
        graph, settings = self._graph(), Settings(trials=_SENSITIVITY_TRIALS, rng=rng, min_score=0)
        found = self._batches().find(seeds, batch)
        if not seeds and len(found) > max_seeds:
            self._progress(Note(f"Drawing {max_seeds:,} of {len(found):,} seeds; see --max-seeds"))
            found = sorted(found, key=lambda seed: by_lot(f"{seed.name} {rng}"))[:max_seeds]

        def work(state: State) -> list[Dependence]:
            if not (cases := of_seeds(graph, state, found)):
                raise CredoError("this needs seeds with a sequence; `credo annotate` makes them")
            ranker = self._ranker(state, self._chosen(state, profile), settings)
            dependences = sensitivity(graph, state, ranker, cases)
            graph.confirm(state)
            return dependences

        return steadily(graph, work)

    def _examples(
        self, state: State, truth: FilePath | None, held_out: float, trial: Trial
    ) -> tuple["Profile", list["Examples"], list["Examples"]]:
        from credo.evaluation.closed_form import examples
        from credo.evaluation.fitting import check_start
        from credo.scoring.evidence import by_lot

        check_start(self._chosen(state, trial.get("profile")))
        study, cases = self._study(state, truth, trial)
        if len(cases) < FEWEST:
            raise CredoError(f"a fit needs {FEWEST} annotated proteins, and there are {len(cases)}")
        cases.sort(key=lambda case: by_lot(f"held out {trial.get('rng', 0)} {case.seed.name}"))
        cut = min(len(cases) - 1, max(1, round(held_out * len(cases))))
        taught = examples(study, study.open(cases[cut:], "Reading the evidence"))
        unseen = examples(study, study.open(cases[:cut], "Reading that of the held-out proteins"))
        if not (taught and unseen):
            raise CredoError("the known annotations are all obsolete terms or roots")
        self._graph().confirm(state)
        return study.profile, taught, unseen
