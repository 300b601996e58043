"""Stops a workspace's server once some process, such as a job's script, has ended."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

from credo.model import CredoError
from credo.server import Server
from credo.server.process import is_alive
from credo.store.health import health
from credo.workspace import Workspace


def stop_with(workspace: Workspace, pid: int) -> None:
    """Leave a small process behind that waits for `pid`."""
    if not (pid > 0 and psutil.pid_exists(pid)):
        raise CredoError(f"there is no process {pid}")
    quiet = subprocess.DEVNULL
    watcher = subprocess.Popen(
        [sys.executable, "-m", __name__, os.fspath(workspace.path), str(pid)],
        stdin=quiet,
        stdout=quiet,
        stderr=quiet,
        cwd="/",
        start_new_session=True,
    )
    # It is meant to outlive this object, which would otherwise warn of it.
    watcher.returncode = 0


def _watch(server: Server, pid: int) -> None:
    """The job may delete the workspace as it ends, so the server's process is kept in sight."""
    neo4j = None
    with suppress(psutil.NoSuchProcess):
        job = psutil.Process(pid)
        while is_alive(job):
            neo4j = server.process() or neo4j
            time.sleep(0.5)
    if server.workspace.exists:
        server.stop()
    elif neo4j and is_alive(neo4j):
        neo4j.kill()


if __name__ == "__main__":
    _watch(Server(Workspace(Path(sys.argv[1])), probe=health), int(sys.argv[2]))
