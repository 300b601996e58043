"""The commands that make seeds, score them and read their rankings."""

import os
from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from itertools import islice
from typing import TYPE_CHECKING, Unpack

from credo.database.access import Access, FilePath
from credo.exploration.budget import LINKS, RECORDS, REQUESTS, Budget
from credo.model import CredoError, TextFile
from credo.model.errors import excerpt
from credo.model.progress import Note, silent
from credo.model.ranking import Ranking
from credo.naming import check_batch_name
from credo.plugins import find_engine
from credo.scoring.batches import Batches
from credo.scoring.organisms import Organisms
from credo.scoring.queries import read_queries
from credo.scoring.search import Found, targets_loaded
from credo.scoring.settings import Options, Settings
from credo.scoring.submission import Reception, Submission
from credo.store.graph import State
from credo.store.provenance import Provenance
from credo.store.rankings import read_rankings
from credo.store.seeds import Batch, Seed
from credo.store.settling import settled_state, steadily
from credo.store.verdicts import read_grounds, read_verdicts, write_grounds

if TYPE_CHECKING:
    from credo.exploration.explorer import Explorer
    from credo.scoring.crews import Crew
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
        taxon: int | str | None = None,
        engine: str | None = None,
        live: Live = False,
        max_requests: int = REQUESTS,
        scheduler: str | None = None,
        **options: Unpack[Options],
    ) -> Iterator[Ranking]:
        """Store a file's proteins as a batch. They are scored as this is iterated.

        Called again with the same files, it keeps the hits and the rankings that still hold.
        """
        from credo.scoring.crews import BLOCK

        settings = Settings(**options)
        budget = Budget(max_requests=max_requests)
        submission = self._submission(
            fasta, hits, columns, batch, taxon, engine, is_live=bool(live)
        )
        scorer, reception = self._scorer(settings), Reception(self._graph(), self.workspace)

        def prepare(staged: Batch) -> Found | None:
            """A search that cannot succeed must not cost the batch its last version."""
            return None if scheduler else scorer.find(list(islice(reception.seeds(staged), BLOCK)))

        # A cluster that is out of reach is found so before the batch is replaced.
        with self._crew(scorer, 0, scheduler):
            stored, first = reception.store(submission, batch, prepare)
        seeds: Iterable[Seed] = reception.seeds(stored)
        if live:
            queries = () if submission.hits else read_queries(submission.fasta, silent)
            explorer = self._explorer(settings, live, budget.max_requests * (stored.size or 0))
            seeds = [seed._replace(current=False) for seed in seeds]
            scorer.search(seeds, first)
            seeds = explorer.look_up(seeds, {query.name: query.sequence for query in queries})
        return self._score_sequences(
            scorer, seeds, stored.size or 0, scheduler, None if live else first
        )

    def score(
        self,
        *seeds: str,
        batch: str | None = None,
        outdated: bool = False,
        scheduler: str | None = None,
        **options: Unpack[Options],
    ) -> Iterator[Ranking]:
        """Score stored seeds again as the result is iterated: those named, or else all."""
        settings = Settings(**options)
        self._take_up_drafts()
        found = Batches(self._graph(), self.workspace).find(seeds, batch)
        chosen = [seed for seed in found if not (outdated and seed.current)]
        return self._score(chosen, settings, scheduler)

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

    def rankings(
        self, *, batch: str | None = None, start: int = 0, stop: int | None = None
    ) -> Iterator[Ranking]:
        """Read the stored rankings of one batch, or of all, or a slice of those."""
        return self._read(Batches(self._graph(), self.workspace).find([], batch)[start:stop])

    def _seed(self, name: str, batch: str | None) -> Seed:
        found = Batches(self._graph(), self.workspace).find([name], batch)
        if len(found) > 1:
            batches = ", ".join(seed.batch for seed in found)
            raise CredoError(
                f"{excerpt(name)} is in several batches; choose with --batch: {batches}"
            )
        return found[0]

    def _submission(
        self,
        fasta: FilePath,
        hits: FilePath | Sequence[FilePath],
        columns: Sequence[str],
        batch: str | None,
        taxon: int | str | None,
        engine: str | None,
        *,
        is_live: bool = False,
    ) -> Submission:
        """Refuse what could not be annotated, before anything is stored."""
        check_batch_name(batch)
        paths = [hits] if isinstance(hits, str | os.PathLike) else hits
        if paths and engine:
            raise CredoError("with hits given no search is run, so no engine can be chosen")
        queries, files = TextFile(fasta), [TextFile(path, columns=columns) for path in paths]
        graph = self._graph(create=is_live)
        state = settled_state(graph)
        if not files:
            find_engine(engine)
            if not (is_live or targets_loaded(state)):
                raise CredoError(
                    "no protein sequences are loaded to search; `credo load` or `fetch` some, give"
                    " the results of a search with --hits, or ask the public services with --live"
                )
        number = None if taxon is None else Organisms(graph, state).find(taxon)
        return Submission(queries, files, engine, number)

    def _score(
        self, seeds: list[Seed], settings: Settings, scheduler: str | None = None
    ) -> Iterator[Ranking]:
        if plain := [seed._replace(current=False) for seed in seeds if not seed.explored]:
            yield from self._score_sequences(self._scorer(settings), plain, len(plain), scheduler)
        yield from self._explorer(settings).score([seed for seed in seeds if seed.explored])

    def _score_sequences(
        self,
        scorer: "Scorer",
        seeds: Iterable[Seed],
        total: int,
        scheduler: str | None,
        first: Found | None = None,
    ) -> Iterator[Ranking]:
        from credo.scoring.crews import score_all

        with self._crew(scorer, total, scheduler) as crew:
            yield from score_all(scorer, crew, seeds, total, first)

    def _crew(
        self, scorer: "Scorer", total: int, scheduler: str | None
    ) -> AbstractContextManager["Crew"]:
        from credo.scoring.crews import local_crew
        from credo.scoring.distributed import cluster_crew

        if scheduler:
            return cluster_crew(scheduler, scorer, self.workspace, total)
        return local_crew(scorer, total)

    def _bring_up_to_date(self, seeds: list[Seed]) -> None:
        """Make each ranking again with the settings that it had."""
        graph = self._graph()
        facts = Provenance(graph, graph.state()).seeds([seed.key for seed in seeds])
        alike: dict[Settings, list[Seed]] = defaultdict(list)
        for seed in (seed for seed in seeds if seed.key in facts):
            alike[Settings(**facts[seed.key].settings)].append(seed)
        for settings, some in alike.items():
            deque(self._score(some, settings), maxlen=0)
        if seeds:
            self._progress(Note(f"Rankings brought up to date: {len(seeds):,}"))

    def _take_up_drafts(self) -> None:
        """Seeds and verdicts that were created in plain Cypher count from here on."""
        from credo.curation.court import Court
        from credo.curation.drafts import adopt_seeds

        adopt_seeds(self._graph())
        court = Court(self._graph())
        if court.adopt():
            self._note_grounds()

    def _note_grounds(self) -> None:
        """Keep with each new verdict the evidence that there is, for `diff` to compare with."""
        from credo.curation.grounds import grounds_of

        graph, explorer = self._graph(), self._explorer(Settings())

        def note(state: State) -> None:
            known = read_grounds(graph)
            new = [v for v in read_verdicts(graph, state) if v.id not in known and not v.withdrawn]
            if grounds := grounds_of(graph, state, explorer, new):
                write_grounds(graph, state, grounds)

        steadily(graph, note)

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
