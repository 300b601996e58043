"""Stores queries as a batch of seeds, and finds seeds again."""

import uuid
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from credo.model import CredoError, InputError
from credo.model.errors import excerpt
from credo.model.progress import Note, Step, Tally
from credo.model.sequence import sequence_properties
from credo.naming import choose_name, find_name
from credo.plugins import find_engine
from credo.scoring.queries import Query
from credo.scoring.search import targets_loaded
from credo.store.graph import Graph
from credo.store.records import Records
from credo.store.seeds import Batch, NewLink, Seed, Seeds
from credo.store.settling import settled_state, steadily
from credo.workspace import Workspace

#: For each file of hits, the links of each query.
Supplied = Mapping[Path, Mapping[str, Sequence[NewLink]]]

_AT_ONCE = 200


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
        *,
        name: str | None,
        engine: str | None,
    ) -> list[Seed]:
        """Put a batch in the place of its last version, once it is clear that it can be scored."""
        self._check(supplied, engine)
        path = self._workspace.locate(file)
        with self._graph.locked("batches"):
            name = name or choose_name(path, self._paths())
            self._graph.progress(Step("Storing the queries"))
            self._seeds.mark(Batch(name, path, complete=False))
            self._seeds.delete(name)
            seeds = [Seed(uuid.uuid4().hex, query.name, name) for query in queries]
            shared = {"batch": name, "supplied": bool(supplied), "engine": engine}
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
            self._seeds.mark(Batch(name, path, complete=True))
        return seeds

    def find(self, names: Sequence[str], batch: str | None) -> list[Seed]:
        """List the seeds of these names, or all if none is named."""
        if batch is not None:
            batch = find_name("batch", batch, self._workspace.locate(Path(batch)), self._paths())
        seeds = [] if names else self._seeds.find(None, batch)
        for name in dict.fromkeys(names):
            if not (found := self._seeds.find(name, batch)):
                raise CredoError(self._no_such_seed(name, batch))
            seeds += found
        return self._of_complete_batches(seeds, asked_for=batch)

    def _of_complete_batches(self, seeds: list[Seed], asked_for: str | None) -> list[Seed]:
        used = {asked_for, *(seed.batch for seed in seeds)}
        for batch in self._seeds.batches():
            if not batch.complete and batch.name in used:
                problem = (
                    f"the batch {batch.name} was not stored whole; annotate {batch.path} again"
                )
                if not (seeds := [seed for seed in seeds if seed.batch != batch.name]):
                    raise CredoError(problem)
                self._graph.progress(Note(f"Left out: {problem}"))
        return seeds

    def _no_such_seed(self, name: str, batch: str | None) -> str:
        known = [seed.name for seed in self._seeds.find(None, batch)]
        if not known:
            return "there are no seeds yet; `credo annotate` makes them"
        like = [other for other in known if name.lower() in other.lower()] or known
        examples = ", ".join(map(excerpt, list(dict.fromkeys(like))[:3]))
        return f"no seed is named {excerpt(name)}; there are, for example, {examples}"

    def _paths(self) -> dict[str, str]:
        return {batch.name: batch.path for batch in self._seeds.batches()}

    def _check(self, supplied: Supplied, engine: str | None) -> None:
        state = settled_state(self._graph)
        if not supplied:
            find_engine(engine)
            if not targets_loaded(state):
                raise CredoError(
                    "no protein sequences are loaded to search; `credo load` or `fetch` some,"
                    " or give the results of a search with --hits"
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
