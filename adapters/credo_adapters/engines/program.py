"""What the adapters of separate programs have in common."""

import os
import re
import shutil
import subprocess
from abc import abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import ClassVar

from credo.model import CredoError, Hit
from credo.model.contracts import Part, PartEngine
from credo_adapters.files.blast_columns import STANDARD, Layout


class Installed:
    """Something that needs programs on the PATH."""

    commands: ClassVar[tuple[str, ...]]
    #: The command that prints the version, and the oldest version that has the options in use.
    oldest: ClassVar[tuple[str, str] | None] = None

    @property
    def requirement(self) -> str:
        return (
            f"{self.commands[-1]} {self.oldest[1]} or later" if self.oldest else self.commands[-1]
        )

    def version(self) -> str | None:
        paths = [shutil.which(command) for command in self.commands]
        if not all(paths):
            return None
        build = " ".join(f"{path} {Path(path).stat().st_mtime_ns}" for path in paths if path)
        return None if self.oldest and _is_older(build, *self.oldest) else build


class Program(Installed, PartEngine):
    """A search program that writes BLAST's twelve columns."""

    @abstractmethod
    def index_command(self, threads: int) -> str:
        """The command that makes `index/reference` of `input.faa`."""

    @abstractmethod
    def search_command(self, threads: int) -> str:
        """The command that searches `index/reference` for `input.faa` and writes `hits.tsv`."""

    @abstractmethod
    def compare_in(
        self, scratch: Path, part: Part, evalue: float, quick: bool, threads: int
    ) -> None:
        """Search `part.faa`, a part of `whole.faa`, for `input.faa`, and write `hits.tsv`."""

    def index(self, reference: Path, folder: Path, *, threads: int) -> None:
        with scratch_folder({"input.faa": reference, "index": folder}) as scratch:
            run(self.index_command(threads), scratch)

    def search(self, queries: Path, folder: Path, *, threads: int) -> Iterator[Hit]:
        layout = Layout(STANDARD)
        with scratch_folder({"input.faa": queries, "index": folder}) as scratch:
            run(self.search_command(threads), scratch)
            with (scratch / "hits.tsv").open(encoding="ascii") as hits:
                for row in map(str.split, hits):
                    yield Hit(int(row[0]), int(row[1]), layout.attributes(row))

    def compare(
        self, queries: Path, part: Part, hits: Path, *, evalue: float, quick: bool, threads: int
    ) -> None:
        files = {"input.faa": queries, "part.faa": part.fasta, "whole.faa": part.whole}
        with scratch_folder(files) as scratch:
            self.compare_in(scratch, part, evalue, quick, threads)
            shutil.move(scratch / "hits.tsv", hits)


@contextmanager
def scratch_folder(files: Mapping[str, Path]) -> Iterator[Path]:
    """Give files short names in a folder, because BLAST+ and MMseqs2 split a path at its spaces."""
    with TemporaryDirectory(prefix="credo-") as scratch:
        for name, path in files.items():
            Path(scratch, name).symlink_to(path.resolve())
        yield Path(scratch)


def run(command: str, scratch: Path) -> None:
    done = subprocess.run(
        command.split(),
        cwd=scratch,
        # BLAST+ reports each use to NCBI unless it is told not to.
        env={**os.environ, "BLAST_USAGE_REPORT": "false"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
        check=False,
    )
    if done.returncode:
        last_words = " ".join(done.stdout.split("\n")[-3:]).strip()
        raise CredoError(f"{command.split()[0]} failed with status {done.returncode}: {last_words}")


@cache
def _is_older(build: str, command: str, oldest: str) -> bool:
    """Ask each build once. One that states no version is let through."""
    said = subprocess.run(command.split(), capture_output=True, text=True, check=False).stdout
    found = re.search(r"(?<!\w)\d+(?:\.\d+)+(?!\w)", said)
    return bool(found and _numbers(found[0]) < _numbers(oldest))


def _numbers(version: str) -> list[int]:
    return [int(part) for part in version.split(".")]
