"""What the commands that judge, fit and test a profile share: choosing the proteins."""

from collections.abc import Collection
from typing import TYPE_CHECKING, TypedDict

from credo.database.access import Access, FilePath
from credo.model import CredoError, TextFile
from credo.model.progress import Note
from credo.scoring.settings import Settings
from credo.store.graph import State

if TYPE_CHECKING:
    from credo.evaluation.cases import Case
    from credo.evaluation.study import Study
    from credo.scoring.ranker import Ranker
    from credo.trust import Profile


class Trial(TypedDict, total=False):
    """The keywords of `evaluate` and `fit_profile`, which say what is judged and how.

    batch
        With a file of known annotations, only the seeds of this batch.
    hide
        In place of such a file, the share of the loaded proteins to hide and predict.
    experimental
        Only annotations with an experimental evidence code count as known.
    max_identity
        Homologs with this percentage of identity or more are left out.
    without
        Sources, datasets and evidence codes whose claims are left out.
    profile
        `default`, `paper`, a file or a `Profile`, in place of the one in force.
    rng
        The seed of the draws of proteins, of the simulation and of the bootstrap.
    """

    batch: str | None
    hide: float | None
    experimental: bool
    max_identity: float | None
    without: Collection[str]
    profile: "FilePath | Profile | None"
    rng: int


class Trials(Access):
    def _study(
        self, state: State, truth: FilePath | None, trial: Trial
    ) -> tuple["Study", list["Case"]]:
        from credo.evaluation import cases
        from credo.evaluation.study import Study
        from credo.scoring.search import Search
        from credo.store.supposing import Supposition, omitted

        graph, hide, batch = self._graph(), trial.get("hide"), trial.get("batch")
        experimental, closest = trial.get("experimental", False), trial.get("max_identity")
        if (truth is None) == (hide is None):
            raise CredoError(
                "give either --truth, a file of known annotations, or a share to --hide"
            )
        if closest is not None and not 1 < closest <= 100:
            raise CredoError(f"max_identity is a percentage such as 50, and is {closest}")
        profile = self._chosen(state, trial.get("profile"))
        claims = omitted(graph, state, trial.get("without", ()))
        if truth is not None:
            seeds = self._batches().seeds(batch)
            if not seeds:
                raise CredoError("there are no seeds yet; `credo annotate` makes them")
            found = cases.with_truth(
                graph, state, seeds, TextFile(truth), experimental=experimental
            )
            twins = sum(any(link[0] == "MATCHES" for link in case.links) for case in found.cases)
            if twins and closest is None:
                self._progress(
                    Note(
                        f"{twins:,} of the {len(found.cases):,} seeds are in the reference, so are"
                        " looked up, not predicted; --max-identity 100 leaves their twins out"
                    )
                )
        elif batch is not None:
            raise CredoError("hidden proteins come from the loaded data, and not from a batch")
        elif not hide or not 0 < hide < 1:
            raise CredoError(f"the share to hide lies between 0 and 1, and is {hide}")
        else:
            search, rng = (
                Search(graph, state, self._indexes, Settings().cores),
                trial.get("rng", 0),
            )
            found = cases.hidden(graph, state, search, hide, rng=rng, experimental=experimental)
        supposition = Supposition(profile, found.hidden, claims, closest)
        return Study(graph, state, supposition), found.cases

    def _chosen(self, state: State, profile: "FilePath | Profile | None") -> "Profile":
        from credo.trust import Profile

        if profile is None:
            return state.profile
        chosen = profile if isinstance(profile, Profile) else Profile.read(profile)
        chosen.check(state.schema)
        return chosen

    def _ranker(self, state: State, profile: "Profile", settings: Settings) -> "Ranker":
        from credo.scoring.frequency import frequent_terms
        from credo.scoring.organisms import Organisms
        from credo.scoring.ranker import Ranker

        frequent = frequent_terms(self._graph(), state, remember=False)
        return Ranker(state.schema, profile, frequent, settings, Organisms(self._graph(), state))
