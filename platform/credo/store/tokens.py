"""The service's tokens. They are in the graph, so that all services on it know them."""

import hashlib

from credo.model.jobs import Role, Token
from credo.store.graph import Graph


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


def _hash(secret: str) -> str:
    """A secret is 256 random bits, so its hash needs no salt and no delay."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
