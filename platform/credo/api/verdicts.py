"""Gives, lists, withdraws and shares verdicts. `who` is by default the user's login."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from credo.api.rankings import mention_waiting_verdicts
from credo.api.upkeep import refresh, snapshot_evidence
from credo.curation.naming import find_link, find_record
from credo.curation.verdict_form import checked, read_export, signed
from credo.curation.verdicts import Verdicts
from credo.model import CredoError, TextFile
from credo.model.progress import Note
from credo.model.ranking import Ranking
from credo.model.verdict import ACCEPT, BELIEVE, REJECT, Conflict, Verdict
from credo.outputs import format_of
from credo.session import FilePath, Session
from credo.store.rankings import read_rankings
from credo.store.records import Records
from credo.store.seeds import Seed, Seeds
from credo.store.settling import settled_state

_NOTABLE = 0.1


def accept(
    session: Session,
    seed: str,
    answer: str,
    *,
    why: str = "",
    who: str = "",
    batch: str | None = None,
) -> Verdict:
    """Make an answer and its ancestors score 1 for one seed."""
    return _give(session, ACCEPT, session.batch_finder().one(seed, batch), answer, who, why)


def reject(
    session: Session,
    seed: str,
    answer: str,
    *,
    why: str = "",
    who: str = "",
    batch: str | None = None,
    too_specific: bool = False,
) -> Verdict:
    """Make an answer and its descendants score 0 for one seed.

    The terms above it keep only their other support, unless the answer is merely `too_specific`.
    """
    found = session.batch_finder().one(seed, batch)
    return _give(session, REJECT, found, answer, who, why, too_specific=too_specific)


def believe(
    session: Session,
    record: str,
    belief: float,
    *,
    subject: str | None = None,
    seed: str | None = None,
    link: str | None = None,
    why: str = "",
    who: str = "",
    batch: str | None = None,
) -> Verdict:
    """Set a record's Ps·Pr or, given a `subject` or a `seed`, the Qs of its link to the record.

    `link` is that link's type, and is needed only if the two have links of several.
    """
    found = None if seed is None else session.batch_finder().one(seed, batch)
    return _give(
        session, BELIEVE, found, record, who, why, belief=belief, subject=subject, link=link
    )


def verdicts(session: Session, *, withdrawn: bool = False) -> list[Verdict]:
    """List the verdicts from the earliest to the latest, if asked with the withdrawn ones."""
    mention_waiting_verdicts(session)
    return [v for v in Verdicts(session.graph()).verdicts() if withdrawn or not v.withdrawn]


def withdraw(session: Session, *ids: str) -> list[Verdict]:
    """Take verdicts out of force. They stay on record, so that an import cannot revive them."""
    kept = Verdicts(session.graph())
    _enter(session, kept, withdrawn := kept.withdrawn(ids))
    return withdrawn


def export_verdicts(session: Session, path: FilePath) -> None:
    """Write all verdicts as JSON, for another workspace to import."""
    with session.outputs.open(Path(path)) as out:
        format_of(Path(path), ["json"])
        json.dump([v._asdict() for v in verdicts(session, withdrawn=True)], out, indent=1)


def import_verdicts(session: Session, path: FilePath) -> list[Conflict]:
    """Add all the verdicts of an export or, if any is faulty, none. Gives the disagreements."""

    theirs = read_export(TextFile(path))
    session.graph(create=True)
    kept = Verdicts(session.graph())
    news, conflicts = kept.merge(theirs)
    session.progress(Note(f"{path}: {len(news):,} of {len(theirs):,} verdicts are new or changed"))
    _enter(session, kept, news)
    return conflicts


def _give(
    session: Session, decision: str, seed: Seed | None, record: str, who: str, why: str, **more: Any
) -> Verdict:

    graph, kept = session.graph(), Verdicts(session.graph())
    state = settled_state(graph)
    stored = read_rankings(graph, [seed.key]).get(seed.key) if seed else None
    said = {
        "record": find_record(graph, state, record, stored.answers if stored else ()),
        **more,
    }
    if seed:
        said |= {"seed": seed.name, "batch": seed.batch, "checksum": seed.checksum}
    if said.get("subject"):
        said["subject"] = find_record(graph, state, said["subject"])
    if decision == BELIEVE and (start := seed or said["subject"]):
        said["link"] = find_link(graph, state, start, said["record"], said["link"])
    if decision == ACCEPT and Records(graph, state).obsolete([said["record"]]):
        raise CredoError(f"{said['record']} is obsolete, and has no replacement")
    verdict = checked({"decision": decision, **said, **signed(who, why)})
    verdict = verdict._replace(when=kept.latest_moment())
    _enter(session, kept, [verdict])
    if decision == REJECT and seed and stored and not session.on_verdict:
        for line in _fallen(stored, read_rankings(graph, [seed.key])[seed.key], verdict.record):
            session.progress(Note(line))
    if decision == REJECT and not verdict.record.startswith(("GO:", "Product:")):
        session.progress(Note("Other kinds keep their scores; `verdict believe` lowers them"))
    return verdict


def _fallen(before: Ranking, after: Ranking, rejected: str) -> Iterator[str]:
    """Word the answers that have gone down with a rejected one."""
    kind = next((answer.kind for answer in before.answers if answer.id == rejected), None)
    now = {answer.id: answer.score for answer in after.answers}
    for answer in before.answers:
        score = now.get(answer.id, 0)
        if answer.kind == kind and answer.id != rejected and answer.score - score >= _NOTABLE:
            fate = f"falls from {answer.score:.2f} to {score:.2f}" if score else "goes with it"
            yield f"{answer.id} {answer.name} {fate}"


def _enter(session: Session, stored: Verdicts, verdicts: Sequence[Verdict]) -> None:
    """Store verdicts, and score again the seeds that they bear on."""
    keys = stored.record(verdicts)
    if session.on_verdict:
        session.on_verdict()
    else:
        refresh(session, Seeds(session.graph()).keyed(keys))
    snapshot_evidence(session)
