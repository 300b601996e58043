"""Reads the reference's proteins that have something to pass on."""

from collections.abc import Collection, Iterator
from sys import intern
from typing import NamedTuple

from credo.model.progress import Step
from credo.portions import portions
from credo.store.graph import Graph, State
from credo.store.records import AT_ONCE
from credo.trust.evidence import EXPERIMENTAL


class Donor(NamedTuple):
    id: str
    checksum: str
    length: int
    #: The ids of its annotations, and how many of its claims come from experiments.
    terms: tuple[str, ...]
    experiments: int
    clusters: tuple[str, ...]

    @property
    def has_function(self) -> bool:
        """Tell whether more is known of it than a name."""
        return any(not term.startswith("Product:") for term in self.terms)


class Donors:
    def __init__(self, graph: Graph, state: State) -> None:
        self._graph, self._state = graph, state

    def checksums(self) -> dict[str, str]:
        """Give the checksum of the sequence that each protein of the reference shows."""
        rows = self._graph.connection.run("donors/checksums", datasets=self._state.reference_keys)
        return dict(rows[0]["checksums"])

    def among(self, ids: Collection[str]) -> Iterator[Donor]:
        """Yield those of some proteins that have annotations."""
        shared = {"datasets": self._state.reference_keys, "experimental": sorted(EXPERIMENTAL)}
        for done, some in enumerate(portions(ids, AT_ONCE)):
            if len(ids) > AT_ONCE:
                self._graph.progress(Step("Reading the annotations", done * AT_ONCE, len(ids)))
            (row,) = self._graph.connection.run("donors/annotations", None, ids=some, **shared)
            for id, checksum, length, terms, experiments, clusters in row["donors"]:
                yield Donor(
                    id, checksum, length, tuple(map(intern, terms)), experiments, tuple(clusters)
                )

    def sequences(self, ids: Collection[str]) -> Iterator[str]:
        """Yield the sequences of those of some proteins that are still loaded, in order."""
        for some in portions(ids, AT_ONCE // 10):
            yield from self._graph.connection.run("donors/sequences", ids=some)[0]["sequences"]
