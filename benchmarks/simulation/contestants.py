"""Three ways to count, for every node, the trials that reach it.

Each takes a graph, does its set-up, and returns a function from trials to scores.
"""

import random
from array import array
from collections import deque
from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from cynetdiff.models import IndependentCascadeModel
from graphs import Edges

from credo.simulation import reliability

Simulate: TypeAlias = Callable[[int], np.ndarray]


def credo(edges: Edges, threads: int = 1) -> Simulate:
    """The public function, which plans afresh at every call."""
    graph = edges.graph()
    return lambda trials: reliability(graph, 0, trials=trials, threads=threads).estimates


def cynetdiff(edges: Edges) -> Simulate:
    """It has no counts by node, so the nodes of many trials are listed and counted together."""
    size, order = edges.size, edges.sources.argsort(kind="stable")
    model = IndependentCascadeModel(
        array("I", edges.sources[order].searchsorted(np.arange(size)).tolist()),
        array("I", edges.targets[order].tolist()),
        activation_probs=array("f", edges.probabilities[order].tolist()),
        rng=0,
    )
    model.set_seeds([0])
    reset, finish = model.reset_model, model.advance_until_completion
    activated = model.get_activated_nodes

    def simulate(trials: int) -> np.ndarray:
        counts = np.zeros(size, np.int64)
        nodes: list[int] = []
        for _ in range(trials):
            reset()
            finish()
            nodes += activated()
            if len(nodes) > 100_000:
                np.add.at(counts, np.fromiter(nodes, np.intp, len(nodes)), 1)
                nodes.clear()
        np.add.at(counts, np.fromiter(nodes, np.intp, len(nodes)), 1)
        return counts / trials

    return simulate


def paper(edges: Edges) -> Simulate:
    """Louie et al.: an N-bit vector for every edge, and a search that spreads success vectors.

    The search is breadth-first, as the paper's depth-first one revisits nodes far more often.
    """
    size, bits = edges.size, random.Random(0).getrandbits
    rows = list(zip(*(column.tolist() for column in edges[:3]), strict=True))

    def coins(probability: float, trials: int) -> int:
        """Honours 16 binary digits: OR with random bits for a 1, and AND for a 0, last first."""
        digits, vector = round(probability * 2**16), 0
        if digits == 2**16:
            return (1 << trials) - 1
        for place in range(16):
            if digits >> place & 1:
                vector |= bits(trials)
            elif vector:
                vector &= bits(trials)
        return vector

    def simulate(trials: int) -> np.ndarray:
        out: list[list[tuple[int, int]]] = [[] for _ in range(size)]
        for source, target, probability in rows:
            out[source].append((target, coins(probability, trials)))
        success = [(1 << trials) - 1] + [0] * (size - 1)
        queue, queued = deque([0]), {0}
        while queue:
            queued.remove(source := queue.popleft())
            for target, holds in out[source]:
                grown = success[target] | success[source] & holds
                if grown != success[target]:
                    success[target] = grown
                    if target not in queued:
                        queued.add(target)
                        queue.append(target)
        return np.array([vector.bit_count() / trials for vector in success])

    return simulate
