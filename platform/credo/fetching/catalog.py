"""From the names of references to their files on disk."""

import io
import os
import re
import shutil
import tarfile
import tomllib
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from credo.model import CredoError
from credo.model.errors import excerpt
from credo.model.progress import Note, Progress
from credo.writing import aside

#: An MD5 sum and its file, as `md5sum` lists them and as a Metalink document does.
_SUMS = (
    re.compile(r"^(?P<md5>[\da-f]{32}) +\*?(?:\S*/)?(?P<name>\S+)", re.MULTILINE),
    re.compile(
        r'<file name="(?P<name>[^"]+)"(?:(?!</file>).)*?type="md5">(?P<md5>\w{32})<', re.DOTALL
    ),
)


@cache
def references() -> dict[str, dict[str, Any]]:
    return tomllib.loads(files("credo.fetching").joinpath("catalog.toml").read_text("utf-8"))


def fetch(
    names: Sequence[str], folder: Path, progress: Progress
) -> Iterator[tuple[Path, str | None]]:
    """Yield each file of these references, and of those that they need, once it is whole.

    With it comes its release, if the provider's list of checksums names one.
    """
    from credo.fetching.download import download

    for reference in _chosen(names):
        listing = _listing(reference)
        sums = {m["name"]: m["md5"].lower() for form in _SUMS for m in form.finditer(listing)}
        release = re.search(r"<version>([\w.]+)</version>", listing)
        for url in reference["files"]:
            name = url.rpartition("/")[2]
            if "checksums" in reference and name not in sums:
                progress(Note(f"{name} is not in its provider's list of checksums"))
            download(_mirrored(url), folder / name, sums.get(name), progress)
            if members := reference.get("members"):
                _unpack(folder / name, members)
            for path in _paths(reference, url, folder):
                _release_file(path).write_text(release[1] if release else "")
                yield path, release[1] if release else None


def cached(names: Sequence[str], folder: Path) -> list[tuple[Path, str | None]]:
    """Give what `fetch` last gave. This needs no network, and does not write to the cache."""
    paths = [
        p for each in _chosen(names) for url in each["files"] for p in _paths(each, url, folder)
    ]
    for path in paths:
        if not (path.exists() and _release_file(path).exists()):
            raise CredoError(
                f"{path} is not in the cache; where there is a network, run"
                f" `credo fetch --download-only {' '.join(names)}` with the same CREDO_CACHE"
            )
    return [(path, _release_file(path).read_text() or None) for path in paths]


def _paths(reference: dict[str, Any], url: str, folder: Path) -> list[Path]:
    return [folder / name for name in reference.get("members", [url.rpartition("/")[2]])]


def _release_file(path: Path) -> Path:
    return Path(f"{path}.release")


def _unpack(archive: Path, members: Sequence[str]) -> None:
    try:
        with tarfile.open(archive) as tar:
            for name in members:
                with aside(archive.with_name(name)) as partial, partial.open("wb") as file:
                    shutil.copyfileobj(tar.extractfile(name) or io.BytesIO(), file)
    except (tarfile.TarError, KeyError, EOFError) as error:
        raise CredoError(f"cannot unpack {archive}: {error}") from error


def _listing(reference: dict[str, Any]) -> str:
    from credo.fetching.download import read_text

    try:
        return read_text(_mirrored(reference["checksums"])) if "checksums" in reference else ""
    except CredoError as error:
        advice = (
            f"if it has moved, download {' and '.join(reference['files'])} and `credo load` that"
        )
        raise CredoError(f"{error}; {advice}") from error


def _chosen(names: Sequence[str]) -> list[dict[str, Any]]:
    known, chosen = references(), dict[str, dict[str, Any]]()
    for name in names:
        if (key := re.sub(r"[-_. ]", "", name.lower()).replace("pfama", "pfam")) not in known:
            raise CredoError(
                f"no reference is named {excerpt(name)}; choose from {', '.join(known)}"
            )
        chosen |= {needed: known[needed] for needed in (*known[key].get("with", ()), key)}
    return list(chosen.values())


def _mirrored(url: str) -> str:
    """A mirror holds each provider's files in a folder named after its host."""
    mirror = os.environ.get("CREDO_DATA_URL")
    return f"{mirror.rstrip('/')}/{url.partition('://')[2]}" if mirror else url
