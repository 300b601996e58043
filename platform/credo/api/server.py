"""The commands that act on the managed server and on its graph as a whole."""

from pathlib import Path

from credo.admin.dumping import dump as write_dump
from credo.admin.restoring import restore as restore_dump
from credo.admin.watcher import stop_with as watch
from credo.model import CredoError
from credo.model.errors import parameter
from credo.model.jobs import Token
from credo.session import FilePath, Session


def stop_with(session: Session, pid: int) -> None:
    """Have the managed server stopped once a process has ended, however that ends."""

    watch(session.server.workspace, pid)


def dump(session: Session, path: FilePath) -> None:
    """Write the graph, without what was removed or unloaded, to a new and private file."""

    write_dump(session.server, Path(path))


def restore(session: Session, path: FilePath, *, replace: bool = False) -> list[Token]:
    """Make the graph that of a dump, and list the tokens that this brings.

    If the graph holds data already, that needs `replace`. Revoked tokens stay revoked.
    """

    server = session.server
    if not replace and session.workspace.exists and session.graph().holds_data():
        raise CredoError(
            f"this workspace holds data; add {parameter('replace')} to give it up for the dump"
        )
    session.close()
    return restore_dump(server, Path(path))
