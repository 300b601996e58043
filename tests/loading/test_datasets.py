import gzip

import pytest

from credo import CredoError, InputError
from world import DNA, HEADER, KINASE, ONTOLOGY, PLAIN, A, B, contents, gaf, protein, term


@pytest.fixture
def files(write):
    return [
        write("go.obo", *ONTOLOGY),
        write("a.faa", f">sp|{A}|A_HUMAN Kinase A OS=Homo sapiens OX=9606", protein(1)),
        write("a.gaf", gaf(A, KINASE, name="kinase"), gaf(B, "GO:0043566", "IEA", name="Binder")),
        write("a.tsv", HEADER, (A, KINASE), (B, "COG0001")),
    ]


def record(db, id):
    rows = db.cypher("MATCH (r:Record {id: $id}) RETURN r", id=id)
    return rows[0]["r"] if rows else None


def test_order_and_repetition_change_nothing(db, files):
    db.load(*files)
    expected = contents(db)
    for file in files:
        db.unload(file.name)
    assert contents(db) == []
    reports = db.load(*reversed(files), *files)
    assert [report.outcome for report in reports] == ["loaded"] * 4 + ["unchanged"] * 4
    assert contents(db) == expected


def test_unloading_is_as_if_never_loaded(db, files):
    db.load(files[2], files[3])
    expected = contents(db)
    db.load(files[0], files[1])
    assert record(db, f"UniProtKB:{A}")["name"] == "Kinase A"
    db.unload("go")
    db.unload(str(files[1]))
    assert contents(db) == expected
    assert record(db, DNA) is None
    assert record(db, KINASE) == {"id": KINASE, "name": KINASE, "ps": 1, "pr": 1}


def test_claims_stay_apart_with_their_source_and_metrics(db, files):
    db.apply_profile(PLAIN)
    db.load(*files)
    links = db.cypher(
        "MATCH (:Protein)-[l:HAS_FUNCTION]->(:GoTerm {id: $id})"
        " RETURN l.qs AS qs, l.qr AS qr, l.reference AS reference, l.source IS NOT NULL AS sourced"
        " ORDER BY qr",
        id=KINASE,
    )
    assert [tuple(link.values()) for link in links] == [
        (1, 0.9, "PMID:1", True),
        (1, 1, None, True),
    ]
    assert {d["name"]: d.get("release") for d in db.datasets()}["go.obo"] == "small"


def test_a_record_shows_its_most_trusted_source(db, write):
    db.load(
        write("one.faa", f">{A} First", protein(1)), write("two.faa", f">{A} Second", protein(2))
    )
    for trusted, name in (("one.faa", "First"), ("two.faa", "Second")):
        values = f"values = {{'{trusted}' = 0.9}}"
        scale = f"{{shape = 'lookup', attribute = 'source', unknown = 0.5, {values}}}"
        db.apply_profile(
            write("p.toml", "name = 'p'", "records.Protein.ps = 's'", f"scales.s = {scale}")
        )
        shown = record(db, f"UniProtKB:{A}")
        assert (shown["name"], shown["source"], shown["ps"]) == (name, trusted, 0.9)


def test_a_profile_gives_what_loading_under_it_would(db, files):
    db.apply_profile("paper")
    db.load(*files)
    under_paper = contents(db)
    db.apply_profile("default")
    assert contents(db) != under_paper
    db.apply_profile("paper")
    assert contents(db) == under_paper


def test_only_the_same_path_or_a_given_name_replaces(db, write):
    def terms():
        return {row["id"] for row in db.cypher("MATCH ()-[:IN_COG]->(c) RETURN c.id AS id")}

    db.load(write("x/t.tsv", HEADER, (A, "COG0001")))
    (other,) = db.load(write("y/t.tsv", HEADER, (A, "COG0002")))
    (again,) = db.load(write("x/t.tsv", HEADER, (A, "COG0003")))
    assert (other.dataset, again.dataset, again.outcome) == ("t.tsv-2", "t.tsv", "replaced")
    assert terms() == {"COG:COG0002", "COG:COG0003"}
    db.load(write("z.tsv", HEADER, (A, "COG0004")), dataset="t.tsv-2")
    assert terms() == {"COG:COG0003", "COG:COG0004"}
    with pytest.raises(CredoError, match=r"choose from t\.tsv, t\.tsv-2"):
        db.unload("z")


