"""Where a Neo4j server listens, and how to sign in."""

import os
from dataclasses import dataclass, field
from typing import Self

from credo.model import ServerError


@dataclass(frozen=True)
class Address:
    uri: str
    user: str
    password: str = field(repr=False)
    database: str | None = None

    @classmethod
    def from_environment(cls) -> Self | None:
        """The user's own server, if `NEO4J_URI` names one."""
        if not (uri := os.environ.get("NEO4J_URI")):
            return None
        if "@" in uri:
            raise ServerError("NEO4J_URI must hold no user name or password; set NEO4J_PASSWORD")
        if "NEO4J_PASSWORD" not in os.environ:
            raise ServerError("NEO4J_URI is set, so NEO4J_PASSWORD must be set too")
        return cls(
            uri,
            os.environ.get("NEO4J_USERNAME") or "neo4j",
            os.environ["NEO4J_PASSWORD"],
            os.environ.get("NEO4J_DATABASE") or None,
        )
