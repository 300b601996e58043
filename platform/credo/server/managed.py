"""Starts, finds and stops the Neo4j of a workspace."""

import socket
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Literal

import psutil
from filelock import FileLock

from credo.model import CredoError, ServerError
from credo.model.progress import Note, Progress, Step, silent
from credo.server.address import Address
from credo.server.browser import Pages, install_pages
from credo.server.home import Home
from credo.server.jars import neo4j_jars
from credo.server.launch import Tether, await_start, has_started, launch
from credo.server.machine import check_disk, has_room
from credo.server.process import MAIN, await_end, kill
from credo.server.status import Status
from credo.workspace import Workspace

#: A server has `halted` if a write has failed, and is `unknown` if it does not say.
Health = Literal["sound", "halted", "unknown"]
#: Asks a server for its health, which only the store can.
Probe = Callable[[Address], Health]


class Server:
    """A server outlives the command that started it, and all commands share it."""

    def __init__(
        self,
        workspace: Workspace,
        progress: Progress = silent,
        pages: Pages = dict,
        probe: Probe = lambda address: "unknown",
        tether: Tether | None = None,
    ) -> None:
        self.workspace = workspace
        self.home = Home(workspace.server, progress)
        self.progress = progress
        self.probe = probe
        #: While it is held, no other command starts or stops the server.
        self.lock = FileLock(workspace.server / "lock")
        self._pages = pages
        self._tether = tether

    def status(self) -> Status | None:
        """Describe the running server, if there is one."""
        status = Status.read(self.home.status_file)
        if status is None or not status.pid:
            return None
        if status.host != socket.gethostname():
            raise ServerError(
                f"the host {status.host} is serving this workspace; run `credo db stop` there,"
                f" or delete {self.home.status_file} if you are sure that it no longer does"
            )
        return status if self._process(status) else None

    def process(self) -> psutil.Process | None:
        return self._process(status) if (status := Status.read(self.home.status_file)) else None

    def health(self) -> Health:
        with suppress(FileNotFoundError):
            if status := self.status():
                return self.probe(self._address(status))
        return "unknown"

    def create(self) -> None:
        """Make the workspace, if there is none."""
        if not self.workspace.exists:
            check_disk(self.workspace.path)
            self.workspace.create()

    def start(self) -> Address:
        """Make sure that the server runs, and wait until it answers."""
        self.create()
        with self.lock:
            status = self.status()
            if status and self.has_moved():
                self.stop()
                status = None
            if not (status and await_start(self.home, lambda: bool(self.status()), self.progress)):
                status = self._launch()
        return self._address(status)

    def stop(self, *, at_once: bool = False) -> bool:
        """Stop the server, and tell whether it was running.

        After a failed write, an orderly stop would flush the rest of it and garble the log of
        transactions. So only a server that is sound gets one, and any other is killed, as it is
        with `at_once`. A kill loses nothing that was acknowledged.
        """
        if not self.workspace.exists:
            raise CredoError(
                f"there is no workspace at {self.workspace.path}; `credo db list` shows the"
                " servers that run"
            )
        with self.lock:
            status = self.status()
            if status and (process := self._process(status)):
                self.progress(Step("Stopping Neo4j"))
                self._end(process, at_once=at_once)
            if last := Status.read(self.home.status_file):
                # On a full disk the record stays, and names a process that is seen to be gone.
                with suppress(OSError):
                    replace(last, pid=0).write(self.home.status_file)
        return status is not None

    def kill(self, halted: Status | None) -> None:
        """End a server that has failed to write, unless another command has done so already."""
        with self.lock:
            if halted and self.status() == halted and (process := self._process(halted)):
                self._kill_halted(process)

    def has_moved(self) -> bool:
        """Tell whether its folder was moved. It then fails as soon as it needs a new file."""
        process = self.process()
        return process is not None and f"--home-dir={self.home.path}" not in process.cmdline()

    def _end(self, process: psutil.Process, *, at_once: bool) -> None:
        def mind_the_disk() -> None:
            if not has_room(self.home.path):
                self._kill_halted(process)

        # One that is still starting has taken no write, and may be making its store.
        health = self.health() if has_started(self.home) else "sound"
        if health == "halted" or not has_room(self.home.path):
            self._kill_halted(process)
        elif health == "unknown" or at_once or self.has_moved():
            # One that was moved would write to its old place, where a new workspace may be.
            kill(process)
        else:
            with suppress(psutil.NoSuchProcess):
                process.terminate()
            await_end(process, mind_the_disk)

    def _kill_halted(self, process: psutil.Process) -> None:
        kill(process)
        with suppress(OSError):
            self.home.halted_file.touch()

    def _launch(self) -> Status:
        check_disk(self.workspace.path)
        self.home.check_room()
        if not self._tether:
            path = self.workspace.path
            self.progress(Note(f"Starting Neo4j in {path}; `credo db stop` stops it"))
            install_pages(neo4j_jars(self.progress), self._pages(), self.home.path)
        return launch(self.home, self.progress, self._tether)

    def _address(self, status: Status) -> Address:
        return Address(status.uri, "neo4j", self.home.password, "neo4j")

    def _process(self, status: Status) -> psutil.Process | None:
        """Find the recorded process. After a reboot or a copy, its pid is another process's."""
        with suppress(psutil.Error, OSError):
            process = psutil.Process(status.pid)
            if MAIN in process.cmdline() and self.home.path.samefile(process.cwd()):
                return process
        return None