def test_a_new_version_keeps_its_source_and_so_its_trust(db, write):
    db.load(write("a.faa", f">{A}", protein(1)), dataset="TrEMBL")
    db.load(write("a.faa", f">{A}", protein(2)), dataset="TrEMBL")
    shown = record(db, f"UniProtKB:{A}")
    assert (shown["sequence"], shown["source"], shown["ps"]) == (protein(2), "TrEMBL", 0.8)


def test_a_curators_own_properties_and_nodes_are_left_alone(db, files):
    db.load(*files)
    db.cypher("MATCH (p:Protein) SET p.mine = 1 CREATE (:Note)-[:ABOUT]->(p)")
    for file in files:
        db.unload(file.name)
    assert db.cypher("MATCH (:Note)-[:ABOUT]->(p) RETURN p.mine AS mine") == [{"mine": 1}] * 2


@pytest.mark.parametrize("fault", ["a broken row", "a truncated archive"])
def test_a_load_that_fails_late_leaves_the_earlier_version(db, write, fault):
    path = write("t.tsv", HEADER, (A, KINASE))
    db.load(path)
    before = contents(db)
    write("t.tsv", HEADER, *((f"p{i % 500}", f"GO:{i // 500:07}") for i in range(45_000)), ("p",))
    if fault == "a truncated archive":
        path.write_bytes(gzip.compress(path.read_bytes()[:-2])[:-200])
    with pytest.raises(InputError, match=r"line 45002|cut short"):
        db.load(path)
    assert contents(db) == before


def test_two_genomes_with_one_locus_tag_are_not_merged(db, write):
    db.load(write("one.faa", ">PROKKA_00001", protein(1)))
    before = contents(db)
    with pytest.raises(InputError, match=r"one\.faa has another sequence.*PROKKA_00001"):
        db.load(write("two.faa", ">PROKKA_00001", protein(2)))
    assert contents(db) == before
    db.load(write("one.faa", ">PROKKA_00001", protein(3)))
    assert record(db, "local:PROKKA_00001")["sequence"] == protein(3)


def test_an_entry_shows_its_main_sequence_and_not_an_isoforms(db, write):
    db.load(write("a.faa", f">sp|{A}|X Main", protein(1), f">sp|{A}-2|X Isoform", protein(2)))
    shown = record(db, f"UniProtKB:{A}")
    assert (shown["name"], shown["sequence"]) == ("Main", protein(1))


def test_a_gaf_does_not_vouch_for_an_unreviewed_protein(db, write):
    db.load(
        write("a.faa", f">tr|{A}|X Guess", protein(1)), write("a.gaf", gaf(A, DNA, name="Label"))
    )
    shown = record(db, f"UniProtKB:{A}")
    assert [shown[key] for key in ("name", "source", "ps", "symbol")] == [
        "Guess",
        "TrEMBL",
        0.8,
        A,
    ]


def test_an_alias_of_two_records_is_reported(db, write):
    (report,) = db.load(write("go.obo", *ONTOLOGY, term("GO:0000001", "x", "alt_id: GO:0043566")))
    assert list(report.remarks) == [
        "aliases of several records, which stand for none: 1 (such as 'GO:0043566')"
    ]


def test_the_report_counts_what_will_not_count(db, write, notes):
    db.load(write("go.obo", *ONTOLOGY, term("GO:0000005", "gone", "is_obsolete: true")))
    rows = [gaf(A, "GO:0000005"), gaf(A, DNA, "XYZ"), gaf(A, DNA, "XYZ"), gaf(A, KINASE, "ND")]
    (report,) = db.load(write("a.gaf", *rows))
    assert report.links == {"HAS_FUNCTION": 3}
    said = "\n".join(notes)
    for expected in ("repeats of a link: 1", "`unknown`: 1 (such as 'XYZ')", "no support: 1"):
        assert expected in said
    assert "never ranked: 1 (such as 'GO:0000005')" in notes[-1]
