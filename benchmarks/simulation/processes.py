"""What can be measured only on a process of its own: peak memory, and the time to start."""

import os
import resource
import subprocess
import sys
from collections.abc import Callable
from tempfile import TemporaryDirectory

from graphs import SHAPES, Edges, chain, grid, random_graph

from credo.simulation import reliability

LARGE: dict[str, Callable[[], Edges]] = {
    "random 1,000,000 x 10, 0.3": lambda: random_graph(1_000_000, 10, 0.3),
    "random 1,000,000 x 10, 0.09": lambda: random_graph(1_000_000, 10, 0.09),
    "grid 1,582 x 1,582, 0.9": lambda: grid(1582, 1582, 0.9),
    "chain of 10,000,000, 0.9999999": lambda: chain(10_000_000, 0.9999999),
}


def peak_gigabytes(shape: str, trials: int) -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return _score_apart(shape, trials).ru_maxrss * unit / 1e9


def start_up_seconds(shape: str) -> list[float]:
    """With an empty cache, and then with what that run has left there."""
    with TemporaryDirectory() as cache:
        usages = [_score_apart(shape, 10_000, NUMBA_CACHE_DIR=cache) for _ in range(2)]
    return [usage.ru_utime + usage.ru_stime for usage in usages]


def _score_apart(shape: str, trials: int, **environment: str) -> resource.struct_rusage:
    command = [sys.executable, __file__, shape, str(trials)]
    process = subprocess.Popen(command, env=os.environ | environment)
    _, process.returncode, usage = os.wait4(process.pid, 0)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return usage


if __name__ == "__main__":
    edges = (SHAPES | LARGE)[sys.argv[1]]()
    reliability(edges.graph(), 0, trials=int(sys.argv[2]))
