"""Writes files that are whole or absent."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from credo.model.errors import CredoError


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """Write to one side, and take the file's place only on success; a device is just written."""
    if path.exists() and not path.is_file():
        with path.open("w", encoding="utf-8") as stream:
            yield stream
        return
    target = path.resolve()
    partial = target.with_name(f".{target.name[:100]}.{os.getpid()}.part")
    try:
        stream = partial.open("w", encoding="utf-8")
    except OSError as error:
        raise CredoError(f"cannot write {path}: {error.strerror}") from error
    try:
        with stream:
            yield stream
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
