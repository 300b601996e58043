"""Starts Neo4j's process, with its guard, and waits until it answers."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from credo.model import ServerError
from credo.model.progress import Progress, Step
from credo.server import guard
from credo.server.home import Home
from credo.server.java import Java
from credo.server.machine import free_ports, has_room
from credo.server.process import MAIN, PATIENCE
from credo.server.status import Status

_STARTED = "INFO  Started."
_PORT_TAKEN = "already in use"
_ATTEMPTS = 3


class Tether(NamedTuple):
    """What ties a temporary server to the command that needs it."""

    #: The read end of a pipe. When that closes, the server is killed and `folder` is deleted.
    pipe: int
    folder: str
    #: The ports of the workspace's own server, whose clients must never reach this one.
    avoided: Sequence[int]


def launch(home: Home, progress: Progress, tether: Tether | None) -> Status:
    home.finish_restore()
    java, last = Java.find(progress), Status.read(home.status_file)
    wanted = (last.bolt, last.http) if last else (0, 0)
    for _ in range(_ATTEMPTS):
        bolt, http = free_ports((*(tether.avoided if tether else ()), *wanted))[-2:]
        home.configure(bolt, http)
        home.prepare(java)
        process = _spawn(home, java, progress, tether)
        status = Status(socket.gethostname(), process.pid, bolt, http)
        status.write(home.status_file)
        if _await_child(home, process, progress):
            home.halted_file.unlink(missing_ok=True)
            return status
        home.check_room()
        if _PORT_TAKEN not in _log_text(home):
            break
        wanted = (0, 0)
    see = "" if tether else f"; see {home.log_file}"
    raise ServerError(f"Neo4j did not start ({_last_words(_log_text(home))}){see}")


def has_started(home: Home) -> bool:
    return _STARTED in _log_text(home)


def await_start(home: Home, lives: Callable[[], bool], progress: Progress) -> bool:
    """Wait until the server says that it has started, or give False if it has died."""
    deadline = time.monotonic() + PATIENCE
    while not has_started(home):
        if not lives():
            return False
        if time.monotonic() > deadline:
            raise ServerError(f"Neo4j has still not started; see {home.log_file}")
        progress(Step("Starting Neo4j"))
        time.sleep(0.1)
    return True


def _spawn(
    home: Home, java: Java, progress: Progress, tether: Tether | None
) -> subprocess.Popen[bytes]:
    """Start the server and its guard, which learns of the server's end by a pipe that closes."""
    path, quiet = home.path, subprocess.DEVNULL
    arguments = [MAIN, f"--home-dir={path}", f"--config-dir={path}/conf", "--console-mode"]
    lifeline, held = os.pipe()
    try:
        with home.log_file.open("wb") as log:
            server = java.launch(
                path, arguments, progress, stdout=log, stderr=subprocess.STDOUT, lifeline=held
            )
        watched = server.pid, lifeline, home.password_file.name, tether.folder if tether else ""
        watcher = subprocess.Popen(
            [sys.executable, "-I", "-S", guard.__file__, *map(str, watched)],
            cwd=path,
            stdin=tether.pipe if tether else quiet,
            stdout=quiet,
            stderr=quiet,
            pass_fds=[lifeline],
            start_new_session=True,
        )
    finally:
        os.close(lifeline)
        os.close(held)
    # It is meant to outlive this object, which would otherwise warn of it.
    watcher.returncode = 0
    return server


def _await_child(home: Home, process: subprocess.Popen[bytes], progress: Progress) -> bool:
    """Wait for a new server, which does not look like Neo4j at once: its exit tells of death."""

    def lives() -> bool:
        if not has_room(home.path):
            process.kill()
        return process.poll() is None

    try:
        return await_start(home, lives, progress)
    finally:
        # The server is meant to outlive this object too.
        process.returncode = 0


def _log_text(home: Home) -> str:
    return home.log_file.read_text("utf-8", "replace") if home.log_file.exists() else _STARTED


def _last_words(log: str) -> str:
    lines = [line for line in log.splitlines() if line.strip() and not line[0].isspace()]
    causes = [line for line in lines if "ERROR" in line or line.startswith("Caused by")]
    return (causes or lines or ["it said nothing"])[-1][:300]
