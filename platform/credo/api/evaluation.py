"""Measures how good the scores are, fits a profile, and tests what its values matter."""

from collections.abc import Collection, Iterator
from typing import TypedDict, Unpack

from credo.api.rankings import read
from credo.embedding.dataset import InForce
from credo.evaluation import cases, closed_form, fitting
from credo.evaluation.judging import LOWEST, judge
from credo.evaluation.learning import Lesson
from credo.evaluation.pieces import pieces_and_fusions
from credo.evaluation.results import Dependence, Evaluation, Fit
from credo.evaluation.sensitivity import sensitivity as move_each_value
from credo.evaluation.study import Opened, Study
from credo.model import CredoError, TextFile
from credo.model.errors import parameter
from credo.model.evidence import EMBEDDINGS
from credo.model.progress import Note
from credo.model.ranking import Ranking
from credo.model.records import stable_hash
from credo.options import Settings
from credo.pipeline.frequent import frequent_terms
from credo.pipeline.gathering import Gatherer
from credo.pipeline.ranking import SeedRanker
from credo.reference.overlay import Overlay
from credo.reference.view import View, claims_named
from credo.session import FilePath, Session
from credo.store.graph import State
from credo.store.rankings import replaced_meanwhile
from credo.store.seeds import Seed
from credo.store.settling import retry_on_conflict
from credo.trust import Profile
from credo.trust.values import changed

#: With fewer proteins than this, a fit would learn little but their accidents.
FEWEST = 30
_SENSITIVITY_TRIALS = 16_384


class Design(TypedDict, total=False):
    """The keywords of `evaluate` and `fit_profile`, which say what is judged and how."""

    #: With a file of known annotations, only the seeds of this batch.
    batch: str | None
    #: In place of such a file, the share of the loaded proteins to hide and predict.
    hide: float | None
    #: Whether only annotations with an experimental evidence code count as known.
    experimental: bool
    #: Homologs with this percentage of identity or more are left out.
    max_identity: float | None
    #: Sources, datasets and evidence codes whose claims are left out.
    without: Collection[str]
    #: `default`, `paper`, a file or a `Profile`, in place of the one in force.
    profile: FilePath | Profile | None
    #: The seed of the draws of proteins, of the simulation and of the bootstrap.
    rng: int


def evaluate(
    session: Session, truth: FilePath | None = None, **design: Unpack[Design]
) -> Evaluation:
    """Measure rankings, and three baselines, against known annotations. Nothing is written.

    The stored rankings are judged, unless a keyword calls for scoring anew in memory.
    """
    anew = any(design.get(name) for name in ("hide", "max_identity", "without", "profile"))
    graph, settings = session.graph(), Settings(rng=design.get("rng", 0), min_score=LOWEST)

    def work(state: State) -> Evaluation:
        study, chosen = _study(session, state, truth, design)
        ranker = SeedRanker(graph, state, settings)
        stored = None if anew else _stored(session, [case.seed for case in chosen])

        def rank(opened: Opened) -> Ranking:
            if stored:
                return next(stored)
            return ranker.rank(opened.case.seed, opened.start, profile=study.profile).ranking

        evaluation = judge(study, chosen, rank, settings.rng)
        graph.confirm(state)
        for line in study.remarks:
            session.progress(Note(line))
        return evaluation

    return retry_on_conflict(graph, work)


def fit_profile(
    session: Session,
    truth: FilePath | None = None,
    *,
    held_out: float = 0.3,
    name: str = "fitted",
    **design: Unpack[Design],
) -> Fit:
    """Learn a profile from known annotations, and try it on a share that it has not seen.

    It begins from the profile in force, or from `profile`, and is not applied.
    """
    if not 0 < held_out < 1:
        raise CredoError(f"the share to hold out lies between 0 and 1, and is {held_out}")
    rng, is_complete = Settings(rng=design.get("rng", 0)).rng, not design.get("experimental")

    def split(
        state: State,
    ) -> tuple[Profile, int, list[closed_form.Examples], list[closed_form.Examples]]:
        fitting.check_start(_profile(state, design.get("profile")))
        study, chosen = _study(session, state, truth, design)
        if len(chosen) < FEWEST:
            raise CredoError(
                f"a fit needs {FEWEST} annotated proteins, and there are {len(chosen)}"
            )
        chosen.sort(key=lambda case: stable_hash(f"held out {rng} {case.seed.name}"))
        cut = min(len(chosen) - 1, max(1, round(held_out * len(chosen))))
        teaching = [*chosen[cut:], *pieces_and_fusions(chosen[cut:], rng)]
        taught = closed_form.examples(study, study.open(teaching, "Reading the evidence"))
        unseen = closed_form.examples(
            study, study.open(chosen[:cut], "Reading the held-out proteins")
        )
        if not (taught and unseen):
            raise CredoError("the known annotations are all obsolete terms or roots")
        session.graph().confirm(state)
        return study.profile, len(chosen) - cut, taught, unseen

    start, proteins, taught, unseen = retry_on_conflict(session.graph(), split)
    lessons, tests = ([Lesson(each, is_complete) for each in part] for part in (taught, unseen))
    fitted = changed(fitting.fit(start, lessons, session.progress), {("name",): name})
    gains = [gain for each in unseen for gain in fitting.gains(start, fitted, each, rng)]
    is_clear = any(g.low > 0 if g.measure == "fmax" else g.high < 0 for g in gains)
    is_better = is_clear and fitting.merit(fitted, tests) > fitting.merit(start, tests)
    return Fit(fitting.signed(fitted, start, proteins), tuple(gains), is_better)


