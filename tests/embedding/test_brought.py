"""Vectors that a user brings, and neighbours through explain, verdicts and evaluation."""

import shutil

import h5py
import numpy as np
import pytest

import credo
from credo.evaluation.closed_form import Weights
from world import FUNCTION, ROOT, gaf, hit, mutant, near, protein, term

FAMILIES, MEMBERS, SIZE = 10, 6, 32
TERMS = [f"GO:00001{n:02}" for n in range(FAMILIES)]
IDS = [f"P{n:05}" for n in range(FAMILIES * MEMBERS)]
CENTRES = np.random.default_rng(0).normal(size=(FAMILIES, SIZE))


def vector(number, rng=0):
    """Give that of a member of the family `number % FAMILIES`."""
    return CENTRES[number % FAMILIES] + np.random.default_rng([number, rng]).normal(0, 0.3, SIZE)


@pytest.fixture
def save(tmp_path):
    def hdf5(name, vectors):
        with h5py.File(tmp_path / name, "w") as file:
            for id, each in vectors.items():
                file[id] = each
        return tmp_path / name

    return hdf5


@pytest.fixture
def world(db, write, save):
    """A reference in which vectors tell the function, and no two sequences align."""
    shutil.rmtree(db.workspace.path / "vectors", ignore_errors=True)
    terms = (term(id, f"function {n}", f"is_a: {ROOT}") for n, id in enumerate(TERMS))
    db.load(
        write("go.obo", "format-version: 1.2\nontology: go", term(ROOT, FUNCTION), *terms),
        write("p.faa", *(f">{id}\n{protein(id)}" for id in IDS)),
        write("p.gaf", *(gaf(id, TERMS[n % FAMILIES]) for n, id in enumerate(IDS))),
    )
    return save("reference.h5", {id: vector(n) for n, id in enumerate(IDS)})


def test_a_neighbour_is_evidence_like_any_other(db, world, cli, write, save, notes):
    queries = write("q.faa", ">sp|Q99999|X_Y", protein("q"), ">bare", protein("r"))
    assert "credo embed" in cli("annotate", queries).stderr
    assert (
        "60 of 60 annotated sequences" in cli("embed", "--vectors", world, "--model", "toy").stderr
    )
    residues = np.array([vector(3, 1), vector(3, 2)])
    ranking, bare = db.annotate(queries, vectors=save("q.h5", {"Q99999": residues}))
    (best, *_), seed = ranking.best(FUNCTION), ranking.seed
    assert (best.id, best.basis, best.score > 0.8) == (TERMS[3], "neighbour", True)
    assert bare.note == "no hits"
    assert any("no vector of toy was brought" in note for note in notes)

    why = db.explain(seed, best.id)
    first = why.paths[0]
    assert (why.score, first.link, first.sources) == (best.score, "NEIGHBOUR_OF", ("embeddings",))
    assert (first.next[0].evidence, first.next[0].papers) == ("IDA", ("PMID:1",))
    assert db.explain(seed, best.id, without=["embeddings"]).score == 0
    assert "NEIGHBOUR_OF" in {link.type for link in db.subgraph(seed, best.id).links}

    db.believe(first.id, 0, seed=seed)
    assert first.id not in {path.id for path in db.explain(seed, best.id).paths}
    shutil.rmtree(db.workspace.path / "vectors")
    with pytest.raises(credo.CredoError, match=r"the vectors of toy are not in.*credo unload"):
        db.annotate(write("new.faa", ">new", protein("s")))
    db.unload("embeddings")
    assert [each.note for each in db.score()] == ["no hits", "no hits"]


