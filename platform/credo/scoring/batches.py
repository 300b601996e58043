"""Stores queries as a batch of seeds, and finds seeds again."""

import uuid
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from credo.model import CredoError, InputError, ServerError
from credo.model.errors import excerpt
from credo.model.progress import Note, Step, Tally
from credo.model.sequence import sequence_properties
from credo.naming import choose_name, find_name
from credo.plugins import find_engine
from credo.scoring.queries import Query
from credo.scoring.search import targets_loaded
from credo.store.drafts import list_drafts
from credo.store.graph import Graph
from credo.store.records import Records
from credo.store.seeds import Batch, NewLink, Seed, Seeds
from credo.store.settling import settled_state, steadily
from credo.workspace import Workspace

#: For each file of hits, the links of each query.
Supplied = Mapping[Path, Mapping[str, Sequence[NewLink]]]

_AT_ONCE = 200
#: No name that a user gives has a line break.
_STAGED = "\nbeing stored"


class Batches:
    def __init__(self, graph: Graph, workspace: Workspace) -> None:
        self._graph = graph
        self._workspace = workspace
        self._seeds = Seeds(graph)

    def store(
        self,
        file: Path,
        queries: Sequence[Query],
        supplied: Supplied,
        search: Callable[[list[Seed]], None],
        *,
        name: str | None,
        engine: str | None,
    ) -> list[Seed]:
        """Store and search a batch to one side, and only then replace its last version."""
        if not supplied:
            find_engine(engine)
        path = self._workspace.locate(file)
        with self._graph.locked("the names of batches"):
            taken = self._paths()
            name = name or choose_name(path, taken)
            if name not in taken:
                self._seeds.mark(Batch(name, path, complete=False))
        seeds = [Seed(uuid.uuid4().hex, query.name, name) for query in queries]
        with self._graph.locked(f"the batch {name}"):
            self._seeds.delete(name + _STAGED)
            try:
                self._stage(seeds, queries, supplied, engine)
                search(seeds)
            except Exception:
                with suppress(ServerError):
                    self._seeds.delete(name + _STAGED)
                    if name not in taken:
                        self._seeds.forget(name)
                raise
            if name in taken:
                self._graph.progress(Note(f"Replacing the batch {name}"))
            self._seeds.mark(Batch(name, path, complete=False))
            self._seeds.delete(name)
            self._seeds.move(name + _STAGED, name)
            self._seeds.mark(Batch(name, path, complete=True))
        return seeds

    def _stage(
        self, seeds: list[Seed], queries: Sequence[Query], supplied: Supplied, engine: str | None
    ) -> None:
        shared = {"batch": seeds[0].batch + _STAGED, "supplied": bool(supplied), "engine": engine}
        for start in range(0, len(seeds), _AT_ONCE):
            self._graph.progress(Step("Storing the queries", start, len(seeds)))
            span = range(start, min(start + _AT_ONCE, len(seeds)))
            self._seeds.create(
                [
                    queries[i]._asdict()
                    | sequence_properties(queries[i].sequence)
                    | {"key": seeds[i].key, "position": i, **shared}
                    for i in span
                ]
            )
            if supplied:
                links = {seeds[i].key: _links_of(seeds[i], supplied) for i in span}
                steadily(
                    self._graph, partial(self._seeds.replace_links, links=links, reference=None)
                )

    def find(self, names: Sequence[str], batch: str | None) -> list[Seed]:
        """List the seeds of these names, or all if none is named."""
        if batch is not None:
            batch = find_name("batch", batch, self._workspace.locate(Path(batch)), self._paths())
        seeds = [] if names else self._stored(None, batch)
        for name in dict.fromkeys(names):
            if not (found := self._stored(name, batch)):
                raise CredoError(self._no_such_seed(name, batch))
            seeds += found
        concerned = {seed.batch for seed in seeds} if names else {batch} if batch else None
        return self._of_complete_batches(seeds, concerned)

    def _of_complete_batches(self, seeds: list[Seed], concerned: set[str] | None) -> list[Seed]:
        for batch in self._seeds.batches():
            if not batch.complete and (concerned is None or batch.name in concerned):
                problem = (
                    f"the batch {batch.name} is not stored whole; unless that is under way,"
                    f" annotate {batch.path} again"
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
        return [seed for seed in self._seeds.find(name, batch) if not seed.batch.endswith(_STAGED)]

    def _paths(self) -> dict[str, str]:
        return {batch.name: batch.path for batch in self._seeds.batches()}

    def check(self, supplied: Supplied) -> None:
        """Refuse a batch that nothing loaded could say anything of."""
        state = settled_state(self._graph)
        if not supplied and not targets_loaded(state):
            raise CredoError(
                "no protein sequences are loaded to search; `credo load` or `fetch` some, give the"
                " results of a search with --hits, or ask the public services with --live"
            )
        for path, hits in supplied.items():
            targets = {link.target.id for links in hits.values() for link in links}
            loaded, missing = Records(self._graph, state).loaded(targets), Tally()
            for id in sorted(targets - loaded):
                missing.add("targets that are not loaded", id)
            for line in missing:
                if not loaded:
                    raise InputError(f"none of its hits is to a loaded record; {line}", path)
                self._graph.progress(Note(f"{path}: {line}"))


def _links_of(seed: Seed, supplied: Supplied) -> list[NewLink]:
    return [link for hits in supplied.values() for link in hits.get(seed.name, ())]
