"""How right `credo annotate` is on three sets of proteins whose annotations are hidden.

    python benchmarks/accuracy.py [swissprot] [human] [cog] [--split test] [--keep FOLDER]

Everything goes through the command line. Rankings that `annotate` writes are judged by the code
below, which shares none with Credo. The baselines, the `paper` profile and the runs without close
homologs come from `credo evaluate`.
"""

import argparse
import csv
import gzip
from collections import defaultdict
from functools import cache
from pathlib import Path
from statistics import mean

import numpy as np

from harness import SHARED, workspace
from sets import CLOSE, GO_KINDS, SETS

__all__ = ["GO_KINDS", "fmax", "read_ontology", "read_rankings", "read_truth"]

ROOTS = {"GO:0003674", "GO:0008150", "GO:0005575"}
TIERS = ("hits", "hits-remote")
COGS = SHARED / "corpus" / "cog" / "cog_definition.tsv.gz"
PFAM2GO = SHARED / "corpus" / "external2go" / "pfam2go.gz"
BASELINES = ("best hit", "DiamondScore")
SHOWN = ("fmax", "calibration_error", "top1_category", "coverage")


class Run:
    """One set in one workspace. `figures` has the measures of each method in each cell."""

    def __init__(self, proteins, credo, split, figures):
        self._set, self._credo, self._figures = proteins, credo, figures
        self._queries = proteins.queries(split, credo.folder)
        self._names = {line[1:].split()[0] for line in self._queries.open() if line[0] == ">"}
        implied = read_ontology(proteins.file("go.obo.gz"))
        self._known = {
            t: read_truth(proteins.file(f"{t}.tsv.gz"), implied) for t in proteins.truths
        }

    def all(self):
        credo, domains = self._credo, self._set.file("domains.tsv.gz")
        credo.run("trust", "apply", "default")
        credo.run("load", *map(self._set.file, self._set.reference))
        if self._set.name == "cog":
            credo.run("load", COGS)
        for tier in TIERS:
            self.annotate("default", tier, [tier])
            self.evaluate("paper", tier, "--profile", "paper")
            if self._set.name == "cog":
                self.evaluate("default", tier)
        if domains.exists():
            credo.run("load", domains)
            self.annotate("domains, close ones as members", TIERS[1], [TIERS[1], "domains"])
            self.with_domains("domains")
            credo.run("load", PFAM2GO)
            self.with_domains("domains and pfam2go")
            credo.run("unload", PFAM2GO.name)

    def with_domains(self, method):
        """A close homolog that the hits leave out would come back as a member of a family."""
        self.annotate(method, TIERS[0], [*TIERS, "domains"])
        self.evaluate(method, TIERS[1], "--max-identity", CLOSE)

    def annotate(self, method, tier, files):
        result = self._credo.folder / "rankings.tsv"
        hits = (part for name in files for part in ("--hits", self._set.file(f"{name}.tsv.gz")))
        self._credo.run(
            *("annotate", self._queries, *hits, "--batch", "benchmark"),
            *("--all", "--min-score", "0.01", "-o", result),
        )
        predicted = read_rankings(result)
        for truth, known in self._known.items():
            for kind in self._set.kinds:
                asked = {name: terms for name, terms in known[kind].items() if name in self._names}
                for measure in (fmax, calibration_error):
                    value = measure(predicted[kind], asked)
                    self._note((kind, truth, tier), method, measure.__name__, value)

    def evaluate(self, method, tier, *options):
        result = self._credo.folder / "figures.tsv"
        for truth in self._set.truths:
            known = self._set.file(f"{truth}.tsv.gz")
            self._credo.run(
                "evaluate", "--truth", known, "--batch", "benchmark", *options, "-o", result
            )
            for row in csv.DictReader(result.read_text().splitlines(), delimiter="\t"):
                is_wanted = row["method"] == "Credo" or (
                    method == "paper" and row["method"] in BASELINES
                )
                if is_wanted and row["kind"] in self._set.kinds and row["measure"] in SHOWN:
                    name = method if row["method"] == "Credo" else row["method"]
                    self._note(
                        (row["kind"], truth, tier), name, row["measure"], float(row["value"])
                    )

    def _note(self, cell, method, measure, value):
        known = self._figures[method, measure].setdefault((self._set.name, *cell), value)
        assert abs(known - value) < 0.001, f"`credo evaluate` gives {value}, and this {known}"
        print(self._set.name, *cell, method, measure, f"{value:.4f}", sep="\t", flush=True)


def summarise(figures):
    diamond, best = figures["DiamondScore", "fmax"], figures["best hit", "fmax"]
    leads = [f - max(diamond[cell], best[cell]) for cell, f in figures["default", "fmax"].items()]
    print(f"Least lead over the better baseline: {min(leads):+.4f}")
    if leads := [f - diamond[c] for c, f in figures["default", "fmax"].items() if c[0] == "human"]:
        print(f"Over DiamondScore, human: mean {mean(leads):+.4f}, least {min(leads):+.4f}")
    flattering = "domains, close ones as members", "fmax"
    figures[flattering] = figures["domains", "fmax"] | figures[flattering]
    for (method, measure), cells in figures.items():
        if cells and measure == "fmax" and method.startswith("domains"):
            leads = [f - diamond[cell] for cell, f in cells.items()]
            print(f"Over DiamondScore, {method}: mean {mean(leads):+.4f}, least {min(leads):+.4f}")
        if measure == "calibration_error":
            errors = [error for cell, error in cells.items() if cell[2] == "truth"]
            print(f"Calibration error, {method}: mean {mean(errors):.4f}, most {max(errors):.4f}")


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("sets", nargs="*", default=list(SETS))
    parser.add_argument("--split", choices=("fit", "dev", "test", "all"), default="test")
    parser.add_argument(
        "--keep", type=Path, help="a folder whose workspaces serve the next run too"
    )
    asked, figures = parser.parse_args(), defaultdict(dict)
    print("set\tkind\ttruth\thits\tmethod\tmeasure\tvalue")
    for name in asked.sets:
        with workspace(asked.keep and asked.keep / name) as credo:
            Run(SETS[name], credo, asked.split, figures).all()
    summarise(figures)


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


def fmax(predicted, known, weight=lambda term: 1):
    grid = np.arange(1, 101)[:, None] / 100
    precision, covered, recall = np.zeros((3, len(grid)))
    for protein, truth in known.items():
        scores = predicted[protein]
        called = (np.array(list(scores.values())) >= grid) * np.array(list(map(weight, scores)))
        right = called @ np.array([term in truth for term in scores], dtype=float)
        precision += right / np.maximum(called.sum(axis=1), 1e-12)
        covered += called.any(axis=1)
        recall += right / max(sum(map(weight, truth)), 1e-12)
    precision, recall = precision / np.maximum(covered, 1), recall / len(known)
    return np.max(2 * precision * recall / np.maximum(precision + recall, 1e-12))


def calibration_error(predicted, known):
    """The mean gap between score and hit rate, in ten bins, over scores of 0.1 or more."""
    gaps, answers = np.zeros(10), 0
    for protein, truth in known.items():
        for term, score in predicted[protein].items():
            if score >= 0.1:
                gaps[min(9, int(score * 10))] += score - (term in truth)
                answers += 1
    return np.abs(gaps).sum() / answers


if __name__ == "__main__":
    main()
