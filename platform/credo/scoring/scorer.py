"""Scores many seeds: searches in large blocks, then pulls, ranks and writes in small chunks."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path

from credo.model import CredoError
from credo.model.progress import Note, Step, Tally
from credo.model.ranking import Ranking
from credo.scoring.evidence import Evidence
from credo.scoring.frequency import frequent_terms
from credo.scoring.last_word import overrule
from credo.scoring.lens import Lens
from credo.scoring.openings import Start, open_seeds
from credo.scoring.ranker import Ranker
from credo.scoring.search import Search
from credo.scoring.settings import Settings
from credo.simulation.sampler import available_threads
from credo.store.graph import Graph, GraphChangedError, State
from credo.store.rankings import write_rankings
from credo.store.seeds import Seed
from credo.store.settling import steadily

#: A search program's start costs seconds, so it gets many queries at once.
BLOCK = 5_000
CHUNK = 100
#: Pulled records are kept for the next seeds, up to about 500 MB of them.
MAX_RECORDS = 100_000


class Scorer:
    def __init__(self, graph: Graph, indexes: Path, settings: Settings) -> None:
        self._graph = graph
        self._indexes = indexes
        self._settings = settings
        self._remarks = Tally()
        self._pulled: tuple[int, Lens, Evidence] | None = None

    def search(self, seeds: Sequence[Seed]) -> None:
        """Find the hits of the seeds that have not been compared with the present reference."""
        for start in range(0, len(seeds), BLOCK):
            steadily(self._graph, partial(self._search, seeds[start : start + BLOCK]))

    def score(self, seeds: Sequence[Seed]) -> Iterator[Ranking]:
        """Yield each ranking once it is stored. Neo4j writes a chunk while the next is ranked."""
        self.search(seeds)
        with ThreadPoolExecutor(1) as writer:
            earlier = None
            for start in range(0, len(seeds), CHUNK):
                self._graph.progress(Step("Scoring", start, len(seeds)))
                chunk = seeds[start : start + CHUNK]
                ranked = steadily(self._graph, partial(self._rank, chunk))
                if earlier:
                    yield from self._stored(*earlier)
                earlier = chunk, writer.submit(self._write, *ranked)
            if earlier:
                yield from self._stored(*earlier)
        self._graph.sweep()
        for line in self._remarks:
            self._graph.progress(Note(line))

    def ranker(self, state: State) -> Ranker:
        frequent = frequent_terms(self._graph, state)
        return Ranker(state.schema, state.profile, frequent, self._settings)

    def starts(self, seeds: Sequence[Seed], state: State) -> dict[str, Start]:
        """Pull all that some sequence seeds reach, and give what each is ranked from, by key."""
        lens, evidence = self._evidence(state)
        links = lens.own_links(seeds)
        if gone := [seed for seed in seeds if seed.key not in links]:
            raise CredoError(f"another command replaced the batch {gone[0].batch} meanwhile")
        openings = open_seeds(links, evidence)
        return {seed.key: overrule(openings[seed.key], seed, lens, evidence) for seed in seeds}

    def _stored(self, seeds: Sequence[Seed], writing: Future[list[Ranking]]) -> list[Ranking]:
        try:
            return writing.result()
        except GraphChangedError:
            return steadily(self._graph, lambda state: self._write(*self._rank(seeds, state)))

    def _search(self, seeds: Sequence[Seed], state: State) -> None:
        threads = self._settings.threads or available_threads()
        Search(self._graph, state, self._indexes, threads).update([seed.key for seed in seeds])

    def _rank(self, seeds: Sequence[Seed], state: State) -> tuple[State, dict[str, Ranking]]:
        # This finds nothing to do unless the reference has changed since the search.
        self._search(seeds, state)
        ranker, starts = self.ranker(state), self.starts(seeds, state)
        return state, {seed.key: ranker.rank(seed, starts[seed.key]) for seed in seeds}

    def _write(self, state: State, rankings: dict[str, Ranking]) -> list[Ranking]:
        write = partial(write_rankings, rankings=rankings, settings=self._settings.recorded)
        self._graph.write_at(state, write)
        return list(rankings.values())

    def _evidence(self, state: State) -> tuple[Lens, Evidence]:
        if (
            not self._pulled
            or self._pulled[0] != state.revision
            or len(self._pulled[2]) > MAX_RECORDS
        ):
            routes, lens = state.schema.routes["sequence"], Lens(self._graph, state)
            members = lens.members if state.profile.rivals.family_odds else None
            evidence = Evidence(lens, state.schema, routes, self._remarks, members)
            self._pulled = state.revision, lens, evidence
        return self._pulled[1:]
