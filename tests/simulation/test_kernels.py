"""Every kernel, whether or not the engine would choose it, against the oracles."""

import json

import numpy as np
import pytest
from scipy import stats

from credo.simulation import UncertainGraph
from credo.simulation.cascade.kernel import Cascade
from credo.simulation.sampler import Sampler
from credo.simulation.sweep.components import search
from credo.simulation.sweep.kernel import Sweep
from credo.simulation.sweep.planning import plan_cycles
from credo.simulation.sweep.schedule import lay_out
from credo.simulation.vectors import BLOCK
from simulation.oracles import (
    Case,
    assert_plausible,
    assert_same_source,
    enumerate_worlds,
    independent,
    monte_carlo,
    reached,
)


def plain_sweep(network, seed):
    found = search(network.starts, network.targets, seed)
    return Sweep(lay_out(network, found.order, found.components))


KERNELS = {
    "plain sweep": plain_sweep,
    "planned sweep": lambda net, seed: plan_cycles(net, search(net.starts, net.targets, seed)),
    "cascade": Cascade,
    "narrow cascade": lambda network, seed: Cascade(network, seed, most_lanes=4),
}


@pytest.fixture(params=KERNELS)
def sampler(request):
    def make(graph, seed=0, threads=1):
        kernel = KERNELS[request.param](graph.network, seed)
        return Sampler(kernel, graph.presence[seed], np.random.default_rng(7), threads)

    return make


def star(probabilities, group=-1):
    edges = [(0, leaf, p, group) for leaf, p in enumerate(probabilities, 1)]
    return Case([1.0] * (len(edges) + 1), edges).graph()


def small_case(rng):
    """Cycles, loops, parallel edges, uncertain nodes, an uncertain seed, and up to two groups."""

    def probability():
        return float(rng.choice([0, 1, 1, 0.5, 0.97, 0.01, *rng.random(5)]))

    size = int(rng.integers(1, 8))
    presence = [probability() if rng.random() < 0.2 else 1.0 for _ in range(size)]
    edges = [(*rng.integers(size, size=2).tolist(), probability(), -1) for _ in range(size + 4)]
    for group in rng.choice(9, rng.integers(3), replace=False).tolist():
        shares = rng.dirichlet(np.ones(rng.integers(1, 4))) * rng.choice([1, rng.random()])
        edges += [(0, int(rng.integers(size)), min(share, 1), group) for share in shares]
    return Case(presence, [edges[position] for position in rng.permutation(len(edges))])


