"""Brings the graph up to date before a command relies on its rankings.

There is mostly nothing to do, so what scores is imported only once there is.
"""

from collections import Counter, deque
from collections.abc import Collection
from functools import partial

from credo.model import CredoError
from credo.model.batches import Review
from credo.model.errors import excerpt, parameter
from credo.model.progress import Note
from credo.options import Settings
from credo.session import Session
from credo.store.drafts import list_drafts
from credo.store.rankings import without_paths
from credo.store.seeds import Seed
from credo.store.settling import retry_on_conflict
from credo.store.verdicts import unread_verdicts


def take_up_drafts(session: Session) -> None:
    """Let seeds and verdicts made in plain Cypher count from here on, and new plug-ins too."""
    graph = session.graph()
    graph.catch_up()
    if list_drafts(graph) or unread_verdicts(graph):
        from credo.curation.drafts import adopt_seeds
        from credo.curation.verdicts import Verdicts

        adopt_seeds(graph)
        if Verdicts(graph).adopt():
            snapshot_evidence(session)


def snapshot_evidence(session: Session) -> None:
    """Keep with each new verdict the evidence that there is now."""
    from credo.curation.snapshots import take_snapshots
    from credo.pipeline.scorer import Scorer

    scorer = Scorer(session.graph(), session.indexes, Settings())
    retry_on_conflict(scorer.graph, partial(take_snapshots, scorer))


def review_verdicts(session: Session, seeds: Collection[Seed] | None) -> tuple[Review, ...]:
    """List the verdicts, on some seeds or on any, whose evidence is no longer what it was."""
    if not session.graph().state().properties.get("has_verdicts"):
        return ()
    from credo.curation.snapshots import reviews
    from credo.pipeline.scorer import Scorer

    scorer = Scorer(session.graph(), session.indexes, Settings())
    return retry_on_conflict(scorer.graph, partial(reviews, scorer, seeds))


def refresh(session: Session, seeds: list[Seed]) -> None:
    """Make each ranking again with the settings that it had."""
    if seeds:
        from credo.query.rescoring import rescore

        deque(rescore(session, seeds, {}, keep_settings=True), maxlen=0)
        session.progress(Note(f"Rankings brought up to date: {len(seeds):,}"))


def ranked_proteins(session: Session, batch: str | None) -> list[Seed]:
    """List the seeds that are sequences, each with a current ranking."""
    take_up_drafts(session)
    seeds = [seed for seed in session.batch_finder().seeds(batch) if seed.checksum]
    if not seeds:
        raise CredoError("no protein has been annotated here; `credo annotate` does that")
    pathless = without_paths(session.graph(), [seed.key for seed in seeds])
    refresh(session, [seed for seed in seeds if not seed.current or seed.key in pathless])
    return [seed._replace(current=True) for seed in seeds]


def check_distinct(seeds: list[Seed]) -> None:
    """Refuse seeds that a file could not tell apart by name."""
    ((name, uses),) = Counter(seed.name for seed in seeds).most_common(1)
    if uses > 1:
        raise CredoError(
            f"several seeds are named {excerpt(name)}; choose one {parameter('batch')}"
        )
