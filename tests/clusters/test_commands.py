"""Clustering, searching and annotating, on a graph."""

import csv
import json
import math

import pytest

from clusters.families import family, fasta, relative
from credo import CredoError
from world import DNA, FUNCTION, HEADER, KINASE, ONTOLOGY, PROTEIN_KINASE, contents, protein

PROTEINS = (
    family("a", 0.25, 0.1, 0.2, 0.15)
    | family("b", 0.1)
    | {"alone": protein("alone"), "short": "MKVLAAGIWD"}
)
QUERY = relative(PROTEINS["a1"], 0.05)
#: The clusters of these proteins, as MMseqs2 would write them.
TABLE = [(f"{name[0]}0", name) for name in PROTEINS if name[1].isdigit()]


@pytest.fixture
def proteins(db, write):
    db.load(write("ref.faa", *fasta(PROTEINS)))


@pytest.fixture
def clustered(db, write, proteins):
    db.load(write("table.tsv", *TABLE))


def stored(db):
    rows = db.cypher(
        "MATCH (c:Cluster)-[l:HAS_MEMBER]->(p), (:Dataset {name: 'clusters', key: l.dataset})"
        " WITH c, p ORDER BY l.rank RETURN c.representative AS first, collect(p.name) AS members"
    )
    assert all(row["first"] == f"local:{row['members'][0]}" for row in rows)
    return sorted(" ".join(row["members"]) for row in rows)


def found(db, write, sequence=QUERY, **options):
    matches = db.search(write("q.faa", ">q", sequence), **options)
    return [(match.sseqid.removeprefix("local:"), match.rank) for match in matches]


def hits(db):
    rows = db.cypher("MATCH (s:Seed)-[l:SIMILAR_TO]->(p) RETURN s.name AS s, p.name AS p, l")
    return {(row["s"], row["p"]): row["l"] for row in rows}


@pytest.mark.parametrize("engine", ["builtin", "diamond", "mmseqs", "cd-hit"])
def test_each_program_gives_the_papers_clusters(db, proteins, program, notes, engine):
    if engine != "builtin":
        program(engine)
    db.cluster(engine=engine)
    assert stored(db) == ["a0 a2 a4 a3 a1", "alone", "b0 b1"]
    assert "Proteins of 10 residues or fewer join no cluster: 1" in notes


def test_copies_are_one_cluster_even_if_they_are_all_repeats(db, write):
    db.load(write("ref.faa", ">one", "GPP" * 40, ">other", "GPP" * 40))
    db.cluster()
    assert stored(db) == ["one other"]


def test_a_clustering_is_replaced_by_the_next_and_can_be_unloaded(db, proteins):
    before = contents(db)
    db.cluster()
    assert db.cluster(identity=83).outcome == "replaced"
    assert stored(db) == ["a0 a2 a4", "a1", "a3", "alone", "b0 b1"]
    db.unload("clusters")
    assert contents(db) == before


def test_shared_function_lifts_a_member(db, write, clustered):
    with pytest.raises(CredoError, match="no molecular functions"):
        db.cluster(rerank="table", beta=20)
    terms = [("a0", PROTEIN_KINASE), ("a1", PROTEIN_KINASE), ("a3", KINASE), ("a2", "GO:0043566")]
    db.load(write("go.obo", *ONTOLOGY), write("terms.tsv", HEADER, *terms, ("b0", DNA)))
    db.cluster(rerank="table")
    assert stored(db) == ["a0 a2 a4 a3 a1", "b0 b1"]
    db.cluster(rerank="clusters", alpha=80, beta=20)
    assert stored(db) == ["a0 a1 a3 a2 a4", "b0 b1"]
    (row,) = db.cypher("MATCH ()-[l:HAS_MEMBER]->({name: 'a3'}) WHERE l.similarity > 0 RETURN l")
    lin = 2 * math.log(5 / 3) / (math.log(5 / 3) + math.log(5 / 2))
    assert row["l"]["similarity"] == pytest.approx(0.8 * row["l"]["identity"] + 20 * lin, abs=0.02)
    assert found(db, write, expand="25%") == [("a0", 0), ("a1", 1)]
    assert found(db, write, expand="25%", clusters="table.tsv") == [("a0", 0), ("a2", 1)]


def test_expansions(db, write, clustered):
    assert found(db, write, expand="none") == [("a0", 0)]
    assert found(db, write, expand="30%") == [("a0", 0), ("a2", 1), ("a4", 2)]
    aligned = found(db, write)
    assert aligned[0] == ("a1", 4)
    assert sorted(aligned) == sorted(found(db, write, expand="all"))


def test_annotate_finds_what_the_full_search_does(db, write, proteins):
    db.load(write("go.obo", *ONTOLOGY), write("terms.tsv", HEADER, ("a1", KINASE)))
    queries = write("q.faa", *fasta({"q": QUERY, "r": relative(PROTEINS["b1"], 0.2), "s": "MKV"}))
    full = [ranking.answers for ranking in db.annotate(queries)]
    expected = hits(db)
    db.load(write("table.tsv", *TABLE))
    rankings = list(db.score())
    assert list(db.workspace.indexes.glob("sequence/*-clusters-*"))
    assert hits(db) == expected and len(expected) == 7
    assert [ranking.answers for ranking in rankings] == full
    assert rankings[0].best(FUNCTION)[0].id == KINASE


