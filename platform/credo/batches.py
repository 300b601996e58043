"""Finds batches and their seeds, and removes them."""

from collections.abc import Sequence
from pathlib import Path

from credo.model import CredoError
from credo.model.errors import NotFoundError, excerpt, parameter
from credo.model.progress import Note
from credo.naming import find_name
from credo.store.drafts import list_drafts
from credo.store.graph import Graph
from credo.store.seeds import Batch, Seed, Seeds
from credo.workspace import Workspace

#: How the batch of a new version's seeds ends. No name that a user gives has a line break.
STAGED = "\nbeing stored"
NAMES = "the names of batches"


def lock_of(batch: str) -> str:
    return f"the batch {batch}"


class Batches:
    """Without a workspace, a batch goes by its exact name alone, and not also by its file."""

    def __init__(self, graph: Graph, workspace: Workspace | None) -> None:
        self._graph = graph
        self._workspace = workspace
        self._seeds = Seeds(graph)

    def name(self, typed: str) -> str:
        return self._meant(typed).name

    def remove(self, typed: str) -> str:
        """Until its last seed is gone it is marked, so that no rest of it passes for the whole."""
        name, path, *_ = self._meant(typed)
        with self._graph.locked(lock_of(name)):
            self._seeds.mark(Batch(name, path, complete=False))
            self._seeds.delete(name + STAGED)
            self._seeds.delete(name)
            self._seeds.forget(name)
        self._graph.sweep()
        return name

    def seeds(self, batch: str | None, start: int = 0, stop: int | None = None) -> list[Seed]:
        """List the seeds of one batch or of all, or a slice of those."""
        return self._seeds.of_batches(self._whole(self._chosen(batch)), start, stop)

    def find(self, names: Sequence[str], batch: str | None) -> list[Seed]:
        """List the seeds of these names or locus tags, or all if none is named."""
        if not names:
            return self.seeds(batch)
        chosen, seeds = None if batch is None else self._meant(batch), list[Seed]()
        for name in dict.fromkeys(names):
            within = chosen.name if chosen else None
            found = self._seeds.find(name, within) or self._seeds.tagged(name, within)
            if not (found := [seed for seed in found if not seed.batch.endswith(STAGED)]):
                raise NotFoundError(self._no_such_seed(name, batch))
            seeds += found
        whole = self._whole([chosen] if chosen else self._seeds.batches({s.batch for s in seeds}))
        if not whole:
            raise NotFoundError(self._no_such_seed(names[0], batch))
        return [seed for seed in seeds if seed.batch in whole]

    def one(self, name: str, batch: str | None) -> Seed:
        """Find the only seed of a name, in one batch or in all."""
        found = self.find([name], batch)
        if len(found) > 1 and len({seed.batch for seed in found}) == 1:
            raise CredoError(f"{excerpt(name)} could be {' or '.join(s.name for s in found[:5])}")
        if len(found) > 1:
            batches = ", ".join(seed.batch for seed in found)
            choice = f"choose with {parameter('batch')}: {batches}"
            raise CredoError(f"{excerpt(name)} is in several batches; {choice}")
        return found[0]

    def _meant(self, typed: str) -> Batch:
        if exact := self._seeds.batches([typed]):
            return exact[0]
        if not self._workspace:
            raise NotFoundError(f"no batch is named {excerpt(typed)}")
        batches = {batch.name: batch for batch in self._seeds.batches()}
        paths = {name: batch.path for name, batch in batches.items()}
        return batches[find_name("batch", typed, self._workspace.locate(Path(typed)), paths)]

    def _chosen(self, typed: str | None) -> list[Batch]:
        return self._seeds.batches() if typed is None else [self._meant(typed)]

    def _whole(self, batches: list[Batch]) -> list[str]:
        whole = [batch.name for batch in batches if batch.complete]
        for batch in (batch for batch in batches if not batch.complete):
            problem = (
                f"the batch {batch.name} is not stored whole; unless that is under way,"
                f" annotate {batch.path or 'it'} again under that name, or remove it"
            )
            if not whole:
                raise CredoError(problem)
            self._graph.progress(Note(f"Left out: {problem}"))
        return whole

    def _no_such_seed(self, name: str, batch: str | None) -> str:
        if any(name in (draft.name, draft.query) for draft in list_drafts(self._graph)):
            return f"{excerpt(name)} was made in Cypher; `credo score --outdated` takes it up"
        known = [s.name for s in self._seeds.of_batches([b.name for b in self._chosen(batch)])]
        if not known:
            return "there are no seeds yet; `credo annotate` and `credo query` make them"
        like = [other for other in known if name.lower() in other.lower()] or known
        examples = ", ".join(map(excerpt, list(dict.fromkeys(like))[:3]))
        return f"no seed is named {excerpt(name)}; there are, for example, {examples}"
