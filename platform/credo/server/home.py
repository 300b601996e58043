"""The files of a managed server: its settings, its password and its data."""

import os
import re
import secrets
import shutil
import subprocess
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import IO

from credo.model import ServerError
from credo.model.progress import Progress
from credo.server.java import Java

_ADMIN = "org.neo4j.cli.AdminTool"
#: After a failed write, the transaction log may end in an unreadable entry that never committed.
_CUT_LOG = "internal.dbms.tx_log.fail_on_corrupted_log_files=false"
_CHATTER = re.compile(r"^\s*$|^Files: |^Picked up |--verbose")


class Home:
    """Whoever calls a method that changes anything holds the server's lock."""

    def __init__(self, path: Path, progress: Progress) -> None:
        self.path = path
        self.password_file = path / "password"
        #: It exists from a failed write until the next start.
        self.halted_file = path / "halted"
        self._progress = progress

    def configure(self, bolt: int = 0, http: int = 0) -> None:
        # An empty web folder makes Neo4j serve Browser from the class path.
        for name in ("conf", "web", "import", "logs"):
            (self.path / name).mkdir(parents=True, exist_ok=True)
        template = Template(files("credo.server").joinpath("neo4j.conf").read_text("ascii"))
        extra = self.path / "conf" / "extra.conf"
        own = extra.read_text("utf-8") if extra.exists() else ""
        overridden = {line.partition("=")[0].strip() for line in own.splitlines() if "=" in line}
        ours = template.substitute(bolt=bolt, http=http).splitlines()
        if self.halted_file.exists():
            ours.append(_CUT_LOG)
        kept = [line for line in ours if line.partition("=")[0] not in overridden]
        (self.path / "conf" / "neo4j.conf").write_text("\n".join([*kept, own]), "utf-8")

    def prepare(self, java: Java) -> None:
        """Finish any restore, and give new data a password."""
        self._adopt_restored()
        if not self.password_file.exists():
            write_private(self.password_file, secrets.token_hex(16))
        if not (self.path / "data" / "dbms" / "auth.ini").exists():
            # Java reads the arguments from this file, so `ps` never shows the password.
            arguments = self.path / "arguments"
            write_private(arguments, f"{_ADMIN} dbms set-initial-password {self.password}")
            try:
                self._administer(java, "set Neo4j's password", ["@arguments"])
            finally:
                arguments.unlink()

    @property
    def password(self) -> str:
        return self.password_file.read_text("utf-8").strip()

    def dump(self, java: Java, target: IO[bytes]) -> None:
        command = [_ADMIN, "database", "dump", "neo4j", "--to-stdout"]
        self._administer(java, "dump the graph", command, stdout=target)

    def restore(self, java: Java, source: IO[bytes]) -> None:
        """Unpack a dump to one side, so that a bad one leaves the data as it was."""
        scratch = Home(self.path / "restoring", self._progress)
        shutil.rmtree(scratch.path, ignore_errors=True)
        scratch.configure()
        try:
            command = [_ADMIN, "database", "load", "neo4j", "--from-stdin"]
            scratch._administer(
                java, "restore from this file, which must be a whole dump", command, stdin=source
            )
            (scratch.path / "data").rename(self.path / "data.restored")
        finally:
            shutil.rmtree(scratch.path)
        self._adopt_restored()

    def _adopt_restored(self) -> None:
        data, restored, previous = (
            self.path / f"data{end}" for end in ("", ".restored", ".previous")
        )
        if restored.exists():
            if data.exists():
                shutil.rmtree(previous, ignore_errors=True)
                data.rename(previous)
            restored.rename(data)

    def _administer(
        self,
        java: Java,
        purpose: str,
        arguments: list[str],
        *,
        stdin: IO[bytes] | int = subprocess.DEVNULL,
        stdout: IO[bytes] | int = subprocess.DEVNULL,
    ) -> None:
        with java.launch(
            self.path, arguments, self._progress, stdin=stdin, stdout=stdout, stderr=subprocess.PIPE
        ) as process:
            _, complaint = process.communicate()
        if process.returncode:
            lines = complaint.decode(errors="replace").splitlines()
            told = [line.strip() for line in lines if not _CHATTER.search(line)]
            raise ServerError(f"cannot {purpose}: {' '.join(dict.fromkeys(told))[:300]}")


def write_private(path: Path, text: str) -> None:
    partial = path.with_suffix(".part")
    with open(partial, "w", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(text)
    partial.replace(path)
