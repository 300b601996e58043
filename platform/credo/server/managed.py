"""Starts, finds and stops the Neo4j of a workspace."""

import json
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path

import psutil
from filelock import FileLock

from credo.model import CredoError, InputError, ServerError
from credo.model.progress import Note, Progress, Step, silent
from credo.server.address import Address
from credo.server.browser import Pages, install_pages
from credo.server.home import Home
from credo.server.jars import neo4j_jars
from credo.server.java import Java
from credo.server.machine import check_disk, free_ports, has_room
from credo.workspace import Workspace

_MAIN = "org.neo4j.server.CommunityEntryPoint"
_STARTED = "INFO  Started."
_PORT_TAKEN = "already in use"
#: Recovery of a large store after a crash takes minutes.
_PATIENCE = 900
_ATTEMPTS = 3


@dataclass(frozen=True)
class Status:
    """Which process serves a workspace, and where."""

    host: str
    pid: int
    bolt: int
    http: int

    @property
    def uri(self) -> str:
        return f"bolt://127.0.0.1:{self.bolt}"

    @property
    def site(self) -> str:
        return f"http://127.0.0.1:{self.http}/browser/"

    @property
    def browser(self) -> str:
        return f"{self.site}?dbms=bolt://neo4j@127.0.0.1:{self.bolt}"


