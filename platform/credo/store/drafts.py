"""Seeds that curators create in Cypher, which lack the key that makes them Credo's."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from credo.model import Attributes
from credo.model.records import NewLink
from credo.store.connection import Transaction
from credo.store.graph import Graph, State
from credo.store.seeds import rated, write_links


class Draft(NamedTuple):
    """Its values are whatever was typed."""

    element: str
    name: Any
    batch: Any
    sequence: Any
    query: Any
    links: list[tuple[str, str, Attributes]]


def list_drafts(graph: Graph) -> list[Draft]:
    return [Draft(*row) for row in graph.connection.run("drafts/list")]


def adopt(
    graph: Graph, state: State, draft: Draft, properties: Attributes, links: Sequence[NewLink]
) -> bool:
    """Make a seed of a draft, unless its batch has one of that name."""

    def write(transaction: Transaction) -> bool:
        adopted = transaction.run("drafts/adopt", element=draft.element, properties=properties)
        if adopted and links:
            write_links({properties["key"]: rated(state, links, supplied=True)}, None)(transaction)
        return bool(adopted)

    return graph.write_at(state, write)
