"""What the two ways of simulating have in common.

A *cost* is about the nanoseconds that something takes on a desktop processor. It is reckoned from
the work done and never timed, so that what is decided by it is the same on every machine.
"""

from typing import Protocol, TypeVar

from credo.simulation.arrays import Counts, Words
from credo.simulation.vectors import BLOCK

Workspace = TypeVar("Workspace")

MEMORY_LIMIT = 2_200_000_000
"""The bytes that the workspaces of all threads may take together."""

STEP_COST, EDGE_COST, COIN_COST, LOOK_COST = 15, 3, 45, 8  # In a block of the sweep.
CHUNK_COST, ITEM_COST, SHOT_COST, TOSS_COST, DETOUR_COST = 50, 4, 6, 3, 10  # In the cascade.
PLANNING_COST = 100  # For each edge of a sweep.


def sweep_cost(steps: int, edges: int, coins: int) -> float:
    """The cost for a trial of one pass over a graph, which is all that one without cycles needs."""
    return (STEP_COST * steps + EDGE_COST * edges + COIN_COST * coins) / BLOCK


class Kernel(Protocol[Workspace]):
    """A way to simulate one network from one seed. Threads share it, each with a workspace.

    A `key` names an endless sequence of independent trials.
    """

    block: int
    """The number of trials that are simulated together."""

    trial_cost: float
    """An estimate, which a pilot run improves."""

    @property
    def workspace_bytes(self) -> float:
        """About the memory that one workspace comes to use."""

    def workspace(self) -> Workspace:
        """Allocate what one thread writes to."""

    def run(self, workspace: Workspace, key: int, start: int, stop: int) -> None:
        """Simulate trials `start`, which begins a block, up to `stop`; count what they reach."""

    def counts(self, workspace: Workspace) -> Counts:
        """For each node, how many trials have reached it since this was last asked."""

    def trace(self, workspace: Workspace, key: int, nodes: Counts) -> Words:
        """For each of `nodes`, a bit for each of the first `BLOCK` trials: whether it got there."""
