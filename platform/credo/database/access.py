"""The way to a graph, which every group of commands shares."""

import os
from pathlib import Path
from typing import Self

from credo.model import CredoError
from credo.model.progress import Note, Progress
from credo.scoring.index import index_folder
from credo.server import Address, Server
from credo.store.browser import pages
from credo.store.connection import Connection
from credo.store.graph import Graph
from credo.workspace import Workspace

FilePath = str | os.PathLike[str]


class Access:
    def __init__(self, workspace: Workspace, own_server: Address | None, progress: Progress):
        self.workspace = workspace
        #: The user's own server, if the environment names one.
        self.own_server = own_server
        self._progress = progress
        self._opened: Graph | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._opened:
            self._opened.connection.close()
            self._opened = None

    @property
    def server(self) -> Server:
        """The managed server, to start, stop or ask for its status."""
        if self.own_server:
            raise CredoError("NEO4J_URI is set, and Credo does not manage that server")
        return Server(self.workspace, self._progress, pages)

    def _graph(self, *, create: bool = False) -> Graph:
        if self._opened is None:
            if self.own_server:
                self._progress(Note(f"Using the Neo4j at {self.own_server.uri}, as NEO4J_URI says"))
            elif not create:
                self.workspace.require()
            graph = Graph(Connection(self.own_server or self.server.start()), self._progress)
            try:
                graph.state()
            except CredoError:
                graph.connection.close()
                raise
            self._opened = graph
        return self._opened

    @property
    def _indexes(self) -> Path:
        return index_folder(self.workspace, self.own_server)
