"""Tells how much disk a fetch needs, and refuses one that would fill it."""

import shutil
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from credo.fetching.catalog import Listed, file_name, mirrored
from credo.model import CredoError
from credo.model.progress import Note, Progress

#: An archive's files take up to so many times its size.
_EXPANSION = 8


def bytes_needed(
    references: Sequence[Listed], cache: Path, loaded: Collection[str], *, offline: bool
) -> tuple[float, float]:
    """Estimate how much the cache grows, and how much the graph does.

    A file that has the size of its copy in the cache is taken to be unchanged.
    """
    from credo.fetching.download import size_of

    files = [(reference, url) for reference in references for url in reference.files]
    with ThreadPoolExecutor(4) as pool:
        sizes = list(pool.map(lambda file: None if offline else size_of(mirrored(file[1])), files))
    in_cache = in_graph = 0.0
    for (reference, url), size in zip(files, sizes, strict=True):
        copy = cache / file_name(url)
        cached = copy.stat().st_size if copy.exists() else 0
        if size is None:
            usual = round(1e6 * reference.megabytes / len(reference.files))
            size = cached if cached or offline else usual
        if size != cached:
            in_cache += size * (2 if reference.joined else 1 + _EXPANSION * bool(reference.members))
        if size != cached or not set(reference.unpacked(url)).issubset(loaded):
            in_graph += size * reference.growth
    return in_cache, in_graph


def check_free(needs: Mapping[str, tuple[Path, float]], progress: Progress) -> None:
    """Check the bytes that are needed in some folders, each under the variable that moves it."""
    wanted = {name: (_existing(path), path, size) for name, (path, size) in needs.items() if size}
    by_disk = Counter[int]()
    for existing, _, size in wanted.values():
        by_disk[existing.stat().st_dev] += int(size)
    if wanted:
        parts = (f"{_worded(size)} in {path}" for _, path, size in wanted.values())
        progress(Note(f"This needs about {' and '.join(parts)}"))
    for variable, (existing, path, _) in wanted.items():
        free, needed = shutil.disk_usage(existing).free, by_disk[existing.stat().st_dev]
        if free < needed:
            raise CredoError(
                f"the disk of {path} has {_worded(free)} free, and about {_worded(needed)} are"
                f" needed; make room, or set {variable} to a folder on another disk"
            )


def _existing(path: Path) -> Path:
    return next(folder for folder in (path, *path.parents) if folder.exists())


def _worded(size: float) -> str:
    return f"{size / 1e9:.1f} GB" if size >= 1e9 else f"{max(size / 1e6, 1):.0f} MB"
