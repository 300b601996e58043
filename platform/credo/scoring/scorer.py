"""Scores sequence seeds: searches for them, and pulls, ranks and writes a chunk at a time."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from credo.model import CredoError
from credo.model.progress import Tally
from credo.model.ranking import Ranking
from credo.scoring.evidence import Evidence
from credo.scoring.frequency import frequent_terms
from credo.scoring.last_word import overrule
from credo.scoring.lens import Lens
from credo.scoring.openings import Openings, Start, open_seeds
from credo.scoring.organisms import Organisms
from credo.scoring.ranker import Ranker
from credo.scoring.search import Found, Search
from credo.scoring.settings import Settings
from credo.store.graph import Graph, State
from credo.store.rankings import ATTEMPTS, Result, read_rankings, write_rankings
from credo.store.seeds import Seed
from credo.store.settling import steadily

CHUNK = 100
#: Beside the ontology, so many pulled records (300 MB) are kept for the next seeds, by all of a
#: command's processes together.
MAX_RECORDS = 50_000


class _Pulled(NamedTuple):
    state: State
    lens: Lens
    evidence: Evidence


class Scorer:
    """Two threads may score at once: Neo4j then writes one's chunk while the other ranks."""

    def __init__(
        self,
        graph: Graph,
        indexes: Path,
        settings: Settings,
        engine: str | None = None,
        max_records: int = MAX_RECORDS,
    ) -> None:
        self.graph = graph
        self.indexes = indexes
        self.settings = settings
        self.remarks = Tally()
        #: For the seeds that name none, in place of the best that is installed.
        self._engine = engine
        self._max_records = max_records
        self._pulled: _Pulled | None = None
        self._ranker: tuple[int, Ranker] | None = None
        self._ranking = Lock()

    def find(self, seeds: Sequence[Seed]) -> Found:
        """Search for the seeds that have not been compared with the present reference."""

        def find(state: State) -> Found:
            search = Search(self.graph, state, self.indexes, self.settings.cores, self._engine)
            return search.pending([seed.key for seed in seeds])

        return steadily(self.graph, find)

    def store(self, found: Found, seeds: Sequence[Seed]) -> None:
        steadily(self.graph, partial(found.store, self.graph, [seed.key for seed in seeds]))

    def search(self, seeds: Sequence[Seed], known: Found | None = None) -> None:
        """Store the hits that are `known`, and find and store those of the other seeds."""

        def store(found: Found | None) -> None:
            for start in range(0, len(seeds), CHUNK):
                if found and found.links:
                    self.store(found, seeds[start : start + CHUNK])

        store(known)
        store(self.find(seeds))

    def score(self, seeds: Sequence[Seed]) -> list[Ranking]:
        """Give a chunk's rankings once they are stored.

        A seed that is passed as `current` keeps its ranking if these settings made it.
        """
        current = [seed.key for seed in seeds if seed.current]
        kept = read_rankings(self.graph, current, self.settings.recorded) if current else {}
        for is_final in ATTEMPTS:
            if rest := [seed for seed in seeds if seed.key not in kept]:
                kept |= steadily(self.graph, partial(self._score, rest, is_final))
        return [kept[seed.key] for seed in seeds]

    def ranker(self, state: State) -> Ranker:
        if not self._ranker or self._ranker[0] != state.revision:
            frequent, organisms = frequent_terms(self.graph, state), Organisms(self.graph, state)
            ranker = Ranker(state.schema, state.profile, frequent, self.settings, organisms)
            self._ranker = state.revision, ranker
        return self._ranker[1]

    def starts(self, seeds: Sequence[Seed], state: State) -> dict[str, Start]:
        """Give what each of some sequence seeds is ranked from, by key."""
        with self.opened(seeds, state) as (openings, lens, evidence):
            return {s.key: overrule(openings[s.key], s, lens, evidence) for s in seeds}

    @contextmanager
    def opened(
        self, seeds: Sequence[Seed], state: State
    ) -> Iterator[tuple[dict[str, Openings], Lens, Evidence]]:
        """Pull all that some sequence seeds reach, and give their own links by key."""
        pulled = self._pulled_at(state)
        _, lens, evidence = pulled
        evidence.trim(self._max_records)
        links = lens.own_links(seeds)
        if gone := [seed for seed in seeds if seed.key not in links]:
            raise CredoError(f"another command replaced the batch {gone[0].batch} meanwhile")
        yield open_seeds(links, evidence), lens, evidence
        # What a failure has left half pulled is not kept.
        self._pulled = pulled

    def _pulled_at(self, state: State) -> _Pulled:
        """Take over what earlier chunks have pulled, unless the data or a belief has changed."""
        last, self._pulled = self._pulled, None
        last = last if last and last.state.revision == state.revision else None
        if last and last.state.verdict_serial == state.verdict_serial:
            return last
        lens, routes = Lens(self.graph, state), state.schema.routes["sequence"]
        if last and last.lens.beliefs == lens.beliefs:
            return _Pulled(state, lens, last.evidence)
        return _Pulled(
            state, lens, Evidence(lens, state.schema, routes, self.remarks, lens.members)
        )

    def _score(self, seeds: Sequence[Seed], is_final: bool, state: State) -> dict[str, Ranking]:
        """Rank and store seeds. Those that a verdict overtakes are left for another attempt."""
        with self._ranking:
            # This finds nothing to do unless the reference has changed since the search.
            self.search(seeds)
            ranker, starts = self.ranker(state), self.starts(seeds, state)
            results = {seed.key: ranker.judge(seed, starts[seed.key]) for seed in seeds}
        overtaken = self._write(state, results, is_final)
        return {
            key: replace(result.ranking, current=False) if key in overtaken else result.ranking
            for key, result in results.items()
            if is_final or key not in overtaken
        }

    def _write(self, state: State, results: dict[str, Result], is_final: bool) -> set[str]:
        work = write_rankings(state, results, self.settings.recorded, is_final=is_final)
        return self.graph.write_at(state, work)
