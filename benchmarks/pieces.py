"""Real enzymes whole, cut to a fifth, set in random sequence, and fused in pairs.

    python benchmarks/pieces.py WORKSPACE [--split test] [--python PYTHON] [OPTION OF ANNOTATE...]

WORKSPACE holds Swiss-Prot without the swissprot set's queries, as `benchmarks/search` leaves it.
The enzymes are those queries, of 200 residues or more. An enzyme's activities are its most specific
known terms below "catalytic activity", and a protein gets them if any scores 0.5 or more.
"""

import argparse
import random
import sys
from pathlib import Path

from accuracy import read_ontology, read_rankings, read_truth
from harness import workspace
from search.bench import read
from sets import SETS

FUNCTION, CATALYTIC = "molecular_function", "GO:0003824"
PROTEINS = SETS["swissprot"]


def enzymes(path):
    """Give the sequence and the activities of each."""
    implied = read_ontology(PROTEINS.file("go.obo.gz"))
    known = read_truth(PROTEINS.file("truth.tsv.gz"), implied)[FUNCTION]
    for name, sequence in read(path).items():
        terms = {term for term in known[name] if (FUNCTION, CATALYTIC) in implied(term)}
        above = {other for term in terms for _, other in implied(term) if other != term}
        if len(sequence) >= 200 and (activities := terms - above - {CATALYTIC}):
            yield sequence, activities


def made_of(found):
    """Yield the sort and the sequence of each query, with the activities of each of its enzymes."""
    rng = random.Random(0)
    for sequence, activities in found:
        size = len(sequence) // 5
        piece = sequence[(start := rng.randrange(len(sequence) - size)) : start + size]
        before, after = ("".join(rng.choices(sequence, k=2 * size)) for _ in range(2))
        yield "whole", sequence, [activities]
        yield "a fifth", piece, [activities]
        yield "a fifth in random sequence", before + piece + after, [activities]
    for (one, its), (other, theirs) in zip(found[::2], found[1::2], strict=False):
        yield "fused", one + other, [its, theirs]


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("workspace", type=Path)
    parser.add_argument("--split", default="test")
    parser.add_argument("--python", default=sys.executable)
    asked, options = parser.parse_known_args()
    with workspace(asked.workspace, python=asked.python) as credo:
        queries = list(made_of(list(enzymes(PROTEINS.queries(asked.split, credo.folder)))))
        fasta = credo.folder / "pieces.faa"
        fasta.write_text("".join(f">{n}\n{each[1]}\n" for n, each in enumerate(queries)))
        credo.run("annotate", fasta, "--all", *options, "-o", "pieces.tsv")
        scores = read_rankings(credo.folder / "pieces.tsv")[FUNCTION]
    for sort in dict.fromkeys(each[0] for each in queries):
        got = [
            all(any(scores[str(n)].get(term, 0) >= 0.5 for term in terms) for terms in wanted)
            for n, (own, _, wanted) in enumerate(queries)
            if own == sort
        ]
        print(f"{sort}: {sum(got)} of {len(got)}, {sum(got) / len(got):.1%}")


if __name__ == "__main__":
    main()