def test_a_query_does_not_see_into_the_clusters_that_others_open(db, write, proteins):
    """The first query matches only a tail of the member that its representative lacks."""
    head, tail = protein("head", 300), protein("tail", 45)
    db.load(
        write("more.faa", *fasta({"c0": head + protein("other", 60), "c1": head + tail})),
        write("table.tsv", ("c0", "c0"), ("c0", "c1")),
    )
    queries = write("q.faa", ">tail", tail, ">head", head)
    assert {(match.qseqid, match.sseqid) for match in db.search(queries)} == {
        ("tail", None),
        ("head", "local:c0"),
        ("head", "local:c1"),
    }


def test_proteins_that_come_change_or_go_after_the_clustering(db, write, clustered):
    new, domain = protein("new"), protein("domain")
    changed = PROTEINS | {"a1": new, "b1": PROTEINS["b1"] + domain, "later": QUERY}
    del changed["a0"]
    db.load(write("ref.faa", *fasta(changed)))
    assert found(db, write, new) == [("a1", None)]
    assert found(db, write, domain) == [("b1", 1)]
    names = [name for name, _ in found(db, write)]
    assert (names[0], sorted(names[1:])) == ("later", ["a2", "a3", "a4"])
    assert found(db, write, expand="none") == [("later", None), ("a2", 0)]


def test_isoforms_are_one_target(db, write):
    one, other = protein(1, 300), protein(2)
    proteins = {"P00001": one, "P00001-2": one[:100] + other, "P00002": relative(one, 0.1)[5:]}
    db.load(write("ref.faa", *fasta(proteins)))
    db.cluster()
    assert found(db, write, one) == [("UniProtKB:P00001", 0), ("UniProtKB:P00002", 1)]
    assert found(db, write, other) == [("UniProtKB:P00001", None)]


def test_of_several_datasets_the_first_by_name_has_a_protein(db, write, proteins):
    db.load(write("z.tsv", *TABLE), write("m.tsv", ("a2", "a2"), ("a2", "a1"), ("a2", "unknown")))
    assert sorted(found(db, write)) == [("a0", 0), ("a1", 1), ("a2", 0), ("a3", 2), ("a4", 1)]


def test_clusters_of_other_proteins_do_not_hinder_annotate(db, write, proteins):
    db.load(write("table.tsv", ("x", "x"), ("x", "y")))
    list(db.annotate(write("q.faa", ">q", QUERY)))
    assert len(hits(db)) == 5
    with pytest.raises(CredoError, match="no member of a cluster has a loaded sequence"):
        db.search(write("q.faa", ">q", QUERY))


def test_refusals_say_what_to_do(db, write, monkeypatch):
    queries = write("q.faa", ">q", QUERY)
    with pytest.raises(CredoError, match="no protein sequences are loaded"):
        db.search(queries)
    db.load(write("ref.faa", *fasta(PROTEINS)), dataset="clusters")
    with pytest.raises(CredoError, match="there are no clusters"):
        db.search(queries, expand="all")
    with pytest.raises(CredoError, match="would be replaced"):
        db.cluster(rerank="clusters")
    with pytest.raises(CredoError, match="percentage from 30 to 100"):
        db.cluster(identity=0.5)
    monkeypatch.setenv("PATH", "")
    with pytest.raises(CredoError, match=r"diamond 2\.1\.2 or later is not on the PATH"):
        db.cluster(engine="diamond")


def test_the_commands(cli, db, write, proteins, tmp_path):
    assert "8 proteins in 3 clusters" in cli("cluster", "--identity", "50%").stderr
    queries = write("q.faa", ">=q", QUERY, ">orphan", protein("orphan"))
    text = cli("search", queries, "--expand", "25%").stdout
    head, member, orphan = csv.DictReader(text.splitlines(), delimiter="\t")
    assert list(head)[9:] == ["send", "evalue", "bitscore", "cluster", "rank"]
    assert (head["qseqid"], head["cluster"], head["rank"]) == ("'=q", "Cluster:local:a0", "0")
    assert (member["sseqid"], member["evalue"], orphan["sseqid"]) == ("local:a2", "", "*")

    queries = write("q.faa", ">q", QUERY, ">orphan", protein("orphan"))
    cli("search", queries, "--top", "2", "-o", "hits.tsv")
    list(db.annotate(queries, hits=tmp_path / "hits.tsv"))
    assert len(hits(db)) == 2

    rows = json.loads(cli("evaluate", "search", "--json", "--plot", "plot.svg").stdout)
    by_method = {row["method"]: row for row in rows}
    # Each protein finds the others of its family: 5 * 4 + 2 * 1 pairs.
    assert [by_method["aligned"][name] for name in ("pairs", "recall", "k10")] == [22, 1, 1]
    assert by_method["representatives"]["pairs"] == 5
    assert by_method["top 50% by 100/0"]["pairs"] == 14
    assert "Recall" in (tmp_path / "plot.svg").read_text()
    assert "must end in .png" in cli.refusal("evaluate", "search", "--plot", "plot.doc")
