"""Reads the reference proteins that an evaluation may treat as unknown."""

from typing import NamedTuple

from credo.model import Attributes
from credo.store.graph import Graph, State


class Protein(NamedTuple):
    id: str
    sequence: str
    checksum: str
    #: The type, the target and the attributes of each link.
    domains: list[tuple[str, str, Attributes]]


def candidates(graph: Graph, state: State) -> list[str]:
    return list(graph.connection.run("hiding/candidates", datasets=state.reference_keys)[0]["ids"])


def proteins(graph: Graph, state: State, ids: list[str]) -> list[Protein]:
    rows = graph.connection.run("hiding/proteins", ids=ids, datasets=state.reference_keys)
    return [Protein(*row) for row in rows]
