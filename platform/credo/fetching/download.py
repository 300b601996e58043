"""Downloads that go on where they broke off, and that are never taken for whole before they are."""

import hashlib
import time
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path
from typing import TypeVar

import requests
from filelock import FileLock

from credo.model import CredoError
from credo.model.progress import Note, Progress, Step
from credo.web_client import new_session

T = TypeVar("T")

#: The seconds to wait before each further try.
PAUSES: tuple[float, ...] = (1, 3, 10)
_TIMEOUT = 60
#: Sizes and ranges count the file's own bytes, so it must not be compressed for the journey.
_UNPACKED = {"Accept-Encoding": "identity"}


class _CorruptError(Exception):
    """What arrived is not what was published."""


def read_text(url: str) -> str:
    def attempt() -> str:
        with new_session() as session:
            reply = session.get(url, timeout=_TIMEOUT)
        reply.raise_for_status()
        return reply.text

    return _persist(url, attempt)


def size_of(url: str) -> int | None:
    """Ask for the size of a file. A server that fails here will be heard in full by `download`."""
    with suppress(requests.RequestException), new_session() as session:
        reply = session.head(url, headers=_UNPACKED, allow_redirects=True, timeout=10)
        if reply.ok and (length := reply.headers.get("Content-Length", "")).isdecimal():
            return int(length)
    return None


def download(url: str, path: Path, md5: str | None, progress: Progress) -> None:
    """Make `path` a copy of the file at `url`, unless it is one already."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{path}.lock"):
        if not (md5 and path.exists() and _md5(path) == md5):
            progress(Note(f"Fetching {url}"))
            _persist(url, _Transfer(url, path, md5, progress).attempt)


class _Transfer:
    """Beside a file, whole or partial, is kept the server's tag for that version of it."""

    def __init__(self, url: str, path: Path, md5: str | None, progress: Progress) -> None:
        self._url = url
        self._path = path
        self._md5 = md5
        self._progress = progress
        self._partial = Path(f"{path}.part")

    def attempt(self) -> None:
        with (
            new_session() as session,
            session.get(self._url, headers=self._headers(), stream=True, timeout=_TIMEOUT) as reply,
        ):
            if reply.status_code == HTTPStatus.NOT_MODIFIED:
                return
            if reply.status_code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
                self._partial.unlink()
                raise _CorruptError("the server cannot go on from where it stopped")
            reply.raise_for_status()
            self._receive(reply)
        if self._md5 and _md5(self._partial) != self._md5:
            self._partial.unlink()
            raise _CorruptError("it does not have its published checksum")
        self._partial.replace(self._path)
        _tag(self._partial).replace(_tag(self._path))

    def _headers(self) -> dict[str, str]:
        headers = dict(_UNPACKED)
        if tag := _known_tag(self._partial):
            headers |= {"Range": f"bytes={self._partial.stat().st_size}-", "If-Range": tag}
        elif not self._md5 and (tag := _known_tag(self._path)):
            headers["If-None-Match" if tag.startswith('"') else "If-Modified-Since"] = tag
        return headers

    def _receive(self, reply: requests.Response) -> None:
        resumed = reply.status_code == HTTPStatus.PARTIAL_CONTENT
        with self._partial.open("ab" if resumed else "wb") as file:
            # If-Range takes no weak ETag, which is one that begins with W/.
            etag = reply.headers.get("ETag", "")
            tag = etag if etag.startswith('"') else reply.headers.get("Last-Modified", "")
            _tag(self._partial).write_text(tag)
            length = reply.headers.get("Content-Length", "")
            total = file.tell() + int(length) if length.isdecimal() else None
            for piece in reply.iter_content(1 << 16):
                file.write(piece)
                self._progress(Step(f"Fetching {self._path.name}", file.tell(), total))


def _persist(url: str, attempt: Callable[[], T]) -> T:
    """Try again after whatever may pass, but not after a plain no."""
    for pause in (*PAUSES, None):
        try:
            return attempt()
        except requests.HTTPError as error:
            status = error.response.status_code
            cause = f"the server answers {status}"
            if status < HTTPStatus.INTERNAL_SERVER_ERROR and status != HTTPStatus.TOO_MANY_REQUESTS:
                break
        except requests.RequestException as error:
            cause = f"{type(error).__name__}; fetching again goes on from where this stopped"
        except _CorruptError as error:
            cause = str(error)
        if pause is not None:
            time.sleep(pause)
    raise CredoError(f"cannot fetch {url}: {cause}")


def _tag(path: Path) -> Path:
    return Path(f"{path}.tag")


def _known_tag(path: Path) -> str:
    return _tag(path).read_text() if path.exists() and _tag(path).exists() else ""


def _md5(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, lambda: hashlib.md5(usedforsecurity=False)).hexdigest()
