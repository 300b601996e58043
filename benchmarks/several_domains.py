"""Four human proteins that partial hits mislead, under the plain profile and under the default.

    python benchmarks/several_domains.py [WORKSPACE]

The plain profile, which the tests use, has rivals but neither regions, families nor transfer.
"""

import sys
from pathlib import Path

from accuracy import PFAM2GO, read_ontology, read_rankings, read_truth
from harness import workspace
from sets import SETS

HUMAN = SETS["human"]
PLAIN = Path(__file__).resolve().parents[1] / "tests" / "plain.toml"
WATCHED = (
    ("Q7Z2E3", "GO:0016301", "aprataxin, kinase activity"),
    ("Q7KZ85", "GO:0003735", "SPT6, structural constituent of ribosome"),
    ("P38398", "GO:0045087", "BRCA1, innate immune response"),
    ("Q8IWT3", "GO:0061630", "CUL9, ubiquitin protein ligase activity"),
)


def main(kept=None):
    known = read_truth(HUMAN.file("truth.tsv.gz"), read_ontology(HUMAN.file("go.obo.gz")))
    hits, domains = HUMAN.file("hits.tsv.gz"), HUMAN.file("domains.tsv.gz")
    with workspace(kept) as credo:
        queries, result = credo.folder / "four.faa", credo.folder / "rankings.tsv"
        entries = HUMAN.queries("all", credo.folder).read_text().split(">")[1:]
        names = {name for name, _, _ in WATCHED}
        queries.write_text("".join(f">{e}" for e in entries if e.split()[0] in names))

        def annotate(label, *files):
            supplied = (part for file in files for part in ("--hits", file))
            credo.run("annotate", queries, *supplied, "--all", "--min-score", "0", "-o", result)
            predicted = read_rankings(result)
            for name, term, what in WATCHED:
                score = max(of_kind[name].get(term, 0) for of_kind in predicted.values())
                is_known = any(term in of_kind[name] for of_kind in known.values())
                print(label, what, f"{score:.2f}", "known" if is_known else "not known", sep="\t")

        credo.run("trust", "apply", PLAIN)
        credo.run("load", *map(HUMAN.file, HUMAN.reference), domains)
        annotate("plain", hits)
        credo.run("trust", "apply", "default")
        annotate("default", hits)
        annotate("default, domains", hits, domains)
        credo.run("load", PFAM2GO)
        annotate("default, domains and pfam2go", hits, domains)
        credo.run("unload", PFAM2GO.name)


if __name__ == "__main__":
    main(*sys.argv[1:])
