"""Stores a file of queries as a batch, in memory that does not grow with their sequences."""

import shlex
import uuid
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial

from credo.batches import NAMES, STAGED, lock_of
from credo.genome.packing import Packer
from credo.model import ServerError, TextFile
from credo.model.progress import Note, Step
from credo.naming import choose_name, is_chosen, namesakes
from credo.pipeline.gathering import Spool
from credo.pipeline.hit_checks import QueryFacts, TargetCheck
from credo.pipeline.hits import Piece, read_hits
from credo.pipeline.submission import Submission
from credo.portions import portions
from credo.store.genomes import Genomes
from credo.store.graph import Graph, State
from credo.store.rankings import replaced_meanwhile
from credo.store.records import Records
from credo.store.seeds import Batch, RatedLinks, Seed, Seeds, rated
from credo.store.settling import retry_on_conflict, settled_state
from credo.workspace import Workspace

_AT_ONCE = 2_000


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
        digest, locate = submission.digest(), self._workspace.locate
        path, hits = locate(submission.path), [locate(f.path) for f in submission.further_files]
        if submission.is_pasted:
            name, path = name or submission.path.name, ""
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
        aliases = defaultdict[str, list[str]](list)
        packer = Packer(partial(Genomes(self._graph).add_block, batch.name + STAGED, batch.run))
        queries = enumerate(submission.queries(self._graph.progress, packer.add))
        for some in portions(queries, _AT_ONCE):
            self._graph.progress(Step("Storing the queries", len(known)))
            for at, query in some:
                known[query.name] = query.facts(at)
                for alias in query.aliases if submission.hits else ():
                    aliases[alias].append(query.name)
            self._seeds.create(
                [
                    q.properties() | {"key": batch.key(at), "position": at, **shared}
                    for at, q in some
                ]
            )
        if submission.genome:
            packer.close()
        for file in submission.hits:
            self._supply(batch, file, known, aliases, spool)
        return batch._replace(size=len(known))

    def _supply(
        self,
        batch: Batch,
        file: TextFile,
        queries: dict[str, QueryFacts],
        aliases: dict[str, list[str]],
        spool: Spool,
    ) -> None:
        size, checked_at = file.path.stat().st_size, settled_state(self._graph)
        file.on_read = lambda done: self._graph.progress(Step("Storing hits", done, size))
        described: dict[str, str] = {}
        check = TargetCheck(file, Records(self._graph, checked_at).lengths, described)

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

        pieces = map(
            check.fitting, read_hits(file, queries, self._graph.progress, aliases, described)
        )
        # The next piece is read while Neo4j stores this one.
        with ThreadPoolExecutor(1) as reader:
            coming = reader.submit(next, pieces, None)
            while piece := coming.result():
                coming = reader.submit(next, pieces, None)
                spool.add(retry_on_conflict(self._graph, partial(store, piece)))
        check.conclude(self._graph.progress)
        for some in portions(described.items(), _AT_ONCE):
            self._seeds.describe_targets(dict(some))
