"""How long `rank` and `explain` take on full Swiss-Prot, and how a report bears 5,000 proteins.

    python benchmarks/workbench.py commands SWISSPROT_FOLDER [WORKSPACE]
    python benchmarks/workbench.py report [WORKSPACE]

The commands' yardstick is a Python that connects and runs one query; for `explain` it also imports
numba. It is kept from importing pandas and pyarrow, as the command is.
"""

import gzip
import shutil
import statistics
import subprocess
import sys
import time
from itertools import islice
from pathlib import Path

import credo
from harness import SHARED, workspace

SEEDS = 15
BARE = """
import sys
sys.modules.update(pandas=None, pyarrow=None)
import neo4j
{more}
with neo4j.GraphDatabase.driver(sys.argv[1], auth=("neo4j", sys.stdin.read())) as driver:
    driver.execute_query("RETURN 1")
"""


def commands(swissprot, folder=None):
    queries = SHARED / "benchmarks/swissprot"
    with workspace(folder) as command, credo.connect(command.folder) as db:
        if not db.datasets():
            db.load(queries / "go.obo.gz", swissprot / "full.faa", swissprot / "full.tsv")
        fasta = first_of(queries / "queries.faa.gz", 2 * SEEDS, command.folder)
        rankings = db.annotate(fasta, hits=queries / "hits.tsv.gz", batch="few")
        best = [(r.seed, *r.best("molecular_function")[:1]) for r in rankings]
        asked = [(seed, answer[0].id) for seed, *answer in best if answer][:SEEDS]
        address = db.server.start()
        print("command\tseconds\tyardstick\tratio")
        for name, more in (("rank", ""), ("explain", "import numba")):
            times = [
                (
                    command.run(name, *pair[: 1 + (name == "explain")], "--batch", "few")[0],
                    yardstick(address, more),
                )
                for pair in asked
            ]
            ours, bare = map(statistics.median, zip(*times, strict=True))
            print(f"{name}\t{ours:.2f}\t{bare:.2f}\t{ours / bare:.2f}", flush=True)


def yardstick(address, more):
    started = time.perf_counter()
    program = [sys.executable, "-c", BARE.format(more=more), address.uri]
    subprocess.run(program, input=address.password, text=True, check=True)
    return time.perf_counter() - started


def report(folder=None):
    """Annotate 5,000 proteins of three bacteria against the demo's reference."""
    from playwright.sync_api import sync_playwright

    with workspace(folder, start=False) as command:
        command.run("demo", command.folder)
        fasta = first_of(SHARED / "benchmarks/cog/reference.faa.gz", 5_000, command.folder)
        print(f"annotate\t{command.run('annotate', fasta, '-o', 'out.tsv')[0]:.1f} s", flush=True)
        page_file = command.folder / "report.html"
        seconds, memory = command.run("report", "--batch", fasta.name, "-o", page_file)
        size = page_file.stat().st_size / 1e6
        print(f"report\t{seconds:.1f} s\t{memory:.0f} MB\tfile {size:.1f} MB")
        with sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            for name, act in (
                ("open", lambda: page.goto(page_file.as_uri())),
                ("search", lambda: page.fill("#search", "kinase")),
                ("show evidence", lambda: page.click("tr.protein")),
            ):
                started = time.perf_counter()
                act()
                page.evaluate("new Promise(requestAnimationFrame)")
                print(f"{name}\t{time.perf_counter() - started:.2f} s")


def first_of(fasta, count, folder):
    entries = gzip.decompress(fasta.read_bytes()).decode().split("\n>")
    path = folder / f"first-{count}.faa"
    path.write_text("\n>".join(islice(entries, count)) + "\n")
    return path


if __name__ == "__main__":
    {"commands": commands, "report": report}[sys.argv[1]](*map(Path, sys.argv[2:]))
