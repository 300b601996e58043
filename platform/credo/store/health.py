"""Asks a server whether it can still write."""

from contextlib import closing

from credo.model import ServerError
from credo.server import Address, Health
from credo.store.connection import Connection, HaltedError
from credo_cypher import query


def health(address: Address) -> Health:
    """Begin one transaction, which a server that has failed to write refuses."""
    try:
        with closing(Connection(address)) as connection:
            list(connection.stream(query("contents/sizes"), {}))
    except HaltedError:
        return "halted"
    except ServerError:
        return "unknown"
    return "sound"
