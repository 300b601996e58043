"""Stores a file of queries as a batch, in memory that does not grow with their sequences."""

import hashlib
import shlex
import uuid
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version

from credo.batches import NAMES, STAGED, lock_of
from credo.model import ServerError, TextFile
from credo.model.progress import Note, Step, silent
from credo.naming import choose_name, is_chosen, namesakes
from credo.pipeline.gathering import Spool
from credo.pipeline.hit_checks import QueryFacts, TargetCheck
from credo.pipeline.hits import Piece, read_hits
from credo.pipeline.queries import read_queries
from credo.portions import portions
from credo.store.graph import Graph, State
from credo.store.rankings import replaced_meanwhile
from credo.store.records import Records
from credo.store.seeds import Batch, RatedLinks, Seed, Seeds, rated
from credo.store.settling import retry_on_conflict, settled_state
from credo.workspace import Workspace

_AT_ONCE = 2_000


@dataclass(frozen=True)
class Submission:
    """All that decides what a batch's seeds are."""

    fasta: TextFile
    hits: Sequence[TextFile] = ()
    engine: str | None = None
    taxon: int | None = None
    #: Whether the seeds are searched for, as they are unless their hits are given.
    is_searched: bool = True
    #: The checksum of the file of vectors that came with them.
    vectors: str | None = None

    #: Whether `fasta` is a temporary copy of what was typed or piped.
    is_pasted: bool = False

    def to_search(self) -> dict[str, str]:
        """Give the sequences by name, if they are to be searched for."""
        queries = read_queries(self.fasta, silent) if self.is_searched else ()
        return {query.name: query.sequence for query in queries}

    def digest(self) -> str:
        hits = [(file.path.name, file.sha256(), file.columns) for file in self.hits]
        choices = self.engine, self.taxon, self.is_searched, self.vectors
        made_from = self.fasta.sha256(), hits, choices, version("credo-graph")
        return hashlib.sha256(repr(made_from).encode()).hexdigest()


class BatchWriter:
    """Stores a batch to one side, and then puts it in the place of its last version."""

    def __init__(self, graph: Graph, workspace: Workspace) -> None:
        self._graph = graph
        self._workspace = workspace
        self._seeds = Seeds(graph)

    @contextmanager
    def staging(
        self, submission: Submission, name: str | None, spool: Spool
    ) -> Iterator[tuple[Batch, bool]]:
        """Give the batch, and whether it is new. It replaces the last only if the block succeeds.

        A batch that was made from the same files is kept as it is, with the work done on it.
        """
        fasta, digest, locate = submission.fasta.path, submission.digest(), self._workspace.locate
        path, hits = locate(fasta), [locate(file.path) for file in submission.hits]
        if submission.is_pasted:
            name, path = name or fasta.name, ""
        typed, name = name, self._reserve(name, path, digest)
        with self._graph.locked(lock_of(name)):
            last = next(iter(self._seeds.batches([name])), None)
            named = is_chosen(typed, path, last.named if last else None)
            self._seeds.delete(name + STAGED)
            if (
                last
                and last.complete
                and last.digest == digest
                and not self._seeds.is_altered(last)
            ):
                self._seeds.mark(last._replace(path=path, hits=hits, named=named))
                yield last, False
                return
            is_new = not (last and (last.complete or last.run))
            try:
                batch = Batch(name, path, True, digest, uuid.uuid4().hex, None, hits, named)
                batch = self._stage(batch, submission, spool)
                yield batch, True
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

    def seeds(self, batch: Batch) -> Iterator[Seed]:
        """Yield a stored batch's seeds in their file's order."""
        keys = map(batch.key, range(batch.size or 0))
        for some in portions(keys, _AT_ONCE):
            if len(found := self._seeds.keyed(some)) < len(some):
                raise replaced_meanwhile(batch.name)
            yield from found

    def _loss(self, last: Batch | None, submission: Submission) -> str:
        first = self._seeds.keyed([last.key(0)]) if last and not submission.taxon else []
        return f", which had --taxon {first[0].taxon}" if first and first[0].taxon else ""

    def _reserve(self, name: str | None, path: str, digest: str) -> str:
        """Give the name of the batch to make or replace, which exists from here on."""
        with self._graph.locked(NAMES):
            batches = self._seeds.batches()
            taken = {batch.name: batch.path for batch in batches}
            own = {batch.name: "" if batch.named else batch.path for batch in batches}
            copies = (b for b in batches if b.complete and (b.path, b.digest) == (path, digest))
            whole = (batch.name for batch in copies if not self._seeds.is_altered(batch))
            chosen = name or next(whole, None) or choose_name(path, own)
            if chosen not in taken:
                self._seeds.mark(Batch(chosen, path, complete=False, named=name is not None))
                for other in () if name else namesakes(path, taken):
                    removal = shlex.join(["credo", "batch", "remove", other])
                    self._graph.progress(
                        Note(
                            f"This is the batch {chosen}, and {other} stays; `{removal}` removes it"
                        )
                    )
        return chosen

    def _stage(self, batch: Batch, submission: Submission, spool: Spool) -> Batch:
        """Store the queries as the file is read, and then their hits. Gives the batch its size."""
        shared = {
            "batch": batch.name + STAGED,
            "supplied": not submission.is_searched,
            "engine": submission.engine,
            "taxon": submission.taxon,
        }
        known: dict[str, QueryFacts] = {}
        queries = enumerate(read_queries(submission.fasta, self._graph.progress))
        for some in portions(queries, _AT_ONCE):
            self._graph.progress(Step("Storing the queries", len(known)))
            known |= {query.name: QueryFacts.of(query.sequence, at) for at, query in some}
            self._seeds.create(
                [
                    q.properties() | {"key": batch.key(at), "position": at, **shared}
                    for at, q in some
                ]
            )
        for file in submission.hits:
            self._supply(batch, file, known, spool)
        return batch._replace(size=len(known))

    def _supply(
        self, batch: Batch, file: TextFile, queries: dict[str, QueryFacts], spool: Spool
    ) -> None:
        size, checked_at = file.path.stat().st_size, settled_state(self._graph)
        file.on_read = lambda done: self._graph.progress(Step("Storing hits", done, size))
        check = TargetCheck(file, Records(self._graph, checked_at).lengths)

        def store(piece: Piece, state: State) -> RatedLinks:
            links = {
                batch.key(queries[name].position): rated(state, own, supplied=True)
                for name, own in piece.items()
            }
            targets = {link.target for own in piece.values() for link in own}
            if state.revision == checked_at.revision:
                targets = {target for target in targets if target.id in check.missing}
            self._seeds.supply_links(state, links, targets)
            return links

        pieces = map(check.fitting, read_hits(file, queries, self._graph.progress))
        # The next piece is read while Neo4j stores this one.
        with ThreadPoolExecutor(1) as reader:
            coming = reader.submit(next, pieces, None)
            while piece := coming.result():
                coming = reader.submit(next, pieces, None)
                spool.add(retry_on_conflict(self._graph, partial(store, piece)))
        check.conclude(self._graph.progress)
