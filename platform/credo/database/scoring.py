"""What several commands share: scoring stored seeds, and reading their rankings."""

from collections import defaultdict, deque
from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING

from credo.database.access import Access
from credo.model.progress import Note
from credo.model.ranking import Ranking
from credo.outputs import Outputs, outputs_of
from credo.scoring.settings import Settings
from credo.store.graph import State
from credo.store.provenance import Provenance
from credo.store.rankings import read_rankings
from credo.store.seeds import Seed, Seeds
from credo.store.settling import steadily
from credo.store.verdicts import read_grounds, read_verdicts, unread_verdicts, write_grounds

if TYPE_CHECKING:
    from credo.exploration.explorer import Explorer
    from credo.scoring.crews import Crew
    from credo.scoring.scorer import Scorer

#: Whether to ask the live sources, or the names of those to ask.
Live = bool | Collection[str]

_RANKINGS_AT_ONCE = 200


class Scoring(Access):
    @property
    def outputs(self) -> Outputs:
        """Opens files for results, and refuses the inputs of datasets and batches."""
        return outputs_of(self.workspace, self.own_server, self.inputs)

    def inputs(self) -> dict[Path, str]:
        """Give the files that the datasets and the batches were made from, each with its owner."""
        graph = self._graph()
        files = [
            (path, f"the dataset {dataset['name']}")
            for dataset in graph.state().all_datasets
            for path in (dataset["path"], dataset.get("mapping"))
        ]
        for batch in Seeds(graph).batches():
            files += ((path, f"the batch {batch.name}") for path in (batch.path, *batch.hits))
        return {self.workspace.path.parent / path: owner for path, owner in files if path}

    def _score(
        self, seeds: list[Seed], settings: Settings, scheduler: str | None = None
    ) -> Iterator[Ranking]:
        from credo.scoring.crews import score_all

        if plain := [seed._replace(current=False) for seed in seeds if not seed.explored]:
            scorer = self._scorer(settings)
            with self._crew(scorer, len(plain), scheduler) as crew:
                yield from score_all(scorer, crew, plain, len(plain))
        yield from self._explorer(settings).score([seed for seed in seeds if seed.explored])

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

    def _mention_waiting_verdicts(self) -> None:
        """Commands that only read take no verdict up, so they say that some do not count yet."""
        if count := len(unread_verdicts(self._graph())):
            self._progress(
                Note(
                    f"Verdicts made in Cypher that are waiting, and do not count yet: {count:,};"
                    " `credo score --outdated` takes them up, or says what is wrong with them"
                )
            )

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

    def _read(self, seeds: list[Seed], except_kinds: Collection[str] = ()) -> Iterator[Ranking]:
        if outdated := sum(not seed.current for seed in seeds):
            count = f"{outdated:,} of these rankings are" if seeds[1:] else "This ranking is"
            self._progress(Note(f"{count} out of date; `credo score --outdated` mends that"))
        for start in range(0, len(seeds), _RANKINGS_AT_ONCE):
            some = seeds[start : start + _RANKINGS_AT_ONCE]
            stored = read_rankings(self._graph(), [seed.key for seed in some], None, except_kinds)
            for seed in some:
                unscored = Ranking(seed.name, seed.batch, (), "", 0, False, "not scored yet")
                yield stored.get(seed.key, unscored)
