"""From the names of references to their files on disk."""

import re
from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import TypeVar

from credo.fetching.catalog import Listed, chosen, file_name, mirrored
from credo.fetching.room import bytes_needed, check_free
from credo.model import CredoError, ServerError
from credo.model.progress import Note, Progress

T = TypeVar("T")

#: An MD5 sum and its file, as `md5sum` lists them and as a Metalink document does.
_SUMS = (
    re.compile(r"^(?P<md5>[\da-f]{32}) +\*?(?:\S*/)?(?P<name>\S+)", re.MULTILINE),
    re.compile(
        r'<file name="(?P<name>[^"]+)"(?:(?!</file>).)*?type="md5">(?P<md5>\w{32})<', re.DOTALL
    ),
)

#: A file to load, and its release, if the provider's list of checksums names one.
Fetched = tuple[Path, str | None]


class Fetcher:
    """Brings some references into the cache. If `offline`, it only reads what is there."""

    def __init__(
        self, names: Sequence[str], folder: Path, progress: Progress, *, offline: bool = False
    ) -> None:
        self._chosen = chosen(names)
        self._folder, self._progress, self._offline = folder, progress, offline

    def check_room(self, workspace: Path | None = None, loaded: Collection[str] = ()) -> None:
        """Say how much disk is needed, and refuse if there is less."""
        references = [reference for reference, _ in self._chosen]
        cache, graph = bytes_needed(references, self._folder, loaded, offline=self._offline)
        needs = {"CREDO_CACHE": (self._folder, cache)}
        check_free(
            needs | ({"CREDO_HOME": (workspace, graph)} if workspace else {}), self._progress
        )

    def each_file(self, use: Callable[[Path, str | None], T]) -> list[T]:
        """Use each file once it is whole. One that fails does not hold the others up."""
        results: list[T] = []
        failures: dict[str, tuple[Listed, CredoError]] = {}
        fatal, get = None, self._cached if self._offline else self._download
        for reference, is_needed in self._chosen:
            for url in reference.files:
                try:
                    results += (use(*fetched) for fetched in get(reference, url))
                except ServerError:
                    raise
                except CredoError as error:
                    failures.setdefault(reference.name, (reference, error))
                    fatal = fatal or (error if is_needed else None)
        for reference, cause in failures.values():
            if cause is not fatal:
                again = f"`credo fetch {reference.name}` tries again"
                self._progress(Note(f"Missing: {reference.about} ({cause}). {again}"))
        if fatal:
            raise fatal
        return results

    def _download(self, reference: Listed, url: str) -> list[Fetched]:
        from credo.fetching.archives import unpack
        from credo.fetching.download import download

        listing, name = _listing(reference), file_name(url)
        sums = {m["name"]: m["md5"].lower() for form in _SUMS for m in form.finditer(listing)}
        if reference.checksums and name not in sums:
            self._progress(Note(f"{name} is not in its provider's list of checksums"))
        download(mirrored(url), self._folder / name, sums.get(name), self._progress)
        if name not in reference.unpacked(url):
            unpack(self._folder / name, reference)
        release = re.search(r"<version>([\w.]+)</version>", listing)
        for each in reference.unpacked(url):
            _release_file(self._folder / each).write_text(release[1] if release else "")
        return self._cached(reference, url)

    def _cached(self, reference: Listed, url: str) -> list[Fetched]:
        paths = [self._folder / name for name in reference.unpacked(url)]
        for path in paths:
            if not (path.exists() and _release_file(path).exists()):
                raise CredoError(
                    f"{path} is not in the cache; where there is a network, run"
                    f" `credo fetch --download-only {reference.name}` with the same CREDO_CACHE"
                )
        return [(path, _release_file(path).read_text() or None) for path in paths]


def _release_file(path: Path) -> Path:
    return Path(f"{path}.release")


def _listing(reference: Listed) -> str:
    from credo.fetching.download import read_text

    try:
        return read_text(mirrored(reference.checksums)) if reference.checksums else ""
    except CredoError as error:
        advice = f"if it has moved, download {' and '.join(reference.files)} and `credo load` that"
        raise CredoError(f"{error}; {advice}") from error
