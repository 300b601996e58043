"""What a server needs of the machine: a local disk with room, and free ports."""

import shutil
import socket
from contextlib import ExitStack
from pathlib import Path

import psutil

from credo.model import ServerError

_REMOTE = ("nfs", "cifs", "smb", "fuse.sshfs")
_LEAST_ROOM = 20 << 20


def check_disk(path: Path) -> None:
    """Neo4j relies on file locks that such file systems do not keep, and may corrupt its store."""
    mounts = (m for m in psutil.disk_partitions(all=True) if path.is_relative_to(m.mountpoint))
    # Of two mounts at one place, such as an automounter's and its file system, the later counts.
    mount = max(reversed(list(mounts)), key=lambda m: len(m.mountpoint), default=None)
    if mount and mount.fstype.startswith(_REMOTE):
        raise ServerError(
            f"{path} is on a network file system ({mount.fstype}), where Neo4j must not run;"
            " set CREDO_HOME to a folder on a local disk"
        )


def has_room(path: Path, beside: int = 0) -> bool:
    """Tell whether Neo4j has room `beside` so many more bytes. Without, it hangs as it starts."""
    return shutil.disk_usage(path).free >= _LEAST_ROOM + beside


def free_ports(wanted: tuple[int, ...]) -> list[int]:
    """Keep the ports of the last run where they are free, so that bookmarks go on working."""
    ports = []
    with ExitStack() as held:
        for port in wanted:
            try:
                listener = socket.create_server(("127.0.0.1", port))
            except OSError:
                listener = socket.create_server(("127.0.0.1", 0))
            ports.append(held.enter_context(listener).getsockname()[1])
    return ports
