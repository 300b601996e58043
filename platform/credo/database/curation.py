"""The commands that say why an answer has its score, and show its evidence."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeVar, Unpack

from credo.database.rankings import RankingCommands
from credo.model import CredoError, ServerError
from credo.model.explanation import Explanation
from credo.model.network import Subgraph
from credo.model.ranking import Ranking
from credo.scoring.settings import Options, Settings
from credo.server.browser import Visit, prepare_visit
from credo.store.graph import State
from credo.store.provenance import Provenance
from credo.store.rankings import read_rankings
from credo.store.seeds import Seed
from credo.store.settling import settled_state, steadily

if TYPE_CHECKING:
    from credo.curation.workbench import Workbench

T = TypeVar("T")


class CurationCommands(RankingCommands):
    def explain(
        self,
        seed: str,
        answer: str,
        *,
        without: str | Sequence[str] = (),
        batch: str | None = None,
        paths: int = 10,
        **options: Unpack[Options],
    ) -> Explanation:
        """Say why an answer, given by id or name, scores as it does. No ranking is changed.

        `without` takes records, sources, datasets and evidence codes, as if never loaded.
        """
        if not 1 <= paths <= 1_000:
            raise CredoError(f"paths must be from 1 to 1,000, and is {paths}")
        self._mention_waiting_verdicts()
        names = [without] if isinstance(without, str) else list(without)
        return self._at_bench(
            self._seed(seed, batch), options, lambda bench: bench.explain(answer, names, paths)
        )

    def subgraph(
        self,
        seed: str,
        answer: str | None = None,
        *,
        kind: str = "molecular_function",
        batch: str | None = None,
    ) -> Subgraph:
        """Give all that is simulated for one answer or, without one, for a whole `kind`."""
        self._graph().state().schema.check_kind(kind)
        return self._at_bench(self._seed(seed, batch), {}, lambda b: b.subgraph(answer, kind))

    def browse(
        self, seed: str | None = None, answer: str | None = None, *, batch: str | None = None
    ) -> Visit:
        """Prepare a visit to Neo4j Browser: to the guide, a seed's evidence, or one answer's."""
        from credo.store.browser import drawing

        self._graph()
        command = None
        if seed is not None:
            found = self._seed(seed, batch)
            command = drawing(found.key, self._at_bench(found, {}, lambda b: b.to_draw(answer)))
        if self.own_server:
            if command is None:
                raise CredoError("NEO4J_URI is set, so name a seed to get a statement for Browser")
            return Visit(command)
        if not (status := self.server.status()):
            raise ServerError("Neo4j has stopped")
        return prepare_visit(self.server.home, status, command)

    def _at_bench(self, seed: Seed, options: Options, work: Callable[["Workbench"], T]) -> T:
        """Work with the settings that made the stored ranking, so that the scores are the same."""
        from credo.curation.workbench import Workbench

        graph = self._graph()
        facts = Provenance(graph, settled_state(graph)).seeds([seed.key])[seed.key]
        chosen = {name: value for name, value in options.items() if value is not None}
        explorer = self._explorer(Settings(**{**facts.settings, "min_score": 0, **chosen}))
        unscored = Ranking(seed.name, seed.batch, (), "", 0, current=False)
        stored = read_rankings(graph, [seed.key]).get(seed.key, unscored)

        def at(state: State) -> T:
            result = work(Workbench(graph, state, explorer, seed, stored, facts))
            graph.confirm(state)
            return result

        return steadily(graph, at)
