"""Finds batches and their seeds, and removes them."""

from collections.abc import Sequence
from pathlib import Path

from credo.model import CredoError
from credo.model.errors import NotFoundError, excerpt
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
    def __init__(self, graph: Graph, workspace: Workspace) -> None:
        self._graph = graph
        self._workspace = workspace
        self._seeds = Seeds(graph)

    def name(self, typed: str) -> str:
        return find_name("batch", typed, self._workspace.locate(Path(typed)), self._paths())

    def remove(self, typed: str) -> str:
        """Until its last seed is gone it is marked, so that no rest of it passes for the whole."""
        name = self.name(typed)
        with self._graph.locked(lock_of(name)):
            self._seeds.mark(Batch(name, self._paths().get(name, ""), complete=False))
            self._seeds.delete(name + STAGED)
            self._seeds.delete(name)
            self._seeds.forget(name)
        self._graph.sweep()
        return name

    def find(self, names: Sequence[str], batch: str | None) -> list[Seed]:
        """List the seeds of these names, or all if none is named."""
        if batch is not None:
            batch = self.name(batch)
        seeds = [] if names else self._stored(None, batch)
        for name in dict.fromkeys(names):
            if not (found := self._stored(name, batch)):
                raise NotFoundError(self._no_such_seed(name, batch))
            seeds += found
        concerned = {seed.batch for seed in seeds} if names else {batch} if batch else None
        return self._of_complete_batches(seeds, concerned)

    def _of_complete_batches(self, seeds: list[Seed], concerned: set[str] | None) -> list[Seed]:
        for batch in self._seeds.batches():
            if not batch.complete and (concerned is None or batch.name in concerned):
                problem = (
                    f"the batch {batch.name} is not stored whole; unless that is under way,"
                    f" annotate {batch.path} again, or remove it"
                )
                if not (seeds := [seed for seed in seeds if seed.batch != batch.name]):
                    raise CredoError(problem)
                self._graph.progress(Note(f"Left out: {problem}"))
        return seeds

    def _no_such_seed(self, name: str, batch: str | None) -> str:
        if any(name in (draft.name, draft.query) for draft in list_drafts(self._graph)):
            return f"{excerpt(name)} was made in Cypher; `credo score --outdated` takes it up"
        known = [seed.name for seed in self._stored(None, batch)]
        if not known:
            return "there are no seeds yet; `credo annotate` and `credo query` make them"
        like = [other for other in known if name.lower() in other.lower()] or known
        examples = ", ".join(map(excerpt, list(dict.fromkeys(like))[:3]))
        return f"no seed is named {excerpt(name)}; there are, for example, {examples}"

    def _stored(self, name: str | None, batch: str | None) -> list[Seed]:
        return [seed for seed in self._seeds.find(name, batch) if not seed.batch.endswith(STAGED)]

    def _paths(self) -> dict[str, str]:
        return {batch.name: batch.path for batch in self._seeds.batches()}
