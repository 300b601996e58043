"""The clustered search on full Swiss-Prot, with the 1,500 queries of the swissprot set.

    python benchmarks/clusters.py prepare FOLDER SWISSPROT   load and cluster, without the queries
    python benchmarks/clusters.py time FOLDER                time each search, and keep its hits
    python benchmarks/clusters.py fmax FOLDER                score the hits that were kept
    python benchmarks/clusters.py table FOLDER               the measures of the paper's Table 1

SWISSPROT is what `swissprot.py` writes. FOLDER keeps the workspace, whose server is stopped after
each step.
"""

import os
import subprocess
import sys
import time
from pathlib import Path

import credo
from accuracy import GO_KINDS, fmax, read_ontology, read_rankings, read_truth
from credo.model import TextFile
from credo.model.progress import silent
from credo.pipeline.queries import read_queries
from credo.plugins import find_engine
from credo.search.index import Indexes
from credo.search.library import Library
from credo_cli.search_plot import draw
from harness import SHARED, Workspace

SET = SHARED / "benchmarks/swissprot"
QUERIES = SET / "queries.faa.gz"
THREADS = 2
#: DIAMOND as people run it, beside Credo's two searches.
PLAIN = {"diamond-sensitive": ["--sensitive"], "diamond-default": []}


def prepare(folder, swissprot):
    hidden = {query.name for query in read_queries(TextFile(QUERIES), silent)}
    with (swissprot / "full.faa").open() as full, (folder / "reference.faa").open("w") as fasta:
        entries = zip(full, full, strict=True)
        fasta.writelines(head + rest for head, rest in entries if head[1:-1] not in hidden)
    with (swissprot / "full.tsv").open() as full, (folder / "reference.tsv").open("w") as table:
        table.writelines(row for row in full if row.partition("\t")[0] not in hidden)
    workspace = Workspace(folder)
    workspace.run("load", SET / "go.obo.gz", "reference.faa", "reference.tsv")
    seconds, memory = workspace.run("cluster", "--identity", 50, "--engine", "diamond")
    print(f"credo cluster: {seconds:.0f} s, {memory:.0f} MB")


def time_searches(folder):
    """Time each from the sequences to their hits, with the indexes already built."""
    queries = read_queries(TextFile(QUERIES), silent)
    sequences, (name, engine) = [query.sequence for query in queries], find_engine("diamond")
    (folder / "queries.faa").write_text("".join(f">{n}\n{s}\n" for n, s in enumerate(sequences)))
    with credo.connect(folder) as db:
        graph = db.graph()
        search = Library(graph, graph.state(), db.workspace.indexes, THREADS)
        index, ids = Indexes(graph, graph.state(), db.workspace.indexes, THREADS).of_engine(
            name, engine
        )
        search.through_clusters(engine, [])

        def ours(found):
            return [(hit.query, hit.target, hit.attributes["bits"]) for hit in found[0]]

        def plain(options):
            command = ["diamond", "blastp", "-q", folder / "queries.faa", "-d", index / "reference"]
            command += ["-k", "100", "-p", str(THREADS), "--quiet", *options]
            rows = map(str.split, subprocess.check_output(command, text=True).splitlines())
            return [(int(row[0]), int(row[1]), row[11]) for row in rows]

        searches = {
            "clustered": lambda: ours(search.through_clusters(engine, sequences)),
            "full": lambda: ours(search.in_full(name, engine, sequences)),
            **{label: lambda options=options: plain(options) for label, options in PLAIN.items()},
        }
        print("search\tseconds\tcpu_seconds\thits\ttimes_clustered\tcpu_times_clustered")
        first = None
        for label, run in searches.items():
            started = time.perf_counter(), sum(os.times()[:4])
            hits = run()
            wall, cpu = time.perf_counter() - started[0], sum(os.times()[:4]) - started[1]
            first = first or (wall, cpu)
            ratios = f"{wall / first[0]:.2f}\t{cpu / first[1]:.2f}"
            print(f"{label}\t{wall:.1f}\t{cpu:.1f}\t{len(hits)}\t{ratios}", flush=True)
            rows = (f"{queries[q].name}\t{ids[target]}\t{bits}\n" for q, target, bits in hits)
            (folder / f"{label}.hits").write_text("qseqid\tsseqid\tbitscore\n" + "".join(rows))


def score(folder, *labels):
    """The clustered search is run again, by `credo annotate` itself."""
    known = read_truth(SET / "truth.tsv.gz", read_ontology(SET / "go.obo.gz"))
    print("search", *GO_KINDS, "annotate_s", sep="\t")
    for label in map(str, labels or ("clustered", "full", *PLAIN)):
        hits = ("--engine", "diamond") if label == "clustered" else ("--hits", f"{label}.hits")
        seconds, _ = Workspace(folder).run(
            "annotate", QUERIES, *hits, "--all", "--min-score", "0.01", "-o", "rankings.tsv"
        )
        predicted = read_rankings(folder / "rankings.tsv")
        figures = (f"{fmax(predicted[kind], known[kind]):.4f}" for kind in GO_KINDS)
        print(label, *figures, f"{seconds:.0f}", sep="\t", flush=True)


def table(folder):
    with credo.connect(folder) as db:
        result = db.evaluate_search(QUERIES, engine="diamond", threads=THREADS)
    print(f"{result.queries} queries, {result.pairs} pairs in the full search")
    for evalues, methods in (("own", result.as_in_paper), ("full", result.methods)):
        draw(methods, result.queries, folder / f"{evalues}-evalues.png")
        print("evalues\tmethod\tP@K-equal\tP@K-weight\tprecision\trecall\tjaccard\tpairs")
        for method in methods:
            depths = (
                " ".join(f"{p:.3f}" for p in m.values()) for m in (method.equal, method.weight)
            )
            totals = (f"{x:.3f}" for x in (method.precision, method.recall, method.jaccard))
            print(evalues, method.label, *depths, *totals, method.pairs, sep="\t")


if __name__ == "__main__":
    step = {"prepare": prepare, "time": time_searches, "fmax": score, "table": table}[sys.argv[1]]
    (home := Path(sys.argv[2]).resolve()).mkdir(exist_ok=True)
    try:
        step(home, *map(Path, sys.argv[3:]))
    finally:
        Workspace(home).run("db", "stop")
