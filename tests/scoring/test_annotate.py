import pytest

from credo import CredoError, InputError
from credo.store.seeds import Seeds
from world import (
    DNA,
    FUNCTION,
    HEADER,
    KINASE,
    ONTOLOGY,
    PLAIN,
    A,
    B,
    hit,
    mutant,
    near,
    protein,
    scores,
)

PROGRAMS = {
    "diamond": "diamond",
    "mmseqs": "mmseqs",
    "blast": "blastp",
    "phmmer": None,
    "builtin": None,
}


@pytest.fixture
def reference(db, write):
    db.apply_profile(PLAIN)
    db.load(
        write("go.obo", *ONTOLOGY),
        write("t.tsv", HEADER, (A, KINASE), (B, DNA)),
        write("ref.faa", f">sp|{A}|A_HUMAN", protein(1), ">other", protein(3)),
    )


def best(ranking):
    return [answer.id for answer in ranking.best(FUNCTION)]


@pytest.mark.parametrize("engine", PROGRAMS)
def test_each_engine_finds_the_homolog_and_keeps_the_ids(db, write, reference, program, engine):
    if PROGRAMS[engine]:
        program(PROGRAMS[engine])
    name = "sp|Q99999|KIN_MOUSE"
    rare = mutant(protein(1)) + "UOBZJX"
    queries = write("my queries.faa", f">{name} x", rare, ">gnl|Prokka|X_1", protein(9))
    kinase, orphan = db.annotate(queries, engine=engine)
    assert (kinase.seed, best(kinase)) == (name, [KINASE])
    assert scores(kinase)[KINASE] > 0.98
    assert (orphan.seed, orphan.answers, orphan.note) == ("gnl|Prokka|X_1", (), "no hits")
    (link,) = [row["l"] for row in db.cypher("MATCH (:Seed)-[l:SIMILAR_TO]->() RETURN l")]
    assert link["source"] == engine
    assert 75 < link["identity"] < 95 and link["query_start"] < 10 and link["query_end"] > 140


def test_the_index_is_built_once_and_a_new_reference_is_searched_again(db, write, reference):
    def indexes():
        return {(path.name, path.stat().st_ino) for path in db.workspace.indexes.glob("*/*-*")}

    assert next(db.annotate(write("q.faa", ">q", mutant(protein(2))))).note == "no hits"
    built = indexes()
    list(db.annotate(write("r.faa", ">r", protein(7)), hits=()))
    assert indexes() == built
    db.load(write("more.faa", f">{B}", protein(2)))
    assert best(next(db.score("q"))) == [DNA]
    db.unload("more.faa")
    assert [(r.seed, r.note) for r in db.score(outdated=True)] == [
        ("q", "no hits"),
        ("r", "no hits"),
    ]
    assert list(db.score(outdated=True)) == []


def test_supplied_hits_are_kept_and_count_once_their_target_is_loaded(db, write, reference, notes):
    hits = write("hits.tsv", hit("q", B, 40), hit("q", "later", 80), hit("stranger", A, 80))
    (ranking,) = db.annotate(write("q.faa", ">q", mutant(protein(1))), hits=hits)
    assert best(ranking) == [DNA]
    assert any("not in the FASTA file: 1 (such as 'stranger')" in note for note in notes)
    assert any("not loaded: 1 (such as 'local:later')" in note for note in notes)
    db.load(write("later.tsv", HEADER, ("later", KINASE)), write("more.faa", ">x", protein(5)))
    found = scores(next(db.score()))
    assert (found[KINASE], found[DNA]) == near((0.8, 0.1))


@pytest.mark.parametrize(
    ("row", "complaint"),
    [
        (hit("stranger", A, 80), "none of its links is of these queries"),
        (hit("sp|P11111|X", "nobody", 80), "none of its hits is to a loaded record"),
        (hit("P11111-3", A, 80), "none of its links is of these queries"),
        (hit("X", A, 80), "could be"),
        (">q\nMKV", "this is fasta, and it links no query"),
    ],
)
def test_hits_that_fit_nothing_are_refused(db, write, reference, row, complaint):
    queries = write("q.faa", ">sp|P11111|X", protein(1), ">sp|P11111-2|X", protein(2))
    with pytest.raises(InputError, match=complaint):
        db.annotate(queries, hits=write("hits.tsv", row))
    assert db.cypher("MATCH (s:Seed) RETURN s") == []


def test_ids_that_a_program_rewrote_find_their_query(db, write, reference):
    queries = write("q.faa", ">sp|P11111|X", protein(7), ">sp|P11111-2|X", protein(8))
    hits = write("hits.tsv", hit("P11111-2", B, 80), hit("P11111", A, 60), hit("P11111", A, 80))
    assert [best(ranking) for ranking in db.annotate(queries, hits=hits)] == [[KINASE], [DNA]]
    assert db.cypher("MATCH (:Seed)-[l]->() RETURN collect(l.bits) AS bits") == [{"bits": [80, 80]}]


