"""What every service shares: the budget, retries, the cache, and jobs that outlive a command."""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from threading import Lock
from typing import Generic, TypeVar

from credo.live.cache import Cache
from credo.live.pacing import Pacing
from credo.live.replies import BusyError, understand
from credo.live.settings import DAY, Settings
from credo.live.transport import SilenceError, Transport, secrets
from credo.model.services import (
    Job,
    JobError,
    PassingError,
    Provider,
    Reply,
    Request,
    ServiceError,
    Web,
)

T = TypeVar("T")

#: The seconds before each further try. After silence there is only the first.
PAUSES = (1, 3, 9)
#: A provider is taken to be down when so many requests in a row have used up their tries.
_STRIKES = 2
_JOBS_AT_ONCE = 10
_JOB_PATIENCE = 3_600
#: EBI keeps a job for seven days, and a later round of PSI-BLAST refers to the one before.
_JOB_LIFE = 6 * DAY


class SpentError(Exception):
    """The budget allows no further request."""


class Commons:
    """What the services of one command have in common."""

    def __init__(self, settings: Settings, max_requests: int) -> None:
        self.settings = settings
        self.cache = Cache(settings)
        self.pacing = Pacing(settings)
        self.max_requests = max_requests
        self.requests = 0
        #: Why each provider that is not asked any more was given up.
        self.down: dict[Provider, str] = {}
        self.strikes = Counter[Provider]()
        self._counting = Lock()

    def spend(self) -> None:
        with self._counting:
            if self.requests >= self.max_requests:
                raise SpentError
            self.requests += 1


@dataclass
class _Running(Generic[T]):
    job: Job[T]
    id: str
    is_resumed: bool
    waited: float = 0


class Client(Web):
    """One service's use of the web, on one thread."""

    def __init__(self, commons: Commons, note: Callable[[str], None]) -> None:
        #: When the oldest reply came that has been used since this was last set.
        self.oldest = time.time()
        #: Whether a list has been cut since this was last cleared.
        self.has_cut = False
        self._commons = commons
        self._note = note
        self._transport = Transport(commons.settings)
        self._is_polling = False

    def close(self) -> None:
        self._transport.close()

    def note(self, text: str) -> None:
        self._note(text)

    def cut(self, text: str) -> None:
        self.has_cut = True
        self._note(text)

    def fetch(self, request: Request, read: Callable[[Reply], T]) -> T:
        cached = self._recall(request, read, self._commons.settings.max_age)
        return self._ask(request, read, PassingError) if cached is None else cached

    def run(self, jobs: Mapping[str, Job[T]]) -> Iterator[tuple[str, T]]:
        """A job that fails does not hold up the others: its error comes last."""
        waiting, running = dict(jobs), dict[str, _Running[T]]()
        errors: list[Exception] = []
        while waiting or running:
            for key in list(waiting)[: _JOBS_AT_ONCE - len(running)]:
                try:
                    running[key] = self._submit(waiting.pop(key))
                except (ServiceError, SpentError) as error:
                    errors.append(error)
            # A job of an earlier run is likely to be done.
            due = {key: r for key, r in running.items() if r.is_resumed and not r.waited}
            if running and not due:
                self._commons.pacing.sleep(max(r.job.every for r in running.values()))
            for key, started in (due or dict(running)).items():
                del running[key]
                try:
                    outcome = self._collect(started)
                except ServiceError as error:
                    errors.append(error)
                    continue
                if outcome is None:
                    running[key] = started
                elif isinstance(outcome, Job):
                    waiting[key] = outcome
                else:
                    yield key, outcome
        if errors:
            raise errors[0]

    def _submit(self, job: Job[T]) -> _Running[T]:
        """The reply with the job's id is cached like any other, and so a rerun finds the job."""
        life = min(self._commons.settings.max_age, _JOB_LIFE)
        if (id := self._recall(job.submission, job.read_id, life)) is not None:
            return _Running(job, id, is_resumed=True)
        # A reply that was lost may have started a job, so only a plain refusal is tried again.
        return _Running(job, self._ask(job.submission, job.read_id, BusyError), is_resumed=False)

    def _collect(self, started: _Running[T]) -> T | Job[T] | None:
        self._is_polling = True
        try:
            outcome = started.job.collect(started.id)
        except JobError:
            self._commons.cache.forget(started.job.submission)
            if started.is_resumed:
                return started.job
            raise
        finally:
            self._is_polling = False
        started.waited += started.job.every
        if outcome is None and started.waited >= _JOB_PATIENCE:
            raise ServiceError(f"its job {started.id} is not done; the same command takes it up")
        return outcome

    def _recall(self, request: Request, read: Callable[[Reply], T], max_age: float) -> T | None:
        if cached := self._commons.cache.get(request, max_age):
            with suppress(ServiceError):
                found = understand(request, cached[0], read)
                self.oldest = min(self.oldest, cached[1])
                return found
        return None

    def _ask(self, request: Request, read: Callable[[Reply], T], retried: type[Exception]) -> T:
        commons, provider = self._commons, request.provider
        secrets(request)
        if provider in commons.down:
            raise ServiceError(commons.down[provider])
        if not self._is_polling:
            commons.spend()
        try:
            reply, found = self._persist(request, read, retried)
        except PassingError as error:
            commons.strikes[provider] += 1
            if isinstance(error, SilenceError | BusyError) or commons.strikes[provider] >= _STRIKES:
                commons.down[provider] = str(error)
            raise
        commons.strikes[provider] = 0
        if found is not None:
            commons.cache.put(request, reply)
        return found

    def _persist(
        self, request: Request, read: Callable[[Reply], T], retried: type[Exception]
    ) -> tuple[Reply, T]:
        pacing, tries = self._commons.pacing, 0
        while True:
            pacing.take_turn(request.provider)
            try:
                reply = self._transport.send(request)
                return reply, understand(request, reply, read)
            except PassingError as error:
                allowed = 1 if isinstance(error, SilenceError) else len(PAUSES)
                if isinstance(error, BusyError) and error.wait:
                    pacing.hold_off(request.provider, error.wait)
                if tries >= allowed or not isinstance(error, retried):
                    raise
                pacing.hold_off(request.provider, PAUSES[tries])
                tries += 1