class Server:
    """A server outlives the command that started it, and all commands share it."""

    def __init__(
        self, workspace: Workspace, progress: Progress = silent, pages: Pages = dict
    ) -> None:
        self._pages = pages
        self.workspace = workspace
        self.home = Home(workspace.server, progress)
        self._progress = progress
        self._status_file = workspace.server / "status.json"
        self._log = workspace.server / "logs" / "console.log"
        self._lock = FileLock(workspace.server / "lock")

    def status(self) -> Status | None:
        """Describe the running server, if there is one."""
        status = self._last_status()
        if status is None or not status.pid:
            return None
        if status.host != socket.gethostname():
            raise ServerError(
                f"the host {status.host} is serving this workspace; run `credo db stop` there,"
                f" or delete {self._status_file} if you are sure that it no longer does"
            )
        return status if self._process(status) else None

    def process(self) -> psutil.Process | None:
        return self._process(status) if (status := self._last_status()) else None

    def start(self) -> Address:
        """Make sure that the server runs, and wait until it answers."""
        self._create()
        with self._lock:
            status = self.status()
            if status and self._has_moved(status):
                self.stop()
                status = None
            if status is None or not self._wait(lambda: self.status() is not None):
                status = self._launch()
        return Address(status.uri, "neo4j", self.home.password, "neo4j")

    def stop(self) -> bool:
        """Stop the server, and tell whether it was running."""
        self.workspace.require()
        with self._lock:
            status = self.status()
            if status and (process := self._process(status)):
                self._progress(Step("Stopping Neo4j"))
                with suppress(psutil.NoSuchProcess):
                    process.terminate()
                await_end(process)
            if last := self._last_status():
                self._record(Status(last.host, 0, last.bolt, last.http))
        return status is not None

    def kill(self, halted: Status | None) -> None:
        """End a server that has failed to write, unless another command has done so already.

        An orderly stop would flush the rest of that write, and garble the transaction log.
        """
        with self._lock:
            if halted and self.status() == halted and (process := self._process(halted)):
                process.kill()
                await_end(process)
                with suppress(OSError):
                    self.home.halted_file.touch()

    def dump(self, path: Path) -> None:
        """Write the whole graph to a new file. The server is stopped meanwhile."""
        self.workspace.require()
        if path.exists():
            raise CredoError(f"{path} exists already; choose another name")
        if not path.parent.is_dir():
            raise CredoError(f"there is no folder {path.parent}")
        partial = path.with_name(f"{path.name}.part")
        try:
            # A server that crashed must recover, by starting, before its store can be dumped.
            with partial.open("wb") as target, self._paused(recover=True):
                self._progress(Step("Dumping the graph"))
                self.home.dump(Java.find(self._progress), target)
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)

    def restore(self, path: Path) -> None:
        """Put a dump in the place of the graph, which is kept in `data.previous`."""
        if not path.is_file():
            raise InputError("no such file", path)
        self._create()
        with path.open("rb") as source, self._paused(recover=False):
            self._progress(Step("Restoring the graph"))
            self.home.restore(Java.find(self._progress), source)

    def _create(self) -> None:
        if not self.workspace.exists:
            check_disk(self.workspace.path)
            self.workspace.create()

    @contextmanager
    def _paused(self, *, recover: bool) -> Iterator[None]:
        with self._lock:
            was_running = self.status() is not None
            last = self._last_status()
            if recover and (last is None or last.pid):
                self.start()
            self.stop()
            try:
                yield
            finally:
                if was_running:
                    self.start()

    def _launch(self) -> Status:
        check_disk(self.workspace.path)
        self._check_room()
        self._progress(Note(f"Starting Neo4j in {self.workspace.path}; `credo db stop` stops it"))
        java = Java.find(self._progress)
        install_pages(neo4j_jars(self._progress), self._pages(), self.home.path)
        last = self._last_status()
        wanted = (last.bolt, last.http) if last else (0, 0)
        for _ in range(_ATTEMPTS):
            bolt, http = free_ports(wanted)
            self.home.configure(bolt, http)
            self.home.prepare(java)
            home = self.home.path
            arguments = [_MAIN, f"--home-dir={home}", f"--config-dir={home}/conf", "--console-mode"]
            with self._log.open("wb") as log:
                process = java.launch(
                    home,
                    arguments,
                    self._progress,
                    stdout=log,
                    stderr=subprocess.STDOUT,
                    detach=True,
                )
            status = Status(socket.gethostname(), process.pid, bolt, http)
            self._record(status)
            if self._wait_for_child(process):
                self.home.halted_file.unlink(missing_ok=True)
                return status
            self._check_room()
            if _PORT_TAKEN not in self._log_text():
                break
            wanted = (0, 0)
        raise ServerError(f"Neo4j did not start ({_last_words(self._log_text())}); see {self._log}")

    def _check_room(self) -> None:
        if not has_room(self.home.path):
            raise ServerError(f"the disk of {self.workspace.path} is full; make room for Neo4j")

    def _wait_for_child(self, process: subprocess.Popen[bytes]) -> bool:
        """A new process does not look like Neo4j at once, so its exit is what tells of death."""

        def lives() -> bool:
            if not has_room(self.home.path):
                process.kill()
            return process.poll() is None

        try:
            return self._wait(lives)
        finally:
            # The server is meant to outlive this object, which would otherwise warn of it.
            process.returncode = 0

    def _wait(self, lives: Callable[[], bool]) -> bool:
        """Wait until the server says that it has started, or give False if it has died."""
        deadline = time.monotonic() + _PATIENCE
        while _STARTED not in self._log_text():
            if not lives():
                return False
            if time.monotonic() > deadline:
                raise ServerError(f"Neo4j has still not started; see {self._log}")
            self._progress(Step("Starting Neo4j"))
            time.sleep(0.1)
        return True

    def _process(self, status: Status) -> psutil.Process | None:
        """After a reboot or a copy of the workspace, the recorded pid is another process's."""
        with suppress(psutil.Error, OSError):
            process = psutil.Process(status.pid)
            if _MAIN in process.cmdline() and self.home.path.samefile(process.cwd()):
                return process
        return None

    def _has_moved(self, status: Status) -> bool:
        """A server whose folder was moved fails as soon as it needs a new file."""
        process = self._process(status)
        return process is not None and f"--home-dir={self.home.path}" not in process.cmdline()

    def _last_status(self) -> Status | None:
        try:
            return Status(**json.loads(self._status_file.read_bytes()))
        except (FileNotFoundError, ValueError, TypeError):
            return None

    def _record(self, status: Status) -> None:
        partial = self._status_file.with_suffix(".part")
        partial.write_text(json.dumps(asdict(status)))
        partial.replace(self._status_file)

    def _log_text(self) -> str:
        return self._log.read_text("utf-8", "replace") if self._log.exists() else _STARTED


def is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def await_end(process: psutil.Process) -> None:
    """Its ports and files are free only once the last of its threads has gone."""
    deadline = time.monotonic() + _PATIENCE
    with suppress(psutil.NoSuchProcess):
        while is_alive(process) or process.num_threads() > 1:
            if time.monotonic() > deadline:
                raise ServerError(f"Neo4j (process {process.pid}) does not stop")
            time.sleep(0.05)


def _last_words(log: str) -> str:
    lines = [line for line in log.splitlines() if line.strip() and not line[0].isspace()]
    causes = [line for line in lines if "ERROR" in line or line.startswith("Caused by")]
    return (causes or lines or ["it said nothing"])[-1][:300]