def test_any_file_that_links_the_queries_serves_as_hits(db, write, reference):
    table = write("known.tsv", ("protein", "term", "evidence"), ("q", DNA, "IEA"))
    homologs = write("hits.tsv", hit("q", B, 40))
    (ranking,) = db.annotate(write("q.faa", ">q", protein(7)), hits=[table, homologs])
    assert scores(ranking)[DNA] == near(0.75)


def test_one_id_in_two_genomes_is_two_seeds(db, write, reference):
    for genome, target in (("a", A), ("b", B), ("a", A)):
        queries = write(f"{genome}/genome.faa", ">PROKKA_00001", protein(genome))
        list(db.annotate(queries, hits=write("hits.tsv", hit("PROKKA_00001", target, 80))))
    assert [(r.batch, best(r)) for r in db.rankings()] == [
        ("genome.faa", [KINASE]),
        ("genome.faa-2", [DNA]),
    ]
    assert best(db.rank("PROKKA_00001", batch="genome.faa-2")) == [DNA]
    with pytest.raises(CredoError, match="several batches"):
        db.rank("PROKKA_00001")
    with pytest.raises(CredoError, match="for example, 'PROKKA_00001'"):
        db.rank("prokka")


def test_a_bad_file_leaves_its_batch_as_it_was(db, write, reference):
    hits = write("hits.tsv", hit("q", A, 80))
    (stored,) = db.annotate(write("q.faa", ">q", protein(7), ">q", protein(7)), hits=hits)
    with pytest.raises(InputError, match=r"line 3: .* on line 1"):
        db.annotate(write("q.faa", ">q", protein(7), ">q", protein(8)), hits=hits)
    assert db.rank("q") == stored


def test_a_search_that_fails_leaves_its_batch_as_it_was(db, write, reference, monkeypatch):
    queries = write("q.faa", ">q", mutant(protein(1)))
    (stored,) = db.annotate(queries)
    broken = write("bin/diamond", "#!/bin/sh", "echo out of memory; exit 1")
    broken.chmod(0o755)
    monkeypatch.setenv("PATH", str(broken.parent))
    queries = write("q.faa", ">q", mutant(protein(1), 0.2))
    for batch in (None, "new"):
        with pytest.raises(CredoError, match="diamond failed with status 1: out of memory"):
            db.annotate(queries, batch=batch, engine="diamond")
    assert list(db.rankings()) == [stored]
    assert db.cypher("MATCH (n:Seed|Batch) RETURN count(n) AS n") == [{"n": 2}]


def test_a_run_without_a_name_does_not_take_over_one_with_a_name(db, write, reference):
    queries = write("q.faa", ">q", protein(7))
    for batch, target in ((None, A), ("blast_run", B), (None, A)):
        list(db.annotate(queries, hits=write("hits.tsv", hit("q", target, 80)), batch=batch))
    assert [(r.batch, best(r)) for r in db.rankings()] == [
        ("blast_run", [DNA]),
        ("q.faa", [KINASE]),
    ]


def test_no_query_vanishes_when_its_batch_is_replaced_meanwhile(db, write, reference):
    queries, hits = write("q.faa", ">q", protein(7)), write("hits.tsv", hit("q", A, 80))
    overtaken = db.annotate(queries, hits=hits)
    db.annotate(queries, hits=write("hits.tsv", hit("q", A, 90)))
    with pytest.raises(CredoError, match="another command replaced the batch"):
        list(overtaken)


def test_a_hits_guess_at_a_type_does_not_block_a_load(db, write, reference):
    hits = write("hits.tsv", hit("q", A, 80), hit("q", "foo", 80))
    list(db.annotate(write("q.faa", ">q", protein(7)), hits=hits))
    db.load(write("d.tsv", ("protein", "domain"), (A, "foo")))
    (row,) = db.cypher("MATCH (r:Record {id: 'local:foo'}) RETURN labels(r) AS labels")
    assert sorted(row["labels"]) == ["Domain", "Record"]


def test_a_batch_that_was_stored_in_part_is_not_taken_as_whole(db, write, reference, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    queries, hits = write("q.faa", ">q", protein(7)), write("hits.tsv", hit("q", A, 80))
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Seeds, "move", interrupt)
        db.annotate(queries, hits=hits)
    with pytest.raises(CredoError, match="not stored whole"):
        db.score()
    assert best(next(db.annotate(queries, hits=hits))) == [KINASE]


def test_a_header_without_a_sequence_does_not_vanish(db, write, reference, notes):
    queries = write("q.faa", ">q", mutant(protein(1)), ">empty")
    found, empty = db.annotate(queries)
    assert (found.note, empty.seed) == (None, "empty") and empty.note.startswith("not searched: ")
    db.export("table", table := queries.with_name("table.tsv"))
    assert table.read_text().splitlines()[-1].startswith("empty\tno protein sequence\t")
    assert any("without a sequence" in note and "'empty'" in note for note in notes)


def test_without_sequences_to_search_it_says_what_to_do(db, write):
    with pytest.raises(CredoError, match="no protein sequences are loaded"):
        db.annotate(write("q.faa", ">q", protein(7)))
