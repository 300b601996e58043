"""Credo on the no-knowledge benchmark of CAFA 2, through the command line.

    python benchmarks/cafa.py [WORKSPACE]

The figures are those of `credo evaluate`. Credo's Fmax is checked by `accuracy.py`'s own code,
which also weighs each term by its information accretion in the reference, as the assessment did.
"""

import csv
import math
import sys
from collections import defaultdict
from functools import cache

from accuracy import fmax, read_ontology, read_rankings, read_truth
from harness import workspace
from sets import CAFA


def accretion(annotated, implied):
    """Give the bits that a term adds to its ancestors, among some proteins' terms of one kind."""
    having = defaultdict(set)
    for protein, terms in annotated.items():
        for term in terms:
            having[term].add(protein)

    @cache
    def bits(term):
        above = sorted((having[id] for _, id in implied(term) if id != term), key=len)
        eligible = set.intersection(*above) if above else annotated
        return math.log2(len(eligible) / len(having[term])) if having[term] else 0

    return bits


def main(kept=None):
    truth = CAFA.file("truth.tsv.gz")
    with workspace(kept) as credo:
        credo.run("trust", "apply", "default")
        credo.run("load", *map(CAFA.file, CAFA.reference))
        credo.run(
            *("annotate", CAFA.file("queries.faa.gz"), "--hits", CAFA.file("hits.tsv.gz")),
            *("--all", "--min-score", "0.01", "-o", "rankings.tsv"),
        )
        credo.run("evaluate", "--truth", truth, "-o", "figures.tsv")
        predicted = read_rankings(credo.folder / "rankings.tsv")
        figures = (credo.folder / "figures.tsv").read_text().splitlines()
    implied = read_ontology(CAFA.file("go.obo.gz"))
    known, reference = (read_truth(x, implied) for x in (truth, CAFA.file("reference.tsv.gz")))
    for kind in CAFA.kinds:
        weighted = fmax(predicted[kind], known[kind], accretion(reference[kind], implied))
        print(kind, "Credo", "fmax, weighted by the reference", f"{weighted:.4f}", sep="\t")
    for row in csv.DictReader(figures, delimiter="\t"):
        if row["measure"].endswith("fmax"):
            print(*row.values(), sep="\t")
        if (row["method"], row["measure"]) == ("Credo", "fmax"):
            own = fmax(predicted[row["kind"]], known[row["kind"]])
            assert abs(own - float(row["value"])) < 0.001, f"accuracy.py gives {own}"


if __name__ == "__main__":
    main(*sys.argv[1:])
