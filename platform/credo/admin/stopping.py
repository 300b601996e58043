"""Stops any one of a user's servers, also one whose workspace is gone."""

from contextlib import suppress
from pathlib import Path

import psutil

from credo.model.errors import NotFoundError
from credo.server import Server
from credo.server.process import kill
from credo.server.running import servers
from credo.store.health import health
from credo.workspace import Workspace


def stop_server(pid: int) -> bool:
    """Stop one of the `servers`, and tell whether it was still running."""
    if not (found := next((server for server in servers() if server.pid == pid), None)):
        raise NotFoundError(f"process {pid} is none of your servers; `credo db list` shows them")
    if found.state != "deleted":
        return Server(Workspace(Path(found.workspace)), probe=health).stop()
    # An orderly stop would write files, perhaps into a new workspace in the same place.
    with suppress(psutil.NoSuchProcess):
        kill(psutil.Process(pid))
    return True
