"""The commands that take a batch as a unit, and that compare rankings with their last."""

from collections.abc import Collection

from credo.api.annotations import annotations_of
from credo.api.upkeep import ranked_proteins, refresh, review_verdicts, take_up_drafts
from credo.curation.changes import changes, news
from credo.model import CredoError
from credo.model.batches import BatchInfo, Change, Diff, Doubt, Share, Summary
from credo.model.errors import parameter
from credo.options import Settings
from credo.session import Session
from credo.store.library import run_named
from credo.store.rankings import hold_snapshots, read_snapshots

_DOUBTS = 10


def batches(session: Session) -> list[BatchInfo]:
    """List the batches, with how much of each is ranked."""
    return [BatchInfo(*row) for row in run_named(session.graph(), "batches")]


def remove_batch(session: Session, batch: str) -> str:
    """Remove a batch with its seeds and rankings, and give its full name. Verdicts stay."""
    return session.batch_finder().remove(batch)


def summary(session: Session, batch: str | None = None, *, min_score: float = 0.5) -> Summary:
    """Say how much of a batch, or of all proteins, is annotated, and what needs a curator."""
    graph, least = session.graph(), Settings(min_score=min_score).min_score
    seeds = ranked_proteins(session, batch)
    batch, size = seeds[0].batch if batch else None, len(seeds)
    rows = run_named(graph, "annotated", batch=batch, min_score=least)
    counts = {row["kind"]: row["proteins"] for row in rows}
    annotations = annotations_of(session, seeds, least)
    counts["product"] = sum(annotation.is_named for annotation in annotations)
    counts["gene_symbol"] = sum(bool(annotation.gene) for annotation in annotations)
    counts["enzyme"] = sum(bool(annotation.answers["enzyme"]) for annotation in annotations)
    categories = run_named(graph, "cog-categories", batch=batch, min_score=least)
    doubts = [
        Doubt(seed, kind, *answer)
        for kind in ("product", "molecular_function")
        for seed, *answer, _ in run_named(graph, "worth-a-look", batch=batch, kind=kind)
    ]
    doubts.sort(key=lambda doubt: abs(doubt.score - 0.5))
    return Summary(
        ", ".join(dict.fromkeys(seed.batch for seed in seeds)),
        size,
        least,
        tuple(
            Share(kind, kind.replace("_", " "), counts[kind], counts[kind] / size)
            for kind in graph.state().schema.kinds
            if counts.get(kind)
        ),
        tuple(Share(id, name, count, count / size) for id, name, count in categories),
        tuple(doubts[:_DOUBTS]),
    )


def diff(
    session: Session,
    *seeds: str,
    batch: str | None = None,
    kinds: Collection[str] = (),
    min_change: float = 0.1,
) -> Diff:
    """Compare rankings with their previous ones, after scoring those that are out of date."""

    if not 0 <= min_change <= 1:
        raise CredoError(f"{parameter('min_change')} must be from 0 to 1, and is {min_change}")
    take_up_drafts(session)
    graph = session.graph()
    for kind in kinds:
        graph.state().schema.check_kind(kind)
    found = {seed.key: seed for seed in session.batch_finder().find(seeds, batch)}
    refresh(session, [seed for seed in found.values() if not seed.current])
    order = {kind: place for place, kind in enumerate(graph.state().schema.kinds)}
    compared, told, listed = 0, dict[str, None](), list[Change]()
    for key, before, now in read_snapshots(graph, list(found)):
        seed, compared = found[key], compared + 1
        told |= dict.fromkeys(news(before, now))
        wanted = kinds or order
        own = (c for c in changes(seed, before, now, min_change) if c.kind in wanted)
        listed += sorted(own, key=lambda c: (order[c.kind], -abs(c.after - c.before), c.id))
    hold_snapshots(graph, list(found), held=False)
    among = found.values() if seeds or batch else None
    return Diff(compared, tuple(told), tuple(listed), review_verdicts(session, among))
