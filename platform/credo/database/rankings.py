"""The commands that make seeds, score them and read their rankings."""

import os
from collections import deque
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from credo.database.access import Access, FilePath
from credo.exploration.budget import LINKS, RECORDS, REQUESTS, Budget
from credo.model import CredoError, TextFile
from credo.model.errors import excerpt
from credo.model.progress import Note
from credo.model.ranking import Ranking
from credo.naming import QUERIES, check_name
from credo.scoring.batches import Batches
from credo.scoring.queries import read_hits, read_queries
from credo.scoring.settings import Options, Settings
from credo.store.provenance import Provenance
from credo.store.rankings import read_rankings
from credo.store.seeds import Seed

if TYPE_CHECKING:
    from credo.exploration.explorer import Explorer
    from credo.scoring.scorer import Scorer

#: Whether to ask the live sources, or the names of those to ask.
Live = bool | Collection[str]

_RANKINGS_AT_ONCE = 200


class RankingCommands(Access):
    def annotate(
        self,
        fasta: FilePath,
        *,
        hits: FilePath | Sequence[FilePath] = (),
        columns: Sequence[str] = (),
        batch: str | None = None,
        engine: str | None = None,
        live: Live = False,
        max_requests: int = REQUESTS,
        **options: Unpack[Options],
    ) -> Iterator[Ranking]:
        """Store and search a file's proteins as a batch; they are scored as this is iterated."""
        settings = Settings(**options)
        check_name(batch)
        if batch == QUERIES:
            raise CredoError(f"the batch {QUERIES} holds the queries; choose another name")
        budget = Budget(max_requests=max_requests)
        files = [hits] if isinstance(hits, str | os.PathLike) else hits
        if files and engine:
            raise CredoError("with hits given no search is run, so no engine can be chosen")
        queries = read_queries(TextFile(fasta), self._progress)
        supplied = {
            Path(path): read_hits(TextFile(path, columns=columns), queries, self._progress)
            for path in files
        }
        explorer = live and self._explorer(settings, live, budget.max_requests * len(queries))
        batches = Batches(self._graph(), self.workspace)
        if not explorer:
            batches.check(supplied)
        scorer = self._scorer(settings)
        seeds = batches.store(
            Path(fasta), queries, supplied, scorer.search, name=batch, engine=engine
        )
        if explorer:
            sequences = {} if supplied else {query.name: query.sequence for query in queries}
            seeds = explorer.look_up(seeds, sequences)
        return scorer.score(seeds)

    def score(
        self,
        *seeds: str,
        batch: str | None = None,
        outdated: bool = False,
        **options: Unpack[Options],
    ) -> Iterator[Ranking]:
        """Score stored seeds again as the result is iterated: those named, or else all."""
        settings = Settings(**options)
        self._take_up_drafts()
        found = Batches(self._graph(), self.workspace).find(seeds, batch)
        return self._score([seed for seed in found if not (outdated and seed.current)], settings)

    def query(
        self,
        query: str,
        *,
        live: Live = False,
        max_records: int = RECORDS,
        max_links: int = LINKS,
        max_requests: int = REQUESTS,
        **options: Unpack[Options],
    ) -> Ranking:
        """Rank all that is related to the records that a query such as `Gene:symbol=TP53` finds."""
        budget = Budget(max_records, max_links, max_requests)
        return self._explorer(Settings(**options), live, max_requests).query(query, budget)

    def expand(
        self,
        seed: str,
        *records: str,
        batch: str | None = None,
        live: Live = False,
        max_records: int = RECORDS,
        max_links: int = LINKS,
        max_requests: int = REQUESTS,
        **options: Unpack[Options],
    ) -> Ranking:
        """Go one step further from some records that a seed reaches, or from all of them."""
        budget = Budget(max_records, max_links, max_requests)
        found = self._seed(seed, batch)
        explorer = self._explorer(Settings(**options), live, max_requests)
        return explorer.expand(found, records, budget)

    def rank(self, seed: str, *, batch: str | None = None) -> Ranking:
        """Read the stored ranking of one seed."""
        return next(self._read([self._seed(seed, batch)]))

    def rankings(self, *, batch: str | None = None) -> Iterator[Ranking]:
        """Read the stored rankings of one batch, or of all."""
        return self._read(Batches(self._graph(), self.workspace).find([], batch))

    def _seed(self, name: str, batch: str | None) -> Seed:
        found = Batches(self._graph(), self.workspace).find([name], batch)
        if len(found) > 1:
            batches = ", ".join(seed.batch for seed in found)
            raise CredoError(
                f"{excerpt(name)} is in several batches; choose with --batch: {batches}"
            )
        return found[0]

    def _score(self, seeds: list[Seed], settings: Settings) -> Iterator[Ranking]:
        yield from self._scorer(settings).score([seed for seed in seeds if not seed.explored])
        yield from self._explorer(settings).score([seed for seed in seeds if seed.explored])

    def _bring_up_to_date(self, seeds: list[Seed]) -> None:
        """Make each ranking again with the settings that it had."""
        graph = self._graph()
        facts = Provenance(graph, graph.state()).seeds([seed.key for seed in seeds])
        for settings, alike in groupby(seeds, key=lambda seed: facts[seed.key].settings):
            deque(self._score(list(alike), Settings(**settings)), maxlen=0)
        if seeds:
            self._progress(Note(f"Rankings brought up to date: {len(seeds):,}"))

    def _take_up_drafts(self) -> None:
        """Seeds and verdicts that were created in plain Cypher count from here on."""
        from credo.curation.court import Court
        from credo.curation.drafts import adopt_seeds

        adopt_seeds(self._graph())
        Court(self._graph()).adopt()

    def _explorer(self, settings: Settings, live: Live = False, requests: int = 0) -> "Explorer":
        from credo.exploration.explorer import Explorer
        from credo.exploration.inquiry import Inquiry

        graph = self._graph(create=bool(live))
        sources = () if isinstance(live, bool) else [live] if isinstance(live, str) else live
        inquiry = Inquiry(graph, requests, sources) if live else None
        return Explorer(graph, self._scorer(settings), settings, inquiry)

    def _scorer(self, settings: Settings) -> "Scorer":
        from credo.scoring.scorer import Scorer

        return Scorer(self._graph(), self._indexes, settings)

    def _read(self, seeds: list[Seed]) -> Iterator[Ranking]:
        if outdated := sum(not seed.current for seed in seeds):
            count = f"{outdated:,} of these rankings are" if seeds[1:] else "This ranking is"
            self._progress(Note(f"{count} out of date; `credo score --outdated` mends that"))
        for start in range(0, len(seeds), _RANKINGS_AT_ONCE):
            some = seeds[start : start + _RANKINGS_AT_ONCE]
            stored = read_rankings(self._graph(), [seed.key for seed in some])
            for seed in some:
                unscored = Ranking(seed.name, seed.batch, (), "", 0, False, "not scored yet")
                yield stored.get(seed.key, unscored)
