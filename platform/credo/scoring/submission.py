"""Stores a file of queries as a batch, in memory that does not grow with their sequences."""

import hashlib
import shlex
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from itertools import islice
from typing import TypeVar

from credo.model import CredoError, InputError, ServerError, TextFile
from credo.model.progress import Note, Progress, Step, Tally, silent
from credo.naming import choose_name, namesakes
from credo.scoring.batches import NAMES, STAGED, lock_of
from credo.scoring.hit_checks import QueryFacts, TargetCheck
from credo.scoring.hits import read_hits
from credo.scoring.queries import read_queries
from credo.store.graph import Graph
from credo.store.records import Records
from credo.store.seeds import Batch, Seed, Seeds
from credo.store.settling import settled_state, steadily
from credo.workspace import Workspace

T = TypeVar("T")
_AT_ONCE = 2_000


@dataclass(frozen=True)
class Submission:
    """All that decides what a batch's seeds are."""

    fasta: TextFile
    hits: Sequence[TextFile] = ()
    engine: str | None = None
    taxon: int | None = None

    #: Whether `fasta` is a temporary copy of what was typed or piped.
    is_pasted: bool = False

    def queries(self, progress: Progress) -> dict[str, QueryFacts]:
        """Read the whole file, and give what is kept in memory of each query, by its name."""
        queries = enumerate(read_queries(self.fasta, progress))
        return {query.name: QueryFacts.of(query.sequence, at) for at, query in queries}

    def to_search(self) -> dict[str, str]:
        """Give the sequences by name, unless their hits are supplied."""
        queries = () if self.hits else read_queries(self.fasta, silent)
        return {query.name: query.sequence for query in queries}

    def digest(self) -> str:
        hits = [(file.path.name, file.sha256(), file.columns) for file in self.hits]
        made_from = self.fasta.sha256(), hits, self.engine, self.taxon, version("credo-graph")
        return hashlib.sha256(repr(made_from).encode()).hexdigest()


class Reception:
    def __init__(self, graph: Graph, workspace: Workspace) -> None:
        self._graph = graph
        self._workspace = workspace
        self._seeds = Seeds(graph)

    def store(
        self,
        submission: Submission,
        queries: dict[str, QueryFacts],
        name: str | None,
        prepare: Callable[[Batch], T],
    ) -> tuple[Batch, T | None]:
        """Store a batch to one side, `prepare` it, and only then replace its last version.

        A batch that was made from the same files is kept as it is, with the work done on it.
        """
        fasta, digest, locate = submission.fasta.path, submission.digest(), self._workspace.locate
        path, hits = locate(fasta), [locate(file.path) for file in submission.hits]
        if submission.is_pasted:
            name, path = name or fasta.name, ""
        name = self._reserve(name, path, digest)
        with self._graph.locked(lock_of(name)):
            last = next(iter(self._seeds.batches([name])), None)
            self._seeds.delete(name + STAGED)
            if (
                last
                and last.complete
                and last.digest == digest
                and not self._seeds.is_altered(last)
            ):
                self._seeds.mark(last._replace(path=path, hits=hits))
                return last, None
            batch = Batch(name, path, True, digest, uuid.uuid4().hex, len(queries), hits)
            is_new = not (last and (last.complete or last.run))
            try:
                self._stage(batch, submission, queries)
                prepared = prepare(batch)
            except Exception:
                with suppress(ServerError):
                    self._seeds.delete(name + STAGED)
                    if is_new:
                        self._seeds.forget(name)
                    self._graph.sweep()
                raise
            if not is_new:
                self._graph.progress(
                    Note(f"Replacing the batch {name}{self._loss(last, submission)}")
                )
                self._seeds.carry_snapshots(name, name + STAGED)
            self._seeds.mark(batch._replace(complete=False))
            self._seeds.delete(name)
            self._seeds.move(name + STAGED, name)
            self._seeds.mark(batch)
        return batch, prepared

    def seeds(self, batch: Batch) -> Iterator[Seed]:
        """Yield a stored batch's seeds in their file's order."""
        keys = map(batch.key, range(batch.size or 0))
        while some := list(islice(keys, _AT_ONCE)):
            if len(found := self._seeds.keyed(some)) < len(some):
                raise CredoError(f"another command replaced the batch {batch.name} meanwhile")
            yield from found

    def _loss(self, last: Batch | None, submission: Submission) -> str:
        first = self._seeds.keyed([last.key(0)]) if last and not submission.taxon else []
        return f", which had --taxon {first[0].taxon}" if first and first[0].taxon else ""

    def _reserve(self, name: str | None, path: str, digest: str) -> str:
        """Give the name of the batch to make or replace, which exists from here on."""
        with self._graph.locked(NAMES):
            batches = self._seeds.batches()
            taken = {batch.name: batch.path for batch in batches}
            copies = (b for b in batches if b.complete and (b.path, b.digest) == (path, digest))
            whole = (batch.name for batch in copies if not self._seeds.is_altered(batch))
            chosen = name or next(whole, None) or choose_name(path, taken)
            if chosen not in taken:
                self._seeds.mark(Batch(chosen, path, complete=False))
                for other in () if name else namesakes(path, taken):
                    removal = shlex.join(["credo", "batch", "remove", other])
                    self._graph.progress(
                        Note(
                            f"This is the batch {chosen}, and {other} stays; `{removal}` removes it"
                        )
                    )
        return chosen

    def _stage(self, batch: Batch, submission: Submission, queries: dict[str, QueryFacts]) -> None:
        shared = {
            "batch": batch.name + STAGED,
            "supplied": bool(submission.hits),
            "engine": submission.engine,
            "taxon": submission.taxon,
        }
        seeds = (
            query.properties() | {"key": batch.key(position), "position": position, **shared}
            for position, query in enumerate(read_queries(submission.fasta, silent))
        )
        for start in range(0, len(queries), _AT_ONCE):
            self._graph.progress(Step("Storing the queries", start, len(queries)))
            self._seeds.create(list(islice(seeds, _AT_ONCE)))
        for file in submission.hits:
            self._supply(batch, file, queries)

    def _supply(self, batch: Batch, file: TextFile, queries: dict[str, QueryFacts]) -> None:
        size, targets = file.path.stat().st_size, set[str]()
        file.on_read = lambda done: self._graph.progress(Step("Storing hits", done, size))
        check = TargetCheck(file, Records(self._graph, settled_state(self._graph)).lengths)
        for piece in map(check.fitting, read_hits(file, queries, self._graph.progress)):
            links = {batch.key(queries[name].position): own for name, own in piece.items()}
            steadily(self._graph, partial(self._seeds.supply_links, links=links))
            # A KEGG ortholog is an answer in itself, so it need not be loaded.
            ends = (link.target for own in piece.values() for link in own)
            targets.update(id for id, type in ends if type != "KeggOrtholog")
        check.conclude(self._graph.progress)
        loaded, missing = Records(self._graph, settled_state(self._graph)).loaded(targets), Tally()
        for id in sorted(targets - loaded):
            missing.add("targets that are not loaded", id)
        for line in missing:
            if not loaded:
                raise InputError(f"none of its hits is to a loaded record; {line}", file.path)
            self._graph.progress(Note(f"{file.path}: {line}"))
