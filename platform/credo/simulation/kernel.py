"""What the two ways of simulating have in common."""

from typing import Protocol, TypeVar

from credo.simulation.arrays import Counts, Words

Workspace = TypeVar("Workspace")

MEMORY_LIMIT = 2_500_000_000
"""The bytes that the workspaces of all threads may take together."""

# What each piece of work costs, in nanoseconds on a desktop processor. Only the ratios matter.
STEP_COST, EDGE_COST, COIN_COST, LOOK_COST = 20, 3, 60, 6  # For a block of the sweep.
ITEM_COST, SHOT_COST = 4, 5  # For one trial of the cascade.


class Kernel(Protocol[Workspace]):
    """A way to simulate one network from one seed. Threads share it, each with a workspace.

    A `key` names an endless sequence of independent trials.
    """

    @property
    def block(self) -> int:
        """The number of trials that are simulated together."""

    @property
    def workspace_bytes(self) -> int:
        """The most memory that one workspace can come to use."""

    def workspace(self) -> Workspace:
        """Allocate what one thread writes to."""

    def run(self, workspace: Workspace, key: int, start: int, stop: int) -> float:
        """Simulate trials `start`, which begins a block, up to `stop`, and count what they reach.

        Returns the cost: about the nanoseconds taken, but reckoned from the work done, so that
        what is decided by it is the same on every machine.
        """

    def counts(self, workspace: Workspace) -> Counts:
        """For each node, how many trials have reached it since this was last asked."""

    def trace(self, workspace: Workspace, key: int, nodes: Counts) -> Words:
        """For each of `nodes`, a bit for each of the first `BLOCK` trials: whether it got there."""
