"""Fits the default profile's weights of neighbours on the sets in ../shared/benchmarks.

    python scripts/fit_neighbours.py SWISSPROT > fitted.toml

It embeds the references of the human and the cog set and of CAFA 2, which takes two hours of one
core. It learns from the `fit` splits and from a hidden share of CAFA 2's reference. The swissprot
set teaches from the Swiss-Prot that `benchmarks/swissprot.py` wrote to the folder SWISSPROT, in
which only the sequences of CAFA 2's reference have vectors, as after an unfinished `credo embed`.

The weights of homologs stay as the present default has them.
"""

import sys
from pathlib import Path

from fit_default import CAFA, CLOSE, DEFAULT, HIDDEN, SETS, loaded, without_queries

from credo.evaluation.learning import Lesson, learn
from credo.model.progress import silent
from credo.trust.values import changed, numbers

NEIGHBOURS = "rivals", "neighbours"
ROUND = {
    ("donor", "lag"): -1.0,
    ("donor", "placed"): -1.0,
    ("donor", "hit_nearness"): -2.0,
    ("donor", "hit_wholeness"): -2.0,
    ("passing", "constant"): 2.0,
    ("passing", "support"): 1.0,
    ("vouching", "support"): 1.0,
}
START = changed(
    DEFAULT,
    {
        key: ROUND.get(key[2:4], 0.0)
        for key in numbers(DEFAULT)
        if key[:2] == NEIGHBOURS and key[2] != "silence" and key[4] != "name"
    },
)
#: These better the calibration of the `dev` splits, and take the place of the fitted values.
CHOSEN = {
    (*NEIGHBOURS, "relief", "share", "function"): 2.0,
    (*NEIGHBOURS, "relief", "share", "process"): 5.0,
}


def lessons(db, kinds, truth=None, *, tiers=(100, CLOSE), is_complete=True, weight=1, **design):
    for closest in tiers:
        found = db.examples(truth, max_identity=closest, **design)
        yield from (Lesson(each, is_complete, weight) for each in found if each.kind in kinds)


def annotate(db, proteins, folder, *more):
    hits = [proteins.file(f"{name}.tsv.gz") for name in ("hits", "hits-remote", *more)]
    list(db.annotate(proteins.queries("fit", folder), hits=hits, search=True, batch="fit"))


def of_set(proteins):
    with loaded(*map(proteins.file, proteins.reference)) as (db, folder):
        db.embed()
        annotate(db, proteins, folder)
        yield from lessons(db, proteins.kinds, truth := proteins.file("truth.tsv.gz"))
        if proteins.name == "human":
            experiments = proteins.file("truth-experimental.tsv.gz")
            yield from lessons(db, proteins.kinds, experiments, is_complete=False, weight=0.3)
            db.load(proteins.file("domains.tsv.gz"))
            annotate(db, proteins, folder, "domains")
            yield from lessons(db, proteins.kinds, truth, tiers=[CLOSE])


def of_swissprot(swissprot):
    proteins = SETS["swissprot"]
    with loaded(*map(CAFA.file, CAFA.reference)) as (db, folder):
        db.embed()
        yield from lessons(db, CAFA.kinds, tiers=[None], is_complete=False, weight=2, hide=HIDDEN)
        for name in CAFA.reference:
            db.unload(name)
        fasta = without_queries(swissprot / "full.faa", folder, [proteins])
        db.load(proteins.file("go.obo.gz"), fasta, swissprot / "full.tsv")
        annotate(db, proteins, folder)
        yield from lessons(db, proteins.kinds, proteins.file("truth.tsv.gz"), weight=2)
        yield from lessons(db, ["cellular_component"], tiers=(None, CLOSE), hide=0.001)


if __name__ == "__main__":
    found = [*of_set(SETS["cog"]), *of_set(SETS["human"]), *of_swissprot(Path(sys.argv[1]))]
    print(changed(learn(START, found, silent, section="neighbours"), CHOSEN).text, end="")
