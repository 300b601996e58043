import tracemalloc

import pytest

import credo
from exploration.genes import DOMAIN, HUMAN, MOUSE, D, uniprot
from world import (
    BINDING,
    CATALYTIC,
    DNA,
    KINASE,
    NUCLEIC,
    PROTEIN_KINASE,
    A,
    B,
    C,
    gaf,
    hit,
    near,
    protein,
    scores,
)

PA, PB, PC, PD = uniprot(A, B, C, D)


@pytest.fixture
def hub(genes, write):
    """600 more kinases, of which every twentieth is one by experiment."""
    rows = [gaf(f"Q{n:05}", KINASE, "IEA" if n % 20 else "IDA") for n in range(600)]
    genes.load(write("hub.gaf", "!gaf-version: 2.2", *rows))
    return genes


def test_a_named_record_is_expanded_by_keys_backward_and_no_other_is(genes):
    before = genes.query(HUMAN)
    after = genes.expand(HUMAN, "PF00069")
    assert scores(after, "protein") == near({PA: 1, PB: 1, PC: 0.64})
    assert scores(after, "gene") == {HUMAN: 1}
    assert tuple(a for a in after.answers if a.basis != "connected") == before.answers
    assert [a.rank for a in after.best("protein")] == [1, 1, 3]
    assert scores(genes.expand(HUMAN, "KIN1"), "protein") == scores(after, "protein")
    assert scores(genes.expand(HUMAN, "kinase one"), "gene") == near({HUMAN: 1, MOUSE: 0.64})


def test_expand_all_goes_one_step_each_time_and_a_new_term_brings_its_ancestors(genes, write):
    genes.load(write("c.gaf", "!gaf-version: 2.2", gaf(C, DNA)))
    genes.query(A)
    once = genes.expand(A)
    assert scores(once, "protein").keys() == {PA, PB, PC}
    assert DNA not in scores(once)
    twice = genes.expand(A)
    expected = scores(once, "protein")[PC] * 0.9
    assert scores(twice) == near(scores(once) | dict.fromkeys([DNA, NUCLEIC, BINDING], expected))


def test_no_expansion_leads_from_a_function_to_its_special_cases(genes):
    genes.query(C)
    assert scores(genes.expand(C, KINASE)).keys() == {KINASE, CATALYTIC}


def test_an_expansion_is_kept_until_the_query_is_asked_again(genes):
    genes.query(HUMAN)
    expanded = genes.expand(HUMAN, DOMAIN)
    assert list(genes.score()) == [expanded]
    genes.unload("domains.tsv")
    assert PC not in scores(next(genes.score()), "protein")
    genes.query(HUMAN)
    assert genes.cypher("MATCH (s:Seed) RETURN s.expanded AS ids") == [{"ids": None}]


def test_a_sequence_is_expanded_too_and_keeps_its_scores(genes, write):
    fasta, hits = write("q.faa", f">q\n{protein(9)}"), write("hits.tsv", hit("q", A, 100))
    (before,) = genes.annotate(fasta, hits=hits)
    after = genes.expand("q", HUMAN)
    assert scores(after, "protein") == near({PA: 0.7, PB: 0.7})
    assert scores(after) == scores(before)
    assert list(genes.score("q")) == [after]


def test_a_record_that_the_seed_does_not_reach_is_refused(genes):
    genes.query(HUMAN)
    with pytest.raises(credo.CredoError, match="'P00004' is not among the records"):
        genes.expand(HUMAN, D)


def test_a_hub_gives_its_likeliest_links_and_the_budget_is_named(hub, notes):
    ranking = hub.query(KINASE, max_links=25)
    found = scores(ranking, "protein")
    assert 20 <= len(found) <= 25
    assert min(found.values()) == near(0.9)
    assert ranking.stopped == hub.rank(KINASE).stopped == "links"
    assert "budget of links is spent" in notes[-1]
    assert list(hub.score()) == [ranking]
    assert len(scores(hub.expand(KINASE), "protein")) == 603


def test_a_hub_is_paged_through_when_the_budget_allows(hub):
    """Shared between the records of a round, this budget gives each too short a page."""
    ranking = hub.query("GoTerm:name~activity", max_links=700)
    assert (len(scores(ranking, "protein")), ranking.stopped) == (603, "exhausted")


def test_the_likeliest_records_are_expanded_first(hub, write):
    hub.load(write("hub-genes.tsv", ("gene", "protein"), (8, "Q00579"), (9, "Q00580")))
    ranking = hub.query(KINASE, max_records=40)
    assert ranking.stopped == "records"
    assert scores(ranking, "gene").keys() - {MOUSE} == {HUMAN, "NCBIGene:9"}
    assert PROTEIN_KINASE in scores(ranking)


def test_what_cannot_matter_is_left(genes, write):
    profile = 'name = "doubting"\n[links]\nENCODES = { qr = 0.001 }'
    genes.apply_profile(write("doubting.toml", profile))
    assert genes.query(HUMAN).stopped == "negligible"
    assert genes.query(HUMAN, precision=0.001).stopped == "exhausted"


def test_expand_all_passes_over_a_hub_unless_it_is_named(hub, notes):
    hub.query(C)
    assert len(scores(hub.expand(C), "protein")) == 3
    assert any("hubs" in note and KINASE in note for note in notes)
    assert len(scores(hub.expand(C, KINASE), "protein")) == 603


def test_memory_to_expand_a_family_grows_no_faster_than_the_family(db, write):
    def peak_of_expanding(size):
        rows = ((f"H{number}", "" if number % 100 else DNA, "PF00870") for number in range(size))
        db.load(write("family.tsv", ("protein", "term", "domain"), *rows))
        hits = write("hits.tsv", ("protein", "domain"), ("d", "PF00870"))
        list(db.annotate(write("d.faa", ">d", protein(1)), hits=hits))
        tracemalloc.start()
        try:
            assert len(db.expand("d", "Pfam:PF00870").best("protein")) == size
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak_of_expanding(10)
    assert peak_of_expanding(4_000) < 12 * peak_of_expanding(400)
