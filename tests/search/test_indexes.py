"""The index of a workspace, and the commands that use it."""

from concurrent.futures import ThreadPoolExecutor

import pytest

import credo
from credo.search.builtin import Builtin
from world import DNA, FUNCTION, HEADER, KINASE, ONTOLOGY, hit, mutant, protein, scores


@pytest.fixture
def built(db, write, monkeypatch, tmp_path):
    """Loads two proteins, and lists how many sequences each index is then built of."""
    sizes, index = [], Builtin.index

    def counted(self, reference, folder, *, threads):
        sizes.append(reference.read_text().count(">"))
        index(self, reference, folder, threads=threads)

    monkeypatch.setattr(Builtin, "index", counted)
    # A name of its own keeps the dataset from having an earlier test's index.
    proteins = write("p.faa", ">P00001", protein(1), ">P00002", protein(2))
    db.load(proteins, dataset=tmp_path.name)
    db.load(write("go.obo", *ONTOLOGY), write("t.tsv", HEADER, ("P00001", DNA)))
    return sizes


def found(db, write, number):
    return [
        match.sseqid for match in db.search(write(f"{number}.faa", ">q", mutant(protein(number))))
    ]


def test_a_further_dataset_costs_only_its_own_index(db, built, write, tmp_path):
    assert (found(db, write, 1), found(db, write, 3)) == (["UniProtKB:P00001"], [None])
    db.load(write("more.faa", ">P00003", protein(3)), dataset=f"more {tmp_path.name}")
    assert (found(db, write, 1), found(db, write, 3)) == (
        ["UniProtKB:P00001"],
        ["UniProtKB:P00003"],
    )
    db.unload(tmp_path.name)
    assert (found(db, write, 1), built) == ([None], [2, 1])


def test_two_at_once_build_one_index(db, built, write):
    with ThreadPoolExecutor(2) as pool:
        results = list(pool.map(lambda number: found(db, write, number), (1, 2)))
    assert (results, built) == ([["UniProtKB:P00001"], ["UniProtKB:P00002"]], [2])


def test_a_build_that_was_cut_short_does_no_harm(db, built, write):
    def interrupted(self, reference, folder, *, threads):
        (folder / "text").write_bytes(b"half")
        raise KeyboardInterrupt

    with pytest.MonkeyPatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Builtin, "index", interrupted)
        found(db, write, 1)
    assert found(db, write, 1) == ["UniProtKB:P00001"]


def test_the_search_counts_beside_hits_only_if_asked(db, built, write):
    query = write("q.faa", ">q", mutant(protein(1)))
    given = write("given.tsv", HEADER, ("q", KINASE))
    (alone,) = db.annotate(query, hits=given)
    (both,) = db.annotate(query, hits=given, search=True)
    assert KINASE in scores(alone) and DNA not in scores(alone)
    assert {answer.id for answer in both.best(FUNCTION)} == {DNA, KINASE}
    db.load(write("more.tsv", HEADER, ("P00002", DNA)))
    assert scores(next(db.score())) == scores(both)
    with pytest.raises(credo.CredoError, match="add `search`"):
        db.annotate(query, hits=given, engine="phmmer")


def test_a_hit_that_is_both_given_and_found_counts_once(db, built, write):
    query = write("q.faa", ">q", mutant(protein(1)))
    (searched,) = db.annotate(query)
    (both,) = db.annotate(query, hits=write("h.tsv", hit("q", "P00001", 50)), search=True)
    assert scores(both) == scores(searched)


@pytest.mark.parametrize("engine", [None, "phmmer"])
def test_a_search_needs_no_clusters_but_an_expansion_does(engine, db, built, write):
    query = write("q.faa", ">q", mutant(protein(1)), ">none", "Sequence unavailable")
    match, nothing = db.search(query, engine=engine)
    assert (match.sseqid, match.cluster, nothing.sseqid) == ("UniProtKB:P00001", None, None)
    assert match.evalue < 1e-30
    with pytest.raises(credo.CredoError, match="there are no clusters"):
        db.search(query, expand="30%", engine=engine)
