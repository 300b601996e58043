"""Compares this Credo with another version in one run: processor time, memory and scores.

    python benchmarks/two_versions.py OTHER_PYTHON WORKSPACE QUERIES.faa HITS.tsv

OTHER_PYTHON has the other version installed, and that version has loaded the reference into
WORKSPACE. Each version gets a copy of it. `proteome.py … scale` makes suitable queries and hits.
"""

import csv
import json
import resource
import shutil
import statistics
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from harness import Workspace
from proteome import watch


def measure(command, *arguments):
    """Give a command's seconds, the processor's in Python and in Neo4j, and Python's peak MB."""
    server = psutil.Process(
        json.loads((command.folder / ".credo/neo4j/status.json").read_text())["pid"]
    )

    def spent():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]), sum(server.cpu_times()[:2])

    before = spent()
    seconds, _, memory = watch(command, *arguments)
    return seconds, *(after - first for first, after in zip(before, spent(), strict=True)), memory


def scores(command):
    with (command.folder / "rankings.tsv").open() as file:
        rows = (row for row in csv.DictReader(file, delimiter="\t") if row["score"])
        return {(r["seed"], r["id"]): tuple(float(r[c]) for c in ("low", "high")) for r in rows}


def compare_scores(ours, theirs):
    both = ours.keys() & theirs.keys()
    apart = [key for key in both if ours[key][0] > theirs[key][1] or theirs[key][0] > ours[key][1]]
    lone = [(ours.get(key) or theirs[key])[0] for key in ours.keys() ^ theirs.keys()]
    print(f"{len(both):,} answers in both; the 95% intervals of {len(apart):,} do not overlap")
    print(f"{len(lone):,} in one only, of which {sum(low > 0.1 for low in lone):,} score over 0.1")


def report(job, measured):
    medians = {
        name: list(map(statistics.median, zip(*runs, strict=True)))
        for name, runs in measured.items()
    }
    for name, figures in medians.items():
        print(job, name, *(f"{figure:.2f}" for figure in figures), sep="\t", flush=True)


def main(other, kept, fasta, hits):
    annotate = "annotate", Path(fasta).resolve(), "--hits", Path(hits).resolve(), "--all"
    with TemporaryDirectory(prefix="credo-") as folder:
        commands = {
            name: Workspace(shutil.copytree(kept, Path(folder, name)), python)
            for name, python in (("other", other), ("this", sys.executable))
        }
        try:
            run(commands, annotate)
        finally:
            for command in commands.values():
                command.run("db", "stop")


def run(commands, annotate):
    def in_turns(job, arguments, turns):
        measured = {name: [] for name in commands}
        for turn in range(turns):
            for name, command in commands.items():
                measured[name].append(measure(command, *arguments(turn)))
        report(job, measured)

    print("job", "version", "seconds", "Python", "Neo4j", "MB", sep="\t")
    for command in commands.values():
        command.run("db", "start")
    in_turns("annotate, first", lambda _: (*annotate, "--batch", "a", "-o", "rankings.tsv"), 1)
    in_turns("annotate", lambda n: (*annotate[:-1], "--batch", f"b{n}", "-o", "out.tsv"), 1)
    in_turns("report", lambda _: ("report", "--batch", "a", "-o", "report.html"), 1)
    ours, theirs = scores(commands["this"]), scores(commands["other"])
    asked = [key for key in ours if key in theirs and key[1].startswith("GO:")][::9_000]
    one = "--batch", "a", "-o", "out.txt"
    in_turns("explain", lambda n: ("explain", *asked[n], *one), 7)
    in_turns("score", lambda n: ("score", asked[n][0], *one), 7)
    compare_scores(ours, theirs)


if __name__ == "__main__":
    main(*sys.argv[1:])
