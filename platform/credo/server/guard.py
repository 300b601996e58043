"""Ends a server whose files have been deleted. One runs beside each server, as a script.

It imports nothing but the standard library, so that it stays small. Its working folder is the
server's home, which it thus follows through a rename, and never mistakes for a new one of the
same name.
"""

import os
import select
import shutil
import signal
import sys
from pathlib import Path

_EVERY = 1.0


def guard(pid: int, lifeline: int, witness: Path, scratch: Path | None) -> None:
    """Kill `pid` once the file `witness` is gone, or return when it closes the pipe `lifeline`.

    A server in a `scratch` folder belongs to one command, and goes when standard input closes.
    """
    watched = [lifeline, *([sys.stdin.fileno()] if scratch else [])]
    # While the file is open, no new one can get its inode.
    with witness.open("rb") as held:
        while not (closed := select.select(watched, [], [], _EVERY)[0]):
            if not _is_at(witness, os.fstat(held.fileno())):
                break
    if lifeline not in closed:
        # An orderly stop would write files, and so bring a part of the folder back.
        os.kill(pid, signal.SIGKILL)
        os.read(lifeline, 1)
        if scratch:
            shutil.rmtree(scratch, ignore_errors=True)


def _is_at(path: Path, file: os.stat_result) -> bool:
    try:
        return os.path.samestat(path.stat(), file)
    except FileNotFoundError:
        return False


if __name__ == "__main__":
    pid, lifeline, witness, scratch = sys.argv[1:]
    guard(int(pid), int(lifeline), Path(witness), Path(scratch) if scratch else None)
