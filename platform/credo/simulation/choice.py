"""Which kernel suits a graph.

A sweep costs the same whatever a trial reaches, and a cascade pays for each node that it does
reach. Short pilot runs tell which is less. Their trials are thrown away, and their costs are
counted and not timed, so the choice neither biases the scores nor varies between machines.
"""

from typing import Any

import numpy as np

from credo.simulation.arrays import Flags, Indices
from credo.simulation.cascade.kernel import Cascade
from credo.simulation.compilation import hot
from credo.simulation.kernel import MEMORY_LIMIT, PLANNING_COST, Kernel, sweep_cost
from credo.simulation.network import Network
from credo.simulation.sweep.components import search
from credo.simulation.sweep.planning import plan_sweep
from credo.simulation.vectors import BLOCK

_FEW_EDGES = 10_000

_QUICK = 5e6
"""A sweep of an ordinary run's trials that costs less than this is not worth a second opinion."""

_ORDINARY_TRIALS = 40_000

_CLOSE = 30
"""A sweep that wins by less than this factor is checked against a longer pilot of the cascade."""


def choose_kernel(network: Network, seed: int, trials: int) -> Kernel[Any]:
    """Pick the kernel that runs so many trials sooner, planning included."""
    edges = len(network.targets)
    coins = int(np.count_nonzero(network.probabilities < 1)) if edges < _FEW_EDGES else edges
    single_pass = sweep_cost(network.size, edges, coins)
    if single_pass * max(trials, _ORDINARY_TRIALS) < _QUICK:
        return plan_sweep(network, search(network.starts, network.targets, seed))

    cascade = Cascade(network, seed)
    cascade.pilot(min(trials, BLOCK), budget=single_pass * BLOCK / 4)
    passes = max(trials, 2 * BLOCK)  # The sweep's own pilot is a block too.
    node_cost, edge_cost = (
        passes * sweep_cost(1, 0, 0),
        passes * sweep_cost(0, 1, 0) + PLANNING_COST,
    )
    if _reach_exceeds(network, seed, node_cost, edge_cost, budget=cascade.trial_cost * trials):
        return cascade

    sweep = plan_sweep(network, search(network.starts, network.targets, seed))
    if sweep.workspace_bytes > MEMORY_LIMIT:
        return cascade
    sweep.pilot(budget=cascade.trial_cost * min(BLOCK, trials / 4))  # It may be in vain.
    if sweep.trial_cost < cascade.trial_cost < _CLOSE * sweep.trial_cost and trials > 50 * BLOCK:
        # One trial that went unusually far may have misled the short pilot.
        longer = min(trials // 50, 32 * BLOCK)
        cascade.pilot(longer, budget=sweep.trial_cost * longer)
    return sweep if sweep.trial_cost < cascade.trial_cost else cascade


def _reach_exceeds(
    network: Network, seed: int, node_cost: float, edge_cost: float, budget: float
) -> bool:
    """Whether all that the seed can reach costs more than the budget. It looks no further."""
    found, queue = np.zeros(network.size, np.bool_), np.empty(network.size, np.uint32)
    return _spend(network, seed, node_cost, edge_cost, budget, found, queue) < 0


@hot
def _spend(
    network: Network,
    seed: int,
    node_cost: float,
    edge_cost: float,
    budget: float,
    found: Flags,
    queue: Indices,
) -> float:
    found[seed], queue[0], head, tail = True, seed, 0, 1
    while head < tail and budget >= 0:
        node, head, budget = queue[head], head + 1, budget - node_cost
        for target in network.targets[network.starts[node] : network.starts[node + 1]]:
            budget -= edge_cost
            if not found[target]:
                found[target], queue[tail], tail = True, target, tail + 1
    return budget
