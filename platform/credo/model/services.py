"""The third kind of adapter: a service knows what to ask a remote database, and what it replies."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from credo.model.claims import Claim, Ref
from credo.model.errors import CredoError
from credo.model.questions import Question
from credo.model.sequence import sequence_properties

T = TypeVar("T")


class ServiceError(CredoError):
    """A service gave no answer, which is never the same as an empty one."""


class PassingError(ServiceError):
    """A fault that may be gone at the next try."""


class JobError(ServiceError):
    """A job has failed or expired, so there is no use in waiting for it."""


class Secret(NamedTuple):
    """A field of each form that is filled from the user's environment, and is kept nowhere."""

    field: str
    variable: str
    required: bool = False


class Provider(NamedTuple):
    """An address with its rules. Services that name the same provider share its rate limit."""

    url: str
    #: The least number of seconds between two requests.
    interval: float
    secrets: tuple[Secret, ...] = ()
    #: The interval for a user who has set a certain variable, such as a key.
    faster: tuple[str, float] | None = None


@dataclass(frozen=True)
class Request:
    """A GET or, with a `form` or `json`, a POST."""

    provider: Provider
    #: Relative to the provider's address, or a whole address on its host.
    path: str = ""
    query: Mapping[str, str | int] = field(default_factory=dict)
    form: Mapping[str, str | int] | None = None
    json: Any = None
    accept: str = "*/*"
    #: The statuses other than 200 that are answers, and those that are worth another try.
    answers: tuple[int, ...] = ()
    passing: tuple[int, ...] = ()
    #: Whether a web page is a proper reply, rather than the sign of a fault.
    html: bool = False


class Reply(NamedTuple):
    status: int
    #: Their names are in lower case.
    headers: Mapping[str, str]
    text: str

    def json(self) -> Any:
        return json.loads(self.text)


class Page(NamedTuple, Generic[T]):
    items: Sequence[T]
    next: Request | None = None


@dataclass(frozen=True)
class Job(Generic[T]):
    """Work that is submitted once, and then asked after."""

    submission: Request
    read_id: Callable[[Reply], str]
    #: From the job's id: None while it runs, and then its result or the job that follows it.
    collect: Callable[[str], "T | Job[T] | None"]
    #: The seconds between two calls of `collect`.
    every: float


class Web(ABC):
    """A service's only way out. It paces, retries, caches and counts the requests."""

    @abstractmethod
    def fetch(self, request: Request, read: Callable[[Reply], T]) -> T:
        """Give what `read` makes of the reply. That is cached, unless `read` fails or gives None.

        If `read` meets a missing key or a wrong value, the reply counts as a passing fault.
        """

    @abstractmethod
    def run(self, jobs: Mapping[str, Job[T]]) -> Iterator[tuple[str, T]]:
        """Run jobs side by side, or take up those of an earlier run, and yield each result."""

    @abstractmethod
    def note(self, text: str) -> None:
        """Tell the user something."""

    @abstractmethod
    def cut(self, text: str) -> None:
        """Tell the user that a long list was cut, which leaves their ranking incomplete."""

    def pages(
        self, request: Request, read: Callable[[Reply], Page[T]], limit: int | None = None
    ) -> list[T]:
        """Follow a list to its end, or to `limit` items."""
        items: list[T] = []
        asked = [request]
        while True:
            page = self.fetch(asked[-1], read)
            items += page.items
            if page.next is None or (limit is not None and len(items) >= limit):
                return items[:limit]
            if page.next in asked:
                raise ServiceError("its pages go round in a circle")
            asked.append(page.next)


class Topic(NamedTuple):
    """One thing that a service can be asked. A newer answer on it replaces the older."""

    #: The name of the service's method that looks it up.
    lookup: str
    key: str


Findings = Iterator[tuple[Topic, Iterable[Claim]]]


class Batching(NamedTuple):
    """How many keys a lookup takes at once, and how many requests that usually needs."""

    size: int = 1
    requests: int = 1


class Service(ABC):
    """Turns questions into topics, and has a method `(web, keys) -> Findings` for each lookup.

    A lookup may also yield other topics that its replies answer in full. A key for which it has
    yielded nothing when it returns is one of which the source knows nothing.
    """

    #: What records and links show as their source, unless they name another.
    source: ClassVar[str]
    url: ClassVar[str]
    #: What it gives, in a line.
    about: ClassVar[str]
    lookups: ClassVar[Mapping[str, Batching]]
    #: Questions of which a working service knows something, for `credo sources --check`.
    probes: ClassVar[Sequence[Question]]
    #: The variables without which some of its lookups fail.
    needs: ClassVar[Sequence[str]] = ()

    @abstractmethod
    def topics(self, question: Question) -> Iterable[Topic]:
        """Give what must be looked up to answer a question: nothing, if this source cannot."""


def sequence_ref(sequence: str) -> Ref:
    """The record that holds what the services have said of a sequence."""
    return Ref("Protein", f"MD5:{sequence_properties(sequence)['checksum']}")
