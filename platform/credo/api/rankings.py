"""Reads stored rankings. Nothing is changed."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from credo.model import CredoError
from credo.model.errors import parameter
from credo.model.progress import Note
from credo.model.ranking import Ranking
from credo.portions import portions
from credo.session import Session
from credo.store.rankings import read_rankings
from credo.store.seeds import Seed
from credo.store.verdicts import read_verdicts, unread_verdicts
from credo.threads import in_threads

_AT_ONCE = 200


def rank(session: Session, seed: str, *, batch: str | None = None) -> Ranking:
    """Read the stored ranking of one seed."""
    mention_waiting_verdicts(session)
    found = session.batch_finder().one(seed, batch)
    verdicts = read_verdicts(session.graph(), session.graph().state())
    own = (verdict for verdict in found.own_verdicts(verdicts) if verdict.is_naming)
    for verdict in {v.decision: v for v in own if not v.withdrawn}.values():
        session.progress(Note(f"Exports follow a verdict: {verdict}"))
    return next(read(session, [found]))


def rankings(
    session: Session, *, batch: str | None = None, start: int = 0, stop: int | None = None
) -> Iterator[Ranking]:
    """Read the stored rankings of one batch, or of all, or a slice of those."""
    if min(start, stop or 0) < 0:
        raise CredoError(f"{parameter('start')} and {parameter('stop')} must be 0 or more")
    mention_waiting_verdicts(session)
    return read(session, session.batch_finder().seeds(batch, start, stop))


def read(
    session: Session,
    seeds: list[Seed],
    except_kinds: Collection[str] = (),
) -> Iterator[Ranking]:
    """Yield the rankings of some seeds, without the answers of some kinds."""
    is_stale = session.graph().state().is_behind
    if outdated := sum(is_stale or not seed.current for seed in seeds):
        count = f"{outdated:,} of these rankings are" if seeds[1:] else "This ranking is"
        session.progress(Note(f"{count} out of date; `credo score --outdated` mends that"))

    def fetch(some: list[Seed]) -> tuple[list[Seed], dict[str, Ranking]]:
        keys = [seed.key for seed in some]
        return some, read_rankings(session.graph(), keys, None, except_kinds)

    # Neo4j finds the next rankings while these are used.
    pages = portions(seeds, _AT_ONCE)
    for some, stored in (
        in_threads(fetch, pages, 1, ahead=1) if seeds[_AT_ONCE:] else map(fetch, pages)
    ):
        for seed in some:
            unscored = Ranking(seed.name, seed.batch, (), "", 0, False, "not scored yet")
            ranking = stored.get(seed.key, unscored)
            yield replace(ranking, current=False) if is_stale else ranking


def mention_waiting_verdicts(session: Session) -> None:
    """Say that some verdicts do not count yet, as commands that only read take none up."""
    if count := len(unread_verdicts(session.graph())):
        session.progress(
            Note(
                f"Verdicts made in Cypher that are waiting, and do not count yet: {count:,};"
                " `credo score --outdated` takes them up, or says what is wrong with them"
            )
        )
