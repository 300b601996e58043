"""The engine's one entry point."""

from collections.abc import Hashable
from numbers import Real
from typing import Any

import numpy as np

from credo.cores import available_threads
from credo.simulation.checks import SimulationError, as_positive
from credo.simulation.choice import choose_kernel
from credo.simulation.graph import UncertainGraph, as_graph
from credo.simulation.sampler import Sampler
from credo.simulation.scores import Scores
from credo.simulation.stopping import Leaders, best_five, run_until_settled, trials_for

MAX_TRIALS = 1_000_000_000


def reliability(
    graph: UncertainGraph | Any,
    seed: Hashable,
    *,
    trials: int | None = None,
    precision: float = 0.005,
    max_trials: int | None = None,
    rng: int | np.random.Generator | None = 0,
    threads: int | None = None,
    leaders: Leaders | None = None,
) -> Scores:
    """Estimate, for every node, the probability that it can be reached from the seed.

    A trial decides which nodes and edges exist. It reaches a node if a path of those leads there
    from the seed, both ends included. A score is the share of trials that reach the node; to
    compute it exactly is #P-hard. Time is at most about linear in trials times edges, and memory
    does not depend on the trials.

    Args:
        graph: An `UncertainGraph`, a networkx graph or a scipy sparse matrix.
        seed: The label of the node to start from.
        trials: Run exactly so many, instead of as many as the next three options call for.
        precision: Go on until every 95% interval is within this of its score, and neighbouring
            leaders are separated or known to be within 0.4 times this of each other.
        max_trials: Stop here regardless, and set `Scores.capped`. By default 2**20, or as many
            as a finer precision needs.
        leaders: Given the current scores by node index, returns the indices, best first, of the
            nodes whose order matters. By default, the five best other than the seed.
        rng: The same number gives the same scores, on any number of threads.
        threads: The most to use. By default, one for each CPU that the process may use.

    Raises:
        SimulationError: If the graph, the seed or an option is not valid.

    Example:
        >>> graph = UncertainGraph.from_edges("aab", "bcc", [0.5, 0.2, 1.0])
        >>> round(reliability(graph, "a")["c"], 1)
        0.6
    """
    graph = as_graph(graph)
    start = graph.seed_index(seed)
    if not isinstance(precision, Real) or not 1e-5 <= precision < 1:
        raise SimulationError(f"precision must be from 0.00001 to below 1, not {precision!r}")
    if max_trials is None:
        max_trials = max(2**20, 2 * trials_for(precision))
    max_trials = as_positive(max_trials, "max_trials")
    if leaders is not None and not callable(leaders):
        raise SimulationError("leaders must be a function from the scores to node indices")
    trials = None if trials is None else as_positive(trials, "trials")
    if trials and trials > MAX_TRIALS:
        raise SimulationError(f"trials must be at most {MAX_TRIALS:,}, not {trials:,}")
    threads = available_threads() if threads is None else as_positive(threads, "threads")
    try:
        generator = np.random.default_rng(rng)
    except (TypeError, ValueError):
        raise SimulationError(f"rng must be a whole number from 0 up, not {rng!r}") from None

    expected = trials or min(trials_for(precision), max_trials)
    kernel = choose_kernel(graph.network, start, expected)
    sampler = Sampler(kernel, graph.presence[start], generator, threads)
    try:
        if trials:
            return Scores(graph, sampler.count(trials), trials, sampler.trace)
        return run_until_settled(graph, sampler, precision, max_trials, leaders or best_five(start))
    finally:
        sampler.release()
