"""Saves sequences that are typed or piped, as a file of queries is read more than once."""

import hashlib
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from credo.model import InputError


@contextmanager
def saved(source: BinaryIO, label: str) -> Iterator[Path]:
    """Give a temporary copy, named after its content so that other sequences never replace it.

    `label` stands for the file in errors.
    """
    with TemporaryDirectory(prefix="credo-") as folder:
        with Path(folder, "copy").open("w+b") as copy:
            shutil.copyfileobj(source, copy)
            copy.seek(0)
            digest = hashlib.file_digest(copy, "sha256").hexdigest()
        path = Path(copy.name).rename(Path(folder, f"pasted-{digest[:8]}"))
        try:
            yield path
        except InputError as error:
            if error.path != path:
                raise
            raise InputError(error.problem, Path(label), error.line, error.value) from None
