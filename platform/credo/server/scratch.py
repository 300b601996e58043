"""A second, temporary server, on which a dump or a restore works while the first goes on."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from filelock import FileLock

from credo.model import ServerError
from credo.model.progress import Step
from credo.server.launch import Tether, has_started
from credo.server.machine import has_room
from credo.server.managed import Server
from credo.server.process import kill, suspended
from credo.server.status import Status
from credo.workspace import Workspace

_SETTINGS = ("server.http.enabled=false",)


@contextmanager
def scratch_server(server: Server) -> Iterator[Server]:
    """Give a server without data, not yet started. It goes with this command, however that ends."""
    server.create()
    workspace = Workspace(server.home.path / "scratch")
    reading, writing = os.pipe()
    turn = FileLock(server.home.path / "scratch.lock")
    with os.fdopen(reading, "rb"), os.fdopen(writing, "wb"), turn:
        last = Status.read(server.home.status_file)
        tether = Tether(reading, str(workspace.path), (last.bolt, last.http) if last else ())
        scratch = Server(workspace, server.progress, probe=server.probe, tether=tether)
        _discard(scratch)
        try:
            scratch.create()
            # The data of either server must open with the other's password.
            with server.lock:
                server.home.ensure_password()
            shutil.copy(server.home.password_file, scratch.home.password_file)
            # Any other of the user's settings might name a port or a folder of the first server.
            memory = (s for s in server.home.own_settings() if s.startswith("server.memory."))
            scratch.home.set_own_settings([*_SETTINGS, *memory])
            yield scratch
        finally:
            _discard(scratch)


def copy_data(server: Server, scratch: Server) -> None:
    """Copy a server's files as they are at one instant.

    That is what a crash would have left, and so the copy recovers to exactly the transactions
    that had committed by then.
    """
    with server.lock:
        server.home.finish_restore()
        # A server that is still starting may be making its store.
        if not (server.home.data.exists() and has_started(server.home)):
            server.start()
        server.progress(Step("Copying the graph"))
        if server.health() == "halted" or server.home.halted_file.exists():
            scratch.home.halted_file.touch()
        with suspended(process) if (process := server.process()) else nullcontext():
            size = sum(file.stat().st_size for file in server.home.data.rglob("*"))
            if not has_room(server.home.path, size):
                raise ServerError(
                    f"a dump works on a copy of the graph, and the disk of {server.workspace.path}"
                    f" has no room for its {size / 1e6:,.0f} MB"
                )
            shutil.copytree(server.home.data, scratch.home.data)


def _discard(scratch: Server) -> None:
    if process := scratch.process():
        kill(process)
    shutil.rmtree(scratch.workspace.path, ignore_errors=True)
