"""What a load replaces, what it leaves in force, and what it keeps apart."""

import shlex

import pytest

import credo
from world import DNA, HEADER, KINASE, ONTOLOGY, A, B, contents, hit, protein, scores


def names(db):
    return [dataset["name"] for dataset in db.datasets()]


def terms_of(db, id):
    rows = db.cypher("MATCH (:Record {id: $id})-[:HAS_FUNCTION]->(t) RETURN t.id AS id", id=id)
    return sorted(row["id"] for row in rows)


def test_a_dataset_that_was_named_is_replaced_only_by_that_name(db, write, notes):
    db.load(table := write("tmp.tsv", HEADER, (A, DNA)), dataset="curated")
    assert [(r.dataset, r.outcome) for r in db.load(table)] == [("curated", "unchanged")]
    db.load(write("tmp.tsv", HEADER, (A, KINASE)))
    assert names(db) == ["curated", "tmp.tsv"]
    assert terms_of(db, f"UniProtKB:{A}") == [DNA, KINASE]
    assert "Both curated and tmp.tsv now count" in notes[-1]


@pytest.mark.parametrize(("name", "other"), [("t.tsv-2", "t.tsv"), ("t.tsv", "t.tsv-2")])
def test_a_name_that_looks_like_the_files_is_kept_too(db, write, name, other):
    db.load(table := write("t.tsv", HEADER, (A, DNA)), dataset=name)
    assert db.load(table)[0].outcome == "unchanged"
    assert db.load(write("t.tsv", HEADER, (A, KINASE)))[0].dataset == other
    db.load(write("t.tsv", HEADER, (B, DNA)), dataset=other)
    assert terms_of(db, f"UniProtKB:{A}") == [DNA]


def test_loading_again_undoes_edits(db, write):
    def facts():
        return db.cypher("MATCH (p)-[l:HAS_FUNCTION]->() RETURN p.name, l.evidence")

    db.load(table := write("t.tsv", ("protein", "term", "evidence"), (A, DNA, "IDA")))
    before = facts()
    for edit in ("REMOVE l.evidence", "SET l.evidence = 'ND'", "set p.name = 'oops'"):
        db.cypher(f"MATCH (p)-[l:HAS_FUNCTION]->() {edit}")
        assert facts() != before
        db.load(table)
        assert facts() == before
    assert db.load(table)[0].outcome == "unchanged"


@pytest.mark.parametrize("name", ["curated", "q.faa-2"])
def test_a_batch_that_was_named_is_replaced_only_by_that_name(db, write, name):
    db.load(write("t.tsv", HEADER, (A, DNA)))
    hits = write("hits.tsv", hit("q", A, 100))

    def annotate(sequence, **options):
        return next(db.annotate(write("q.faa", ">q", sequence), hits=hits, **options)).batch

    assert annotate(protein(1), batch=name) == annotate(protein(1)) == name
    assert annotate(protein(2)) == annotate(protein(3)) == "q.faa"
    rows = db.cypher("MATCH (s:Seed) RETURN s.sequence AS sequence ORDER BY s.batch = 'q.faa'")
    assert [row["sequence"] for row in rows] == [protein(1), protein(3)]


def test_a_new_release_beside_the_old_gives_the_command_that_replaces_it(db, cli, write):
    write("2025/rel.tsv", HEADER, (A, DNA))
    write("2026 new/rel.tsv", HEADER, (A, KINASE))
    cli("load", "2025/rel.tsv")
    said = cli("load", "2026 new/rel.tsv").stderr.splitlines()[-1]
    assert said.startswith("Both rel.tsv and rel.tsv-2 now count")
    cli(*shlex.split(said.partition(": credo ")[2]))
    assert names(db) == ["rel.tsv"]
    assert terms_of(db, f"UniProtKB:{A}") == [KINASE]


@pytest.mark.parametrize("files", [("A/ann.tsv", "B/ann.tsv"), ("genome-a.tsv", "genome-b.tsv")])
def test_two_genomes_private_ids_are_not_merged_unasked(db, write, files):
    first, second = (
        write(f, HEADER, ("LOC_1", t)) for f, t in zip(files, (DNA, KINASE), strict=True)
    )
    with pytest.raises(credo.InputError, match=r"`prefix` .* `same_ids` .*'LOC_1'"):
        db.load(first, second)
    db.load(second, prefix="B")
    assert (terms_of(db, "local:LOC_1"), terms_of(db, "B:LOC_1")) == ([DNA], [KINASE])
    db.load(second, same_ids=True)
    db.load(write(files[0], HEADER, ("LOC_1", DNA), ("LOC_2", DNA)))
    assert (terms_of(db, "local:LOC_1"), terms_of(db, "B:LOC_1")) == ([DNA, KINASE], [])


