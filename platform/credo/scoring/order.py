"""The order of answers: by score and, among those about as likely, by how much they say."""

from collections.abc import Iterator

import numpy as np

from credo.reference.arrays import Floats, Ints
from credo.reference.facts import Facts
from credo.scoring.subgraph import Subgraph
from credo.simulation import Scores

#: An answer is about as likely as the first of its tier if it has this share of its score.
ALIKE = 0.8
#: A term says less if at least this share of the loaded proteins have it.
USUAL = 0.05


def ranks_of(subgraph: Subgraph, scores: Scores, final: Floats, specific: Ints) -> Ints:
    """Rank the `specific` answers, given best first, and let the others take their rank from them.

    Within a tier, answers that say as much share a rank unless the simulation separates them.
    """
    own, firsts = np.empty_like(specific), np.empty_like(specific)
    levels = _dullness(subgraph.facts, subgraph.nodes[specific])
    for start, end in _tiers(final[specific].tolist()):
        firsts[start:end] = place = start
        for level in sorted(set(levels[start:end].tolist())):
            (alike,) = (levels[start:end] == level).nonzero()
            within = scores.ranks(specific[start + alike]) if len(alike) > 1 else 1
            own[start + alike], place = place + within, place + len(alike)
    ranks: Ints = np.append(firsts, len(specific))[np.searchsorted(-final[specific], -final)] + 1
    ranks[specific] = own
    return ranks


def _tiers(scores: list[float]) -> Iterator[tuple[int, int]]:
    start = 0
    for at, score in enumerate([*scores, -1]):
        if at > start and score < ALIKE * scores[start]:
            yield start, at
            start = at


def _dullness(facts: Facts, nodes: Ints) -> Ints:
    """Count the reasons for which each of some answers says little."""
    branches = facts.reference.schema.dull_branches
    reasons = [facts.frequency[nodes] >= USUAL, *(facts.at_or_below(b)[nodes] for b in branches)]
    counts: Ints = np.sum(reasons, axis=0)
    return counts
