"""Takes the files to load out of a downloaded archive."""

import shutil
import tarfile
from pathlib import Path

from xopen import xopen

from credo.fetching.catalog import Listed
from credo.model import CredoError
from credo.writing import aside


def unpack(archive: Path, reference: Listed) -> None:
    """Write a reference's files beside its archive, unless they are newer than that."""
    paths = [archive.with_name(name) for name in reference.unpacked(archive.name)]
    if all(
        path.exists() and path.stat().st_mtime_ns > archive.stat().st_mtime_ns for path in paths
    ):
        return
    try:
        for path in paths:
            with aside(path) as partial:
                _extract(archive, None if reference.joined else path.name, partial)
    except (tarfile.TarError, EOFError) as error:
        raise CredoError(f"cannot unpack {archive}: {error}") from error


def _extract(archive: Path, name: str | None, path: Path) -> None:
    """Write the member of one name as it is, or else all the HMMs as one compressed file."""
    with (
        tarfile.open(archive, "r|gz") as tar,
        path.open("wb")
        if name
        else xopen(path, "wb", compresslevel=1, threads=0, format="gz") as out,
    ):
        for member in tar:
            is_wanted = member.name == name if name else member.name.endswith(".hmm")
            if is_wanted and (content := tar.extractfile(member)):
                shutil.copyfileobj(content, out)
                if name:
                    return
    if name:
        raise tarfile.TarError(f"it has no {name}")