def test_a_loaded_sequence_does_not_vouch_for_a_second_table(db, write):
    db.load(write("A.faa", ">LOC_1", protein(1)), write("A.tsv", HEADER, ("LOC_1", DNA)))
    with pytest.raises(credo.InputError, match=r"A\.tsv uses the same private ids"):
        db.load(second := write("B.tsv", HEADER, ("LOC_1", KINASE)))
    assert db.load(second, same_ids=True)[0].advice == []
    db.cypher("MATCH ()-[l:HAS_FUNCTION]->() DELETE l")
    db.load(second)
    assert terms_of(db, "local:LOC_1") == [KINASE]


@pytest.mark.parametrize(
    "names", [("a/p.faa", "b/go.tsv"), ("b/go.tsv", "a/p.faa"), ("b/go.tsv", "b/pfam.tsv")]
)
def test_a_load_says_when_it_joins_private_ids_on_a_guess(db, write, names):
    rows = {
        "a/p.faa": (">LOC_1 a kinase", protein(1)),
        "b/go.tsv": (HEADER, ("LOC_1", DNA)),
        "b/pfam.tsv": (("protein", "domain"), ("LOC_1", "PF00870")),
    }
    first, second = db.load(*(write(name, *rows[name]) for name in names))
    assert first.advice == []
    assert all(part in second.advice[0] for part in ("'LOC_1'", first.dataset, "--prefix"))


def test_one_genomes_files_share_their_private_ids(db, write):
    db.load(
        write("terms.tsv", HEADER, ("LOC_1", DNA)),
        write("domains.tsv", ("protein", "domain"), ("LOC_1", "PF00870")),
        write("p.faa", ">LOC_1 a kinase", protein(1)),
    )
    db.load(write("more.tsv", HEADER, ("LOC_1", KINASE)), same_ids=True)
    assert terms_of(db, "local:LOC_1") == [DNA, KINASE]
    with pytest.raises(credo.InputError, match="perhaps for another genome"):
        db.load(write("other/terms.tsv", HEADER, ("LOC_1", KINASE)))
    with pytest.raises(credo.CredoError, match="public database"):
        db.load(write("x.tsv", HEADER, ("LOC_1", KINASE)), prefix="go")


@pytest.mark.parametrize(
    "damage",
    [
        "MATCH ()-[l:HAS_FUNCTION]->() WITH l LIMIT 1 DELETE l",
        f"MATCH (t:Record {{id: '{DNA}'}}) DETACH DELETE t",
        f"MATCH (p:Record {{id: 'UniProtKB:{A}'}}) DETACH DELETE p",
        "MATCH (p:Protein) REMOVE p.sequence",
        "MATCH ()-[l:IS_A]->() REMOVE l.qr",
    ],
)
def test_loading_and_annotating_again_restore_what_was_deleted(db, write, notes, damage):
    def facts():
        rows = db.cypher(
            "MATCH (a:Record) OPTIONAL MATCH (a)-[l]->(b)"
            " RETURN a.id, a.sequence, type(l), l.qr, b.id"
        )
        return sorted(map(str, rows))

    files = (
        write("go.obo", *ONTOLOGY),
        write("p.faa", f">{A}", protein(1)),
        write("t.tsv", HEADER, (A, DNA), (B, KINASE)),
    )
    queries, hits = write("q.faa", ">q", protein(2)), write("h.tsv", hit("q", A, 99))
    db.load(*files)
    before = facts(), scores(next(db.annotate(queries, hits=hits)))
    db.cypher(damage)
    assert any("deleted: " in note or "removed: " in note for note in notes[-2:])
    db.load(*files)
    assert (facts(), scores(next(db.annotate(queries, hits=hits)))) == before
    whole = contents(db)
    assert {report.outcome for report in db.load(*files)} == {"unchanged"}
    assert contents(db) == whole


@pytest.mark.parametrize("link", ["SIMILAR_TO", "RANKS"])
def test_annotating_again_restores_deleted_hits_and_answers(db, write, link):
    db.load(write("t.tsv", HEADER, (A, DNA)))
    queries, hits = write("q.faa", ">q", protein(2)), write("h.tsv", hit("q", A, 99))
    before = list(db.annotate(queries, hits=hits))
    db.cypher(f"MATCH ()-[l:{link}]->() DELETE l")
    assert list(db.annotate(queries, hits=hits)) == before == list(db.score())