def test_vectors_of_two_models_never_meet(db, world, write, save, notes):
    queries = write("q.faa", ">q", protein("q"))
    with pytest.raises(credo.CredoError, match="the reference has none"):
        db.annotate(queries, vectors=save("q.h5", {"q": vector(1)}))
    db.embed(vectors=world, model="toy")
    for vectors, problem in (
        ({"q": np.ones(SIZE + 1)}, "vectors of 33 numbers, and those of toy have 32"),
        ({"q": vector(1) + 10}, "of another model than toy"),
        ({"q": vector(1) * np.nan}, "no usable vector.*a value missing"),
        ({"q": np.zeros(SIZE)}, "no usable vector.*all 0"),
        ({"q": "text"}, "'q' is no vector"),
        ({"other": vector(1)}, "named after it.*such as 'other'"),
    ):
        with pytest.raises(credo.CredoError, match=problem):
            db.annotate(queries, vectors=save("q.h5", vectors))
    with pytest.raises(credo.CredoError, match="no HDF5 file"):
        db.embed(vectors=queries)
    other = save("other.h5", {id: vector(n + 1) for n, id in enumerate(IDS)})
    with pytest.raises(credo.CredoError, match="of another model than toy"):
        db.embed(vectors=other)
    assert db.batches() == []

    # A vector that is brought again replaces the first, however its id is spelt.
    queries = write("q.faa", ">q.1", protein("q"))
    for family, id in ((1, "q_1"), (2, "group/q.1")):
        found = next(db.annotate(queries, vectors=save("q.h5", {id: vector(family, 1)})))
        assert found.best(FUNCTION)[0].id == TERMS[family]
    assert db.embed(vectors=other, model="another").added == len(IDS)
    assert "another takes the place of toy, whose vectors are kept" in notes
    assert next(db.score()).note == "no hits"


def test_evaluation_bars_close_homologs_and_still_finds_neighbours(db, world, write, save):
    """A query is a near copy of a protein whose vector it has, and which alone has its term."""
    unique = [f"GO:00002{n:02}" for n in range(FAMILIES)]
    db.load(
        write(
            "more.obo",
            "format-version: 1.2\nontology: go",
            *(term(id, id, f"is_a: {ROOT}") for id in unique),
        ),
        write("more.gaf", *map(gaf, IDS, unique)),
    )
    db.embed(vectors=world)
    queries = write("q.faa", *(f">q{n}\n{mutant(protein(IDS[n]), 0.05)}" for n in range(FAMILIES)))
    list(db.annotate(queries, vectors=save("q.h5", {f"q{n}": vector(n) for n in range(FAMILIES)})))

    def found(terms, **design):
        truth = write(
            "truth.tsv", ("protein", "term"), *((f"q{n}", id) for n, id in enumerate(terms))
        )
        figures = db.evaluate(truth, **design).figures
        return next(f.value for f in figures if (f.method, f.measure) == ("Credo", "fmax"))

    assert found(unique) > 0.6
    assert found(unique, max_identity=50) < 0.1
    assert found(TERMS, max_identity=50) > 0.9
    assert found(TERMS, max_identity=50, without=["embeddings"]) == 0
    hidden = db.evaluate(hide=0.1).figures
    assert next(f.value for f in hidden if (f.method, f.measure) == ("Credo", "top1")) == 1


def test_the_closed_form_and_its_slopes_agree_with_the_simulation(db, world, write, save):
    db.embed(vectors=world)
    names = [f"q{n}" for n in range(12)]
    hits = [
        hit(name, IDS[n + step], 60, identity=35)
        for n, name in enumerate(names[:8])
        for step in (0, 1)
    ]
    rankings = list(
        db.annotate(
            write("q.faa", *(f">{name}\n{protein(name)}" for name in names)),
            hits=write("hits.tsv", *hits),
            search=True,
            vectors=save(
                "q.h5", {name: vector(n, 1) + vector(n + 1) / 2 for n, name in enumerate(names)}
            ),
            min_score=0,
        )
    )
    truth = write("truth.tsv", ("protein", "term"), *zip(names, TERMS * 2, strict=False))
    (examples,), profile = db.examples(truth), db.profile()
    simulated = {(r.seed, a.id): a.score for r in rankings for a in r.answers}
    expected = [
        simulated.get((examples.names[n], id), 0) for n, id in zip(*examples.answers, strict=True)
    ]
    scored = examples.differentiable_by_neighbours(profile)
    parts = [profile.rivals.neighbours.weights(part, FUNCTION) or [] for part in Weights._fields]
    weights, ends = np.concatenate(parts), np.cumsum(list(map(len, parts)))[:-1]
    scores, back = scored(Weights(*np.split(weights, ends)))
    assert scores.tolist() == near(expected)
    assert scores == pytest.approx(examples.score(profile).score)

    along = np.random.default_rng(0).normal(size=len(scores))
    moved = (
        scored(Weights(*np.split(weights + step, ends)))[0] for step in 1e-6 * np.eye(len(weights))
    )
    slopes = [(each - scores) @ along / 1e-6 for each in moved]
    assert np.concatenate(back(along)) == pytest.approx(slopes, abs=1e-3)
