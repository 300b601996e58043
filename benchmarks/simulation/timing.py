"""Timing that holds up on a busy machine: contestants take turns, and each keeps its best."""

from collections.abc import Callable, Sequence
from functools import partial
from time import process_time

from contestants import Simulate

Clock = Callable[[], float]


def best_times(
    jobs: Sequence[Callable[[], object]], rounds: int = 3, clock: Clock = process_time
) -> list[float]:
    def seconds(job: Callable[[], object]) -> float:
        start = clock()
        job()
        return clock() - start

    times = [[seconds(job) for job in jobs] for _ in range(rounds)]
    return [min(column) for column in zip(*times, strict=True)]


def trials_lasting(simulate: Simulate, seconds: float) -> int:
    """About as many trials as add so much CPU time to the fixed cost of a call."""
    trials = 1
    (fixed,) = best_times([partial(simulate, 1)], rounds=2)
    while True:
        trials *= 4
        (taken,) = best_times([partial(simulate, trials)], rounds=1)
        if taken - fixed > seconds / 3:
            return max(1, round(trials * seconds / (taken - fixed)))


def rates(contestants: Sequence[Simulate], seconds: float, rounds: int = 3) -> list[float]:
    """Trials for each CPU-second, in calls that last about so long."""
    sizes = [trials_lasting(simulate, seconds) for simulate in contestants]
    jobs = [partial(simulate, size) for simulate, size in zip(contestants, sizes, strict=True)]
    return [size / time for size, time in zip(sizes, best_times(jobs, rounds), strict=True)]
