"""Gives the loaded proteins vectors, among which `annotate` then finds neighbours."""

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from credo.embedding.brought import Finder, VectorFile
from credo.embedding.checkpoints import DEFAULT, EXTRA, find_checkpoint
from credo.embedding.computing import residues_a_second
from credo.embedding.dataset import InForce, Model, bring_into_force, lock_of
from credo.embedding.order import distinct
from credo.embedding.vectors import Vectors
from credo.embedding.work import Work
from credo.model import CredoError, Ref
from credo.model.errors import parameter
from credo.model.network import extra
from credo.model.progress import Note, Step
from credo.naming import check_name
from credo.options import Settings
from credo.pipeline.submission import Submission
from credo.search.neighbours import NeighbourSearch
from credo.session import FilePath, Session
from credo.store.donors import Donor, Donors
from credo.store.graph import State
from credo.store.settling import retry_on_conflict, settled_state


class EmbedReport(NamedTuple):
    """How many distinct annotated sequences are loaded, have a vector, and have just got it."""

    model: str
    sequences: int
    embedded: int
    added: int


def embed(
    session: Session,
    *,
    model: FilePath | None = None,
    vectors: FilePath | None = None,
    minutes: float | None = None,
    offline: bool = False,
    threads: int | None = None,
) -> EmbedReport:
    """Compute the vectors that the loaded, annotated proteins lack, the most useful first.

    `model` is a name on the Hugging Face hub or a folder, and by default the one in use. The work
    stops after so many `minutes`; with 0 it only tells how long it would take. With `vectors`, an
    HDF5 file, nothing is computed, and `model` is any name for what made that.
    """
    cores, typed = Settings(threads=threads).cores, None if model is None else str(model)
    if minutes is not None and not minutes >= 0:
        raise CredoError(f"{parameter('minutes')} must be 0 or more, and is {minutes}")
    if vectors is None:
        chosen, added, donors = _compute(session, typed, minutes, offline, cores)
    elif minutes is None:
        chosen, added, donors = _bring(session, VectorFile(Path(vectors), session.progress), typed)
    else:
        raise CredoError(
            f"with {parameter('vectors')} nothing is computed, so leave out {parameter('minutes')}"
        )
    stored = chosen.vectors(session.indexes)
    done = set(stored.checksums("reference"))
    report = EmbedReport(chosen.name, len(donors), sum(d.checksum in done for d in donors), added)
    if minutes == 0:
        session.progress(Note(_standing(report)))
        return report
    if done and (added or InForce.of(session.graph().state()) != (chosen, len(done))):
        bring_into_force(session.graph(), session.indexes, chosen)
    rest = "; `credo embed` goes on" * (chosen.checkpoint != "" and report.embedded < len(donors))
    session.progress(Note(_standing(report) + rest))
    retry_on_conflict(session.graph(), lambda state: _index(session, state, cores))
    return report


def with_query_vectors(session: Session, given: Submission, vectors: FilePath) -> Submission:
    """Keep the vectors of some queries, which must be of the model that the reference's are."""
    file, state = VectorFile(Path(vectors), session.progress), settled_state(session.graph())
    if not given.is_searched:
        raise CredoError(f"with hits given no neighbours are looked for; add {parameter('search')}")
    if not (in_force := InForce.of(state)) or in_force.model.checkpoint:
        now = f"has vectors that Credo made with {in_force.model.name}" if in_force else "has none"
        raise CredoError(
            f"vectors can only be compared with their own model's, and the reference {now};"
            " `credo embed --vectors FILE` brings those"
        )
    by_name = {q.name: q.properties()["checksum"] for q in given.queries() if q.sequence}
    by_id = _finder(state, ((_id(state, name), checksum) for name, checksum in by_name.items()))
    stored = in_force.model.vectors(session.indexes)
    file.copy(lambda id: by_name.get(id) or by_id(id), stored, "query", in_force.model.name)
    return replace(given, vectors=file.sha256())


