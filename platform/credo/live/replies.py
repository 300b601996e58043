"""Tells an answer from a fault, by a reply's status and by whether it can be read."""

import re
import time
from collections.abc import Callable
from contextlib import suppress
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from typing import TypeVar

from credo.model import InputError
from credo.model.errors import excerpt
from credo.model.services import PassingError, Reply, Request, ServiceError

T = TypeVar("T")

_WEB_PAGE = re.compile(r"\s*(<\?xml[^>]*>\s*)?<(!doctype html|html)", re.IGNORECASE)
#: Where UniProt, QuickGO and EBI's jobs say what is wrong with a request.
_REASON = re.compile(r'(?:"messages"\s*:\s*\[\s*"|<description>)([^"<]+)')
_SLOW_QUERY_WAIT = 60


class BusyError(PassingError):
    """A provider has turned a request away for now, and has not begun on it."""

    def __init__(self, problem: str, wait: float | None) -> None:
        super().__init__(problem)
        self.wait = wait


def understand(request: Request, reply: Reply, read: Callable[[Reply], T]) -> T:
    _check_status(request, reply)
    if not request.html and _WEB_PAGE.match(reply.text):
        raise PassingError("it sent a web page in the place of data")
    try:
        return read(reply)
    except InputError as error:
        raise PassingError(f"its reply cannot be read: {error.problem}") from error
    except KeyError as error:
        raise PassingError(f"its reply cannot be read: it lacks {error}") from error
    except (AttributeError, IndexError, TypeError, ValueError) as error:
        raise PassingError(f"its reply cannot be read: {str(error)[:120]}") from error


def _check_status(request: Request, reply: Reply) -> None:
    status = reply.status
    if status == HTTPStatus.OK or status in request.answers:
        return
    problem, wait = f"it answers {status}", _retry_after(reply)
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        raise BusyError(f"{problem}, too many requests", wait)
    if status == HTTPStatus.REQUEST_TIMEOUT:
        raise BusyError(f"{problem}, the query is too slow", wait or _SLOW_QUERY_WAIT)
    if status == HTTPStatus.SERVICE_UNAVAILABLE and wait is not None:
        raise BusyError(problem, wait)
    if status >= HTTPStatus.INTERNAL_SERVER_ERROR or status in request.passing:
        raise PassingError(problem)
    reason = _REASON.search(reply.text)
    raise ServiceError(f"{problem}: {excerpt(reason[1].strip(), 120)}" if reason else problem)


def _retry_after(reply: Reply) -> float | None:
    """The header has seconds or a date. More than an hour is taken as an hour."""
    value = reply.headers.get("retry-after", "").strip()
    with suppress(ValueError):
        seconds = (
            int(value)
            if value.isdecimal()
            else parsedate_to_datetime(value).timestamp() - time.time()
        )
        return min(max(seconds, 0), 3600)
    return None
