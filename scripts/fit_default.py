"""Fits the default profile on the `fit` split of the three sets in ../shared/benchmarks.

    python scripts/fit_default.py > fitted.toml

It is the search of `credo trust fit`, over three graphs at once. It begins from the round values
below, whatever the present default has, so its result can be compared with that.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import credo
from credo.evaluation.fitting import Lesson, fit
from credo.model.progress import silent
from credo.trust.evidence import CHECKED, ELECTRONIC, EXPERIMENTAL, REASONED
from credo.trust.values import changed

sys.path.append(str(Path(__file__).resolve().parents[1] / "benchmarks"))
from sets import CLOSE, SETS

TRANSFER, CODES = ("rivals", "transfer"), ("scales", "evidence", "values")
KEPT = {
    # Two cases are too rare in these sets to move a mean, and must come out right all the same: the
    # inferred annotations of a near-identical homolog, and a donor that shares one domain only.
    **{(*CODES, code): 0.85 for code in (*CHECKED, ELECTRONIC)},
    (*TRANSFER, "foreign"): 0.5,
    # Left to the search, these buy calibration with the Fmax of remote processes, as `dev` shows.
    ("scales", "homology", "half"): 30.0,
    (*TRANSFER, "partial"): 0.7,
    (*TRANSFER, "levelling", "biological_process"): 0.9,
}
START = changed(
    credo.Profile.read("default"),
    {
        ("scales", "homology", "power"): 3.2,
        ("rivals", "family_odds"): 10.0,
        (*TRANSFER, "decay"): 3.5,
        (*TRANSFER, "consensus"): 0.95,
        (*TRANSFER, "dissent"): 0.05,
        (*TRANSFER, "outvoted"): 0.5,
        (*TRANSFER, "crowding", "biological_process"): 0.25,
        (*TRANSFER, "crowding", "cog"): 0.3,
        (*TRANSFER, "crowding", "other"): 0.04,
        ("scales", "evidence", "missing"): 0.985,
        **{(*CODES, code): 0.985 for code in EXPERIMENTAL},
        **{(*CODES, code): 0.93 for code in REASONED},
        **KEPT,
    },
)


def lessons(db, proteins, queries):
    """Each set teaches with all hits and with the remote ones, and with domains if it has them."""
    hits = [proteins.file(f"{name}.tsv.gz") for name in ("hits", "hits-remote")]
    domains = proteins.file("domains.tsv.gz")
    for more in ([], [domains])[: 1 + domains.exists()]:
        for file in more:
            db.load(file)
        db.annotate(queries, hits=hits + more, batch="fit")
        for closest in (None, CLOSE):
            for truth in proteins.truths:
                known = proteins.file(f"{truth}.tsv.gz")
                for examples in db.examples(known, profile=START, max_identity=closest):
                    if examples.kind in proteins.kinds:
                        yield Lesson(examples, is_complete=truth == "truth")


def main():
    taught = []
    for proteins in SETS.values():
        with TemporaryDirectory(prefix="credo-") as folder, credo.connect(folder) as db:
            try:
                db.load(*map(proteins.file, proteins.reference))
                taught += lessons(db, proteins, proteins.queries("fit", Path(folder)))
            finally:
                db.server.stop()
    print(fit(START, taught, silent, KEPT).text, end="")


if __name__ == "__main__":
    main()
