"""Runs the `credo` command in a workspace of its own, and times it."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

SHARED = Path(__file__).resolve().parents[2] / "shared"


class Workspace:
    def __init__(self, folder):
        self.folder = folder
        self._environment = {k: v for k, v in os.environ.items() if not k.startswith("NEO4J")}
        self._environment["CREDO_HOME"] = str(folder / ".credo")

    def run(self, *arguments):
        """Run one command, and give its seconds and its peak memory in megabytes."""
        started = time.perf_counter()
        with TemporaryFile("w+") as log:
            process = subprocess.Popen(
                [sys.executable, "-m", "credo_cli", *map(str, arguments)],
                cwd=self.folder,
                env=self._environment,
                stdout=log,
                stderr=log,
            )
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = status
            if status:
                log.seek(0)
                raise SystemExit(log.read())
        return time.perf_counter() - started, usage.ru_maxrss / 1024


@contextmanager
def workspace(kept=None, *, start=True):
    with TemporaryDirectory(prefix="credo-") as folder:
        fresh = Workspace(Path(kept or folder).resolve())
        fresh.folder.mkdir(exist_ok=True)
        try:
            if start:
                fresh.run("db", "start")
            yield fresh
        finally:
            fresh.run("db", "stop")
