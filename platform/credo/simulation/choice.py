"""Which kernel suits a graph.

A sweep costs the same whatever a trial reaches, and a cascade pays for each node that it does
reach. Short pilot runs tell which is less. Their trials are thrown away, and their costs are
counted and not timed, so the choice neither biases the scores nor varies between machines.
"""

from typing import Any

import numpy as np

from credo.simulation.cascade.kernel import Cascade
from credo.simulation.kernel import MEMORY_LIMIT, PLANNING_COST, Kernel, sweep_cost
from credo.simulation.network import Network
from credo.simulation.sweep.components import search
from credo.simulation.sweep.planning import plan_sweep
from credo.simulation.vectors import BLOCK

_FEW_EDGES = 10_000

_QUICK = 5e6
"""A sweep of an ordinary run's trials that costs less than this is not worth a second opinion."""

_ORDINARY_TRIALS = 40_000


def choose_kernel(network: Network, seed: int, trials: int) -> Kernel[Any]:
    """Pick the kernel that runs so many trials sooner, planning included."""
    edges = len(network.targets)
    coins = int(np.count_nonzero(network.probabilities < 1)) if edges < _FEW_EDGES else edges
    single_pass = sweep_cost(network.size, edges, coins)
    if single_pass * max(trials, _ORDINARY_TRIALS) < _QUICK:
        return plan_sweep(network, search(network.starts, network.targets, seed))

    cascade = Cascade(network, seed)
    cascade.pilot(min(trials, BLOCK), budget=single_pass * BLOCK / 4)
    if cascade.trial_cost * trials < single_pass * BLOCK / 4:
        return cascade

    found = search(network.starts, network.targets, seed)
    edges = int(np.diff(network.starts)[found.order].sum())
    least_pass = sweep_cost(len(found.order), edges, coins=0)
    if cascade.trial_cost * trials < PLANNING_COST * edges + least_pass * max(trials, 2 * BLOCK):
        return cascade

    sweep = plan_sweep(network, found)
    if sweep.workspace_bytes > MEMORY_LIMIT:
        return cascade
    sweep.pilot(budget=cascade.trial_cost * BLOCK)
    return sweep if sweep.trial_cost < cascade.trial_cost else cascade
