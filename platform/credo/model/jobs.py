"""Work that is handed in to be scored later, and those who may hand it in."""

from typing import Literal, NamedTuple

from credo.model.errors import CredoError

Role = Literal["read", "curate"]


class Job(NamedTuple):
    """A batch, seen as work. It is `pending` while any of its seeds has no current ranking."""

    id: str
    state: Literal["pending", "done", "failed"]
    seeds: int
    ranked: int
    #: Why the last attempt has failed. It is made again, at longer and longer intervals.
    failure: str | None = None


class Token(NamedTuple):
    name: str
    role: Role
    created: str


class TakenError(CredoError):
    """The name is another's."""


class QueueFullError(CredoError):
    """More is waiting than is allowed to."""
