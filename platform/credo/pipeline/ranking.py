"""Makes rankings, by giving the pure ranker what it must be told of the graph as a whole."""

import heapq
from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from credo.model import Schema
from credo.model.paths import Evidence
from credo.model.ranking import Ranking
from credo.model.records import stable_hash
from credo.model.snapshot import Result
from credo.options import Settings
from credo.reference.arrays import Reference
from credo.reference.organisms import Organisms
from credo.reference.walk import Walk
from credo.scoring.ranker import Ranker
from credo.scoring.specificity import Frequent
from credo.scoring.start import Start, certain_link
from credo.scoring.subgraph import Subgraph
from credo.scoring.tracing import Tracer
from credo.store.graph import Graph, State
from credo.store.records import Records
from credo.store.seeds import Seed
from credo.trust import Profile, Rivals

#: The terms of so many proteins are counted.
SAMPLE = 500
#: With fewer proteins than this, a large share says nothing of proteins at large.
FEWEST = 200
COMMON = 0.25
#: A common term only groups others if under this share of its proteins name it outright.
NAMED = 0.1


class SeedRanker:
    """Ranks seeds at one revision. It writes nothing unless it is told to `remember`."""

    def __init__(self, graph: Graph, state: State, settings: Settings, *, remember: bool = False):
        self.profile, self.settings = state.profile, settings
        self.frequent = _frequent_terms(graph, state, remember=remember)
        self.organisms = Organisms(graph, state)

    def rank(
        self,
        seed: Seed,
        start: Start,
        kinds: Collection[str] = (),
        *,
        profile: Profile | None = None,
        tracer: Tracer | None = None,
    ) -> Result:
        """Rank some kinds of answer or all, under the profile in force or another."""
        profile, ids = profile or self.profile, self.organisms.impossible(seed.taxon)
        impossible = start.walk.facts.among(ids) if ids else ()
        ranker = Ranker(profile.rivals, self.frequent, self.settings)
        answers, paths, support, trials = ranker.rank(start, kinds, impossible, tracer)
        incomplete = tuple(seed.incomplete)
        ranking = Ranking(
            seed.name,
            seed.batch,
            answers,
            profile.name,
            trials,
            True,
            None,
            incomplete,
            None,
            paths.packed(),
        )
        if not answers:
            reason = "no hit gives support" if start.has_links else "no hits"
            reason = f"not searched: {seed.fault}" if seed.fault else reason
            ranking = replace(ranking, note=ranking.shortfall or reason)
        return Result(ranking, support)


def _frequent_terms(graph: Graph, state: State, *, remember: bool) -> Frequent:
    """Give the terms that many proteins have. The graph keeps them until its next change."""
    names = [f"{field}_terms" for field in Frequent._fields]
    if names[0] in state.properties:
        return Frequent(*(frozenset(state.properties[name]) for name in names))
    frequent = _count(Records(graph, state), state.schema)
    if remember:
        graph.remember(state, dict(zip(names, map(sorted, frequent), strict=True)))
    return frequent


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
    common, grouping = set[str](), set[str]()
    for kind in schema.aspects:
        subgraphs = [Subgraph(each, kind, Rivals()) for each in proteins if kind in each.kinds]
        having = Counter(s.ids[n] for s in subgraphs for n in s.is_answer.nonzero()[0].tolist())
        naming = Counter(s.ids[n] for s in subgraphs for n in s.targets[~s.is_upward].tolist())
        for id, count in having.items() if len(subgraphs) >= FEWEST / 2 else ():
            if count >= COMMON * len(subgraphs):
                (common if naming[id] >= NAMED * count else grouping).add(id)
    return Frequent(frozenset(common), frozenset(grouping))
