"""The cascade as a `Kernel`: its memory, and how many trials it runs together."""

from dataclasses import dataclass

import numpy as np

from credo.simulation.arrays import Counts, Flags, Indices, Words
from credo.simulation.cascade.search import QUEUE_MARGIN, Scratch, cascade
from credo.simulation.cascade.volleys import most_volleys
from credo.simulation.kernel import ITEM_COST
from credo.simulation.network import Network
from credo.simulation.vectors import BLOCK

_MOST_LANES = 512

_MOST_ITEMS = 2**31
"""An item is a 32-bit number, so the largest graphs get fewer lanes."""

_MOST_QUEUED = 2**22
"""So do those in which a trial reaches so much that a block would queue more than this."""

_NO_NODES = np.empty(0, np.int64)


@dataclass
class Workspace:
    """What one thread writes to."""

    scratch: Scratch
    queue: Indices
    counts: Counts


class Cascade:
    """The `Kernel` that needs no plan: it prepares a node when a trial first reaches it."""

    def __init__(self, network: Network, seed: int, most_lanes: int = _MOST_LANES) -> None:
        self._network, self._seed = network, seed
        self._volleys = most_volleys(network)
        self.block = _power_of_two(min(_MOST_ITEMS / self._volleys, most_lanes))
        self.trial_cost = float(ITEM_COST)

    @property
    def workspace_bytes(self) -> float:
        queued = self.block * self.trial_cost / ITEM_COST
        return self._network.size * (40 + self.block / 8) + 12 * self._volleys + 4 * queued

    def pilot(self, trials: int, budget: float) -> None:
        """Take the cost from about so many trials, or from as many as the budget allows."""
        workspace, done, cost = self.workspace(), 0, 0
        while not done or (done < trials and cost < budget):
            cost += self._run(workspace, done, 0, done + 1)[0]
            done += done + 1
        self.trial_cost = cost / done
        self.block = _power_of_two(min(self.block, _MOST_QUEUED * ITEM_COST / self.trial_cost))

    def workspace(self) -> Workspace:
        return Workspace(
            Scratch.allocate(self._network, self.block),
            queue=np.empty(QUEUE_MARGIN + 64 * self.block, np.uint32),
            counts=np.zeros(self._volleys, np.int64),
        )

    def run(self, workspace: Workspace, key: int, start: int, stop: int) -> None:
        self._run(workspace, key, start, stop)

    def counts(self, workspace: Workspace) -> Counts:
        counts, workspace.counts = workspace.counts, np.zeros(self._volleys, np.int64)
        return counts[: self._network.size]

    def trace(self, workspace: Workspace, key: int, nodes: Counts) -> Words:
        _, seen = self._run(workspace, key, 0, BLOCK, np.array(nodes))
        self.counts(workspace)
        return np.packbits(seen, axis=1, bitorder="little").view(np.uint64)

    def _run(
        self, space: Workspace, key: int, start: int, stop: int, watched: Counts = _NO_NODES
    ) -> tuple[int, Flags]:
        seen, total = np.empty((len(watched), BLOCK), np.bool_), 0
        graph = self._network, self._seed, self.block.bit_length() - 1
        while True:
            memory = space.scratch, space.queue, space.counts
            start, cost = cascade(*graph, *memory, key, start, stop, watched, seen)
            total += cost
            if start == stop:
                return total, seen
            # The block that ran out of room is run again from the same bits, so nothing is biased.
            space.queue = np.empty(3 * len(space.queue), np.uint32)


def _power_of_two(limit: float) -> int:
    return 1 << max(int(limit).bit_length() - 1, 0)
