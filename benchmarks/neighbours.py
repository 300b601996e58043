"""What neighbours by embedding add to the accuracy on one set, through the command line.

    python benchmarks/neighbours.py human|cog|cafa2 [--keep FOLDER] [--minutes M]
    python benchmarks/neighbours.py swissprot --reference FILE... [--keep FOLDER] [--minutes M]

The set's hits are given, and Credo searches too, as only then does it look for neighbours. So each
figure is also given without the embeddings. The swissprot set has no sequences of its own, and
needs a Swiss-Prot without its queries.
"""

import argparse
import csv
import gzip
from collections import defaultdict
from pathlib import Path
from statistics import mean

from accuracy import TIERS, fmax, read_ontology, read_rankings, read_truth
from cafa import accretion
from harness import workspace
from sets import CAFA, CLOSE, SETS

MEASURES = "fmax", "weighted_fmax", "calibration_error"


class Run:
    def __init__(self, proteins, credo, batch):
        self._set, self._credo, self._batch = proteins, credo, batch
        #: By method and measure, the value in each cell.
        self.figures = defaultdict(dict)

    def annotate(self, queries, files, *options):
        hits = (part for name in files for part in ("--hits", self._set.file(f"{name}.tsv.gz")))
        self._credo.run(
            *("annotate", queries, *hits, *options, "--batch", self._batch),
            *("--all", "--min-score", "0.01", "-o", "rankings.tsv"),
        )

    def evaluate(self, names, tier, *options):
        """Note the figures of some methods, each under a name."""
        for truth in self._set.truths:
            known = self._set.file(f"{truth}.tsv.gz")
            self._credo.run(
                "evaluate", "--truth", known, "--batch", self._batch, *options, "-o", "figures.tsv"
            )
            table = (self._credo.folder / "figures.tsv").read_text().splitlines()
            for row in csv.DictReader(table, delimiter="\t"):
                if (
                    row["method"] in names
                    and row["kind"] in self._set.kinds
                    and row["measure"] in MEASURES
                ):
                    cell, name = (row["kind"], truth, tier), names[row["method"]]
                    self.figures[name, row["measure"]][cell] = float(row["value"])
                    print(*cell, name, row["measure"], row["value"], sep="\t", flush=True)

    def both_tiers(self, name, *options):
        self.evaluate({"Credo": name}, TIERS[0], *options)
        if self._set is not CAFA:
            self.evaluate({"Credo": name}, TIERS[1], "--max-identity", CLOSE, *options)

    def with_no_hit(self, queries):
        """Judge the last rankings of the queries that DIAMOND cannot place."""
        with gzip.open(self._set.file("hits.tsv.gz"), "rt") as hits:
            placed = {line.split()[0] for line in hits}
        names = {line[1:].split()[0] for line in queries.open() if line[0] == ">"} - placed
        implied = read_ontology(self._set.file("go.obo.gz"))
        known = read_truth(self._set.file("truth.tsv.gz"), implied)
        predicted, reference = (
            read_rankings(self._credo.folder / "rankings.tsv"),
            defaultdict(lambda: defaultdict(set)),
        )
        with gzip.open(self._set.file("reference.gaf.gz"), "rt") as gaf:
            for row in (line.split("\t") for line in gaf if line[0] != "!"):
                for kind, term in implied(row[4]):
                    reference[kind][row[1]].add(term)
        for kind in self._set.kinds:
            asked = {name: terms for name, terms in known[kind].items() if name in names}
            value = fmax(predicted[kind], asked, accretion(reference[kind], implied))
            print(
                kind,
                f"{len(asked)} with no hit",
                "Fmax, weighted by the reference",
                f"{value:.4f}",
                sep="\t",
            )

    def summarise(self):
        for (name, measure), cells in self.figures.items():
            baseline = self.figures.get(("DiamondScore", measure))
            if measure == "calibration_error":
                error = mean(value for cell, value in cells.items() if cell[1] == "truth")
                print(f"Mean calibration error, {name}: {error:.4f}")
            elif baseline and name != "DiamondScore":
                lead = mean(value - baseline[cell] for cell, value in cells.items())
                print(f"Mean lead over DiamondScore in {measure}, {name}: {lead:+.4f}")


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("set", choices=[*SETS, CAFA.name])
    parser.add_argument("--reference", nargs="+", type=Path, help="in place of the set's own")
    parser.add_argument("--keep", type=Path, help="a workspace whose vectors serve the next run")
    parser.add_argument("--minutes", help="the most to embed the reference for")
    asked = parser.parse_args()
    proteins = SETS.get(asked.set, CAFA)
    with workspace(asked.keep) as credo:
        credo.run("trust", "apply", "default")
        credo.run("load", *(asked.reference or map(proteins.file, proteins.reference)))
        credo.run("embed", *(("--minutes", asked.minutes) if asked.minutes else ()))
        run = Run(proteins, credo, "benchmark")
        if proteins is CAFA:
            queries, tiers = CAFA.file("queries.faa.gz"), TIERS[:1]
        else:
            queries, tiers = proteins.queries("test", credo.folder), TIERS
        for tier in tiers if proteins.name == "human" else ():
            run.annotate(queries, [tier])
            run.evaluate({"DiamondScore": "DiamondScore"}, tier)
        run.annotate(queries, tiers, "--search")
        run.both_tiers("neighbours")
        run.both_tiers("without", "--without", "embeddings")
        if proteins.name == "human":
            run.with_no_hit(queries)
            credo.run("load", proteins.file("domains.tsv.gz"))
            run.annotate(queries, [*tiers, "domains"], "--search")
            run.both_tiers("neighbours and domains")
            credo.run("unload", "domains.tsv.gz")
    run.summarise()


if __name__ == "__main__":
    main()
