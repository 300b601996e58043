"""The service's tokens. They are in the graph, so that all services on it know them."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from credo.model.jobs import Role, Token
from credo.store.connection import Connection
from credo.store.graph import Graph


class TokenHistory(NamedTuple):
    """The tokens of a graph, and what it knows of those that it has had."""

    #: The properties of each.
    tokens: Sequence[dict[str, Any]] = ()
    #: The hash of each token that was ever made or revoked, except by Credo 0.2, which kept none.
    issued: Sequence[str] = ()
    has_had_any: bool = False
    #: Whether a graph that could not be read has been replaced, with all that it knew.
    is_lost: bool = False

    @property
    def hashes(self) -> set[str]:
        return {token["sha256"] for token in self.tokens}

    @property
    def revoked(self) -> set[str]:
        return set(self.issued) - self.hashes


class Tokens:
    def __init__(self, graph: Graph) -> None:
        self._run = graph.connection.run

    def add(self, name: str, role: Role, secret: str) -> bool:
        return bool(self._run("tokens/create", name=name, role=role, sha256=_hash(secret))[0][0])

    def find(self, secret: str | None) -> list[Token]:
        """List the token that has a secret or, for None, all."""
        rows = self._run("tokens/list", sha256=None if secret is None else _hash(secret))
        return [Token(*row) for row in rows]

    def remove(self, name: str) -> bool:
        return bool(self._run("tokens/delete", name=name)[0]["deleted"])


@contextmanager
def held_history(connection: Connection) -> Iterator[TokenHistory]:
    """Read the history of a graph's tokens, and let none be revoked meanwhile."""
    with connection.unfinished("Credo holds the tokens") as transaction:
        transaction.run("tokens/hold")
        yield TokenHistory(*transaction.run("tokens/history")[0])


def read_history(connection: Connection) -> TokenHistory:
    return TokenHistory(*connection.run("tokens/history")[0])


def write_history(connection: Connection, history: TokenHistory) -> None:
    connection.run("tokens/clear", kept=list(history.hashes))
    connection.run("tokens/adopt", None, **history._asdict())
    if history.has_had_any:
        connection.run("tokens/remember")


def _hash(secret: str) -> str:
    """A secret is 256 random bits, so its hash needs no salt and no delay."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
