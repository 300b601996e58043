"""Fetches Neo4j's jars, once for each user. `jars.sha256` pins every one."""

import hashlib
import os
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock
from platformdirs import user_cache_path

from credo.model import ServerError
from credo.model.progress import Note, Progress, Step

if TYPE_CHECKING:
    from requests import Session

VERSION = "5.26.30"
#: The pauses between tries begin at twice so many seconds and double, to two minutes in all.
BACKOFF = 1.0
_CONNECTIONS = 4


def cache_folder() -> Path:
    return Path(os.environ.get("CREDO_CACHE") or user_cache_path("credo")).resolve()


def neo4j_jars(progress: Progress) -> list[Path]:
    pins = files("credo.server").joinpath("jars.sha256").read_text("ascii").splitlines()
    checksums = {path: checksum for checksum, path in map(str.split, pins)}
    return fetch_jars(checksums, cache_folder() / f"neo4j-{VERSION}", progress)


def fetch_jars(checksums: dict[str, str], folder: Path, progress: Progress) -> list[Path]:
    """Fetch what `folder` lacks. A jar gets its name only once its checksum has been checked."""
    jars = {path: folder / path.rpartition("/")[2] for path in checksums}
    if not all(jar.exists() for jar in jars.values()):
        folder.mkdir(parents=True, exist_ok=True)
        progress(Note(f"Fetching Neo4j {VERSION} (150 MB, once) into {folder}"))
        with FileLock(folder / "lock"), _patient_session() as session:
            missing = [path for path, jar in jars.items() if not jar.exists()]
            pool = ThreadPoolExecutor(_CONNECTIONS)
            try:
                fetched = pool.map(lambda p: _fetch(session, p, checksums[p], jars[p]), missing)
                for done, _ in enumerate(fetched, 1):
                    progress(Step("Fetching Neo4j", done, len(missing)))
            finally:
                pool.shutdown(cancel_futures=True)
    return list(jars.values())


def _patient_session() -> "Session":
    """Maven Central throttles with 403 and 429, so those are waited out as its faults are."""
    from requests.adapters import HTTPAdapter, Retry

    from credo.web_client import new_session

    statuses = 403, 429, 500, 502, 503, 504
    retry = Retry(
        7, connect=2, backoff_factor=BACKOFF, status_forcelist=statuses, raise_on_status=False
    )
    session = new_session()
    for scheme in ("http://", "https://"):
        session.mount(scheme, HTTPAdapter(max_retries=retry))
    return session


def _fetch(session: "Session", path: str, checksum: str, jar: Path) -> None:
    import requests
    from jgo.constants import MAVEN_CENTRAL_URL

    # jgo, which resolved the pinned list, knows where Maven Central is.
    repository = os.environ.get("CREDO_MAVEN_URL") or MAVEN_CENTRAL_URL
    try:
        reply = session.get(f"{repository.rstrip('/')}/{path}", timeout=60)
        reply.raise_for_status()
    except requests.RequestException as error:
        cause = type(error).__name__ if error.response is None else error.response.status_code
        raise ServerError(
            f"cannot fetch {jar.name} ({cause}); check the network and try again,"
            " or set CREDO_MAVEN_URL to a mirror of Maven Central"
        ) from error
    if hashlib.sha256(reply.content).hexdigest() != checksum:
        raise ServerError(f"the download of {jar.name} does not have its pinned checksum")
    partial = jar.with_suffix(".part")
    partial.write_bytes(reply.content)
    partial.replace(jar)
