"""The Neo4j that Credo runs for a workspace, and how to reach that one or a user's own."""

from credo.server.address import Address
from credo.server.managed import Server, Status

__all__ = ["Address", "Server", "Status"]
