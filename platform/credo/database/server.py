"""The commands that act on the managed server and on its graph as a whole."""

from pathlib import Path

from credo.database.access import Access, FilePath
from credo.model import CredoError
from credo.model.jobs import Token


class ServerCommands(Access):
    def stop_with(self, pid: int) -> None:
        """Have the managed server stopped once a process has ended, however that ends."""
        from credo.admin.watcher import stop_with

        stop_with(self.server.workspace, pid)

    def dump(self, path: FilePath) -> None:
        """Write the graph, without what was removed or unloaded, to a new and private file."""
        from credo.admin.dumping import dump

        dump(self.server, Path(path))

    def restore(self, path: FilePath, *, replace: bool = False) -> list[Token]:
        """Make the graph that of a dump, and list the tokens that this brings.

        If the graph holds data already, that needs `replace`. Revoked tokens stay revoked.
        """
        from credo.admin.restoring import restore

        server = self.server
        if not replace and self.workspace.exists and self._graph().holds_data():
            raise CredoError("this workspace holds data; add --replace to give it up for the dump")
        self.close()
        return restore(server, Path(path))
