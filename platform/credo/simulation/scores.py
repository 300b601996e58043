"""The result of a simulation."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from credo.simulation.arrays import Counts, Floats
from credo.simulation.checks import as_nodes
from credo.simulation.graph import UncertainGraph
from credo.simulation.intervals import Z_95, Gap, upper_bound


class Scores(Mapping[Any, float]):
    """For each node's label, the share of trials in which it was reached from the seed.

    Attributes:
        graph: What was simulated.
        estimates: The scores by node index.
        trials: The number of trials behind every score.
        capped: Whether `max_trials` ended the run before the stopping rule was met.
    """

    def __init__(
        self,
        graph: UncertainGraph,
        counts: Counts,
        trials: int,
        trace: Callable[[Counts], list[int]],
        z: float = Z_95,
    ) -> None:
        self.graph = graph
        self.estimates: Floats = counts[: len(graph)] / trials
        self.trials = trials
        self.capped = False
        self._trace = trace
        self._z = z

    def __getitem__(self, label: Hashable) -> float:
        return float(self.estimates[self.graph.index(label)])

    def __iter__(self) -> Iterator[Any]:
        return iter(self.graph.labels)

    def __len__(self) -> int:
        return len(self.graph)

    def __repr__(self) -> str:
        return f"<Scores of {len(self):,} nodes from {self.trials:,} trials>"

    @cached_property
    def low(self) -> Floats:
        """The lower ends of the 95% intervals, by node index."""
        return 1 - self._upper_ends(1 - self.estimates)

    @cached_property
    def high(self) -> Floats:
        """The upper ends of the 95% intervals, by node index."""
        return self._upper_ends(self.estimates)

    def interval(self, label: Hashable) -> tuple[float, float]:
        """A 95% interval for a node's score. It bounds the simulation's error and no other."""
        index = self.graph.index(label)
        return float(self.low[index]), float(self.high[index])

    def ranks(self, indices: ArrayLike) -> Counts:
        """Rank nodes, given by index in any order, in the manner of a competition: 1, 1, 3.

        A node shares the rank before it unless it is separated from the first node of that rank.
        """
        nodes = as_nodes(indices, "indices", len(self))
        order = np.argsort(-self.estimates[nodes], kind="stable")
        gap, first, ranks = self.gaps(nodes[order]), 0, np.empty_like(nodes)
        for position, given in enumerate(order.tolist()):
            if gap(first, position).is_clear():
                first = position
            ranks[given] = first + 1
        return ranks

    def gaps(self, nodes: Counts) -> Callable[[int, int], Gap]:
        """Return a function that compares the nodes at two positions of `nodes`."""
        estimates, traces = self.estimates[nodes].tolist(), self._trace(nodes)
        return lambda i, j: Gap.between(
            estimates[i], estimates[j], (traces[i] ^ traces[j]).bit_count(), self.trials
        )

    def _upper_ends(self, shares: Floats) -> Floats:
        return np.where(shares < 1, np.minimum(upper_bound(shares, self.trials, self._z), 1), 1)
