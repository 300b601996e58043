"""The way to a graph, which every group of commands shares."""

import os
from pathlib import Path
from threading import RLock
from typing import Self

from credo.model import CredoError
from credo.model.progress import Note, Progress
from credo.scoring.batches import Batches
from credo.scoring.index import index_folder
from credo.server import Address, Server
from credo.store.browser import pages
from credo.store.connection import Connection, HaltedError
from credo.store.graph import Graph
from credo.store.health import health
from credo.workspace import Workspace

FilePath = str | os.PathLike[str]


class Access:
    def __init__(self, workspace: Workspace, own_server: Address | None, progress: Progress):
        self.workspace = workspace
        #: The user's own server, if the environment names one.
        self.own_server = own_server
        self._progress = progress
        self._opened: Graph | None = None
        self._opening = RLock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        self.close()
        if isinstance(error, HaltedError) and not self.own_server and self.server.status():
            self._opened = self._open_unless_halted()
            self.close()

    def close(self) -> None:
        with self._opening:
            if self._opened:
                self._opened.connection.close()
                self._opened = None

    @property
    def server(self) -> Server:
        """The managed server, to start, stop or ask for its status."""
        if self.own_server:
            raise CredoError("NEO4J_URI is set, and Credo does not manage that server")
        return Server(self.workspace, self._progress, pages, health)

    def _graph(self, *, create: bool = False) -> Graph:
        with self._opening:
            if self._opened is None and self.own_server:
                self._progress(Note(f"Using the Neo4j at {self.own_server.uri}, as NEO4J_URI says"))
                self._opened = self._open(self.own_server)
            elif self._opened is None:
                if not create:
                    self.workspace.require()
                self._opened = self._open_unless_halted() or self._open(self.server.start())
            return self._opened

    def _batches(self) -> Batches:
        return Batches(self._graph(), self.workspace)

    def _open_unless_halted(self) -> Graph | None:
        """A managed server that has halted is ended, so that its next start recovers it."""
        address, status = self.server.start(), self.server.status()
        try:
            return self._open(address)
        except HaltedError:
            self.server.kill(status)
            return None

    def _open(self, address: Address) -> Graph:
        graph = Graph(Connection(address), self._progress)
        try:
            graph.state()
        except CredoError:
            graph.connection.close()
            raise
        return graph

    @property
    def _indexes(self) -> Path:
        return index_folder(self.workspace, self.own_server)
