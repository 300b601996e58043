"""EBI's Job Dispatcher, which runs PSI-BLAST and InterProScan."""

import re
from collections.abc import Callable, Mapping
from typing import TypeVar

from credo.model.errors import excerpt
from credo.model.services import Job, JobError, Provider, Reply, Request, Secret, Web

T = TypeVar("T")

EBI_JOBS = Provider(
    "https://www.ebi.ac.uk/Tools/services/rest/",
    0.5,
    (Secret("email", "CREDO_EMAIL", required=True),),
)
_POLL = 5


def job(
    web: Web, tool: str, form: Mapping[str, str | int], collect: Callable[[str], T | Job[T]]
) -> Job[T]:
    """`collect` is called with the job's id when it has finished."""

    def poll(id: str) -> T | Job[T] | None:
        is_done = web.fetch(Request(EBI_JOBS, f"{tool}/status/{id}"), _read_status)
        return collect(id) if is_done else None

    return Job(Request(EBI_JOBS, f"{tool}/run", form=form), _read_id, poll, _POLL)


def result(web: Web, tool: str, id: str, format: str, read: Callable[[Reply], T]) -> T:
    def checked(reply: Reply) -> T:
        if reply.status != 200:
            raise JobError(f"the result of its job {id} is gone")
        return read(reply)

    return web.fetch(Request(EBI_JOBS, f"{tool}/result/{id}/{format}", answers=(400, 404)), checked)


def _read_id(reply: Reply) -> str:
    if not re.fullmatch(r"\w+(-\w+)+", id := reply.text.strip()):
        raise ValueError(f"{excerpt(id)} is no job's id")
    return id


def _read_status(reply: Reply) -> bool | None:
    match status := reply.text.strip():
        case "FINISHED":
            return True
        case "PENDING" | "QUEUED" | "RUNNING":
            return None
        case "ERROR" | "FAILURE" | "NOT_FOUND":
            raise JobError(f"its job ended with {status}")
    raise ValueError(f"{excerpt(status)} is no job's status")
