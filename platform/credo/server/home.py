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
from credo.server.machine import has_room

_ADMIN = "org.neo4j.cli.AdminTool"
#: After a failed write, the transaction log may end in an unreadable entry that never committed.
_CUT_LOG = "internal.dbms.tx_log.fail_on_corrupted_log_files=false"
_CHATTER = re.compile(r"^\s*$|^Files: |^Picked up |--verbose")


class Home:
    """Whoever calls a method that changes anything holds the server's lock."""

    def __init__(self, path: Path, progress: Progress) -> None:
        self.path = path
        self.data = path / "data"
        self.password_file = path / "password"
        self.status_file = path / "status.json"
        self.log_file = path / "logs" / "console.log"
        self._own_settings_file = path / "conf" / "extra.conf"
        #: It exists from a failed write until the next start.
        self.halted_file = path / "halted"
        self._progress = progress

    def configure(self, bolt: int = 0, http: int = 0) -> None:
        # An empty web folder makes Neo4j serve Browser from the class path.
        for name in ("conf", "web", "import", "logs"):
            (self.path / name).mkdir(parents=True, exist_ok=True)
        template = Template(files("credo.server").joinpath("neo4j.conf").read_text("ascii"))
        own = self.own_settings()
        overridden = {line.partition("=")[0].strip() for line in own if "=" in line}
        ours = template.substitute(bolt=bolt, http=http).splitlines()
        if self.halted_file.exists():
            ours.append(_CUT_LOG)
        kept = [line for line in ours if line.partition("=")[0] not in overridden]
        (self.path / "conf" / "neo4j.conf").write_text("\n".join([*kept, *own]), "utf-8")

    def own_settings(self) -> list[str]:
        file = self._own_settings_file
        return file.read_text("utf-8").splitlines() if file.exists() else []

    def set_own_settings(self, lines: list[str]) -> None:
        self._own_settings_file.parent.mkdir(exist_ok=True)
        self._own_settings_file.write_text("\n".join(lines), "utf-8")

    def ensure_password(self) -> None:
        if not self.password_file.exists():
            write_private(self.password_file, secrets.token_hex(16))

    def prepare(self, java: Java) -> None:
        """Give new data a password."""
        self.ensure_password()
        if not (self.data / "dbms" / "auth.ini").exists():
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

    def check_room(self) -> None:
        if not has_room(self.path):
            raise ServerError(f"the disk of {self.path.parent} is full; make room for Neo4j")

    def unpack(self, source: IO[bytes]) -> None:
        """Make the data that of an archive of Neo4j's own, which is what Credo 0.2 dumped."""
        self.configure()
        command = [_ADMIN, "database", "load", "neo4j", "--from-stdin"]
        purpose = "restore from this file, which must be a whole dump"
        self._administer(Java.find(self._progress), purpose, command, stdin=source)

    def adopt(self, data: Path) -> None:
        """Put a folder in the place of the data. One rename decides, and a start finishes it."""
        data.rename(self.path / "data.restored")
        self.finish_restore()

    def finish_restore(self) -> None:
        """Complete the change of data that a killed restore has decided, if there is one."""
        restored, previous = self.path / "data.restored", self.path / "data.previous"
        if restored.exists():
            self.halted_file.unlink(missing_ok=True)
            if self.data.exists():
                shutil.rmtree(previous, ignore_errors=True)
                self.data.rename(previous)
            restored.rename(self.data)

    def _administer(
        self,
        java: Java,
        purpose: str,
        arguments: list[str],
        *,
        stdin: IO[bytes] | int = subprocess.DEVNULL,
    ) -> None:
        with java.launch(
            self.path,
            arguments,
            self._progress,
            stdin=stdin,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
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
