"""What the library's queries find where it is known. The demo's tests run them all."""

import pytest

import credo
from curation.case import GAF, PA, PB, PC
from world import DNA, HEADER, KINASE, ONTOLOGY, PROTEIN_KINASE, B, C, gaf, scores, term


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
        ("best-functions", {}, "needs its parameter seed"),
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


def test_a_term_is_found_by_any_of_its_spellings_everywhere(case, write):
    synonym = term(DNA, "DNA binding", 'synonym: "microtubule/chromatin interaction" EXACT []')
    case.load(write("synonyms.obo", ONTOLOGY[0], synonym))
    list(case.score())
    for typed in (
        "go:0003677",
        "GO:3677",
        "GO_0003677",
        "http://purl.obolibrary.org/obo/GO_0003677",
        "GO:0043566",
        " dna  BINDING ",
        "microtubule/chromatin interaction",
    ):
        assert column(case.cypher("proteins-with", term=typed), "seed") == ["other"], typed
        assert column(case.cypher("evidence", seed="other", term=typed), "hit") == [PC]
        assert case.explain("other", typed).id == DNA
        assert DNA in scores(case.query(typed.strip()))
    assert case.cypher("annotations", id=C) == case.cypher("annotations", id=PC) != []


def test_an_ec_number_needs_no_prefix(case, write):
    case.load(write("ec.tsv", HEADER, (C, "EC:2.7.1.11")))
    list(case.score())
    for typed in ("2.7.1.11", "EC 2.7.1.11", "E.C. 2.7.1.11", "ec:2.7.1.11"):
        assert "other" in column(case.cypher("proteins-with", term=typed), "seed")


def test_an_unknown_term_is_refused_and_a_true_absence_is_not(case, notes):
    for ask in (
        lambda typed: case.cypher("proteins-with", term=typed),
        lambda typed: case.explain("other", typed),
        lambda typed: case.explain("other", DNA, without=typed),
        lambda typed: case.accept("other", typed),
        lambda typed: case.expand("other", typed),
    ):
        with pytest.raises(credo.CredoError, match=f"did you mean {KINASE} 'kinase activity'"):
            ask("kinaze activty")
        with pytest.raises(credo.CredoError, match="'banana'"):
            ask("banana")
    assert f"did you mean {KINASE}" in case.query("kinaze activty").note
    with pytest.raises(credo.CredoError, match="there is no kind 'function'"):
        case.cypher("commonest", kind="function")
    assert case.cypher("proteins-with", term="kinase activity", min_score=1) == []
    assert notes[-1] == "proteins-with: no rows"
