"""Fetches Neo4j's jars, once for each user. `jars.sha256` pins every one."""

import hashlib
import os
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from credo.model import ServerError
from credo.model.progress import Note, Progress, Step

VERSION = "5.26.30"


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
        with FileLock(folder / "lock"), ThreadPoolExecutor(8) as pool:
            missing = [path for path, jar in jars.items() if not jar.exists()]
            fetched = pool.map(lambda path: _fetch(path, checksums[path], jars[path]), missing)
            for done, _ in enumerate(fetched, 1):
                progress(Step("Fetching Neo4j", done, len(missing)))
    return list(jars.values())


def _fetch(path: str, checksum: str, jar: Path) -> None:
    import requests
    from jgo.constants import MAVEN_CENTRAL_URL
    from requests.adapters import HTTPAdapter, Retry

    # jgo, which resolved the pinned list, knows where Maven Central is.
    repository = os.environ.get("CREDO_MAVEN_URL") or MAVEN_CENTRAL_URL
    retry = Retry(3, backoff_factor=0.5, status_forcelist=(429, 500, 502, 503, 504))
    try:
        with requests.Session() as session:
            session.mount(repository, HTTPAdapter(max_retries=retry))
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
