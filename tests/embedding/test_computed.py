"""`credo embed` and what follows, with the real model and real proteins of E. coli."""

import gzip
import shutil
import sys
import time
from importlib.resources import files

import pytest

import credo
from credo.embedding.computing import shuffled
from credo.embedding.dataset import InForce
from credo.embedding.esm import Esm
from world import DNA, HEADER, KINASE, ONTOLOGY, hit, mutant, protein

TEXT = gzip.decompress(files("credo_cli").joinpath("samples/ecoli.faa.gz").read_bytes()).decode()
ENTRIES = [entry.split("\n", 1) for entry in TEXT[1:].split("\n>")]
SMALL = dict.fromkeys(each for _, lines in ENTRIES if len(each := "".join(lines.split())) < 150)
REFERENCE = {f"P{n:05}": sequence for n, sequence in enumerate(list(SMALL)[:30])}
SOURCE = max(REFERENCE, key=lambda id: len(REFERENCE[id]))
#: Its hit covers too little of it to settle the matter.
REMOTE = REFERENCE[SOURCE] + list(SMALL)[40][:45]
COUNT = "MATCH (:Seed {name: $name})-[link:NEIGHBOUR_OF]->() RETURN count(link) AS links"


@pytest.fixture
def load(db, write, checkpoint):
    """Load some proteins. The vectors of earlier tests are gone."""
    shutil.rmtree(db.workspace.path / "vectors", ignore_errors=True)

    def proteins(sequences):
        terms = ((id, DNA if id == SOURCE else KINASE) for id in sequences)
        fasta = write("p.faa", *(f">{id}\n{sequence}" for id, sequence in sequences.items()))
        db.load(write("go.obo", *ONTOLOGY), fasta, write("t.tsv", HEADER, *terms))

    return proteins


@pytest.fixture
def embedded(monkeypatch):
    """The sequences that the model is given."""
    seen, embed = [], Esm.embed
    monkeypatch.setattr(Esm, "embed", lambda self, each: seen.append(each) or embed(self, each))
    return seen


def test_only_what_is_new_and_of_use_is_embedded(db, load, write, embedded, notes):
    load(REFERENCE)
    assert db.embed(minutes=0)[1:] == (30, 0, 0)
    assert "Embedding 30 proteins with facebook/esm2_t6_8M_UR50D takes about" in notes[-2]
    assert "embeddings" not in [dataset["name"] for dataset in db.datasets()]
    assert db.embed()[1:] == (30, 30, 30)

    close = mutant(REFERENCE[SOURCE], 0.05)
    queries = write("q.faa", ">remote", REMOTE, ">close", close, ">same", REFERENCE[SOURCE])
    embedded.clear()
    list(db.annotate(queries))
    assert embedded == [REMOTE]
    assert [db.cypher(COUNT, name=name)[0]["links"] > 0 for name in ("remote", "close")] == [
        True,
        False,
    ]
    nearest, *_ = db.cypher("neighbours", seed="remote")
    assert (nearest["id"], nearest["model"]) == (f"UniProtKB:{SOURCE}", "facebook/esm2_t6_8M_UR50D")

    noise, *_ = db.annotate(sequence=shuffled(REFERENCE[SOURCE]))
    assert 0 < max(answer.score for answer in noise.answers) < 0.5
    db.remove_batch(noise.batch)

    assert db.embed().added == 0
    assert db.rank("remote").current
    load({**REFERENCE, "P00098": protein(1), "P00099": REFERENCE[SOURCE]})
    shutil.rmtree(db.indexes / "neighbours")
    embedded.clear()
    assert db.embed()[1:] == (31, 31, 1)
    list(db.score())
    assert {protein(1), REMOTE, *REFERENCE.values()}.intersection(embedded) == {protein(1)}

    list(db.annotate(queries, hits=write("hits.tsv", hit("close", SOURCE, 99)), batch="q.faa"))
    assert db.cypher(COUNT, name="remote") == [{"links": 0}]


def test_a_killed_run_is_used_and_goes_on(db, load, cli, write):
    sequences = REFERENCE | {f"Q{n:05}": protein(n, 500) for n in range(60)}
    load(sequences)

    def done():
        in_force = InForce.of(db.graph().state())
        return in_force.model.vectors(db.indexes).count("reference") if in_force else 0

    with cli.start("embed", "--threads", 1) as process:
        while not done():
            assert process.poll() is None, process.stderr.read()
            time.sleep(0.05)
        process.kill()
    assert (before := done()) < len(sequences)
    list(db.annotate(write("q.faa", ">remote", REMOTE)))
    assert db.cypher("neighbours", seed="remote")[0]["id"] == f"UniProtKB:{SOURCE}"
    assert db.embed().added == len(sequences) - before
    assert not db.rank("remote").current


def test_without_the_extra_it_says_so(db, monkeypatch):
    monkeypatch.setitem(sys.modules, "safetensors", None)
    with pytest.raises(credo.CredoError, match=r"pip install 'credo-graph\[embeddings\]'$"):
        db.embed()


def test_the_model_is_fetched_like_a_reference(db, checkpoint, notes, tmp_path, monkeypatch):
    assert db.fetch("embeddings", offline=True) == []
    assert notes == [f"{checkpoint.name} is in the cache, for `credo embed`"]
    monkeypatch.setenv("CREDO_CACHE", str(tmp_path))
    with pytest.raises(credo.CredoError, match="is not in the cache"):
        db.fetch("embeddings", offline=True)
