"""Slow and obvious ways to compute reliability, and a test of agreement with them."""

from itertools import product
from math import prod
from typing import NamedTuple

import numpy as np
from scipy import sparse, stats

from credo.simulation import UncertainGraph


class Case(NamedTuple):
    """A graph whose seed is node 0. An edge is (source, target, probability, group)."""

    presence: list[float]
    edges: list[tuple[int, int, float, int]]

    def graph(self):
        columns = zip(*self.edges, strict=True) if self.edges else [[]] * 4
        return UncertainGraph.from_arrays(self.presence, *columns)


def independent(sources, targets, probabilities):
    """A case of certain nodes and no groups."""
    edges = [(*edge, -1) for edge in zip(sources, targets, probabilities, strict=True)]
    return Case([1.0] * (max(*sources, *targets) + 1), edges)


def reached(nodes, edges):
    """The nodes that node 0 leads to, in a world where just these nodes and edges exist."""
    found = {0} & nodes
    while new := {target for source, target in edges if source in found} & nodes - found:
        found |= new
    return found


def enumerate_worlds(case):
    """Sum over every way that things can turn out."""
    choices = [[({node}, [], p), (set(), [], 1 - p)] for node, p in enumerate(case.presence)]
    groups = {}
    for number, (source, target, p, group) in enumerate(case.edges):
        alternatives = groups.setdefault(group if group >= 0 else -1 - number, [])
        alternatives.append((set(), [(source, target)], p))
    for members in groups.values():
        choices.append([*members, (set(), [], 1 - sum(p for _, _, p in members))])

    exact = np.zeros(len(case.presence))
    for world in product(*([way for way in ways if way[2] > 0] for ways in choices)):
        nodes, edges, chances = zip(*world, strict=True)
        found = reached(set().union(*nodes), [edge for part in edges for edge in part])
        exact[list(found)] += prod(chances)
    return exact.clip(0, 1)


def monte_carlo(case, trials):
    """Count by tossing every coin and searching what is left, one trial at a time. No groups."""
    rng, size = np.random.default_rng(1), len(case.presence)
    sources, targets, probabilities, _ = map(np.array, zip(*case.edges, strict=True))
    presence, counts = np.array(case.presence), np.zeros(size, int)
    for _ in range(trials):
        exists = rng.random(size) < presence
        holds = (rng.random(len(sources)) < probabilities) & exists[targets]
        world = sparse.csr_array(
            (np.ones(holds.sum()), (sources[holds], targets[holds])), shape=(size, size)
        )
        counts[sparse.csgraph.breadth_first_order(world, 0, return_predecessors=False)] += exists[0]
    return counts


def assert_plausible(counts, trials, exact):
    """Fail if any count is one that chance gives less than once in ten million."""
    law = stats.binom(trials, exact)
    tails = np.atleast_1d(np.minimum(law.cdf(counts), law.sf(np.subtract(counts, 1))))
    assert tails.min() > 1e-7, f"{np.divide(counts, trials)} is not {exact}, at {tails.argmin()}"


def assert_same_source(counts, trials, other_counts, other_trials):
    """The same for two samples, by Fisher's exact test."""
    pooled = (counts + other_counts) / (trials + other_trials)
    error = np.sqrt(pooled * (1 - pooled) * (1 / trials + 1 / other_trials))
    # Exact tails are slow, and only a count that lies far out can fail.
    (far,) = (abs(counts / trials - other_counts / other_trials) > 4 * error).nonzero()
    for node in far:
        table = [
            [counts[node], trials - counts[node]],
            [other_counts[node], other_trials - other_counts[node]],
        ]
        assert stats.fisher_exact(table).pvalue > 1e-8, f"node {node}: {table}"
