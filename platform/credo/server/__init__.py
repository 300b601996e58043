"""The Neo4j that Credo runs for a workspace, and how to reach that one or a user's own."""

from credo.server.address import Address
from credo.server.managed import Health, Server
from credo.server.status import Status

__all__ = ["Address", "Health", "Server", "Status"]
