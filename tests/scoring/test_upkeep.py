"""What changes the graph, what leaves it alone, and what a change puts out of date."""

import pytest

from curation.case import annotate, load_case
from world import DNA, HEADER, KINASE, A, B, hit, mutant, near, protein, scores

EVERYTHING = "MATCH (n) WHERE NOT n:Credo OPTIONAL MATCH (n)-[l]->() RETURN n, l"


def test_reading_and_explaining_change_nothing_even_after_a_load(db, write):
    load_case(db, write)
    list(db.annotate(write("q.faa", ">q", mutant(protein(7)))))
    db.load(write("new.faa", ">P00007", protein(7)), write("t.tsv", HEADER, ("P00007", DNA)))

    def everything():
        return db.cypher(EVERYTHING), db.cypher("MATCH (g:Credo {id: 'graph'}) RETURN g")

    before = everything()
    assert db.explain("q", DNA).score > 0.9
    assert not db.rank("q").current
    db.subgraph("q", DNA)
    assert everything() == before


def test_an_outdated_ranking_keeps_the_settings_that_are_not_given(db, write, cli):
    load_case(db, write)
    annotate(db, write)
    list(db.score(min_score=0.01, trials=2_048, rng=5))
    db.load(write("t.tsv", HEADER, (B, DNA)))
    cli("score", "--outdated", "--rng", "6")
    rows = db.cypher("MATCH (r:Ranking) RETURN DISTINCT [r.min_score, r.trials, r.rng] AS settings")
    assert rows == [{"settings": [0.01, 2_048, 6]}]


def test_a_job_is_scored_with_the_options_that_it_was_given(db, write):
    load_case(db, write)
    db.submit(write("q.faa", ">q", mutant(protein(A))), trials=1_024)
    db.score_pending()
    assert db.rank("q").trials == 1_024


def test_the_exports_take_the_accepted_one_of_two_certain_cogs(db, write, tmp_path):
    db.load(write("cogs.tsv", HEADER, (A, "COG0001"), (A, "COG0002")))
    own = write("own.tsv", HEADER, ("q", "COG0001"), ("q", "COG0002"))
    (ranking,) = db.annotate(write("q.faa", ">q", protein(1)), hits=own)
    assert scores(ranking, "cog") == {"COG:COG0001": 1, "COG:COG0002": 1}
    db.accept("q", "COG0002")
    db.export("table", table := tmp_path / "table.tsv")
    assert "COG0002" in table.read_text() and "COG0001" not in table.read_text()


def test_a_hit_made_in_cypher_without_a_score_does_not_beat_a_strong_one(db, write):
    load_case(db, write)
    db.apply_profile("default")
    db.cypher(
        "MATCH (a:Record {id: 'UniProtKB:P00001'}), (c:Record {id: 'UniProtKB:P00003'})"
        " CREATE (a)<-[:SIMILAR_TO {bits: 500}]-(:Seed {name: 'q', sequence: $sequence})"
        "-[:SIMILAR_TO {identity: 22}]->(c)",
        sequence=protein(9),
    )
    found = scores(next(db.score(outdated=True)))
    assert found[KINASE] > 0.85 and found.get(DNA, 0) < 0.05


STATUSES = """
[[records]]
type = "Gene"
id = "{gene}"
attributes = { status = "{status}" }
"""


def test_a_provisional_gene_with_a_second_claim_scores_in_memory_as_stored(db, write):
    db.apply_profile("paper")
    statuses = write("genes.tsv", ("gene", "status"), ("NCBIGene:7", "PROVISIONAL"))
    db.load(statuses, mapping=write("genes.toml", STATUSES))
    db.load(
        write("names.tsv", ("gene", "protein", "symbol"), ("NCBIGene:7", A, "ABC")),
        write("t.tsv", "9606\t7\tGO:0003677\tIDA\tenables\tDNA binding\t1\tFunction"),
        write("other.tsv", HEADER, (B, KINASE)),
    )
    (ranking,) = db.annotate(
        write("q.faa", ">q", protein(1)), hits=write("h.tsv", hit("q", A, 900, "0"))
    )
    stored = scores(ranking, "go_term")[DNA]
    assert stored == near(0.7)
    assert db.explain("q", DNA, without="other.tsv").score == near(stored)


MAPPING = """
source = "paralogs"
[schema]
routes = ["SIMILAR_TO PARALOG_OF HAS_FUNCTION"]
link_types = ["PARALOG_OF"]
[[links]]
type = "PARALOG_OF"
from = { type = "Protein", id = "{one}" }
to = { type = "Protein", id = "{other}" }
"""


def test_a_belief_reaches_as_far_as_a_mappings_route_does(db, write):
    db.load(write("pairs.tsv", ("one", "other"), (A, B)), mapping=write("pairs.toml", MAPPING))
    db.load(write("t.tsv", HEADER, (B, DNA)))
    (ranking,) = db.annotate(
        write("q.faa", ">q", protein(1)), hits=write("h.tsv", hit("q", A, 500))
    )
    assert (before := scores(ranking, "go_term")[DNA]) > 0.9
    db.believe(B, 0.2)
    assert db.rank("q").current and scores(db.rank("q"), "go_term")[DNA] == near(0.2 * before)


def test_a_ranking_without_typed_paths_is_shown_and_is_scored_again_for_an_export(
    db, write, tmp_path
):
    load_case(db, write)
    ranking, _ = annotate(db, write)
    db.cypher("MATCH (r:Ranking) REMOVE r.paths")
    assert db.rank("q") == ranking and db.rank("q").paths(ranking.answers[0]) == []
    db.export("gaf", tmp_path / "out.gaf")
    assert f"IEA\tUniProtKB:{A}" in (tmp_path / "out.gaf").read_text()


@pytest.mark.parametrize(
    ("on_gene", "on_protein"), [("contributes_to", ""), ("-", "contributes_to")]
)
def test_a_qualifier_voids_the_bare_copy_in_every_query(db, write, on_gene, on_protein):
    db.load(
        write("names.tsv", ("gene", "protein", "symbol"), ("NCBIGene:7", A, "ABC")),
        write("g.tsv", f"9606\t7\t{DNA}\tIDA\t{on_gene}\tDNA\t1\tFunction"),
        write(
            "p.tsv",
            ("protein", "term", "evidence", "qualifier"),
            (A, DNA, "IDA", on_protein),
            (A, KINASE, "IDA", ""),
            (B, DNA, "IDA", ""),
        ),
    )
    for query in ("NCBIGene:7", A):
        assert scores(db.query(query), "go_term").keys() == {KINASE}
    assert {answer.id for answer in db.query(DNA).answers} - {DNA} == {f"UniProtKB:{B}"}
