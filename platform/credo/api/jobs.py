"""What the service is made of: handing work in, doing what is pending, and tokens."""

import secrets
import uuid
from collections.abc import Sequence
from itertools import groupby, islice
from typing import Any, get_args

from credo.api.upkeep import refresh, take_up_drafts
from credo.batches import NAMES
from credo.model import Attributes, CredoError, ServerError
from credo.model.errors import NotFoundError, excerpt
from credo.model.jobs import Job, QueueFullError, Role, TakenError, Token
from credo.model.progress import Note
from credo.model.query_syntax import clean, parse
from credo.naming import check_batch_name, check_name
from credo.options import Settings
from credo.session import FilePath, Session
from credo.store.connection import QueryError
from credo.store.jobs import Jobs
from credo.store.rankings import hold_snapshots
from credo.store.seeds import Seed, Seeds
from credo.store.tokens import Tokens

#: The most sequences of one job, and the most seeds that may wait for their first ranking.
MAX_SEQUENCES = 25_000
MAX_WAITING = 100_000
_ROUND = 5_000
#: So many outdated rankings are made beside new seeds, which should not wait for more.
_BESIDE = 100
_LOCK = "the queue"


def submit(
    session: Session,
    fasta: FilePath,
    *,
    name: str | None = None,
    taxon: int | str | None = None,
    who: str | None = None,
    max_waiting: int = MAX_WAITING,
    **options: Any,
) -> Job:
    """Store a file's proteins as a new batch, for `score_pending` or a service to score."""
    from credo.api import scoring

    check_batch_name(name)
    submission = scoring.submission(session, fasta, taxon=taxon)
    most = min(MAX_SEQUENCES, max_waiting)
    queries = list(islice(submission.queries(), most + 1))
    if len(queries) > most:
        raise CredoError(f"this has more sequences than a job may, {most:,}; split the file")
    shared = {"supplied": False, "taxon": submission.taxon, **Settings.of(options).recorded}
    seeds = [query.properties() | shared for query in queries]
    return _enqueue(session, name, seeds, who, max_waiting)


def submit_query(
    session: Session,
    query: str,
    *,
    name: str | None = None,
    who: str | None = None,
    max_waiting: int = MAX_WAITING,
    **options: Any,
) -> Job:
    """Store a seed query in the same way. Only its form is checked here."""
    check_batch_name(name)
    parse(query := clean(query), session.graph().state().schema)
    return _enqueue(
        session,
        name,
        [{"name": query, "query": query, **Settings.of(options).recorded}],
        who,
        max_waiting,
    )


def jobs(session: Session) -> list[Job]:
    return Jobs(session.graph()).status(None)


def job(session: Session, id: str) -> Job:
    if not (found := Jobs(session.graph()).status(id)):
        raise NotFoundError(f"no job is named {excerpt(id)}")
    return found[0]


def score_pending(session: Session) -> int:
    """Score some of what was handed in, made in Cypher or put out of date, and count it.

    Callers take turns, and each reads what is pending in its own, so none repeats another.
    """
    graph = session.graph()
    if graph.is_locked(_LOCK):
        return 0
    with graph.locked(_LOCK):
        take_up_drafts(session)
        new, outdated = Jobs(graph).pending(_ROUND)
        rounds = new, outdated[: _BESIDE if new else None]
        for keys in filter(None, rounds):
            _attempt(session, Seeds(graph).keyed(keys))
            hold_snapshots(graph, keys, held=True)
    return sum(map(len, rounds))


def signs_of_work(session: Session) -> tuple[int, ...]:
    """Give, at next to no cost, something that changes when there is more to score."""
    return Jobs(session.graph()).signs()


def create_token(session: Session, name: str, role: Role = "read") -> str:
    """Give the secret of a new token for the service. It cannot be read again."""
    check_name(name)
    if role not in get_args(Role):
        raise CredoError(f"a token's role is {' or '.join(get_args(Role))}")
    secret = f"credo_{secrets.token_urlsafe(32)}"
    if not Tokens(session.graph()).add(name, role, secret):
        raise TakenError(f"there is a token named {excerpt(name)}; revoke it first")
    return secret


def tokens(session: Session, secret: str | None = None) -> list[Token]:
    """List the tokens or, given a secret, the one that has it."""
    return Tokens(session.graph()).find(secret)


def revoke_token(session: Session, name: str) -> None:
    if not Tokens(session.graph()).remove(name):
        raise NotFoundError(f"no token is named {excerpt(name)}")


def _enqueue(
    session: Session,
    name: str | None,
    seeds: Sequence[Attributes],
    who: str | None,
    max_waiting: int,
) -> Job:
    graph, run = session.graph(), uuid.uuid4().hex
    name = name or f"job-{run[:12]}"
    with graph.locked(NAMES):
        if Seeds(graph).batches([name]):
            raise TakenError(f"there is a batch named {excerpt(name)}; choose another name")
        if (waiting := Jobs(graph).waiting()) + len(seeds) > max_waiting:
            raise QueueFullError(
                f"the queue holds {waiting:,}, and {len(seeds):,} more would be over its"
                f" limit of {max_waiting:,} seeds"
            )
        keyed = [{**seed, "key": f"{run}-{place}"} for place, seed in enumerate(seeds)]
        Jobs(graph).add(name, keyed, who)
    return Job(name, "pending", len(seeds), 0)


def _attempt(session: Session, seeds: list[Seed]) -> None:
    """All are searched together. If that fails, one batch's fault must not hold up another."""
    graph, failure = session.graph(), None
    try:
        refresh(session, seeds)
    except Exception as error:
        if isinstance(error, ServerError) and not isinstance(error, QueryError):
            raise
        left = [s for s in Seeds(graph).keyed([s.key for s in seeds]) if not s.current]
        batches = [list(own) for _, own in groupby(left, key=lambda seed: seed.batch)]
        if len(batches) > 1:
            for batch in batches:
                _attempt(session, batch)
            return
        failure = str(error) if isinstance(error, CredoError | OSError) else repr(error)
        if seeds := left:
            session.progress(Note(f"Cannot score {left[0].batch} now: {failure}"))
    Jobs(graph).mark([seed.key for seed in seeds], failure)
