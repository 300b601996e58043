"""Shares a batch out: among threads, among processes, or among the workers of a Dask cluster.

A ranking depends on nothing but its seed and the graph, so all give the same scores.
"""

import uuid
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from threading import local
from typing import NamedTuple

from credo.model import CredoError
from credo.model.progress import Note, Step, Tally, silent
from credo.model.ranking import Ranking
from credo.scoring.processes import prepare_process
from credo.scoring.scorer import CHUNK, MAX_RECORDS, Scorer
from credo.scoring.search import Found
from credo.scoring.settings import Settings
from credo.server import Address
from credo.store.connection import Connection
from credo.store.graph import Graph
from credo.store.seeds import Seed
from credo.store.settling import steadily

#: A search program's start costs seconds, so it gets many queries at once.
BLOCK = 5_000
#: A process pays for its start with so many seeds.
_SEEDS_A_PROCESS = 400
#: More would only wait for Neo4j.
_MOST_PROCESSES = 6
#: A process that has had no task for so many seconds ends, and is started again if one comes.
_IDLE = 600

Report = tuple[list[Ranking], Tally]


class Crew(NamedTuple):
    """Who scores, and in what portions."""

    submit: Callable[[list[Seed]], "Future[Report]"]
    #: The seeds of one task, and how many tasks may be waiting or under way.
    portion: int
    depth: int
    #: Whether the tasks search too.
    searches: bool = False


@dataclass(frozen=True)
class Order:
    """What another process needs in order to score. `locate` is called there."""

    locate: Callable[[], tuple[Address, Path]]
    settings: Settings
    #: With an engine, it searches for all its seeds before it scores any.
    engine: str | None = None
    max_records: int = MAX_RECORDS
    id: str = field(default_factory=lambda: uuid.uuid4().hex)

    def __call__(self, seeds: list[Seed]) -> Report:
        if getattr(_kept, "id", None) != self.id:
            if hasattr(_kept, "scorer"):
                _kept.scorer.graph.connection.close()
            address, indexes = self.locate()
            graph = Graph(Connection(address), silent)
            _kept.scorer = Scorer(graph, indexes, self.settings, self.engine, self.max_records)
            _kept.id = self.id
        if self.engine:
            _kept.scorer.search(seeds)
        return _report(_kept.scorer, seeds)


_kept = local()


def score_all(
    scorer: Scorer, crew: Crew, seeds: Iterable[Seed], total: int, first: Found | None = None
) -> Iterator[Ranking]:
    """Yield each ranking in order, once it is stored. `first` has the first block's hits.

    The crew scores one portion while the next one's hits are stored, or the next block searched.
    """
    progress, remarks = scorer.graph.progress, Tally()
    tasks: deque[Future[Report]] = deque()
    done = 0

    def finish(*, leaving: int) -> Iterator[Ranking]:
        nonlocal done
        while len(tasks) > leaving or (tasks and tasks[0].done()):
            progress(Step("Scoring", done, total))
            rankings, said = tasks.popleft().result()
            done += len(rankings)
            remarks.absorb(said)
            yield from rankings

    for block in _portions(seeds, crew.portion if crew.searches else BLOCK):
        found, first = first or (None if crew.searches else scorer.find(block)), None
        if not (done or tasks):
            # What all rankings need is worked out once, and not by each of the crew.
            steadily(scorer.graph, scorer.ranker)
        for portion in _portions(block, crew.portion):
            if found:
                scorer.store(found, portion)
            tasks.append(crew.submit(portion))
            yield from finish(leaving=crew.depth)
    yield from finish(leaving=0)
    scorer.graph.sweep()
    for line in remarks:
        progress(Note(line))


@contextmanager
def local_crew(scorer: Scorer, total: int) -> Iterator[Crew]:
    processes = min(scorer.settings.cores, total // _SEEDS_A_PROCESS, _MOST_PROCESSES)
    if processes < 2:
        with _cancelling(ThreadPoolExecutor(2)) as threads:
            yield Crew(lambda seeds: threads.submit(_report, scorer, seeds), CHUNK, depth=1)
        return
    import loky

    # loky replaces a process that has grown by 300 MB, which is welcome and costs no task.
    warnings.filterwarnings("ignore", "A worker (was restarted|stopped) while", module="loky")
    address, indexes = scorer.graph.connection.address, scorer.indexes
    order = Order(lambda: (address, indexes), scorer.settings, None, MAX_RECORDS // processes)
    pool = loky.ProcessPoolExecutor(processes, initializer=prepare_process, timeout=_IDLE)
    try:
        # The first task starts the processes, which then get ready during the search.
        pool.submit(int)
        yield Crew(lambda seeds: pool.submit(order, seeds), CHUNK, depth=BLOCK // CHUNK)
    except loky.BrokenProcessPool as error:
        raise CredoError(
            "a process that was scoring has died, perhaps for want of memory; the same command,"
            " with fewer --threads, goes on from here"
        ) from error
    finally:
        pool.shutdown(kill_workers=True)


@contextmanager
def _cancelling(executor: Executor) -> Iterator[Executor]:
    try:
        yield executor
    finally:
        executor.shutdown(cancel_futures=True)


def _report(scorer: Scorer, seeds: Sequence[Seed]) -> Report:
    rankings = [ranking for chunk in _portions(seeds, CHUNK) for ranking in scorer.score(chunk)]
    return rankings, scorer.remarks.taken()


def _portions(seeds: Iterable[Seed], size: int) -> Iterator[list[Seed]]:
    rest = iter(seeds)
    while portion := list(islice(rest, size)):
        yield portion
