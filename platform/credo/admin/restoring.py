"""Restores a dump to one side, and only then puts it in the place of a workspace's graph."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from credo.admin.dump_file import damaged, has_blocks, read_blocks
from credo.admin.revocations import merge
from credo.model import InputError, ServerError
from credo.model.jobs import Token
from credo.model.progress import Note, Step
from credo.server import Server
from credo.server.scratch import scratch_server
from credo.store.connection import Connection
from credo.store.contents import ContentsError, drop_indexes, write_contents
from credo.store.graph import Graph
from credo.store.tokens import TokenHistory, Tokens, held_history, read_history, write_history


def restore(server: Server, path: Path) -> list[Token]:
    """Replace the graph, which is kept in `data.previous`, and give the tokens that are new."""
    if not path.is_file():
        raise InputError("no such file", path)
    # Neither a damaged file nor another host's workspace should cost the wait for a server.
    if (is_in_blocks := has_blocks(path)) and not sum(map(len, read_blocks(path))):
        raise damaged(path)
    server.status()
    with scratch_server(server) as scratch:
        server.progress(Step("Restoring the graph"))
        if not is_in_blocks:
            with path.open("rb") as archive:
                scratch.home.unpack(archive)
        with closing(Connection(scratch.start())) as connection:
            graph = Graph(connection, server.progress)
            try:
                if is_in_blocks:
                    drop_indexes(graph)
                    write_contents(graph, read_blocks(path))
            except ContentsError as error:
                raise damaged(path) from error
            # This refuses a graph of a later format.
            graph.state()
            return _swap(server, scratch, graph)


def _swap(server: Server, scratch: Server, graph: Graph) -> list[Token]:
    """Serve the restored graph only once it has lost every token that the old one had revoked."""
    dumped = read_history(graph.connection)
    with server.lock:
        was_running = server.status() is not None
        with _last_history(server) as own:
            write_history(graph.connection, merged := merge(own, dumped))
            tokens = Tokens(graph).find(None)
            scratch.stop()
            # An orderly stop would let go of the tokens while a revocation could still commit.
            server.stop(at_once=True)
        server.home.adopt(scratch.home.data)
        new = {t["name"] for t in merged.tokens if t["sha256"] not in own.hashes}
        brought = [token for token in tokens if token.name in new]
        for line in _describe(brought, own, dumped, merged):
            server.progress(Note(line))
        if was_running:
            server.start()
    return brought


@contextmanager
def _last_history(server: Server) -> Iterator[TokenHistory]:
    """Hold the tokens of the graph that is to go. It may be too damaged to tell them."""
    server.home.finish_restore()
    with ExitStack() as held:
        history = TokenHistory()
        if server.home.data.exists():
            if server.health() == "halted":
                server.stop()
            # A full disk, unlike damage, can be mended, and the tokens read after all.
            server.home.check_room()
            try:
                connection = held.enter_context(closing(Connection(server.start())))
                history = held.enter_context(held_history(connection))
            except ServerError as error:
                server.progress(Note(f"Cannot tell which tokens this workspace revoked: {error}"))
                history = TokenHistory(is_lost=True)
        yield history


def _describe(
    brought: list[Token], own: TokenHistory, dumped: TokenHistory, merged: TokenHistory
) -> Iterator[str]:
    def names(history: TokenHistory, hashes: set[str]) -> str:
        return ", ".join(sorted(t["name"] for t in history.tokens if t["sha256"] in hashes))

    listed = ", ".join(f"{token.name} ({token.role})" for token in brought)
    yield f"Tokens that the dump brings: {listed or 'none'}"
    if kept := names(own, merged.hashes):
        yield f"Tokens of this workspace that stay: {kept}"
    if ended := names(own, own.hashes - merged.hashes):
        yield f"Tokens of this workspace that the dump has revoked: {ended}"
    if refused := names(dumped, dumped.hashes - merged.hashes):
        yield f"Tokens left out, as this workspace has or may have revoked them: {refused}"
