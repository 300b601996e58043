"""Recognises Neo4j's process, waits for its end, and holds it still."""

import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import psutil

from credo.model import ServerError

MAIN = "org.neo4j.server.CommunityEntryPoint"
#: Recovery of a large store after a crash takes minutes.
PATIENCE = 900


def is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def await_end(process: psutil.Process, meanwhile: Callable[[], object] = lambda: None) -> None:
    """Wait for the last of a process's threads, as its ports and files are not free before."""
    deadline = time.monotonic() + PATIENCE
    with suppress(psutil.NoSuchProcess):
        while is_alive(process) or process.num_threads() > 1:
            if time.monotonic() > deadline:
                raise ServerError(f"Neo4j (process {process.pid}) does not stop")
            meanwhile()
            time.sleep(0.05)


def kill(process: psutil.Process) -> None:
    with suppress(psutil.NoSuchProcess):
        process.kill()
    await_end(process)


@contextmanager
def suspended(process: psutil.Process) -> Iterator[None]:
    """Hold a process still. Its clients wait, and lose neither connections nor transactions."""
    # A shell resumes it when its input closes, which that also does if this command is killed.
    resume = ["/bin/sh", "-c", 'read _; kill -CONT "$0"', str(process.pid)]
    with subprocess.Popen(resume, stdin=subprocess.PIPE, start_new_session=True):
        with suppress(psutil.NoSuchProcess):
            process.suspend()
            # Its threads stop one by one, and use no more time once all have.
            used = None
            while used != (used := process.cpu_times()):
                time.sleep(0.1)
        yield
