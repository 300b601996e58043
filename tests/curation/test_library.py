"""What the library's queries find where it is known. The demo's tests run them all."""

import pytest

import credo
from curation.case import GAF, PA, PB, PC
from world import DNA, KINASE, PROTEIN_KINASE, B, C, gaf


def column(rows, name):
    return [row[name] for row in rows]


def test_the_answers_are_right(case, write):
    case.load(
        write("c.gaf", GAF, gaf(C, PROTEIN_KINASE, qualifier="NOT|enables"), gaf(B, DNA, "IEA"))
    )
    list(case.score())
    ask = case.cypher
    assert column(ask("best-functions", seed="q", limit="1"), "id") == [KINASE]
    assert column(ask("proteins-with", term=DNA), "seed") == ["other"]
    assert column(ask("proteins-with", term="DNA binding", min_score=0.1), "seed") == ["other", "q"]
    assert column(ask("evidence", seed="q", term=KINASE), "hit") == [PA, PB]
    assert [(r["seed"], r["denied_of"]) for r in ask("conflicts")] == [("q", PC)]
    assert column(ask("unannotated", min_score=0.8), "seed") == ["q"]
    assert column(ask("depends-on", id=PC), "seed") == ["other", "q"]
    assert ask("electronic-only", min_score=0) == []
    case.unload("a.gaf")
    list(case.score())
    assert column(ask("electronic-only"), "id") in ([DNA, KINASE], [KINASE, DNA])


def test_mistakes_are_named(db):
    for name, parameters, message in [
        ("best-function", {}, "did you mean best-functions"),
        ("best-functions", {}, "needs --param seed="),
        ("best-functions", {"seed": "x"}, "there are no seeds"),
        ("conflicts", {"min": 1}, "no parameter 'min'"),
        ("conflicts", {"min_score": "0,5"}, "must be a number"),
    ]:
        with pytest.raises(credo.CredoError, match=message):
            db.cypher(name, **parameters)


def test_a_hostile_id_stays_text_in_the_statement_that_draws_it(case, write):
    from credo.store.browser import drawing

    name = "x\\u0022]//'`$ids\\\\\u00e9\U0001f9ec"
    case.load(write("odd.tsv", ("protein", "term"), (name, DNA)))
    (seed,) = case.cypher("MATCH (s:Seed {name: 'q'}) RETURN s.key AS key")
    rows = case.cypher(drawing(seed["key"], [f"local:{name}"]))
    assert [row["node"].get("id") for row in rows] == [None, f"local:{name}"]
