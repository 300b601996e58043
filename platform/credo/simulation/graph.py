"""A directed graph whose nodes and edges each exist with some probability."""

import math
from collections.abc import Hashable, Iterable, Mapping, Sequence
from numbers import Integral
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from credo.simulation.arrays import NONE, Counts, Floats, Indices
from credo.simulation.checks import (
    SimulationError,
    as_floats,
    as_integers,
    as_nodes,
    check_edge_columns,
    check_probabilities,
)
from credo.simulation.network import build_network

_LARGEST = 2**29
"""So that whatever the kernels number fits in 32 bits."""

_ROUNDING = 1e-6
"""How far above 1 a group's probabilities may sum: enough for shares in single precision."""


class UncertainGraph:
    """An uncertain graph, checked and ready to simulate. Build one with a `from_` method.

    Nodes and edges exist independently, parallel edges included. The exception is an exclusive
    group: at most one of its edges holds in a trial, each with its own probability. `groups`
    gives every edge the number of its group, or -1. The edges of a group must leave the seed.

    Attributes:
        labels: The nodes, in the order of their indices.
        presence: The probability of each node, by index.
    """

    def __init__(
        self,
        presence: ArrayLike,
        sources: ArrayLike,
        targets: ArrayLike,
        probabilities: ArrayLike,
        groups: ArrayLike | None = None,
        indices: Mapping[Any, int] | None = None,
    ) -> None:
        self._indices = indices
        self.presence, chances = as_floats(presence), as_floats(probabilities)
        labels = range(len(self)) if indices is None else list(indices)
        self.labels: Sequence[Any] = labels
        tails = as_nodes(sources, "sources", len(self))
        heads = as_nodes(targets, "targets", len(self))
        check_edge_columns(sources=len(tails), targets=len(heads), probabilities=len(chances))
        check_probabilities(self.presence, lambda at: f"node {labels[at]!r}")
        check_probabilities(
            chances, lambda at: f"edge {labels[tails[at]]!r} -> {labels[heads[at]]!r}"
        )
        if len(self) + len(chances) > _LARGEST:
            raise SimulationError(f"a graph may have at most {_LARGEST:,} nodes and edges together")
        numbers = _number_groups(groups, chances)
        self._group_sources = set(tails[numbers != NONE].tolist())
        self.network = build_network(self.presence, tails, heads, chances, numbers)
        self.presence.flags.writeable = False

    @classmethod
    def from_arrays(
        cls,
        presence: ArrayLike,
        sources: ArrayLike,
        targets: ArrayLike,
        probabilities: ArrayLike,
        groups: ArrayLike | None = None,
    ) -> Self:
        """Build a graph on the nodes 0, 1, 2, ..., whose probabilities are `presence`."""
        return cls(presence, sources, targets, probabilities, groups)

    @classmethod
    def from_edges(
        cls,
        sources: Iterable[Hashable],
        targets: Iterable[Hashable],
        probabilities: ArrayLike,
        *,
        nodes: Mapping[Any, float] | None = None,
        groups: ArrayLike | None = None,
    ) -> Self:
        """Build a graph on any hashable labels. A node that `nodes` leaves out is certain.

        Nodes are indexed as they first appear in `nodes`, then `sources`, then `targets`.
        """
        nodes = {} if nodes is None else nodes
        if not isinstance(nodes, Mapping):
            raise SimulationError("nodes must map each label to its probability")
        indices = {label: index for index, label in enumerate(nodes)}
        tails, heads = _index_labels(sources, indices), _index_labels(targets, indices)
        if any(isinstance(label, float) and math.isnan(label) for label in indices):
            raise SimulationError("a node's label is NaN, as an empty cell of a table becomes")
        presence = [*nodes.values(), *[1.0] * (len(indices) - len(nodes))]
        return cls(presence, tails, heads, probabilities, groups, indices)

    @classmethod
    def from_networkx(cls, graph: Any, *, probability: str = "probability") -> Self:
        """Read a networkx graph of any class. An undirected edge can be crossed both ways.

        Every edge needs the attribute that `probability` names; a node without it is certain.
        """
        edges = list(graph.edges(data=probability))
        for source, target, value in edges:
            if value is None:
                raise SimulationError(f"edge {source!r} -> {target!r} has no {probability!r}")
        if not graph.is_directed():
            # A search from one seed needs an edge in one direction only, so a coin for each
            # direction gives the same probabilities as a shared one.
            edges += [(target, source, value) for source, target, value in edges]
        sources, targets, values = ([edge[column] for edge in edges] for column in range(3))
        nodes = dict(graph.nodes(data=probability, default=1.0))
        return cls.from_edges(sources, targets, values, nodes=nodes)

    @classmethod
    def from_scipy(cls, matrix: Any, *, presence: ArrayLike | None = None) -> Self:
        """Read a sparse matrix in which entry (i, j) is the probability of the edge i -> j."""
        size = matrix.shape[0]
        if matrix.shape != (size, size):
            raise SimulationError(f"the matrix must be square, not of shape {matrix.shape}")
        if presence is not None and np.size(presence) != size:
            raise SimulationError(f"presence must have a probability for each of {size} nodes")
        entries = matrix.tocoo(copy=True)
        entries.sum_duplicates()  # To scipy, an entry that is stored twice means the sum.
        presence = np.ones(size) if presence is None else presence
        return cls(presence, entries.row, entries.col, entries.data)

    def __len__(self) -> int:
        return len(self.presence)

    def __repr__(self) -> str:
        return f"<UncertainGraph of {len(self):,} nodes>"

    def index(self, label: Hashable) -> int:
        """Find a node's index, or raise `KeyError`."""
        if self._indices is not None:
            return self._indices[label]
        if isinstance(label, Integral) and 0 <= int(label) < len(self):
            return int(label)
        raise KeyError(label)

    def seed_index(self, seed: Hashable) -> int:
        """Find a node's index, and check that the graph can be simulated from there."""
        try:
            index = self.index(seed)
        except (KeyError, TypeError):
            raise SimulationError(f"the seed {seed!r} is not a node of the graph") from None
        if strays := self._group_sources - {index}:
            raise SimulationError(
                f"the edges of an exclusive group must leave the seed {seed!r}, "
                f"but one leaves {self.labels[min(strays)]!r}"
            )
        return index


