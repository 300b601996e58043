"""Which answers are worth showing: the ones that a biologist would say of the protein."""

from collections.abc import Collection, Iterable, Sequence
from functools import cache
from typing import NamedTuple

from credo.scoring.subgraph import SEED, Subgraph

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


class Frequent(NamedTuple):
    """The terms that many of the loaded proteins have.

    Some say little, like "nucleus". Others only group their descendants and say nothing.
    """

    common: frozenset[str] = frozenset()
    grouping: frozenset[str] = frozenset()


class Hierarchy:
    """The answers of a subgraph, with the order that the ontology puts on them."""

    def __init__(self, subgraph: Subgraph, upward: Collection[str], frequent: Frequent) -> None:
        self._answers = subgraph.answers
        self._parents: list[list[int]] = [[] for _ in subgraph.presence]
        for source, target, edge in subgraph.edges:
            if edge.step in upward:
                self._parents[source].append(target)
        self._leaves_first = self._sort()
        #: For each node, a bit for each of the seed's links that lead to it.
        self.leading: list[int] = []
        self._witnesses, self._naming = self._weigh_witnesses(subgraph, upward)
        self._empty = {
            number
            for number, node in self._answers.items()
            if node.is_empty or node.id in frequent.grouping
        }
        self._common = {
            number for number, node in self._answers.items() if node.id in frequent.common
        }

    def at_or_below(self, numbers: Iterable[int]) -> list[int]:
        found = set(numbers)
        size = 0
        # One pass is enough unless the ontology has a cycle.
        while size != (size := len(found)):
            for number in reversed(self._leaves_first):
                if not found.isdisjoint(self._parents[number]):
                    found.add(number)
        return sorted(found)

    def specific(self, scores: Sequence[float]) -> list[int]:
        """List the specific answers, best first."""
        answers, empty, common = self._answers, self._empty, self._common
        best_said = max((scores[n] for n in answers if n not in empty), default=0.0)
        best_telling = max(
            (scores[n] for n in answers if n not in empty and n not in common), default=0.0
        )
        below, witnessed = [0.0] * len(scores), [0.0] * len(scores)
        chosen = []
        for number in self._leaves_first:
            score, best_below = scores[number], below[number]
            witnesses, witnessed_below = self._witnesses[number], witnessed[number]
            only_sums_up = (
                self._naming[number] < NAMED * witnesses
                and witnessed_below >= WITNESSED * witnesses
                and best_below >= SUMMED * score
            )
            if (
                best_below < COVERED * score
                and number in answers
                and not only_sums_up
                and not (number in empty and best_said >= min(CREDIBLE, OUTSHONE * score))
                and not (number in common and best_telling >= OUTSHONE * score)
            ):
                chosen.append(number)
                best_below, witnessed_below = score, witnesses
            for parent in self._parents[number]:
                if best_below > below[parent]:
                    below[parent] = best_below
                if witnessed_below > witnessed[parent]:
                    witnessed[parent] = witnessed_below
        return sorted(chosen, key=lambda number: (-scores[number], answers[number].id))

    def _weigh_witnesses(
        self, subgraph: Subgraph, upward: Collection[str]
    ) -> tuple[list[float], list[float]]:
        """Sum, for each term, the seed's links that lead to it, and those that name it outright.

        One homolog with thirty doubtful terms makes their common ancestor all but certain, and it
        is still not what anybody would say of the protein.
        """
        naming = [0] * len(subgraph.presence)
        for position, (source, target, edge) in enumerate(subgraph.edges):
            if edge.step not in upward:
                naming[target] |= 1 << position if source == SEED else naming[source]
        self.leading = leading = naming.copy()
        for number in self._leaves_first:
            for parent in self._parents[number]:
                leading[parent] |= leading[number]

        @cache
        def weight(links: int) -> float:
            total = 0.0
            while links:
                position = links.bit_length() - 1
                total += subgraph.edges[position][2].probability
                links ^= 1 << position
            return total

        return list(map(weight, leading)), list(map(weight, naming))

    def _sort(self) -> list[int]:
        """Order the terms so that each precedes its ancestors, as far as cycles allow."""
        seen, roots_first = set(), []
        for start in self._answers:
            if start in seen:
                continue
            seen.add(start)
            path = [(start, iter(self._parents[start]))]
            while path:
                for parent in path[-1][1]:
                    if parent not in seen:
                        seen.add(parent)
                        path.append((parent, iter(self._parents[parent])))
                        break
                else:
                    roots_first.append(path.pop()[0])
        return roots_first[::-1]
