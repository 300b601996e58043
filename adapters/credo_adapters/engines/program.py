"""What the engines that are separate programs have in common."""

import os
import shutil
import subprocess
from abc import abstractmethod
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import ClassVar

from credo.model import CredoError, Engine, Hit
from credo_adapters.files.blast_columns import STANDARD, Layout


class Program(Engine):
    """A search program that writes BLAST's twelve columns.

    It runs in a scratch folder and is given only names inside that, because BLAST+ and MMseqs2
    both split a path at its spaces.
    """

    commands: ClassVar[tuple[str, ...]]

    @abstractmethod
    def index_command(self, threads: int) -> str:
        """The command that makes `index/reference` of `input.faa`."""

    @abstractmethod
    def search_command(self, threads: int) -> str:
        """The command that searches `index/reference` for `input.faa` and writes `hits.tsv`."""

    def version(self) -> str | None:
        paths = [shutil.which(command) for command in self.commands]
        if not all(paths):
            return None
        return " ".join(f"{path} {Path(path).stat().st_mtime_ns}" for path in paths if path)

    def index(self, reference: Path, folder: Path, *, threads: int) -> None:
        with TemporaryDirectory(prefix="credo-") as scratch:
            _run(self.index_command(threads), Path(scratch), reference, folder)

    def search(self, queries: Path, folder: Path, *, threads: int) -> Iterator[Hit]:
        layout = Layout(STANDARD)
        with TemporaryDirectory(prefix="credo-") as scratch:
            _run(self.search_command(threads), Path(scratch), queries, folder)
            with Path(scratch, "hits.tsv").open(encoding="ascii") as hits:
                for row in map(str.split, hits):
                    yield Hit(int(row[0]), int(row[1]), layout.attributes(row))


def _run(command: str, scratch: Path, sequences: Path, index: Path) -> None:
    (scratch / "input.faa").symlink_to(sequences.resolve())
    (scratch / "index").symlink_to(index.resolve())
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
