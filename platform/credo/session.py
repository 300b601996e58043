"""An open workspace or server, which every use case is given."""

import hashlib
import os
from collections.abc import Callable
from pathlib import Path
from threading import RLock
from typing import Self

from credo.batches import Batches
from credo.model import CredoError
from credo.model.progress import Note, Progress
from credo.outputs import Outputs, outputs_of
from credo.server import Address, Server
from credo.server.jars import cache_folder
from credo.store.browser import pages
from credo.store.connection import Connection, HaltedError
from credo.store.graph import Graph
from credo.store.health import health
from credo.store.seeds import Seeds
from credo.workspace import Workspace

FilePath = str | os.PathLike[str]


class Session:
    """Opens the graph when it is first needed. Threads may share one session."""

    def __init__(self, workspace: Workspace, own_server: Address | None, progress: Progress):
        self.workspace = workspace
        #: The user's own server, if the environment names one.
        self.own_server = own_server
        self.progress = progress
        #: If set, it is called after a verdict, in place of scoring what that bears on at once.
        self.on_verdict: Callable[[], None] | None = None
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
        return Server(self.workspace, self.progress, pages, health)

    def graph(self, *, create: bool = False) -> Graph:
        with self._opening:
            if self._opened is None and self.own_server:
                self.progress(Note(f"Using the Neo4j at {self.own_server.uri}, as NEO4J_URI says"))
                self._opened = self._open(self.own_server)
            elif self._opened is None:
                if not create:
                    self.workspace.require()
                self._opened = self._open_unless_halted() or self._open(self.server.start())
            return self._opened

    def batch_finder(self) -> Batches:
        return Batches(self.graph(), self.workspace)

    def _open_unless_halted(self) -> Graph | None:
        """A managed server that has halted is ended, so that its next start recovers it."""
        address, status = self.server.start(), self.server.status()
        try:
            return self._open(address)
        except HaltedError:
            self.server.kill(status)
            return None

    def _open(self, address: Address) -> Graph:
        graph = Graph(Connection(address), self.progress)
        try:
            graph.state()
        except CredoError:
            graph.connection.close()
            raise
        return graph

    @property
    def indexes(self) -> Path:
        return index_folder(self.workspace, self.own_server)

    @property
    def outputs(self) -> Outputs:
        """Opens files for results, and refuses the inputs of datasets and batches."""
        return outputs_of(self.workspace, self.own_server, self.inputs)

    def inputs(self) -> dict[Path, str]:
        """Give the files that the datasets and the batches were made from, each with its owner."""
        graph = self.graph()
        files = [
            (path, f"the dataset {dataset['name']}")
            for dataset in graph.state().all_datasets
            for path in (dataset["path"], dataset.get("mapping"))
        ]
        for batch in Seeds(graph).batches():
            files += ((path, f"the batch {batch.name}") for path in (batch.path, *batch.hits))
        return {self.workspace.path.parent / path: owner for path, owner in files if path}


def index_folder(workspace: Workspace, own_server: Address | None) -> Path:
    """Give the folder of what is derived from a graph, such as the search engines' indexes."""
    if not own_server:
        return workspace.indexes
    digest = hashlib.sha256(f"{own_server.uri} {own_server.database}".encode()).hexdigest()[:12]
    return cache_folder() / "indexes" / digest
