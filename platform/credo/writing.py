"""Writes files that are whole or absent."""

import errno
import glob
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import get_ident
from typing import TextIO

from credo.model.errors import CredoError


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """Write to one side, and take the file's place only on success; a device is just written."""
    from xopen import xopen

    if path.exists() and not path.is_file():
        with path.open("w", encoding="utf-8") as stream:
            yield stream
        return
    with aside(path) as partial, xopen(partial, "w", encoding="utf-8", threads=0) as stream:
        yield stream


@contextmanager
def aside(path: Path) -> Iterator[Path]:
    """Give a file to write that takes the place of `path` on success, and keeps its mode."""
    target = path.resolve()
    partial = target.with_name(f".part-{os.getpid()}-{get_ident():x}-{target.name[-60:]}")
    try:
        _clear_after_kills(target)
        if target.exists():
            _create_like(partial, target)
        else:
            partial.touch()
    except OSError as error:
        raise CredoError(f"cannot write {path}: {error.strerror}") from error
    try:
        yield partial
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def _create_like(partial: Path, target: Path) -> None:
    """Create a file that is never open to more people than the one that it will replace."""
    if not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, "the file is read-only")
    partial.touch(0o600)
    with suppress(PermissionError):
        os.chown(partial, -1, target.stat().st_gid)
    shutil.copymode(target, partial)


def _clear_after_kills(target: Path) -> None:
    import psutil

    for partial in target.parent.glob(f".part-*-{glob.escape(target.name[-60:])}"):
        with suppress(OSError, OverflowError, ValueError):
            if not psutil.pid_exists(int(partial.name.split("-")[1])):
                partial.unlink()
