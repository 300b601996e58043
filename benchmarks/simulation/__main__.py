"""Measures the simulation beside its peers, and prints Markdown tables.

pip install '.[benchmark]'
python benchmarks/simulation [--graphs FOLDER] [SECTION ...]
"""

import argparse
import platform
from collections.abc import Callable, Iterator
from functools import partial
from importlib.metadata import version
from pathlib import Path
from time import perf_counter

import numpy as np
from contestants import credo, cynetdiff, paper
from graphs import REAL_SEEDS, SHAPES, Edges, annotation, read_real, star
from llvmlite import binding
from processes import LARGE, peak_gigabytes, start_up_seconds
from timing import best_times, rates, trials_lasting

from credo.simulation import reliability
from credo.simulation.choice import choose_kernel

Table = Iterator[tuple[str, ...]]

CALL = 50_000
HAS_AVX512 = bool(binding.get_host_cpu_features().get("avx512f"))

# Times cynetdiff: sustained, and for one whole call.
DENSE_TARGETS = {"biomine_alzheimer": 500, "krogan_extended": 800, "nell": 2000, "irefindex": 3000}
DENSE_CALL_TARGET, SPARSE_TARGETS, SHAPE_TARGET, THREAD_TARGET = 150, (30, 5), 3, 1.8


def against(ratio: float, target: float) -> str:
    shown = f"{ratio:,.0f}" if ratio >= 100 else f"{ratio:.3g}"
    return f"{shown} ({target:,g}{'' if ratio >= target else ', **missed**'})"


def kernel_name(edges: Edges) -> str:
    return type(choose_kernel(edges.graph().network, 0, CALL)).__name__.lower()


def real(folder: Path) -> Table:
    """Trials for each CPU-second on one thread; ratios to cynetdiff, with targets in brackets."""
    yield ("Graph", "Kernel", "cynetdiff", "Paper", "Credo", "Sustained", "Call, ms", "Call")
    for name in REAL_SEEDS:
        edges = read_real(folder, name)
        scale = 1 if HAS_AVX512 else 0.5
        dense = name in DENSE_TARGETS
        targets = (
            (scale * DENSE_TARGETS[name], scale * DENSE_CALL_TARGET) if dense else SPARSE_TARGETS
        )
        ours = credo(edges)
        theirs, sustained = rates([cynetdiff(edges), ours], seconds=1.5)
        (call,) = best_times([partial(ours, CALL)])
        (papers,) = best_times([partial(paper(edges), 10_000)], rounds=1)
        yield (
            name,
            kernel_name(edges),
            *(f"{rate:,.0f}" for rate in (theirs, 10_000 / papers, sustained)),
            against(sustained / theirs, targets[0]),
            f"{1000 * call:.1f}",
            against(CALL / call / theirs, targets[1]),
        )


def agreement(folder: Path) -> Table:
    """The nodes that a trial reaches, on average and without the seed: all count the same thing."""
    yield ("Graph", "cynetdiff", "Paper", "Credo")
    for name in REAL_SEEDS:
        edges = read_real(folder, name)
        peer = cynetdiff(edges)
        runs = peer(trials_lasting(peer, 1)), paper(edges)(4000), credo(edges)(200_000)
        yield (name, *(f"{scores.sum() - 1:,.2f}" for scores in runs))


def shapes(_: Path) -> Table:
    """Trials for each CPU-second on one thread, in calls of a second, planning included."""
    yield ("Shape and probability", "Kernel", "cynetdiff", "Credo", "Ratio")
    for name, build in SHAPES.items():
        edges = build()
        theirs, ours = rates([cynetdiff(edges), credo(edges)], seconds=1, rounds=1)
        ratio = against(ours / theirs, SHAPE_TARGET)
        yield (name, kernel_name(edges), f"{theirs:,.0f}", f"{ours:,.0f}", ratio)


def threads(folder: Path) -> Table:
    """Speed-up on two threads by the wall clock, planning included. It needs two idle cores."""
    yield ("Graph", "Speed-up")
    for name in REAL_SEEDS:
        edges = read_real(folder, name)
        trials = trials_lasting(credo(edges), 1.5)
        jobs = [partial(credo(edges, threads), trials) for threads in (1, 2)]
        one, two = best_times(jobs, rounds=5, clock=perf_counter)
        yield (name, against(one / two, THREAD_TARGET))


def memory(_: Path) -> Table:
    """Peak gigabytes of a whole process, input included, at 10 million edges. The limit is 4."""
    yield ("Shape and probability", "2,048 trials", "8,192 trials")
    for name in LARGE:
        yield (name, *(f"{peak_gigabytes(name, trials):.2f}" for trials in (2048, 8192)))


def small(_: Path) -> Table:
    """Building a graph from arrays and scoring it by the default rule: means over 100 graphs."""
    yield ("Graphs", "Trials", "Median, ms", "Mean, ms")
    families: dict[str, Callable[[int], Edges]] = {
        "25 rival homologs, 100 terms": lambda n: annotation(25, 100, n, rivals=True),
        "25 rival homologs, 600 terms": lambda n: annotation(25, 600, n, rivals=True),
        "star of 100, any probabilities": lambda n: star(100, np.random.default_rng(n).random(100)),
        "star of 100, all 0.3": lambda _: star(100, 0.3),
    }

    def score(edges: Edges, rng: int) -> int:
        return reliability(edges.graph(), 0, rng=rng, threads=1).trials

    for name, build in families.items():
        jobs = [partial(score, build(number), number) for number in range(100)]
        trials, times = np.mean([job() for job in jobs]), 1000 * np.array(best_times(jobs))
        yield (name, f"{trials:,.0f}", f"{np.median(times):.2f}", f"{times.mean():.2f}")


def start(_: Path) -> Table:
    """CPU-seconds for a new process to import the engine and score one graph."""
    yield ("Shape and probability", "First time", "From the cache")
    for name in "annotation, 25 homologs", "random 10,000 x 10, 0.5":
        yield (name, *(f"{seconds:.1f}" for seconds in start_up_seconds(name)))


def main() -> None:
    sections = {f.__name__: f for f in (real, agreement, shapes, threads, memory, small, start)}
    parser = argparse.ArgumentParser(description="Measure the simulation beside its peers.")
    parser.add_argument("sections", nargs="*", help=f"of {', '.join(sections)}; by default all")
    default = Path(__file__).resolve().parents[3] / "shared" / "graphs"
    parser.add_argument("--graphs", type=Path, default=default, help="where NAME.tsv.gz are")
    options = parser.parse_args()
    if unknown := set(options.sections) - set(sections):
        parser.error(f"no such section: {', '.join(sorted(unknown))}")
    chosen = [sections[name] for name in options.sections or sections]
    if {real, agreement, threads} & set(chosen) and not options.graphs.is_dir():
        parser.error(f"the real graphs are not in {options.graphs}: give --graphs")

    libraries = ", ".join(f"{name} {version(name)}" for name in ("numba", "numpy", "cynetdiff"))
    processor = f"{binding.get_host_cpu_name()} {'with' if HAS_AVX512 else 'without'} AVX-512"
    print(f"{processor}; Python {platform.python_version()}, {libraries}")
    for section in chosen:
        print(f"\n## {section.__name__}\n\n{section.__doc__}\n")
        for number, row in enumerate(section(options.graphs)):
            print("|", " | ".join(row), "|", flush=True)
            if number == 0:
                print("|---" * len(row) + "|")


main()
