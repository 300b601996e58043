"""Runs trials on as many threads as pay, with a result that does not depend on how many."""

from concurrent.futures import ThreadPoolExecutor
from threading import Lock
from typing import Any

import numpy as np

from credo.simulation.arrays import Counts
from credo.simulation.kernel import MEMORY_LIMIT, Kernel
from credo.simulation.vectors import BLOCK

_TASK_COST = 1_000_000
"""About a millisecond: worth a thread, yet short enough to share work out evenly and to let
an interrupt through."""


class Sampler:
    """A kernel with its source of randomness and its threads.

    The kernels take the seed for granted. If it is uncertain, the number of trials in which it
    exists is drawn here, and only those are simulated.
    """

    def __init__(
        self,
        kernel: Kernel[Any],
        seed_presence: float,
        generator: np.random.Generator,
        threads: int,
    ) -> None:
        self._kernel = kernel
        self._seed_presence = seed_presence
        self._generator = generator
        self._threads = max(1, min(threads, int(MEMORY_LIMIT / kernel.workspace_bytes)))
        # Where all is certain, a trial costs nothing.
        block_cost = max(1.0, kernel.block * kernel.trial_cost)
        self._task_trials = kernel.block * max(1, int(_TASK_COST / block_cost))
        self._workspaces: list[Any] = []
        self._trace_key = self._new_key()
        self._traced = (1 << self._with_seed(BLOCK)) - 1

    def count(self, trials: int) -> Counts:
        """Run new trials, and count for each node those that reach it."""
        key, trials, length = self._new_key(), self._with_seed(trials), self._task_trials
        threads = max(1, min(self._threads, trials // length))
        while len(self._workspaces) < threads:
            self._workspaces.append(self._kernel.workspace())
        tasks = _Tasks(range(0, trials, length))

        def work(workspace: Any) -> Counts:
            try:
                while (start := tasks.take()) is not None:
                    self._kernel.run(workspace, key, start, min(start + length, trials))
            finally:
                tasks.cancel()  # After an interrupt, the other threads stop too.
            return self._kernel.counts(workspace)

        if threads == 1:
            return work(self._workspaces[0])
        with ThreadPoolExecutor(threads - 1) as pool:
            others = pool.map(work, self._workspaces[1:threads])
            return sum(others, work(self._workspaces[0]))

    def trace(self, nodes: Counts) -> list[int]:
        """For each of `nodes`, a bit for each of `BLOCK` trials: whether it got there.

        The trials are the same at every call, and are none of those that `count` runs.
        """
        workspace = self._workspaces[0] if self._workspaces else self._kernel.workspace()
        rows = self._kernel.trace(workspace, self._trace_key, nodes)
        return [int.from_bytes(row, "little") & self._traced for row in map(bytes, rows)]

    def release(self) -> None:
        """Free the workspaces."""
        self._workspaces.clear()

    def _new_key(self) -> int:
        return int(self._generator.bit_generator.random_raw()) >> 1

    def _with_seed(self, trials: int) -> int:
        if self._seed_presence == 1:
            return trials
        return int(self._generator.binomial(trials, self._seed_presence))


class _Tasks:
    """The first trials of the tasks that are left, for threads to take in turn."""

    def __init__(self, starts: range) -> None:
        self._starts, self._lock = iter(starts), Lock()

    def take(self) -> int | None:
        with self._lock:
            return next(self._starts, None)

    def cancel(self) -> None:
        self._starts = iter(range(0))
