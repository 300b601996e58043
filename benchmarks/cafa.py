"""Credo on the no-knowledge benchmark of CAFA 2, through the command line.

    python benchmarks/cafa.py [WORKSPACE]

The figures are those of `credo evaluate`. Credo's Fmax is checked by `accuracy.py`'s own code.
"""

import csv
import sys

from accuracy import fmax, read_ontology, read_rankings, read_truth
from harness import workspace
from sets import CAFA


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
    known = read_truth(truth, read_ontology(CAFA.file("go.obo.gz")))
    for row in csv.DictReader(figures, delimiter="\t"):
        if row["measure"].endswith("fmax"):
            print(*row.values(), sep="\t")
        if (row["method"], row["measure"]) == ("Credo", "fmax"):
            own = fmax(predicted[row["kind"]], known[row["kind"]])
            assert abs(own - float(row["value"])) < 0.001, f"accuracy.py gives {own}"


if __name__ == "__main__":
    main(*sys.argv[1:])
