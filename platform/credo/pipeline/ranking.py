"""Makes rankings, by giving the pure ranker what it must be told of the graph as a whole."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial

from credo.model.ranking import BACKGROUND, NO_HITS, Ranking
from credo.model.snapshot import Result
from credo.options import Settings
from credo.pipeline.taxon import Placed, Placer
from credo.reference.organisms import Organisms
from credo.scoring.ranker import Ranked, Ranker
from credo.scoring.start import Start
from credo.scoring.tracing import Tracer
from credo.store.graph import Graph, State
from credo.store.seeds import Seed
from credo.trust import Profile


class SeedRanker:
    """Ranks seeds at one revision. It writes nothing."""

    def __init__(self, graph: Graph, state: State, settings: Settings) -> None:
        self.profile, self.settings = state.profile, settings
        self.organisms = Organisms(graph, state)
        self._placer = Placer(graph, self.organisms)
        #: The last seed without links or verdicts: all that decided its answers, and those.
        self._bare: tuple[object, Ranked] | None = None

    def confined(self, seed: Seed, start: Start) -> tuple[Start, Placed]:
        """Give a start that knows what the seed's organism cannot have, and that organism."""
        placed = self._placer.place(seed, start)
        if ids := self.organisms.impossible(placed.taxon):
            start = replace(start, impossible=start.walk.facts.among(ids))
        return start, placed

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
        profile, (start, placed) = profile or self.profile, self.confined(seed, start)
        rank = partial(Ranker(profile.rivals, self.settings).rank, start, kinds, tracer)
        if start.has_links or start.denied or start.accepted or tracer or not start.is_sequence:
            ranked = rank()
        else:
            # A third of a proteome may have only the background, which is the same for all.
            deciding = start.walk.facts, profile, placed.taxon, set(kinds or start.kinds)
            if not (self._bare and self._bare[0] == deciding):
                self._bare = deciding, rank()
            ranked = self._bare[1]
        ranking = Ranking(
            seed.name,
            seed.batch,
            ranked.answers,
            profile.name,
            ranked.trials,
            incomplete=tuple(seed.incomplete),
            taxon=placed.text,
            taxon_id=placed.taxon,
            packed_paths=ranked.paths.packed(),
        )
        if all(answer.basis == BACKGROUND for answer in ranking.answers):
            reason = "no hit gives support" if start.has_links else NO_HITS
            if start.relatives and not start.links:
                reason = f"{NO_HITS}, and no neighbour gives support"
            reason = f"not searched: {seed.fault}" if seed.fault else reason
            ranking = replace(ranking, note=ranking.shortfall or reason)
        return Result(ranking, ranked.support)
