"""Planning and the choice of kernel, which a test of the scores cannot see."""

import networkx as nx
import numpy as np
import pytest

from credo.simulation import UncertainGraph
from credo.simulation.cascade.kernel import Cascade
from credo.simulation.choice import choose_kernel
from credo.simulation.sweep.components import search
from credo.simulation.sweep.dominators import without_futile_edges
from credo.simulation.sweep.kernel import Sweep
from credo.simulation.sweep.ordering import likeliest_first


def network_of(graph, probability=0.5):
    sources, targets = zip(*graph.to_directed().edges, strict=True)
    chances = np.full(len(sources), probability)
    return UncertainGraph.from_arrays(np.ones(len(graph)), sources, targets, chances).network


@pytest.fixture(scope="module")
def digraphs():
    return [nx.gnm_random_graph(40, 45 + n % 60, seed=n, directed=True) for n in range(200)]


def test_components_are_those_of_networkx_in_topological_order(digraphs):
    for graph in digraphs:
        network = network_of(graph)
        found = search(network.starts, network.targets, 0)
        part = graph.subgraph(nx.descendants(graph, 0))
        expected = list(nx.strongly_connected_components(part))
        numbers = found.components
        assert sorted(found.order) == sorted([0, *part])
        assert (np.diff(numbers[found.order].astype(int)) >= 0).all()
        assert all(numbers[source] <= numbers[target] for source, target in part.edges)
        assert all(set((numbers == numbers[min(c)]).nonzero()[0]) == c for c in expected)
        assert found.in_cycles == sum(len(c) for c in expected if len(c) > 1)


def test_just_the_edges_into_dominators_are_dropped(digraphs):
    for graph in digraphs:
        above = nx.immediate_dominators(graph, 0) | {0: 0}

        def dominates(upper, lower, above=above):
            return upper == lower or (lower != 0 and dominates(upper, above[lower]))

        network = network_of(graph)
        kept = without_futile_edges(network, search(network.starts, network.targets, 0))
        sources = np.arange(40).repeat(np.diff(kept.starts))
        assert set(zip(sources, kept.targets, strict=True)) == {
            (u, v) for u, v in graph.edges if u in above and not dominates(v, u)
        }


def test_the_likeliest_node_comes_next():
    sources, targets = [0, 0, 0, 0, 3, 1, 5], [1, 2, 3, 4, 1, 2, 0]
    chances = [0.1, 0.2, 0.9, 0.5, 0.9, 0.1, 1]
    graph = UncertainGraph.from_arrays(np.ones(6), sources, targets, chances)
    assert likeliest_first(graph.network, 0).tolist() == [0, 3, 1, 4, 2]


@pytest.mark.parametrize(
    ("graph", "probability", "trials", "expected"),
    [
        (nx.star_graph(1000), 0.001, 40_000, Sweep),
        (nx.star_graph(1000), 0.001, 10**8, Cascade),
        (nx.random_regular_graph(6, 3000, seed=0), 0.05, 40_000, Cascade),
        (nx.random_regular_graph(6, 3000, seed=0), 0.5, 40_000, Sweep),
        (nx.random_regular_graph(6, 3000, seed=0), 0.5, 3, Cascade),
    ],
    ids=["too quick to matter", "a long run", "few reached", "most reached", "no plan pays"],
)
def test_the_choice_of_kernel(graph, probability, trials, expected):
    assert isinstance(choose_kernel(network_of(graph, probability), 0, trials), expected)


def test_a_sweep_that_would_take_too_much_memory_is_passed_over(monkeypatch):
    monkeypatch.setattr("credo.simulation.choice.MEMORY_LIMIT", 100_000)
    network = network_of(nx.random_regular_graph(6, 3000, seed=0))
    assert isinstance(choose_kernel(network, 0, 40_000), Cascade)
