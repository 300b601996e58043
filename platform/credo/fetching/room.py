"""Tells how much disk a fetch needs, and refuses one that would fill it."""

import shutil
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from credo.model import CredoError
from credo.model.progress import Note, Progress


def check_room(needs: Mapping[str, tuple[Path, float]], progress: Progress) -> None:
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
