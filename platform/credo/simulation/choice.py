"""Which kernel suits a graph.

A sweep costs the same whatever a trial reaches, and a cascade pays for each node that it does
reach. Short pilot runs tell which is less. Their trials are thrown away, and their costs are
counted and not timed, so the choice neither biases the scores nor varies between machines.
"""

from typing import Any, NamedTuple

import numpy as np

from credo.simulation.cascade.kernel import Cascade
from credo.simulation.kernel import COIN_COST, EDGE_COST, MEMORY_LIMIT, STEP_COST, Kernel
from credo.simulation.network import Network
from credo.simulation.sweep.components import search
from credo.simulation.sweep.planning import plan_sweep
from credo.simulation.vectors import BLOCK

_NEGLIGIBLE = 80
"""A cost for a trial so low that no cascade could save the price of its pilot."""

_PLANNING_COST = 100
"""For each edge within reach."""

_PILOT_TRIALS = 256


class Choice(NamedTuple):
    """A kernel, and about the nanoseconds that it takes for a trial."""

    kernel: Kernel[Any]
    trial_cost: float


def choose_kernel(network: Network, seed: int, trials: int) -> Choice:
    """Pick the kernel that runs so many trials sooner, planning included."""
    coins = np.count_nonzero(network.probabilities < 1)
    block_cost = STEP_COST * network.size + EDGE_COST * len(network.targets) + COIN_COST * coins
    if block_cost < _NEGLIGIBLE * BLOCK:
        found = search(network.starts, network.targets, seed)
        return Choice(plan_sweep(network, found), block_cost / BLOCK)

    cascade = _try_cascade(network, seed, budget=block_cost / 4)
    if cascade.trial_cost * trials < block_cost:
        return cascade

    found = search(network.starts, network.targets, seed)
    edges = int(np.diff(network.starts)[found.order].sum())
    least_block_cost = STEP_COST * len(found.order) + EDGE_COST * edges
    if cascade.trial_cost * trials < _PLANNING_COST * edges + least_block_cost * trials / BLOCK:
        return cascade

    sweep = plan_sweep(network, found)
    if sweep.workspace_bytes > MEMORY_LIMIT:
        return cascade
    cost = sweep.pilot(budget=cascade.trial_cost * BLOCK) / BLOCK
    return Choice(sweep, cost) if cost < cascade.trial_cost else cascade


def _try_cascade(network: Network, seed: int, budget: float) -> Choice:
    cascade = Cascade(network, seed)
    workspace = cascade.workspace()
    trials, cost = 0, 0.0
    while trials < _PILOT_TRIALS and cost < budget:
        cost += cascade.run(workspace, trials, 0, trials + 1)
        trials += trials + 1
    return Choice(cascade, cost / trials)
