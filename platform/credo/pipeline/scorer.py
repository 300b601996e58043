"""Scores sequence seeds a chunk at a time: follows their links, ranks them and writes."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from credo.evidence import sources
from credo.model.progress import Tally
from credo.model.ranking import Ranking
from credo.model.records import OwnLinks
from credo.model.snapshot import Result
from credo.options import Settings
from credo.pipeline.frequent import frequent_terms
from credo.pipeline.gathering import Carried, Found, Gatherer
from credo.pipeline.ranking import SeedRanker
from credo.pipeline.taxon import infer_taxon
from credo.reference.arrays import Reference
from credo.reference.view import CuratedView
from credo.scoring.overrides import override
from credo.scoring.sequences import start_of, walk_from
from credo.scoring.start import Start
from credo.store.graph import Graph, State
from credo.store.rankings import ATTEMPTS, read_rankings, replaced_meanwhile, write_rankings
from credo.store.seeds import Seed, Seeds
from credo.store.settling import retry_on_conflict

#: Once so many links have been pulled, they are forgotten, so that memory stays bounded.
MAX_PULLED = 2_000_000


class _Known(NamedTuple):
    state: State
    view: CuratedView
    reference: Reference


class Scorer:
    """Two threads may score at once: Neo4j then writes one's chunk while the other ranks."""

    def __init__(self, graph: Graph, indexes: Path, settings: Settings, total: int = 1) -> None:
        self.graph, self.indexes, self.settings, self.total = graph, indexes, settings, total
        self.gatherer = Gatherer(graph, indexes, settings.cores)
        self.remarks = Tally()
        self._remarked: set[str] = set()
        self._known: _Known | None = None
        self._ranker: tuple[int, SeedRanker] | None = None
        self._ranking = Lock()

    def score(self, seeds: Sequence[Seed], carried: Carried | None = None) -> list[Ranking]:
        """Give a chunk's rankings once they are stored.

        A seed that is passed as `current` keeps its ranking if these settings made it.
        """
        current = [seed.key for seed in seeds if seed.current]
        kept = read_rankings(self.graph, current, self.settings.recorded) if current else {}
        for is_final in ATTEMPTS:
            if rest := [seed for seed in seeds if seed.key not in kept]:
                kept |= retry_on_conflict(self.graph, partial(self._score, rest, carried, is_final))
        return [kept[seed.key] for seed in seeds]

    def prepare(self, seeds: Sequence[Seed], found: Found | None) -> None:
        """Work out what all of some seeds need, so that not each of several processes does."""

        def work(state: State) -> None:
            frequent_terms(self.graph, state, remember=True)
            for batch in dict.fromkeys(seed.batch for seed in seeds if seed.taxon is None):
                infer_taxon(self.graph, state, self.gatherer, batch, found)

        retry_on_conflict(self.graph, work)

    def ranker(self, state: State) -> SeedRanker:
        if not self._ranker or self._ranker[0] != state.revision:
            ranker = SeedRanker(self.graph, state, self.settings)
            self._ranker = state.revision, ranker
        return self._ranker[1]

    def starts(
        self, seeds: Sequence[Seed], state: State, carried: Carried | None = None
    ) -> tuple[list[Start], CuratedView]:
        """Give what each of some seeds is ranked from, before any verdict on its answers."""
        known = _, view, reference = self._known_at(state)
        links = self._links(seeds, state, carried)
        own = [view.own_links(seed, links[seed.key]) for seed in seeds]
        walk = walk_from(own, reference, sources(), climbing=view.answers_judged(seeds))
        for remark, id in walk.facts.remarks():
            if id not in self._remarked:
                self._remarked.add(id)
                self.remarks.add(remark, id)
        # What a failure has left half pulled is not kept.
        self._known = known
        return [start_of(each, walk, sources()) for each in own], view

    def _links(
        self, seeds: Sequence[Seed], state: State, carried: Carried | None
    ) -> dict[str, OwnLinks]:
        if carried and carried.pickled and carried.revision == state.revision:
            sequences = Seeds(self.graph).sequences([seed.key for seed in seeds])
            return {
                s.key: OwnLinks(s.length, carried.take(s.key), sequences.get(s.key, ""))
                for s in seeds
            }
        self.gatherer.complete(seeds)
        links = Seeds(self.graph).links(state, [seed.key for seed in seeds])
        if gone := [seed for seed in seeds if seed.key not in links]:
            raise replaced_meanwhile(gone[0].batch)
        return links

    def _known_at(self, state: State) -> _Known:
        """Take over what earlier chunks have pulled, unless the data or a belief has changed."""
        last, self._known = self._known, None
        if last and (last.state.revision != state.revision or last.reference.size > MAX_PULLED):
            last = None
        if last and last.state.verdict_serial == state.verdict_serial:
            return last
        view = CuratedView(self.graph, state)
        if last and last.view.beliefs == view.beliefs:
            return _Known(state, view, last.reference)
        return _Known(state, view, view.reference(frequent_terms(self.graph, state, remember=True)))

    def _score(
        self, seeds: Sequence[Seed], carried: Carried | None, is_final: bool, state: State
    ) -> dict[str, Ranking]:
        """Rank and store seeds. Those that a verdict overtakes are left for another attempt."""
        with self._ranking:
            ranker, (starts, view) = self.ranker(state), self.starts(seeds, state, carried)
            results = {
                seed.key: ranker.rank(seed, override(start, view.verdicts_of(seed)))
                for seed, start in zip(seeds, starts, strict=True)
            }
        overtaken = self._write(state, results, is_final)
        return {
            key: replace(result.ranking, current=False) if key in overtaken else result.ranking
            for key, result in results.items()
            if is_final or key not in overtaken
        }

    def _write(self, state: State, results: dict[str, Result], is_final: bool) -> set[str]:
        work = write_rankings(state, results, self.settings.recorded, is_final=is_final)
        return self.graph.write_at(state, work)
