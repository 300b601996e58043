"""Counts how many of the loaded proteins have each term."""

import heapq
from collections import Counter

import numpy as np

from credo.model import Schema
from credo.model.frequent import Frequent
from credo.model.paths import Evidence
from credo.model.records import stable_hash
from credo.reference.arrays import Reference
from credo.reference.facts import Facts
from credo.reference.walk import Walk
from credo.scoring.start import Start, certain_link
from credo.scoring.subgraph import Subgraph
from credo.store.graph import Graph, State
from credo.store.records import Records
from credo.trust import Rivals

#: The terms of so many proteins are counted.
SAMPLE = 500
#: With fewer proteins than this, a large share says nothing of proteins at large.
FEWEST = 200
COMMON = 0.25
#: A common term only groups others if under this share of its proteins name it outright.
NAMED = 0.1
#: A term under the first of these shares is not counted, and under the second is no background.
RARE, FAINT = 0.01, 0.06
_ROUNDS = 200


def frequent_terms(graph: Graph, state: State, *, remember: bool = False) -> Frequent:
    """Give the terms that many proteins have. The graph keeps them until its next change."""
    if packed := state.properties.get("term_frequencies"):
        return Frequent.unpack(packed)
    packed = _count(Records(graph, state), state.schema).packed()
    if remember:
        graph.remember(state, {"term_frequencies": packed})
    return Frequent.unpack(packed)


def _count(records: Records, schema: Schema) -> Frequent:
    """Count terms over a sample that the ids alone decide, so that loading order cannot."""
    if len(annotated := records.annotated()) < FEWEST:
        return Frequent()
    sample = heapq.nsmallest(SAMPLE, annotated, key=stable_hash)
    reference = Reference(records, schema, schema.routes["sequence"])
    walk = Walk.of(reference, (("MATCHES", id) for id in sample))
    positions = (walk.first_position("MATCHES", node) for node in walk.facts.nodes(sample))
    links = (certain_link(walk, at, Evidence("MATCHES")) for at in positions if at is not None)
    proteins = [Start.independent(walk, [link]) for link in links]
    common, grouping, shares = set[str](), set[str](), dict[str, dict[str, float]]()
    for kind in schema.aspects:
        subgraphs = [Subgraph(each, kind, Rivals()) for each in proteins if kind in each.kinds]
        having = Counter(s.ids[n] for s in subgraphs for n in s.is_answer.nonzero()[0].tolist())
        naming = Counter(s.ids[n] for s in subgraphs for n in s.targets[~s.is_upward].tolist())
        for id, count in sorted(having.items()) if len(subgraphs) >= FEWEST / 2 else ():
            if count >= RARE * len(subgraphs):
                shares.setdefault(kind, {})[id] = round(count / (len(subgraphs) + 1), 3)
            if count >= COMMON * len(subgraphs):
                (common if naming[id] >= NAMED * count else grouping).add(id)
    rates = {id: rate for own in shares.values() for id, rate in _rates(walk.facts, own).items()}
    return Frequent(frozenset(common), frozenset(grouping), shares, rates)


def _rates(facts: Facts, shares: dict[str, float]) -> dict[str, tuple[float, float]]:
    """Find rates whose sum at or below each term is -log(1 - share), as nearly as rates can.

    Terms that go together would overshoot at their ancestors, so the errors are spread by the
    multiplicative updates of Richardson and Lucy.
    """
    ids = [id for id, share in shares.items() if share >= FAINT]
    nodes, wanted = facts.nodes(ids), -np.log1p(-np.array([shares[id] for id in ids]))
    implied = ({node, *facts.ancestors([node])} for node in nodes)
    implies = np.array([[node in some for node in nodes] for some in implied], float)
    implies, rates = implies.reshape(len(ids), len(ids)), wanted.copy()
    for _ in range(_ROUNDS):
        rates *= implies @ (wanted / (rates @ implies)) / implies.sum(axis=1)
    rates = rates.round(3)
    pairs = zip(rates.tolist(), (rates @ implies).round(3).tolist(), strict=True)
    return dict(zip(ids, pairs, strict=True))
