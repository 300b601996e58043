"""The three sets of proteins whose annotations are hidden, and the ways in which each is asked."""

import gzip
from typing import NamedTuple

from harness import SHARED

FOLDER = SHARED / "benchmarks"
#: Hits from this percentage of identity up are left out of the remote tier.
CLOSE = 50
GO_KINDS = ("molecular_function", "biological_process")


class Set(NamedTuple):
    name: str
    reference: tuple[str, ...]
    kinds: tuple[str, ...]
    truths: tuple[str, ...] = ("truth",)

    def file(self, name):
        return FOLDER / self.name / name

    def queries(self, split, folder):
        """Write the queries of one split, or of `all`, to a FASTA file."""
        splits = dict(line.split() for line in self.file("splits.tsv").read_text().splitlines())
        with gzip.open(self.file("queries.faa.gz"), "rt") as fasta:
            entries = fasta.read().split(">")[1:]
        path = folder / f"{split}.faa"
        path.write_text("".join(f">{e}" for e in entries if split in ("all", splits[e.split()[0]])))
        return path


SETS = {
    each.name: each
    for each in (
        Set("swissprot", ("go.obo.gz", "reference.tsv.gz"), GO_KINDS),
        Set(
            "human",
            ("go.obo.gz", "reference.faa.gz", "reference.gaf.gz"),
            GO_KINDS,
            ("truth", "truth-experimental"),
        ),
        Set("cog", ("reference.faa.gz", "reference.tsv.gz"), ("cog",)),
    )
}
#: Its queries are for reporting only.
CAFA = Set(
    "cafa2",
    ("go.obo.gz", "reference.faa.gz", "reference.tsv.gz"),
    (*GO_KINDS, "cellular_component"),
)
