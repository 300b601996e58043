"""Fits the default profile's weights of transfer on the sets in ../shared/benchmarks.

    python scripts/fit_default.py SWISSPROT > fitted.toml

It learns from the `fit` split of three sets, from pieces and fusions of those proteins, and from a
hidden share of CAFA 2's reference. As those three have no components, it also hides a share of the
tenth of Swiss-Prot that `benchmarks/swissprot.py` wrote to the folder SWISSPROT.

It begins from the round weights below, whatever the present default has. The scales, and the
weights that no lesson bears on, stay as they are.
"""

import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import credo
from credo.evaluation.learning import Lesson, learn
from credo.model import TextFile
from credo.model.progress import silent
from credo.pipeline.queries import read_queries
from credo.trust.values import changed, numbers

sys.path.append(str(Path(__file__).resolve().parents[1] / "benchmarks"))
from sets import CAFA, CLOSE, SETS

HIDDEN = 0.03
#: How much a set's whole proteins count. Few of Swiss-Prot's answers are wrong, so each says less.
WEIGHTS = {"swissprot": 7, "human": 2.5, "cog": 1}
#: The same for pieces and fusions, by kind. Those of human proteins teach only the domains, as
#: their hits look much like those of a whole remote protein.
CUT = {"molecular_function": 2.5, "biological_process": 1, "cog": 1, "domain": 0.2}
ROUND = {
    "donor": {"strength": -0.3, "nearness": 2.5, "near_copy": 6.0, "less_whole": -1.0},
    "passing": {
        "constant": 3.0,
        "near_copy": 2.0,
        "distance": -3.0,
        "support": 1.0,
        "outvoted": -1.0,
        "foreign": -1.5,
    },
    "part": {
        **{"constant": 6.0, "lacking": -1.0, "lacking_most": -5.0, "unaligned_if_close": -5.0},
        **{"outside": -10.0, "lost_active_site": -10.0, "lost_binding_site": -8.0},
    },
    "vouching": {},
    "background": {},
}
TRANSFER = "rivals", "transfer"
CHOSEN = {
    # This betters the calibration of the `dev` splits.
    (*TRANSFER, "background", "constant", "process"): 0.5,
    # These are opinions. A seed that lacks half of a donor may well lack any one domain,
    (*TRANSFER, "part", "lacking", "domain"): -12.0,
    # a dead enzyme has no part in metabolism, and a scrap does not make a protein a family's.
    (*TRANSFER, "part", "outside", "process"): -8.0,
    (*TRANSFER, "part", "lost_active_site", "process"): -8.0,
    (*TRANSFER, "part", "unaligned", "family"): -4.0,
    (*TRANSFER, "part", "unaligned_if_near", "family"): -5.0,
}
DEFAULT = credo.Profile.read("default")
START = changed(
    DEFAULT,
    {
        key: ROUND[key[2]].get(key[3], 0.0)
        for key in numbers(DEFAULT)
        if key[:2] == TRANSFER and key[2] in ROUND and key[4] not in ("name", "gene_symbol")
    }
    | CHOSEN,
)


@contextmanager
def loaded(*files):
    with TemporaryDirectory(prefix="credo-") as folder, credo.connect(folder) as db:
        try:
            db.load(*files)
            yield db, Path(folder)
        finally:
            db.server.stop()


def lessons(db, kinds, truth=None, *, is_complete=True, weight=1, **design):
    found = db.examples(truth, profile=START, **design)
    return [Lesson(each, is_complete, weight) for each in found if each.kind in kinds]


def of_set(db, proteins, queries):
    """A set teaches with all hits and with the remote ones, and with domains if it has them."""
    hits = [proteins.file(f"{name}.tsv.gz") for name in ("hits", "hits-remote")]
    truth, domains = proteins.file("truth.tsv.gz"), proteins.file("domains.tsv.gz")
    db.annotate(queries, hits=hits, batch="fit")
    if proteins.name != "human":
        cut = lessons(db, proteins.kinds, truth, cut=True)
        yield from (each._replace(weight=CUT[each.examples.kind]) for each in cut)
    weight = WEIGHTS[proteins.name]
    for closest in (100, CLOSE):
        yield from lessons(db, proteins.kinds, truth, weight=weight, max_identity=closest)
    if domains.exists():
        db.load(domains)
        yield from lessons(db, ["domain"], domains)
        yield from lessons(db, ["domain"], domains, weight=CUT["domain"], cut=True)
        db.annotate(queries, hits=[*hits, domains], batch="fit")
        yield from lessons(db, proteins.kinds, truth, max_identity=CLOSE)


def without_queries(fasta, folder, sets):
    """Copy a FASTA file but for the proteins that some benchmarks ask about."""
    files = (each.file("queries.faa.gz") for each in sets)
    asked = {query.sequence for file in files for query in read_queries(TextFile(file), silent)}
    entries = read_queries(TextFile(fasta), silent)
    kept = (f">{each.name}\n{each.sequence}\n" for each in entries if each.sequence not in asked)
    (copy := folder / fasta.name).write_text("".join(kept))
    return copy


def components(db, swissprot, folder):
    fasta = without_queries(swissprot / "tenth.faa", folder, [*SETS.values(), CAFA])
    db.load(fasta, swissprot / "tenth.tsv")
    for design in ({}, {"max_identity": CLOSE}, {"cut": True}):
        yield from lessons(db, ["cellular_component"], hide=HIDDEN / 2, **design)


def all_lessons(swissprot):
    for proteins in SETS.values():
        with loaded(*map(proteins.file, proteins.reference)) as (db, folder):
            yield from of_set(db, proteins, proteins.queries("fit", folder))
    with loaded(SETS["swissprot"].file("go.obo.gz")) as (db, folder):
        yield from components(db, swissprot, folder)
    with loaded(*map(CAFA.file, CAFA.reference)) as (db, _):
        yield from lessons(db, CAFA.kinds, hide=HIDDEN, is_complete=False)


if __name__ == "__main__":
    print(learn(START, list(all_lessons(Path(sys.argv[1]))), silent, CHOSEN).text, end="")
