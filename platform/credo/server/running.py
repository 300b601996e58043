"""Finds the servers that Credo runs for this user, whatever has become of their workspaces."""

import os
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal, NamedTuple

import psutil

from credo.server.java import SITE
from credo.server.managed import Server
from credo.server.process import MAIN
from credo.server.status import Status
from credo.workspace import Workspace


class RunningServer(NamedTuple):
    """A managed server. `workspace` is where its folder is now, or was when it was deleted."""

    pid: int
    state: Literal["running", "moved", "deleted"]
    workspace: str
    bolt: str | None
    started: str
    memory_mb: int


def servers() -> list[RunningServer]:
    """List the servers that Credo is running for this user on this machine, oldest first."""
    found = []
    for pid in psutil.pids():
        # Any process may end while it is looked at.
        with suppress(psutil.Error, OSError):
            if _is_ours(process := psutil.Process(pid)):
                found.append(_describe(process))
    return sorted(found, key=lambda server: (server.started, server.pid))


def _is_ours(process: psutil.Process) -> bool:
    """Tell Credo's Neo4j from one that the user has installed, by how its class path begins."""
    return (
        process.uids().real == os.getuid()
        and MAIN in process.cmdline()
        and process.environ().get("CLASSPATH", "").startswith(SITE + os.pathsep)
    )


def _describe(process: psutil.Process) -> RunningServer:
    server = Server(Workspace(Path(process.cwd()).parent))
    # A workspace that was made anew in the same place records another process, or none.
    is_served = server.workspace.exists and server.process() == process
    status = Status.read(server.home.status_file) if is_served else None
    return RunningServer(
        process.pid,
        "deleted" if not status else "moved" if server.has_moved() else "running",
        str(server.workspace.path),
        status.uri if status else None,
        datetime.fromtimestamp(process.create_time(), UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        process.memory_info().rss >> 20,
    )
