"""Finds the terms that a large share of all loaded proteins have."""

import heapq
from collections import Counter

from credo.model import Schema
from credo.model.progress import Tally
from credo.scoring.evidence import Evidence, by_lot
from credo.scoring.openings import Openings
from credo.scoring.specificity import Frequent
from credo.scoring.subgraph import Subgraph
from credo.store.graph import Graph, State
from credo.store.records import Records
from credo.store.seeds import OwnLink
from credo.trust import Rivals

SAMPLE = 500
#: With fewer proteins than this, a large share says nothing of proteins at large.
FEWEST = 200
COMMON = 0.25
#: A common term only groups others if under this share of its proteins name it outright.
NAMED = 0.1


def frequent_terms(graph: Graph, state: State, *, remember: bool = True) -> Frequent:
    """Terms are counted by the first scoring after a change, and kept until the next."""
    names = [f"{field}_terms" for field in Frequent._fields]
    if names[0] in state.properties:
        return Frequent(*(frozenset(state.properties[name]) for name in names))
    frequent = _count(Records(graph, state), state.schema)
    if remember:
        graph.remember(state, dict(zip(names, map(sorted, frequent), strict=True)))
    return frequent


def _count(records: Records, schema: Schema) -> Frequent:
    """Count terms over a sample that the ids alone decide, so that loading order cannot."""
    annotated = records.annotated()
    if len(annotated) < FEWEST:
        return Frequent()
    sample = heapq.nsmallest(SAMPLE, annotated, key=by_lot)
    evidence = Evidence(records, schema, schema.routes["sequence"], Tally())
    evidence.explore(("MATCHES", id) for id in sample)
    proteins = [Openings([OwnLink("MATCHES", id, 1, 1)], evidence) for id in sample]
    common, grouping = set[str](), set[str]()
    for kind in schema.aspects:
        subgraphs = [Subgraph(p, kind, Rivals()) for p in proteins if kind in p.kinds]
        if len(subgraphs) < FEWEST / 2:
            continue
        having = Counter(node.id for subgraph in subgraphs for node in subgraph.answers.values())
        naming = Counter(
            edge.target.id
            for subgraph in subgraphs
            for _, _, edge in subgraph.edges
            if edge.step not in schema.upward_links
        )
        for id, count in having.items():
            if count >= COMMON * len(subgraphs):
                (common if naming[id] >= NAMED * count else grouping).add(id)
    return Frequent(frozenset(common), frozenset(grouping))
