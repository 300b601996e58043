"""Runs the `credo` command in a workspace of its own, and times it."""

import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

SHARED = Path(__file__).resolve().parents[2] / "shared"


class Workspace:
    def __init__(self, folder, python=sys.executable):
        self.folder, self._python = folder, python
        self._environment = {k: v for k, v in os.environ.items() if not k.startswith("NEO4J")}
        self._environment["CREDO_HOME"] = str(folder / ".credo")

    def start(self, *arguments, **options):
        command = [self._python, "-m", "credo_cli", *map(str, arguments)]
        return subprocess.Popen(command, cwd=self.folder, env=self._environment, **options)

    def run(self, *arguments):
        """Run one command, and give its seconds and its peak memory in megabytes."""
        started = time.perf_counter()
        with TemporaryFile("w+") as log:
            process = self.start(*arguments, stdout=log, stderr=log)
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = status
            if status:
                log.seek(0)
                raise SystemExit(log.read())
        return time.perf_counter() - started, usage.ru_maxrss / 1024

    @contextmanager
    def serving(self):
        """Run `credo serve`, and give its process, its address and a curator's header."""
        name = f"benchmark {time.time()}"
        with self.start(
            "token", "create", name, "--role", "curate", stdout=subprocess.PIPE
        ) as made:
            header = {"Authorization": f"Bearer {made.stdout.read().decode().strip()}"}
        log = self.folder / "serve.log"
        with log.open("w") as file, self.start("serve", "--port", 0, stderr=file) as service:
            try:
                while not (address := re.search(r"http://[\d.:]+", log.read_text())):
                    assert service.poll() is None, log.read_text()
                    time.sleep(0.1)
                yield service, address[0], header
            finally:
                service.terminate()


@contextmanager
def workspace(kept=None, *, start=True, python=sys.executable):
    with TemporaryDirectory(prefix="credo-") as folder:
        fresh = Workspace(Path(kept or folder).resolve(), python)
        fresh.folder.mkdir(exist_ok=True)
        try:
            if start:
                fresh.run("db", "start")
            yield fresh
        finally:
            fresh.run("db", "stop")
