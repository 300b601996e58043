"""Which answers are worth showing: the ones that a biologist would say of the protein."""

import numpy as np
from numpy.typing import NDArray

from credo.reference.arrays import Flags, Floats, Ints
from credo.reference.walk import by_source
from credo.scoring.subgraph import SEED, Subgraph
from credo.simulation.compilation import compiled

#: A term adds nothing to a specific descendant that has this share of its score.
COVERED = 0.9
#: A term only sums up its descendants if under this share of its witnesses name it outright.
NAMED = 0.1
#: It gives way to a descendant that has this share of its witnesses,
WITNESSED = 0.75
#: and this share of its score.
SUMMED = 0.3
#: A common term gives way to an informative one that has this share of its score.
OUTSHONE = 0.5
#: An empty term gives way to any informative one that has this score.
CREDIBLE = 0.1


#: For each node, a bit for each of the seed's edges.
Bits = NDArray[np.uint8]


class Hierarchy:
    """The answers of a subgraph, with the order that the ontology puts on them."""

    def __init__(self, subgraph: Subgraph) -> None:
        self._subgraph = subgraph
        upward, size = subgraph.is_upward, len(subgraph.nodes)
        starts, order = by_source(subgraph.sources[upward], size)
        parents = subgraph.targets[upward][order]
        self._ontology = starts, parents, _leaves_first(starts, parents, subgraph.is_answer)
        edges = subgraph.sources, subgraph.targets, upward
        chances = subgraph.probabilities[: subgraph.evident]
        self._leading, self._witnesses = _weigh_witnesses(edges, chances, self._ontology)
        traits, ids = subgraph.facts.traits, subgraph.ids
        is_empty = [False, *(traits[node].is_empty for node in subgraph.nodes[1:].tolist())]
        common, grouping, *_ = subgraph.facts.reference.frequent
        self._flags = (
            subgraph.is_answer,
            np.array(is_empty) | np.array([id in grouping for id in ids]),
            np.array([id in common for id in ids]),
        )

    def specific(self, scores: Floats) -> Ints:
        """List the specific answers, best first, and equal ones by id."""
        scores = self._subgraph.findings(scores)
        chosen = _specific(scores, self._ontology, self._witnesses, self._flags)
        return chosen[np.lexsort((self._subgraph.nodes[chosen], -scores[chosen]))]

    def witnesses(self, numbers: Ints) -> list[int]:
        """Give for each of some nodes a bit for each of the seed's edges that lead to it."""
        data, width = self._leading[numbers].tobytes(), self._leading.shape[1]
        return [
            int.from_bytes(data[at : at + width], "little") for at in range(0, len(data), width)
        ]


@compiled
def _leaves_first(starts: Ints, parents: Ints, is_answer: Flags) -> Ints:
    """Order the answers so that each precedes its ancestors, as far as cycles allow."""
    seen, following = np.zeros(len(is_answer), np.bool_), starts.copy()
    roots_first = [0 for _ in range(0)]
    for first in range(len(is_answer)):
        if is_answer[first] and not seen[first]:
            seen[first], path = True, [first]
            while path:
                node = path[-1]
                if following[node] == starts[node + 1]:
                    roots_first.append(path.pop())
                    continue
                parent, following[node] = parents[following[node]], following[node] + 1
                if not seen[parent]:
                    seen[parent] = True
                    path.append(parent)
    return np.array(roots_first[::-1])


@compiled
def _weigh_witnesses(
    edges: tuple[Ints, Ints, Flags], chances: Floats, ontology: tuple[Ints, Ints, Ints]
) -> tuple[Bits, Floats]:
    """Sum, for each term, the seed's edges that lead to it, and those that name it outright.

    One homolog with thirty doubtful terms makes their common ancestor all but certain, and it is
    still not what anybody would say of the protein.
    """
    (sources, targets, is_upward), (starts, parents, leaves_first) = edges, ontology
    size, width = len(starts) - 1, len(chances) // 8 + 1
    bits = np.zeros((2, size, width), np.uint8)
    leading, naming = bits[0], bits[1]
    for edge in range(len(sources)):
        if edge < len(chances):
            naming[targets[edge], edge // 8] |= 1 << edge % 8
        elif sources[edge] != SEED and not is_upward[edge]:
            _include(naming, targets[edge], sources[edge])
    for node in range(size):
        for byte in range(width):
            leading[node, byte] = naming[node, byte]
    for node in leaves_first:
        for parent in parents[starts[node] : starts[node + 1]]:
            _include(leading, parent, node)
    sums = np.zeros((2, size))
    for which, node, byte in np.ndindex(bits.shape):
        if bits[which, node, byte]:
            for bit in range(8):
                if bits[which, node, byte] >> bit & 1:
                    sums[which, node] += chances[8 * byte + bit]
    return leading, sums


@compiled
def _include(bits: Bits, node: int, other: int) -> None:
    for byte in range(bits.shape[1]):
        bits[node, byte] |= bits[other, byte]


@compiled
def _specific(
    scores: Floats,
    ontology: tuple[Ints, Ints, Ints],
    sums: Floats,
    flags: tuple[Flags, Flags, Flags],
) -> Ints:
    (starts, parents, leaves_first), (is_answer, is_empty, is_common) = ontology, flags
    best_said = best_telling = 0.0
    for node in range(len(scores)):
        if is_answer[node] and not is_empty[node]:
            best_said = max(best_said, scores[node])
            best_telling = best_telling if is_common[node] else max(best_telling, scores[node])
    # For each node, the best score and the most witnesses of a specific answer below it.
    below, witnessed = np.zeros(len(scores)), np.zeros(len(scores))
    chosen = [0 for _ in range(0)]
    for node in leaves_first:
        score, witnesses, naming = scores[node], sums[0, node], sums[1, node]
        only_sums_up = (
            naming < NAMED * witnesses
            and witnessed[node] >= WITNESSED * witnesses
            and below[node] >= SUMMED * score
        )
        if (
            below[node] < COVERED * score
            and is_answer[node]
            and not only_sums_up
            and not (is_empty[node] and best_said >= min(CREDIBLE, OUTSHONE * score))
            and not (is_common[node] and best_telling >= OUTSHONE * score)
        ):
            chosen.append(node)
            below[node], witnessed[node] = score, witnesses
        for parent in parents[starts[node] : starts[node + 1]]:
            below[parent] = max(below[parent], below[node])
            witnessed[parent] = max(witnessed[parent], witnessed[node])
    return np.array(chosen)
