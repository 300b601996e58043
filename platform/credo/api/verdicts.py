"""Gives, lists, withdraws and shares verdicts. `who` is by default the user's login."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from credo.api.rankings import mention_waiting_verdicts
from credo.api.upkeep import refresh, snapshot_evidence
from credo.curation.giving import Giver
from credo.curation.verdict_form import read_export
from credo.curation.verdict_table import read_lines
from credo.curation.verdicts import Verdicts
from credo.model import CredoError, InputError, TextFile
from credo.model.errors import parameter
from credo.model.progress import Note
from credo.model.ranking import Ranking
from credo.model.verdict import ACCEPT, BELIEVE, NAME, REJECT, SYMBOL, Conflict, Verdict
from credo.outputs import format_of
from credo.session import FilePath, Session
from credo.store.rankings import read_rankings
from credo.store.seeds import Seed, Seeds

_NOTABLE = 0.1


def accept(
    session: Session,
    seed: str,
    answer: str,
    *,
    why: str = "",
    who: str = "",
    batch: str | None = None,
    replace: bool = False,
    code: str | None = None,
    reference: str | None = None,
) -> Verdict:
    """Make an answer and its ancestors score 1 for one seed.

    An EC number can `replace` the seed's others. With an evidence `code` or a `reference`, a GAF
    states a term as the curator's own annotation.
    """
    found, grounds = session.batch_finder().one(seed, batch), {"code": code, "reference": reference}
    return _give(session, ACCEPT, found, answer, who, why, replace=replace or None, **grounds)


def reject(
    session: Session,
    seed: str,
    answer: str,
    *,
    why: str = "",
    who: str = "",
    batch: str | None = None,
    too_specific: bool = False,
    negate: bool = False,
    code: str | None = None,
    reference: str | None = None,
) -> Verdict:
    """Make an answer and its descendants score 0 for one seed.

    The terms above it keep only their other support, unless the answer is merely `too_specific`.
    With `negate`, a GAF has a NOT row for it, with the evidence `code` and the `reference`.
    """
    found = session.batch_finder().one(seed, batch)
    grounds = {"negate": negate or None, "code": code, "reference": reference}
    return _give(session, REJECT, found, answer, who, why, too_specific=too_specific, **grounds)


def name(
    session: Session,
    seed: str,
    text: str,
    *,
    why: str = "",
    who: str = "",
    batch: str | None = None,
    code: str | None = None,
    reference: str | None = None,
) -> Verdict:
    """Give a protein any product name. No score changes."""
    found = session.batch_finder().one(seed, batch)
    return _give(session, NAME, found, text, who, why, code=code, reference=reference)


def symbol(
    session: Session,
    seed: str,
    text: str,
    *,
    why: str = "",
    who: str = "",
    batch: str | None = None,
    code: str | None = None,
    reference: str | None = None,
) -> Verdict:
    """Give a protein any gene symbol. No score changes."""
    found = session.batch_finder().one(seed, batch)
    return _give(session, SYMBOL, found, text, who, why, code=code, reference=reference)


def apply_verdicts(
    session: Session,
    path: FilePath,
    *,
    accept: str | None = None,
    reject: str | None = None,
    name: str | None = None,
    symbol: str | None = None,
    **shared: Any,
) -> list[Verdict]:
    """Give all the verdicts of a table or, if any is faulty, none.

    With one of `accept`, `reject`, `name` and `symbol`, the file is a list of the proteins for
    which that is decided. The other keywords are those of the single verdicts, and hold for every
    row that does not say otherwise.
    """
    decided = {ACCEPT: accept, REJECT: reject, NAME: name, SYMBOL: symbol}
    if len(chosen := [pair for pair in decided.items() if pair[1] is not None]) > 1:
        raise CredoError(f"give only one of {', '.join(map(parameter, decided))}")
    shared = {field: value for field, value in shared.items() if value}
    shared |= dict(zip(("decision", "record"), *chosen, strict=True)) if chosen else {}
    file, kept = TextFile(path), Verdicts(session.graph())
    if not (lines := list(read_lines(file, shared))):
        raise InputError("it holds no verdict", file.path)
    giver, finder = Giver(session.graph()), session.batch_finder()
    named, full_name = defaultdict[str, list[Seed]](list), cache(finder.name)
    for seed in Seeds(session.graph()).with_names({said.get("seed", "") for _, said in lines}):
        named[seed.name].append(seed)
    verdicts = []
    for number, said in lines:
        try:
            typed, batch = said.get("seed", ""), said.get("batch")
            own = [seed for seed in named[typed] if not batch or seed.batch == full_name(batch)]
            if said.get("decision") == REJECT:
                said["too_specific"] = bool(said.get("too_specific"))
            verdicts.append(
                giver.verdict(own[0] if len(own) == 1 else finder.one(typed, batch), said)
            )
        except CredoError as error:
            raise InputError(error.spelled(parameter), file.path, number) from None
    _enter(session, kept, verdicts := kept.dated(verdicts))
    return verdicts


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
    giver, said = Giver(graph), {"decision": decision, "record": record, "who": who, "why": why}
    (verdict,) = kept.dated([giver.verdict(seed, said | more)])
    stored = giver.ranking(seed) if seed and decision == REJECT else None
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
    if verdicts and all(verdict.is_naming for verdict in verdicts):
        return
    if session.on_verdict:
        session.on_verdict()
    else:
        refresh(session, Seeds(session.graph()).keyed(keys))
    snapshot_evidence(session)
