"""The commands that make seeds, score them and read their rankings."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import replace
from io import BytesIO
from itertools import islice
from typing import BinaryIO, Unpack, cast

from credo.database.access import FilePath
from credo.database.scoring import Live, Scoring
from credo.exploration.budget import LINKS, RECORDS, REQUESTS, Budget
from credo.model import CredoError, TextFile
from credo.model.errors import excerpt
from credo.model.ranking import Ranking
from credo.naming import check_batch_name
from credo.plugins import find_engine
from credo.scoring.organisms import Organisms
from credo.scoring.pasted import saved
from credo.scoring.search import Found, targets_loaded
from credo.scoring.settings import Options, Settings
from credo.scoring.submission import Reception, Submission
from credo.store.seeds import Batch, Seed
from credo.store.settling import settled_state


class RankingCommands(Scoring):
    def annotate(
        self,
        fasta: FilePath | BinaryIO | None = None,
        *,
        sequence: str | None = None,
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
        """Store proteins as a batch: those of a file or a binary stream, or one `sequence`.

        They are scored as the result is iterated. Called again with the same files, it keeps the
        hits and the rankings that still hold.
        """
        settings, budget = Settings(**options), Budget(max_requests=max_requests)
        if sequence is not None and fasta is None:
            fasta = BytesIO(sequence.encode(errors="surrogateescape"))
        elif sequence is not None or fasta is None:
            raise CredoError("give either a FASTA file or a sequence")
        is_file = isinstance(fasta, str | os.PathLike)
        label = "standard input" if sequence is None else "the sequence"
        with nullcontext(fasta) if is_file else saved(cast(BinaryIO, fasta), label) as path:
            submission = self._submission(
                cast(FilePath, path), hits, columns, batch, taxon, engine, is_live=bool(live)
            )
            submission = replace(submission, is_pasted=not is_file)
            return self._annotate(submission, batch, settings, live, budget, scheduler)

    def _annotate(
        self,
        submission: Submission,
        batch: str | None,
        settings: Settings,
        live: Live,
        budget: Budget,
        scheduler: str | None,
    ) -> Iterator[Ranking]:
        from credo.scoring.crews import BLOCK, score_all

        scorer, reception = self._scorer(settings), Reception(self._graph(), self.workspace)
        total = len(queries := submission.queries(self._progress))

        def search_first(staged: Batch) -> Found | None:
            """A search that cannot succeed must not cost the batch its last version."""
            return None if scheduler else scorer.find(list(islice(reception.seeds(staged), BLOCK)))

        def work() -> Iterator[Ranking | None]:
            with self._crew(scorer, total, scheduler) as crew:
                stored, first = reception.store(submission, queries, batch, search_first)
                seeds: Iterable[Seed] = reception.seeds(stored)
                if live:
                    seeds = [seed._replace(current=False) for seed in seeds]
                    scorer.search(seeds, first)
                    explorer = self._explorer(settings, live, budget.max_requests * total)
                    seeds, first = explorer.look_up(seeds, submission.to_search()), None
                yield None
                yield from score_all(scorer, crew, seeds, total, first)

        # The batch is stored now, and the crew waits for the caller to iterate.
        next(rankings := work())
        return cast(Iterator[Ranking], rankings)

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
        found = self._batches().find(seeds, batch)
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
        self._mention_waiting_verdicts()
        return next(self._read([self._seed(seed, batch)]))

    def rankings(
        self, *, batch: str | None = None, start: int = 0, stop: int | None = None
    ) -> Iterator[Ranking]:
        """Read the stored rankings of one batch, or of all, or a slice of those."""
        if min(start, stop or 0) < 0:
            raise CredoError("start and stop must be 0 or more")
        self._mention_waiting_verdicts()
        return self._read(self._batches().seeds(batch, start, stop))

    def _seed(self, name: str, batch: str | None) -> Seed:
        found = self._batches().find([name], batch)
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
