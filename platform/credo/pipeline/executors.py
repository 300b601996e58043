"""Shares a batch out: among threads, among processes, or among the workers of a Dask cluster.

A ranking depends on nothing but its seed and the graph, so all give the same scores.
"""

import uuid
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from threading import local
from typing import NamedTuple

from credo.cores import available_threads
from credo.model import CredoError
from credo.model.errors import parameter
from credo.model.progress import Note, Step, Tally, silent
from credo.model.ranking import Ranking
from credo.options import Settings
from credo.pipeline.gathering import CHUNK, Carried, Found, Spool
from credo.pipeline.processes import prepare_process
from credo.pipeline.scorer import Scorer
from credo.portions import portions
from credo.server import Address
from credo.store.connection import Connection
from credo.store.graph import Graph
from credo.store.seeds import Seed

#: A search program's start costs seconds, so it gets many queries at once.
BLOCK = 5_000
#: A process pays for its start with so many seeds.
_SEEDS_A_PROCESS = 400
#: More would only wait for Neo4j.
_MOST_PROCESSES = 6
#: A process that has had no task for so many seconds ends, and is started again if one comes.
_IDLE = 600

Report = tuple[list[Ranking], Tally]


class Executor(NamedTuple):
    """Runs the tasks of scoring, each for a portion of the seeds."""

    submit: Callable[[list[Seed], Carried | None], "Future[Report]"]
    #: The seeds of one task, and how many tasks may be waiting or under way.
    portion: int
    depth: int
    #: Whether the tasks search too.
    searches: bool = False


@dataclass(frozen=True)
class Task:
    """Scores seeds in another process. `locate` is called there, to find the graph."""

    locate: Callable[[], tuple[Address, Path]]
    settings: Settings
    total: int
    #: Whether it searches for all its seeds before it scores any.
    searches: bool = False
    id: str = field(default_factory=lambda: uuid.uuid4().hex)

    def __call__(self, seeds: list[Seed], carried: Carried | None = None) -> Report:
        if getattr(_kept, "id", None) != self.id:
            if hasattr(_kept, "scorer"):
                _kept.scorer.graph.connection.close()
            address, indexes = self.locate()
            graph = Graph(Connection(address), silent)
            _kept.scorer = Scorer(graph, indexes, self.settings, self.total)
            _kept.id = self.id
        if self.searches:
            _kept.scorer.gatherer.complete(seeds)
        return _report(_kept.scorer, seeds, carried)


_kept = local()


def score_all(
    scorer: Scorer,
    executor: Executor,
    seeds: Iterable[Seed],
    first: Found | None = None,
    spool: Spool | None = None,
) -> Iterator[Ranking]:
    """Yield each ranking in order, once it is stored. `first` has the first block's hits.

    One portion is scored while the next one's hits are stored, or the next block is searched.
    """
    progress, remarks, gatherer = scorer.graph.progress, Tally(), scorer.gatherer
    tasks: deque[Future[Report]] = deque()
    done = 0

    def finish(*, leaving: int) -> Iterator[Ranking]:
        nonlocal done
        while len(tasks) > leaving or (tasks and tasks[0].done()):
            progress(Step("Scoring", done, scorer.total))
            rankings, said = tasks.popleft().result()
            done += len(rankings)
            remarks.absorb(said)
            yield from rankings

    for block in portions(seeds, executor.portion if executor.searches else BLOCK):
        found, first = first or (None if executor.searches else gatherer.find(block)), None
        scorer.prepare(block, found)
        for portion in portions(block, executor.portion):
            stored = gatherer.store(found, portion) if found else {}
            carried = None
            # Another command may have searched for some of these, and then only the store knows.
            if spool and len(stored) == len(portion):
                spool.add(stored)
                carried = spool.take(portion)
            tasks.append(executor.submit(portion, carried))
            yield from finish(leaving=executor.depth)
    yield from finish(leaving=0)
    scorer.graph.sweep()
    for line in remarks:
        progress(Note(line))


@contextmanager
def local_executor(scorer: Scorer) -> Iterator[Executor]:
    """Score in two threads or, if the job is large enough to repay their start, in processes."""
    # Neo4j needs at most the time of one process, so a core is left to it if there are over two.
    cores = scorer.settings.threads or max(available_threads() - 1, min(available_threads(), 2))
    processes = min(cores, scorer.total // _SEEDS_A_PROCESS, _MOST_PROCESSES)
    if processes < 2:
        threads = ThreadPoolExecutor(2)
        try:
            yield Executor(lambda *task: threads.submit(_report, scorer, *task), CHUNK, depth=1)
        finally:
            threads.shutdown(cancel_futures=True)
        return
    import loky

    # loky replaces a process that has grown by 300 MB, which is welcome and costs no task.
    warnings.filterwarnings("ignore", "A worker (was restarted|stopped) while", module="loky")
    address, indexes = scorer.graph.connection.address, scorer.indexes
    task = Task(lambda: (address, indexes), scorer.settings, scorer.total)
    pool = loky.ProcessPoolExecutor(processes, initializer=prepare_process, timeout=_IDLE)
    try:
        # The first task starts the processes, which then get ready during the search.
        pool.submit(int)
        yield Executor(partial(pool.submit, task), CHUNK, depth=BLOCK // CHUNK)
    except loky.BrokenProcessPool as error:
        raise CredoError(
            "a process that was scoring has died, perhaps for want of memory; the same command,"
            f" with fewer {parameter('threads')}, goes on from here"
        ) from error
    finally:
        pool.shutdown(kill_workers=True)


def _report(scorer: Scorer, seeds: Sequence[Seed], carried: Carried | None) -> Report:
    chunks = portions(seeds, CHUNK)
    rankings = [ranking for chunk in chunks for ranking in scorer.score(chunk, carried)]
    return rankings, scorer.remarks.taken()
