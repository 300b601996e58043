"""Reads clusters, and the annotations by which their members are ranked."""

from collections.abc import Iterator
from typing import Any

from credo.store.graph import Graph, State
from credo_cypher import query

#: A protein's id, its rank, and its identity with the representative.
Membership = tuple[str, int | None, float | None]


class StoredClusters:
    def __init__(self, graph: Graph, state: State) -> None:
        self._connection = graph.connection
        self._datasets = state.reference_keys

    def members(self, key: str) -> dict[str, list[Membership]]:
        return dict(self._pairs("members", key=key))

    def parents_of_functions(self) -> dict[str, list[str]]:
        return dict(self._pairs("terms"))

    def holders(self, terms: list[str]) -> Iterator[tuple[str, list[str]]]:
        return self._pairs("annotated", terms=terms)

    def primaries(self) -> dict[str, str]:
        return dict(self._pairs("aliases"))

    def proteins_of_genes(self) -> dict[str, list[str]]:
        return dict(self._pairs("genes"))

    def _pairs(self, name: str, **parameters: Any) -> Iterator[tuple[str, Any]]:
        asked = {"datasets": self._datasets, **parameters}
        return (
            (id, said) for id, said in self._connection.stream(query(f"clusters/{name}"), asked)
        )
