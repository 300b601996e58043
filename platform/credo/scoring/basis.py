"""Whether an answer is known of the seed itself, or predicted."""

import numpy as np

from credo.model.ranking import CURATED, RECORDED
from credo.reference.walk import reached
from credo.scoring.subgraph import SEED, Subgraph
from credo.trust import evidence


def known_answers(subgraph: Subgraph) -> dict[int, str]:
    """Give the basis of the nodes that some path reaches with no prediction on it.

    They are curated if such a path has a curator's evidence code, and otherwise only recorded.
    """
    links, facts = subgraph.links, subgraph.facts
    is_stated = [not link.basis and link.evidence.code != evidence.ELECTRONIC for link in links]
    if not any(is_stated):
        return {}
    later = subgraph.edges[len(links) :]
    stated = np.concatenate([is_stated, ~facts.is_electronic[later]])
    stated &= ~subgraph.by_step(facts.automaton.among(facts.reference.schema.inferred_links))
    curated = np.concatenate(
        [[x.evidence.code in evidence.CURATED for x in links], facts.is_curated[later]]
    )
    sources, targets = subgraph.sources[stated], subgraph.targets[stated]
    known = reached(sources, targets, subgraph.flags([SEED]))
    found = dict.fromkeys(known.nonzero()[0].tolist(), RECORDED)
    if len(checked := targets[curated[stated] & known[sources]]):
        beyond = reached(sources, targets, subgraph.flags(checked))
        found |= dict.fromkeys(beyond.nonzero()[0].tolist(), CURATED)
    return found