def as_graph(graph: Any) -> UncertainGraph:
    """Accept a graph of ours, of networkx or of scipy, without importing either library."""
    if isinstance(graph, UncertainGraph):
        return graph
    if hasattr(graph, "is_directed") and hasattr(graph, "edges"):
        return UncertainGraph.from_networkx(graph)
    if hasattr(graph, "tocoo"):
        return UncertainGraph.from_scipy(graph)
    raise SimulationError(
        "the graph must be an UncertainGraph, a networkx graph or a scipy sparse matrix, "
        f"not {type(graph).__name__}"
    )


def _index_labels(labels: Iterable[Hashable], indices: dict[Any, int]) -> Counts:
    """Look the labels up, giving each new one the next index."""
    if isinstance(labels, np.ndarray):
        labels = labels.tolist()  # Python's own numbers and strings hash faster and print better.
    try:
        return np.fromiter((indices.setdefault(label, len(indices)) for label in labels), np.int64)
    except TypeError as error:
        raise SimulationError(f"nodes must be a sequence of hashable labels: {error}") from None


def _number_groups(groups: ArrayLike | None, probabilities: Floats) -> Indices:
    """Check the groups, and number them from 0."""
    numbers = np.full(len(probabilities), NONE, np.uint32)
    if groups is None:
        return numbers
    given = as_integers(groups, "groups")
    check_edge_columns(probabilities=len(probabilities), groups=len(given))
    (members,) = (given != -1).nonzero()
    names = sorted(set(given[members].tolist()))
    if names and names[0] < 0:
        raise SimulationError(f"a group is a number from 0 up, or -1 for none, not {names[0]}")
    numbers[members] = np.searchsorted(names, given[members])
    for name, total in zip(
        names, np.bincount(numbers[members], probabilities[members]), strict=True
    ):
        if total > 1 + _ROUNDING:
            raise SimulationError(f"the probabilities of group {name} sum to {total:.7g}, above 1")
    return numbers