def tangle(rng, size, edges, probabilities):
    """Mostly short edges both ways, which give nested cycles, bridges and long detours."""
    sources = rng.integers(size, size=edges)
    targets = (sources + rng.choice([-9, -2, -1, -1, 1, 1, 2, 9], edges)) % size
    return independent([0, 0, *sources], [1, size // 2, *targets], [1, 1, *probabilities])


@pytest.fixture(scope="module")
def enumerated():
    rng = np.random.default_rng(0)
    return [(case, enumerate_worlds(case)) for case in (small_case(rng) for _ in range(200))]


def test_small_graphs_agree_with_enumeration(sampler, enumerated):
    for case, exact in enumerated:
        assert_plausible(sampler(case.graph()).count(50_001)[: len(exact)], 50_001, exact)


def test_traces_agree_with_enumeration(sampler, enumerated):
    for case, exact in enumerated[:60]:
        traces = sampler(case.graph()).trace(np.arange(len(exact)))
        assert_plausible([trace.bit_count() for trace in traces], BLOCK, exact)


def test_exact_values(sampler, shared):
    cases = json.loads((shared / "graphs" / "exact.json").read_text())
    assert cases
    for case in cases:
        graph = UncertainGraph.from_edges(*zip(*case["edges"], strict=True), nodes=case["nodes"])
        counts = sampler(graph, graph.index(case["seed"])).count(400_000)
        nodes = [graph.index(label) for label in case["exact"]]
        assert_plausible(counts[nodes], 400_000, np.clip(list(case["exact"].values()), 0, 1))


@pytest.fixture(scope="module")
def tangled():
    rng = np.random.default_rng(3)
    case = tangle(rng, 150, 520, rng.choice([0.3, 0.6, 0.9, 1], 520))
    case = case._replace(presence=[1.0, *rng.choice([0.8, 1, 1], 149)])
    return case, monte_carlo(case, 6000)


def test_long_cycles_agree_with_monte_carlo(sampler, tangled):
    case, expected = tangled
    assert_same_source(sampler(case.graph()).count(20_000)[:150], 20_000, expected, 6000)


@pytest.mark.parametrize("trials", [1, 63, 64, 65, BLOCK, BLOCK + 1])
def test_certain_edges_count_every_trial_once(sampler, trials):
    case = tangle(np.random.default_rng(trials), 200, 500, [1] * 500)
    found = reached(set(range(200)), [edge[:2] for edge in case.edges])
    expected = [trials * (node in found) for node in range(len(case.presence))]
    assert sampler(case.graph()).count(trials).tolist() == expected


def test_a_hub_gives_each_edge_its_own_probability(sampler):
    rng = np.random.default_rng(0)
    probabilities = np.concatenate((rng.random(200), rng.random(9000) / 2000, [0.8, 1, 1 - 1e-9]))
    counts = sampler(star(probabilities)).count(30_000)[1:]
    assert_plausible(counts, 30_000, probabilities)
    assert_plausible(counts[200:-3].sum(), 9000 * 30_000, probabilities[200:-3].mean())


def test_likely_edges_hold_independently(sampler):
    case = independent([0] * 8 + [*range(1, 9)], [*range(1, 9)] + [9] * 8, [0.85] * 8 + [0.1] * 8)
    exact = [1] + [0.85] * 8 + [1 - (1 - 0.085) ** 8]
    assert_plausible(sampler(case.graph()).count(1_000_000), 1_000_000, exact)


def test_a_cascade_that_outgrows_its_queue_counts_as_one_that_does_not(tangled):
    cascade = Cascade(tangled[0].graph().network, 0)
    workspace, counts = cascade.workspace(), []
    room = len(workspace.queue)
    for _ in range(2):
        cascade.run(workspace, 1, 0, 3000)
        counts.append(cascade.counts(workspace).tolist())
    assert len(workspace.queue) > room
    assert counts[0] == counts[1]


def test_tiny_probabilities_are_not_rounded_away(sampler):
    counts = sampler(star([1e-6] * 200)).count(3_000_000)
    assert_plausible(counts[1:].sum(), 200 * 3_000_000, 1e-6)


def test_exactly_one_of_a_full_group_holds(sampler):
    shares = np.random.default_rng(0).dirichlet(np.ones(300))
    counts = sampler(star(shares, group=0)).count(100_000)[1:]
    assert counts.sum() == 100_000
    assert_plausible(counts, 100_000, shares)


@pytest.mark.parametrize("probability", [0.3, 0.004])
def test_coins_are_independent_of_each_other_and_of_other_trials(sampler, probability):
    source = sampler(star([probability] * 12))
    kernel, workspace = source._kernel, source._kernel.workspace()
    rows = [kernel.trace(workspace, key, np.arange(1, 13)) for key in range(400)]
    coins = np.unpackbits(np.array(rows).view(np.uint8), axis=2).astype(bool)  # Key, edge, trial.

    def assert_independent(first, second):
        assert_plausible((first & second).sum(), first.size, probability**2)

    for edge in range(12):
        for other in range(edge):
            assert_independent(coins[:, edge], coins[:, other])
    for lag in (1, 2, 8, 31, 32, 64, 256, 512):
        assert_independent(coins[:, :, lag:], coins[:, :, :-lag])
    assert_independent(coins[1:], coins[:-1])
    # Coins made by XOR of hashes pass in pairs and fail in fours.
    odd = np.logical_xor.reduce(coins.reshape(400, 3, 4, BLOCK), axis=2)
    assert_plausible(odd.sum(), odd.size, (1 - (1 - 2 * probability) ** 4) / 2)


def test_counts_vary_as_those_of_independent_trials_do(sampler):
    source, trials = sampler(star([0.3] * 20)), 8 * BLOCK
    counts = np.array([source.count(trials)[1:] for _ in range(100)])
    statistic = ((counts - 0.3 * trials) ** 2).sum() / (0.21 * trials)
    assert 1e-6 < stats.chi2(counts.size).cdf(statistic) < 1 - 1e-6


def test_threads_change_nothing(sampler, tangled):
    graph = tangled[0].graph()
    several = sampler(graph, threads=3)
    several._task_trials = several._kernel.block * 3  # Many tasks, although the run is short.
    assert several.count(30_001).tolist() == sampler(graph).count(30_001).tolist()
    assert len(several._workspaces) == 3