def _compute(
    session: Session, typed: str | None, minutes: float | None, offline: bool, cores: int
) -> tuple[Model, int, list[Donor]]:
    extra("safetensors", EXTRA)
    graph, progress = session.graph(), session.progress
    in_force = InForce.of(state := settled_state(graph))
    if not typed and in_force and not in_force.model.checkpoint:
        raise CredoError(
            f"the vectors in use were brought; bring more with {parameter('vectors')}, or have"
            f" Credo compute others with {parameter('model')} {DEFAULT}"
        )
    donors = _donors(session, state)
    typed = typed or (in_force.model.place if in_force else DEFAULT)
    checkpoint = find_checkpoint(typed, progress, offline=offline)
    source = str(checkpoint.folder) if Path(typed).expanduser().is_dir() else checkpoint.name
    model, network = Model(checkpoint.name, checkpoint.sha256, source), checkpoint.open()
    stored, added = model.vectors(session.indexes), 0
    with nullcontext() if minutes == 0 else _adding_to(stored):
        work = Work(donors, stored, Donors(graph, state).sequences)
        if not work.wanted:
            return model, 0, donors
        needed = _duration(work.residues / residues_a_second(network, cores))
        progress(
            Note(
                f"Embedding {len(work.wanted):,} proteins with {model.name} takes about {needed} on"
                f" {cores} core{'s' * (cores > 1)}. The most useful come first: stop at any time,"
                " and what is done is used"
            )
        )
        seconds, is_in_force = (
            60 * (math.inf if minutes is None else minutes),
            bool(in_force and in_force.model == model),
        )
        for added, residues in work.run(network, cores, seconds):
            if added and not is_in_force:
                bring_into_force(graph, session.indexes, model)
                is_in_force = True
            progress(Step("Embedding", residues, work.residues))
    return model, added, donors


def _bring(session: Session, file: VectorFile, name: str | None) -> tuple[Model, int, list[Donor]]:
    check_name(name)
    in_force = InForce.of(state := settled_state(session.graph()))
    brought = in_force.model.name if in_force and not in_force.model.checkpoint else None
    model, donors = Model(name or brought or file.path.name), _donors(session, state)
    checksum_of = _finder(state, Donors(session.graph(), state).checksums().items())
    with _adding_to(stored := model.vectors(session.indexes)):
        return model, file.copy(checksum_of, stored, "reference", model.name), donors


def _donors(session: Session, state: State) -> list[Donor]:
    stored = Donors(session.graph(), state)
    if not (ids := stored.checksums()):
        raise CredoError("no protein sequences are loaded; `credo load` or `fetch` some")
    if not (donors := distinct(stored.among(ids))):
        raise CredoError("no loaded protein has both a sequence and annotations to pass on")
    return donors


def _finder(state: State, checksums: Iterable[tuple[str, str]]) -> Finder:
    """Give a function from an id, in any spelling, to its protein's checksum."""
    by_id = dict(checksums)
    return lambda name: by_id.get(_id(state, name))


def _id(state: State, name: str) -> str:
    return state.schema.namespaces.identify(Ref("Protein", name)).id


@contextmanager
def _adding_to(vectors: Vectors) -> Iterator[None]:
    vectors.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    vectors.path.with_name(".gitignore").write_text("*\n")
    try:
        held = lock_of(vectors).acquire(timeout=1)
    except TimeoutError:
        raise CredoError("another `credo embed` is at work on these vectors") from None
    with held:
        yield


def _standing(report: EmbedReport) -> str:
    counts = f"{report.embedded:,} of {report.sequences:,}"
    return f"{counts} annotated sequences have a vector of {report.model}"


def _index(session: Session, state: State, cores: int) -> None:
    """Build the index, so that the next `annotate` need not, and say what it has learnt."""
    in_force = InForce.of(state)
    search = in_force and NeighbourSearch(session.graph(), state, in_force, session.indexes, cores)
    if search and (index := search.index()):
        low, high = index.scale.shares(np.array([0.5, 0.9]))
        shares = f"{low:.0%} of their annotations at a cosine of 0.5, and {high:.0%} at 0.9"
        session.progress(Note(f"In this reference, neighbours share on average {shares}"))


def _duration(seconds: float) -> str:
    if seconds < 90:
        return f"{math.ceil(seconds)} s"
    return f"{seconds / 60:.0f} min" if seconds < 5_400 else f"{seconds / 3_600:.1f} hours"
