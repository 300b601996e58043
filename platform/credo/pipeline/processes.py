"""Sets up a process that does nothing but score. This runs before the driver is imported."""

import gc
import os
import signal
from importlib import import_module
from threading import Thread

import psutil

from credo.importing import import_compiler, import_driver


def prepare_process() -> None:
    """The process that started this one handles signals. If it is killed, this one ends too."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    Thread(target=_end_with, args=[psutil.Process(os.getppid())], daemon=True).start()
    import_driver()
    import_compiler()
    # Scoring keeps up to about three million small objects, and makes next to no cycles.
    gc.set_threshold(4_000_000)
    simulation = import_module("credo.simulation")
    simulation.reliability(simulation.UncertainGraph.from_edges("a", "b", [0.5]), "a").ranks([1])
    import_module("credo.pipeline.executors")


def _end_with(parent: psutil.Process) -> None:
    parent.wait()
    os._exit(1)
