"""The reference, the queries and the three searches that the benchmark compares."""

import os
import random
import shutil
import subprocess
import time
from collections import defaultdict

from credo.model import TextFile
from credo.model.progress import silent
from credo.pipeline.queries import read_queries
from credo.search.builtin import Builtin
from sets import SETS

THREADS = 2


def read(path):
    return {query.name: query.sequence for query in read_queries(TextFile(path), silent)}


def write(path, sequences):
    """Name each sequence by its number."""
    path.write_text("".join(f">{number}\n{each}\n" for number, each in enumerate(sequences)))
    return path


def timed(work, *arguments):
    started = time.perf_counter()
    return work(*arguments), time.perf_counter() - started


def build(fasta, folder):
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    Builtin().index(fasta, folder, threads=THREADS)
    return folder


def search(folder, sequences):
    """Give each query's targets with their e-values, the best first."""
    found = Builtin().open([folder]).search(sequences, threads=THREADS)
    return {query: [(row[0], row[-2]) for row in rows] for query, rows in enumerate(found) if rows}


class Bench:
    def __init__(self, command, swissprot, proteome):
        self.command, self.folder = command, command.folder
        human = self.folder / "human.faa"
        self.proteomes = {"Synechocystis": proteome, "human": human}
        if not human.exists():
            self._prepare(swissprot, human)

    def _prepare(self, swissprot, human):
        full, known = read(swissprot / "full.faa"), read(SETS["human"].file("reference.faa.gz"))
        drawn = random.Random(0).sample(sorted(known.keys() & full.keys()), 3_000)
        hidden = {*drawn, *read(SETS["swissprot"].file("queries.faa.gz"))}
        kept = {name: sequence for name, sequence in full.items() if name not in hidden}
        write(self.folder / "numbered.faa", kept.values())
        with (self.folder / "reference.faa").open("w") as fasta:
            fasta.writelines(f">{name}\n{sequence}\n" for name, sequence in kept.items())
        with (swissprot / "full.tsv").open() as rows, (self.folder / "terms.tsv").open("w") as out:
            out.writelines(row for row in rows if row.partition("\t")[0] not in hidden)
        self.command.run("load", SETS["swissprot"].file("go.obo.gz"), "reference.faa", "terms.tsv")
        self.run("diamond makedb --in numbered.faa --db diamond")
        write(human, (full[name] for name in drawn))

    def run(self, line):
        environment = {**os.environ, "BLAST_USAGE_REPORT": "false"}
        subprocess.run(
            line.split(), cwd=self.folder, env=environment, check=True, capture_output=True
        )

    def diamond(self):
        """Search for `queries.faa`, with the options that Credo gives DIAMOND."""
        self.run(
            "diamond blastp --query queries.faa --db diamond --out hits.tsv --sensitive --algo 1"
            f" --index-chunks 1 --block-size 0.5 -e 0.001 -k 100 --threads {THREADS}"
        )

    def mmseqs(self):
        self.run(
            "mmseqs easy-search queries.faa mmseqs hits.tsv work --db-load-mode 2 --max-seqs 100"
            f" -e 0.001 --threads {THREADS}"
        )

    def hits(self):
        """Read what the last program found."""
        found = defaultdict(list)
        for row in map(str.split, (self.folder / "hits.tsv").read_text().splitlines()):
            found[int(row[0])].append((int(row[1]), float(row[10])))
        return dict(found)
