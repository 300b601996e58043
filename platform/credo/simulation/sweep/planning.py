"""From a network to a sweep, with as much preparation as pays."""

from credo.simulation.network import Network, bucket
from credo.simulation.sweep.components import Search, search
from credo.simulation.sweep.dominators import without_futile_edges
from credo.simulation.sweep.kernel import Sweep
from credo.simulation.sweep.ordering import likeliest_first
from credo.simulation.sweep.schedule import lay_out

_FEW_IN_CYCLES = 32
"""So few nodes in cycles that any order of them will do."""


def plan_sweep(network: Network, found: Search) -> Sweep:
    """Plan the sweep of a network that has been searched from its seed."""
    if found.in_cycles <= _FEW_IN_CYCLES:
        return Sweep(lay_out(network, found.order, found.components))
    return plan_cycles(network, found)


def plan_cycles(network: Network, found: Search) -> Sweep:
    """Plan a sweep after breaking what cycles can be broken, and ordering the rest well."""
    seed = int(found.order[0])
    network = without_futile_edges(network, found)
    components = search(network.starts, network.targets, seed).components
    order = likeliest_first(network, seed)
    _, by_component = bucket(components[order], network.size)
    return Sweep(lay_out(network, order[by_component], components))
