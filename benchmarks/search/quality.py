"""What the search finds, what it should not, and what that does to the answers."""

import random

from accuracy import fmax, read_ontology, read_rankings, read_truth
from harness import workspace
from search.bench import THREADS, build, read, search, write
from sets import SETS

RESIDUES = "ACDEFGHIKLMNPQRSTVWY"


def recall(found, wanted):
    """Word how many of the wanted hits, up to an e-value of 1e-10, were found."""
    best, leading = [], []
    for query, hits in wanted.items():
        targets = {target for target, _ in found.get(query, ())}
        if own := [target in targets for target, evalue in hits[:25] if evalue <= 1e-10]:
            best.append(own[0])
            leading += own
    shares = (sum(each) / len(each) for each in (best, leading))
    return "best {:.4f}, best 25 {:.4f}, {} with a hit".format(*shares, len(found))


def fmax_by_engine(bench):
    """Compare Credo's own hits with those of DIAMOND that come with each set."""

    def compare(command, proteins):
        implied = read_ontology(proteins.file("go.obo.gz"))
        for label, hits in (("Credo", ()), ("DIAMOND", ("--hits", proteins.file("hits.tsv.gz")))):
            command.run(
                *("annotate", proteins.file("queries.faa.gz"), *hits, "--batch", "fmax"),
                *("--all", "--min-score", "0.01", "-o", "rankings.tsv"),
            )
            predicted = read_rankings(command.folder / "rankings.tsv")
            for truth in proteins.truths:
                known = read_truth(proteins.file(f"{truth}.tsv.gz"), implied)
                figures = (f"{k} {fmax(predicted[k], known[k]):.4f}" for k in proteins.kinds)
                print(proteins.name, truth, label, *figures, sep="\t", flush=True)

    compare(bench.command, SETS["swissprot"])
    for proteins in (SETS["human"], SETS["cog"]):
        with workspace() as command:
            command.run("load", *map(proteins.file, proteins.reference))
            compare(command, proteins)


def false_hits(bench):
    """The reference is the human set's, as BLAST would take hours on Swiss-Prot."""
    human, rng = list(read(SETS["human"].file("reference.faa.gz")).values()), random.Random(0)
    folder = build(write(bench.folder / "small.faa", human), bench.folder / "small")
    bench.run("makeblastdb -in small.faa -dbtype prot -out blast")
    real = rng.sample(list(read(bench.folder / "numbered.faa").values()), 10_000)
    for label, queries in (
        ("shuffled", ["".join(rng.sample(each, len(each))) for each in real]),
        ("low-complexity", [_simple(rng) for _ in range(1_000)]),
    ):
        write(bench.folder / "queries.faa", queries)
        bench.run(
            "blastp -query queries.faa -db blast -out hits.tsv -outfmt 6 -evalue 0.001"
            f" -max_hsps 1 -num_threads {THREADS} -mt_mode 1"
        )
        for engine, found in (("Credo", search(folder, queries)), ("BLAST", bench.hits())):
            hits = sum(map(len, found.values()))
            print(f"{len(queries):,} {label}, {engine}: {hits} hits of {len(found)} queries")


def _simple(rng):
    """Make a run of a few residues or a short repeat, with a fifth of the residues changed."""
    unit, length = rng.choices(RESIDUES, k=rng.randint(1, 8)), rng.randint(50, 400)
    plain = rng.choices(unit, k=length) if rng.random() < 0.5 else (unit * length)[:length]
    return "".join(rng.choice(RESIDUES) if rng.random() < 0.2 else each for each in plain)