def examples(
    session: Session, truth: FilePath | None = None, *, cut: bool = False, **design: Unpack[Design]
) -> list[closed_form.Examples]:
    """Read what a fit learns from, for one over several graphs: the proteins, or them `cut` up."""

    def work(state: State) -> list[closed_form.Examples]:
        study, chosen = _study(session, state, truth, design)
        chosen = list(pieces_and_fusions(chosen, design.get("rng", 0))) if cut else chosen
        return closed_form.examples(study, study.open(chosen, "Reading the evidence"))

    return retry_on_conflict(session.graph(), work)


def sensitivity(
    session: Session,
    *seeds: str,
    batch: str | None = None,
    max_seeds: int = 20,
    profile: FilePath | Profile | None = None,
    rng: int = 0,
) -> list[Dependence]:
    """Move each value of a profile, and list those on which some seeds' rankings depend."""
    if max_seeds < 1:
        raise CredoError(f"{parameter('max_seeds')} must be 1 or more, and is {max_seeds}")
    graph, settings = session.graph(), Settings(trials=_SENSITIVITY_TRIALS, rng=rng, min_score=0)
    found = session.batch_finder().find(seeds, batch)
    if not seeds and len(found) > max_seeds:
        session.progress(Note(f"Drawing {max_seeds:,} of {len(found):,} seeds; see --max-seeds"))
        found = sorted(found, key=lambda seed: stable_hash(f"{seed.name} {rng}"))[:max_seeds]

    def work(state: State) -> list[Dependence]:
        if not (chosen := cases.of_seeds(graph, state, found)):
            raise CredoError("this needs seeds with a sequence; `credo annotate` makes them")
        ranker = SeedRanker(graph, state, settings)
        dependences = move_each_value(graph, state, ranker, _profile(state, profile), chosen)
        graph.confirm(state)
        return dependences

    return retry_on_conflict(graph, work)


def _study(
    session: Session, state: State, truth: FilePath | None, design: Design
) -> tuple[Study, list[cases.Case]]:
    """Choose the proteins to judge, and the view of the graph in which they are."""
    graph, hide, batch = session.graph(), design.get("hide"), design.get("batch")
    experimental, closest = design.get("experimental", False), design.get("max_identity")
    if (truth is None) == (hide is None):
        raise CredoError(
            f"give either {parameter('truth')}, a file of known annotations, or a share to"
            f" {parameter('hide')}"
        )
    if closest is not None and not 1 < closest <= 100:
        raise CredoError(
            f"{parameter('max_identity')} is a percentage such as 50, and is {closest}"
        )
    profile = _profile(state, design.get("profile"))
    claims = claims_named(graph, state, design.get("without", ()))
    gatherer = Gatherer(graph, session.indexes, Settings().cores)
    if truth is not None:
        if not (seeds := session.batch_finder().seeds(batch)):
            raise CredoError("there are no seeds yet; `credo annotate` makes them")
        found = cases.with_truth(graph, state, seeds, TextFile(truth), experimental=experimental)
        twins = sum(any(link.type == "MATCHES" for link in case.own.links) for case in found.cases)
        if twins and closest is None:
            session.progress(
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
        rng = design.get("rng", 0)
        found = cases.hidden(graph, state, gatherer, hide, rng=rng, experimental=experimental)
    overlay = Overlay(profile, found.hidden, claims, rates_everything=True)
    view, frequent = View(graph, state, overlay), frequent_terms(graph, state)
    study = Study(view, frequent, session.progress, closest)
    if InForce.of(state) and EMBEDDINGS not in claims:
        return study, cases.with_neighbours(graph, state, gatherer, found.cases, study.bars)
    return study, found.cases


def _profile(state: State, given: FilePath | Profile | None) -> Profile:
    if given is None:
        return state.profile
    profile = given if isinstance(given, Profile) else Profile.read(given)
    profile.check(state.schema)
    return profile


def _stored(session: Session, seeds: list[Seed]) -> Iterator[Ranking]:
    if outdated := sum(not seed.current for seed in seeds):
        raise CredoError(
            f"{outdated:,} of these seeds have no current ranking; run `credo score --outdated`"
        )
    for ranking in read(session, seeds):
        if not ranking.profile:
            raise replaced_meanwhile(ranking.batch)
        yield ranking
