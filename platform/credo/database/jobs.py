"""What the service is made of: handing work in, doing what is pending, and tokens."""

import secrets
import uuid
from collections.abc import Sequence
from itertools import groupby, islice
from typing import get_args

from credo.database.access import FilePath
from credo.database.rankings import RankingCommands
from credo.model import Attributes, CredoError, ServerError
from credo.model.errors import NotFoundError, excerpt
from credo.model.jobs import Job, QueueFullError, Role, TakenError, Token
from credo.model.progress import Note, silent
from credo.model.query_syntax import clean, parse
from credo.naming import check_batch_name, check_name
from credo.scoring.batches import NAMES
from credo.scoring.queries import read_queries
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


class JobCommands(RankingCommands):
    def submit(
        self,
        fasta: FilePath,
        *,
        name: str | None = None,
        taxon: int | str | None = None,
        who: str | None = None,
        max_waiting: int = MAX_WAITING,
    ) -> Job:
        """Store a file's proteins as a new batch, for `score_pending` or a service to score."""
        submission = self._submission(fasta, (), (), name, taxon, None)
        most = min(MAX_SEQUENCES, max_waiting)
        queries = list(islice(read_queries(submission.fasta, silent), most + 1))
        if len(queries) > most:
            raise CredoError(f"this has more sequences than a job may, {most:,}; split the file")
        shared = {"supplied": False, "taxon": submission.taxon}
        seeds = [query.properties() | shared for query in queries]
        return self._enqueue(name, seeds, who, max_waiting)

    def submit_query(
        self,
        query: str,
        *,
        name: str | None = None,
        who: str | None = None,
        max_waiting: int = MAX_WAITING,
    ) -> Job:
        """Store a seed query in the same way. Only its form is checked here."""
        check_batch_name(name)
        parse(query := clean(query), self._graph().state().schema)
        return self._enqueue(name, [{"name": query, "query": query}], who, max_waiting)

    def jobs(self) -> list[Job]:
        return Jobs(self._graph()).status(None)

    def job(self, id: str) -> Job:
        if not (found := Jobs(self._graph()).status(id)):
            raise NotFoundError(f"no job is named {excerpt(id)}")
        return found[0]

    def score_pending(self) -> int:
        """Score some of what was handed in, made in Cypher or put out of date, and count it.

        Callers take turns, and each reads what is pending in its own, so none repeats another.
        """
        graph = self._graph()
        if graph.is_locked(_LOCK):
            return 0
        with graph.locked(_LOCK):
            self._take_up_drafts()
            new, outdated = Jobs(graph).pending(_ROUND)
            rounds = new, outdated[: _BESIDE if new else None]
            for keys in filter(None, rounds):
                self._attempt(Seeds(graph).keyed(keys))
                hold_snapshots(graph, keys, held=True)
        return sum(map(len, rounds))

    def signs_of_work(self) -> tuple[int, ...]:
        """Give, at next to no cost, something that changes when there is more to score."""
        return Jobs(self._graph()).signs()

    def create_token(self, name: str, role: Role = "read") -> str:
        """Give the secret of a new token for the service. It cannot be read again."""
        check_name(name)
        if role not in get_args(Role):
            raise CredoError(f"a token's role is {' or '.join(get_args(Role))}")
        secret = f"credo_{secrets.token_urlsafe(32)}"
        if not Tokens(self._graph()).add(name, role, secret):
            raise TakenError(f"there is a token named {excerpt(name)}; revoke it first")
        return secret

    def tokens(self, secret: str | None = None) -> list[Token]:
        """List the tokens or, given a secret, the one that has it."""
        return Tokens(self._graph()).find(secret)

    def revoke_token(self, name: str) -> None:
        if not Tokens(self._graph()).remove(name):
            raise NotFoundError(f"no token is named {excerpt(name)}")

    def _enqueue(
        self, name: str | None, seeds: Sequence[Attributes], who: str | None, max_waiting: int
    ) -> Job:
        graph, run = self._graph(), uuid.uuid4().hex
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

    def _attempt(self, seeds: list[Seed]) -> None:
        """All are searched together. If that fails, one batch's fault must not hold up another."""
        graph, failure = self._graph(), None
        try:
            self._bring_up_to_date(seeds)
        except Exception as error:
            if isinstance(error, ServerError) and not isinstance(error, QueryError):
                raise
            left = [s for s in Seeds(graph).keyed([s.key for s in seeds]) if not s.current]
            batches = [list(own) for _, own in groupby(left, key=lambda seed: seed.batch)]
            if len(batches) > 1:
                for batch in batches:
                    self._attempt(batch)
                return
            failure = str(error) if isinstance(error, CredoError | OSError) else repr(error)
            if seeds := left:
                self._progress(Note(f"Cannot score {left[0].batch} now: {failure}"))
        Jobs(graph).mark([seed.key for seed in seeds], failure)
