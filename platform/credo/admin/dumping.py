"""Dumps a graph as it is at one instant, without what was removed or unloaded."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from credo.admin.dump_file import private_file, write_blocks
from credo.batches import STAGED
from credo.model import CredoError
from credo.model.progress import Step
from credo.search.library import reference_of
from credo.server import Server
from credo.server.scratch import copy_data, scratch_server
from credo.store.connection import Connection
from credo.store.contents import read_contents
from credo.store.graph import Graph
from credo.store.remnants import delete_remnants
from credo.store.settling import settled_state


def dump(server: Server, path: Path) -> None:
    """Write the nodes and links of a copy, since Neo4j's own files keep deleted bytes.

    Only a copy holds still while others write, and can be cleaned at no cost to the graph.
    """
    server.workspace.require()
    if path.exists():
        raise CredoError(f"{path} exists already; choose another name")
    if not path.parent.is_dir():
        raise CredoError(f"there is no folder {path.parent}")
    with private_file(path) as file, scratch_server(server) as scratch:
        copy_data(server, scratch)
        with closing(Connection(scratch.start())) as connection:
            write_blocks(file, clean_contents(Graph(connection, server.progress)))


def clean_contents(copy: Graph) -> Iterator[bytes]:
    """Delete what was removed or unloaded, and give the rest."""
    copy.progress(Step("Leaving out what was removed"))
    state = settled_state(copy)
    delete_remnants(copy, state, staged=STAGED, reference=reference_of(state))
    return read_contents(copy)
