"""Which kernel suits a graph."""

from typing import Any

from credo.simulation.kernel import Kernel
from credo.simulation.network import Network
from credo.simulation.sweep.components import search
from credo.simulation.sweep.kernel import Sweep
from credo.simulation.sweep.schedule import lay_out


def choose_kernel(network: Network, seed: int, trials: int) -> tuple[Kernel[Any], float]:
    """Pick a kernel, and estimate its cost for a trial."""
    found = search(network.starts, network.targets, seed)
    return Sweep(lay_out(network, found.order, found.components)), len(network.targets) / 30 + 1
