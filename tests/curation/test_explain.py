import json

import pytest

import credo
from curation.case import BY_A, BY_B, BY_C, GAF, PA, PB, PC
from world import (
    CATALYTIC,
    DNA,
    KINASE,
    PROTEIN_KINASE,
    ROOT,
    A,
    B,
    C,
    gaf,
    hit,
    mutant,
    near,
    protein,
    scores,
    term,
)


def closely(expected):
    """Four standard errors of a difference of two scores."""
    return pytest.approx(expected, abs=0.006)


def pieces(explanation):
    return {(c.subject, c.id): c.contribution for c in explanation.contributions}


def test_the_paths_say_where_an_answer_came_from(case):
    why = case.explain("q", "Kinase Activity")
    assert (why.id, why.score) == (KINASE, scores(case.rank("q"))[KINASE])
    first, second = why.paths
    assert (first.id, first.organism, first.sources) == (PA, "Mus musculus", ("hits.tsv",))
    assert (first.qr, first.share) == pytest.approx((27 / 28, 27 / 37))
    assert first.query_range == first.target_range == (1, 100)
    (annotation,) = first.next
    assert (annotation.id, annotation.evidence, annotation.papers) == (
        PROTEIN_KINASE,
        "IDA",
        ("PMID:1",),
    )
    assert (annotation.probability, annotation.sources) == (0.9, ("GO annotations",))
    assert [hop.id for hop in (*annotation.next, second)] == [KINASE, PB]
    assert [(r.id, r.supports) for r in why.regions] == [(PA, True), (PB, True), (PC, False)]


def test_contributions_hold_the_rivals_shares_fixed(case, write):
    assert pieces(case.explain("q", KINASE)) == closely({("q", PA): BY_A, ("q", PB): BY_B})
    case.load(write("more.gaf", GAF, gaf(A, KINASE, "IEA")))
    share = 27 / 37
    assert pieces(case.explain("q", KINASE)) == closely(
        {
            ("q", PA): 0.95 * share,
            ("q", PB): BY_B,
            (PA, PROTEIN_KINASE): (0.95 - 0.5) * share,
            (PA, KINASE): (0.95 - 0.9) * share,
        }
    )


def test_contributions_of_independent_evidence_overlap(case, write):
    case.apply_profile(write("half.toml", 'name = "half"\n[links]\nSIMILAR_TO = { qr = 0.5 }'))
    assert pieces(case.explain("q", KINASE)) == closely({("q", PA): 0.25, ("q", PB): 0.25})


def test_without_is_as_if_never_loaded_and_stores_nothing(case):
    before = case.rank("q")
    for answer, without, expected in [
        (KINASE, [A], 0.5 * 8 / 10),
        (KINASE, [C], 0.9 * 27 / 36 + 0.5 * 8 / 36),
        (DNA, [A, B], 0.9 / 2),
        (KINASE, ["IEA"], 0.9 * 27 / 29),
        (KINASE, ["a.gaf"], 0.5 * 8 / 9),
        (KINASE, [PROTEIN_KINASE], 0.5 * 8 / 10),
        (KINASE, ["GO annotations"], 0),
    ]:
        assert case.explain("q", answer, without=without).score == near(expected), without
    assert case.rank("q") == before
    with pytest.raises(credo.CredoError, match="no record, source, dataset or evidence code"):
        case.explain("q", KINASE, without="nonsense")


def test_without_the_sequences_the_search_would_have_found_nothing(case, write):
    list(case.annotate(write("s.faa", f">s\n{mutant(protein(A))}"), engine="phmmer"))
    assert case.explain("s", KINASE).score == near(0.9)
    assert case.explain("s", KINASE, without="p.faa").score == 0


def test_a_query_is_explained_too(case):
    case.query(KINASE)
    assert case.explain(KINASE, PA).score == near(0.9)
    assert case.explain(KINASE, PA, without="IDA").score == 0
    assert case.explain(KINASE, PB).paths[0].next[0].evidence == "IEA"


def test_it_says_why_an_answer_is_not_ranked(case, write):
    lone = "GO:0000009"
    case.load(write("lone.obo", "format-version: 1.2", term(lone, "lone", f"is_a: {ROOT}")))
    list(case.score())
    assert "no path" in case.explain("q", lone).reason
    assert "root" in case.explain("q", ROOT).reason
    assert "more specific" in case.explain("q", CATALYTIC).reason
    assert "under 0.1" in case.explain("q", "nucleic acid binding").reason
    assert case.explain("q", DNA).score == near(BY_C)
    assert case.explain("q", PROTEIN_KINASE).reason is None
    with pytest.raises(credo.CredoError, match=f"did you mean {PROTEIN_KINASE}"):
        case.explain("q", "protein kin")


def test_denials_are_shown_whether_or_not_they_decide(case, write):
    case.load(write("not.gaf", GAF, gaf(C, KINASE, qualifier="NOT|enables")))
    (denial,) = case.explain("q", PROTEIN_KINASE).denials
    assert (denial.subject, denial.id, denial.decisive, denial.papers) == (
        PC,
        KINASE,
        False,
        ("PMID:1",),
    )
    twin = write("t.faa", f">t\n{protein(C)}")
    list(case.annotate(twin, hits=write("t.tsv", hit("t", A, 120))))
    why = case.explain("t", PROTEIN_KINASE)
    assert (why.score, why.denials[0].decisive) == (0, True)
    assert f"denies {KINASE}" in why.reason


def test_the_command(case, cli):
    assert json.loads(cli("explain", "q", DNA, "--without", A, "--json").stdout)["score"] == near(
        0.09
    )
    page = cli("explain", "q", "kinase activity").stdout
    for said in ("0.730 resembles UniProtKB:P00001", "Qr 0.964", "PMID:1", "Mus musculus", "█"):
        assert said in page


def test_a_ranking_and_a_subgraph_go_into_a_notebook(case):
    import networkx

    ranking = case.rank("q")
    assert ranking.to_frame().set_index("id").score.to_dict() == {
        a.id: a.score for a in ranking.answers
    }
    assert "protein kinase activity" in ranking._repr_html_()
    subgraph = case.subgraph("q", KINASE)
    graph = subgraph.to_networkx()
    assert set(graph) == {"seed:q", PA, PB, PROTEIN_KINASE, KINASE}
    assert networkx.shortest_path(graph, "seed:q", PROTEIN_KINASE)[1] == PA
    assert graph["seed:q"][PA][0]["probability"] == pytest.approx(27 / 37)
    assert DNA in case.subgraph("q").to_networkx()
    assert credo.Subgraph.from_py2neo(subgraph.to_py2neo()) == subgraph
