"""Fmax of `credo annotate` on three sets of proteins whose annotations are hidden.

    python benchmarks/accuracy.py [swissprot] [human] [cog]

Fmax is protein-centric, on a 0.01 grid, over all splits. Terms are carried up is_a and part_of,
roots are left out, and so is a protein with no truth of the kind. Nothing here imports Credo.
"""

import csv
import gzip
import sys
from collections import defaultdict
from functools import cache

import numpy as np

from harness import SHARED, workspace

ROOTS = {"GO:0003674", "GO:0008150", "GO:0005575"}
GO_KINDS = ("molecular_function", "biological_process")
SETS = {
    "swissprot": (("go.obo.gz", "reference.tsv.gz"), GO_KINDS, ("truth",)),
    "human": (
        ("go.obo.gz", "reference.faa.gz", "reference.gaf.gz"),
        GO_KINDS,
        ("truth", "truth-experimental"),
    ),
    "cog": (("reference.faa.gz", "reference.tsv.gz"), ("cog",), ("truth",)),
}


def main(names):
    print("set\thits\ttruth\tkind\tFmax\tload_s\tannotate_s\tMB")
    for name in names:
        folder = SHARED / "benchmarks" / name
        reference, kinds, truths = SETS[name]
        implied = read_ontology(folder / "go.obo.gz")
        with workspace() as credo:
            loading, _ = credo.run("load", *(folder / file for file in reference))
            for hits in ("hits", "hits-remote"):
                result = credo.folder / "rankings.tsv"
                seconds, memory = credo.run(
                    *("annotate", folder / "queries.faa.gz", "--hits", folder / f"{hits}.tsv.gz"),
                    *("--all", "--min-score", "0.01", "-o", result),
                )
                predicted = read_rankings(result)
                for truth in truths:
                    known = read_truth(folder / f"{truth}.tsv.gz", implied)
                    for kind in kinds:
                        figure = fmax(predicted[kind], known[kind])
                        costs = f"{loading:.1f}\t{seconds:.1f}\t{memory:.0f}"
                        print(f"{name}\t{hits}\t{truth}\t{kind}\t{figure:.4f}\t{costs}", flush=True)


def read_ontology(path):
    """Give a function from a term to all that it implies, each with its kind."""
    if not path.exists():
        return lambda cog: {("cog", f"COG:{cog}")}
    kinds, parents, primary = {}, defaultdict(list), {}
    with gzip.open(path, "rt") as lines:
        for words in map(str.split, lines):
            match words:
                case ["id:", term]:
                    pass
                case ["namespace:", kind]:
                    kinds[term] = kind
                case ["alt_id:", alias]:
                    primary[alias] = term
                case ["is_a:", parent] | ["relationship:", "part_of", parent]:
                    parents[term].append(parent)

    @cache
    def implied(term):
        term = primary.get(term, term)
        own = set() if term in ROOTS or term not in kinds else {(kinds[term], term)}
        return own.union(*map(implied, parents[term]))

    return implied


def read_truth(path, implied):
    known = defaultdict(lambda: defaultdict(set))
    with gzip.open(path, "rt") as table:
        for row in csv.DictReader(table, delimiter="\t"):
            for kind, term in implied(row["term"]):
                known[kind][row["protein"]].add(term)
    return known


def read_rankings(path):
    predicted = defaultdict(lambda: defaultdict(dict))
    with path.open() as table:
        for row in csv.DictReader(table, delimiter="\t"):
            if row["id"]:
                predicted[row["kind"]][row["seed"]][row["id"]] = float(row["score"])
    return predicted


def fmax(predicted, known):
    grid = np.arange(1, 101)[:, None] / 100
    precision, covered, recall = np.zeros((3, len(grid)))
    for protein, truth in known.items():
        scores = predicted[protein]
        called = np.array(list(scores.values())) >= grid
        right = (called & np.array([term in truth for term in scores], dtype=bool)).sum(axis=1)
        precision += right / np.maximum(called.sum(axis=1), 1)
        covered += called.any(axis=1)
        recall += right / len(truth)
    precision, recall = precision / np.maximum(covered, 1), recall / len(known)
    return np.max(2 * precision * recall / np.maximum(precision + recall, 1e-12))


if __name__ == "__main__":
    main(sys.argv[1:] or SETS)
