"""Reads the taxonomy, and the taxa to which GO confines its terms."""

from collections.abc import Collection
from typing import NamedTuple

from credo.store.graph import Graph, State


class Taxon(NamedTuple):
    id: str
    name: str | None
    #: The taxon into which NCBI has merged this one.
    successor: str | None
    parent: str | None
    #: The names of its ancestors from the root down, as UniProt lists them.
    lineage: list[str]


class Constraint(NamedTuple):
    """Some terms are `only` in a taxon, or else never in it. A union has several `members`."""

    taxon: str
    only: bool
    terms: list[str]
    members: list[str]


class Taxa:
    def __init__(self, graph: Graph, state: State) -> None:
        self._run = graph.connection.run
        self._datasets = state.keys

    def with_ancestors(self, ids: Collection[str]) -> dict[str, Taxon]:
        found: dict[str, Taxon] = {}
        while ids:
            rows = self._run("taxa/read", ids=list(ids), datasets=self._datasets)
            level = [Taxon(*row) for row in rows]
            found.update((taxon.id, taxon) for taxon in level)
            ids = {id for t in level if (id := t.successor or t.parent) and id not in found}
        return found

    def named(self, names: Collection[str]) -> dict[str, list[str]]:
        """Give the ids of the taxa that have each of some names, whatever their letter case."""
        rows = self._run("taxa/named", names=[n.lower() for n in names], datasets=self._datasets)
        return {name: sorted(id for id, found in rows if found == name.lower()) for name in names}

    def beginning_with(self, words: str) -> list[str]:
        return [id for (id,) in self._run("taxa/beginning", words=words)]

    def constraints(self) -> list[Constraint]:
        return [Constraint(*row) for row in self._run("taxa/constraints", datasets=self._datasets)]
