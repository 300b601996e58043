"""How fast Credo embeds beside `transformers`, and what it makes of shuffled proteins.

    python benchmarks/embedding.py speed PYTHON_WITH_TRANSFORMERS
    python benchmarks/embedding.py shuffled WORKSPACE_WITH_VECTORS

Both take their proteins from the swissprot set's queries.
"""

import csv
import json
import random
import subprocess
import sys
import time
from pathlib import Path

import numpy as np

from credo.cores import available_threads
from credo.embedding.checkpoints import DEFAULT, find_checkpoint
from credo.embedding.computing import embed_all
from credo.embedding.esm import windows
from credo.model import TextFile
from credo.model.progress import silent
from credo.pipeline.queries import read_queries
from harness import workspace
from sets import SETS

TIMED, SHUFFLED = 200, 1_000


def proteins(count, rng=0):
    queries = read_queries(TextFile(SETS["swissprot"].file("queries.faa.gz")), silent)
    return random.Random(rng).sample(sorted({query.sequence for query in queries}), count)


def speed(python):
    """The peer gets the same windows one by one, so that it pays for no padding."""
    sequences, threads = proteins(TIMED), available_threads()
    checkpoint = find_checkpoint(DEFAULT, silent, offline=False)
    checkpoint.open().embed("M")
    started = time.perf_counter()
    ours = [
        v for some, _ in embed_all(checkpoint.open(), sequences, threads) for v in some.values()
    ]
    seconds = time.perf_counter() - started
    peer = subprocess.run(
        [python, Path(__file__).with_name("embedding_peer.py"), checkpoint.folder, str(threads)],
        input=json.dumps([[each[a:b] for a, b in windows(len(each))] for each in sequences]),
        capture_output=True,
        text=True,
        check=True,
    )
    theirs, residues = json.loads(peer.stdout), sum(map(len, sequences))
    print(f"Credo\t{residues / seconds:,.0f} residues a second on {threads} cores")
    for way, taken in theirs["seconds"].items():
        print(f"transformers, {way}\t{residues / taken:,.0f}\tratio {taken / seconds:.2f}")
    one, other = (np.array(each, float) for each in (ours, theirs["vectors"]))
    lengths = np.linalg.norm(one, axis=1) * np.linalg.norm(other, axis=1)
    print(f"least cosine\t{((one * other).sum(axis=1) / lengths).min():.6f}")


def shuffled(folder):
    draw = random.Random(2)
    with workspace(folder) as credo:
        entries = enumerate("".join(draw.sample(each, len(each))) for each in proteins(SHUFFLED, 2))
        (credo.folder / "shuffled.faa").write_text("".join(f">s{n}\n{s}\n" for n, s in entries))
        credo.run("annotate", "shuffled.faa", "-o", "shuffled.tsv")
        with (credo.folder / "shuffled.tsv").open() as table:
            rows = list(csv.DictReader(table, delimiter="\t"))
        credo.run("batch", "remove", "shuffled.faa")
    sure = [row for row in rows if row["id"] and float(row["score"]) >= 0.5]
    by_neighbours = [row for row in sure if row["basis"] == "neighbour"]
    for name, some in (
        ("a specific answer of 0.5 or more", sure),
        ("from neighbours", by_neighbours),
    ):
        print(f"{name}\t{len({row['seed'] for row in some})} of {SHUFFLED:,}")


if __name__ == "__main__":
    {"speed": speed, "shuffled": shuffled}[sys.argv[1]](sys.argv[2])
