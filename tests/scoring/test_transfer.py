"""Families, regions and transfer in closed form. 80 and 120 bits are odds of 8 and 27."""

import pytest
from scipy.special import expit as logistic

from world import (
    DNA,
    HEADER,
    KINASE,
    ONTOLOGY,
    PLAIN,
    PROTEIN_KINASE,
    A,
    B,
    C,
    gaf,
    near,
    protein,
    scores,
    term,
)

ONE, TWO, THREE = "PF00001", "PF00002", "PF00003"


def hit(target, bits, query=(1, 150), aligned=(1, 150), identity=50):
    return "q", target, identity, 100, 50, 0, *query, *aligned, "1e-20", bits


def domains(**families):
    return [("protein", "domain"), *((name, f) for name, own in families.items() for f in own)]


def pfam2go(*pairs):
    return [f"Pfam:{family} X > GO:a term ; {id}" for family, id in pairs]


@pytest.fixture
def rank(db, write):
    """Rank a query under the plain profile with some more rules, or else under the default."""

    def run(rules, files, hits=(), own=()):
        if rules is not None:
            text = PLAIN.read_text().replace("[records]", f"{rules}\n[records]")
            db.apply_profile(write("profile.toml", text))
        db.load(write("go.obo", *ONTOLOGY), *(write(name, *rows) for name, rows in files.items()))
        supplied = [write("hits.tsv", *hits)] if hits else []
        supplied += [write("own.tsv", *domains(q=own))] if own else []
        (ranking,) = db.annotate(write("q.faa", ">q", protein(0)), hits=supplied)
        assert ranking == db.rank("q")
        return ranking

    return run


def answer(ranking, id):
    return next(answer for answer in ranking.answers if answer.id == id)


def test_the_members_of_a_family_share_its_odds_by_likeness_and_a_hit_counts_once(rank):
    files = {
        "t.tsv": [HEADER, (A, KINASE), (B, DNA), (C, DNA)],
        "d.tsv": domains(**{A: [ONE], B: [ONE, TWO], C: [THREE]}),
    }
    ranking = rank("family_odds = 9.0", files, [hit(A, 80)], [ONE])
    assert (scores(ranking)[KINASE], scores(ranking)[DNA]) == near((14 / 18, 3 / 18))
    assert answer(ranking, DNA).evidence == f"Pfam:{ONE} > UniProtKB:{B} (member) > {DNA}"
    assert scores(ranking, "protein").keys() == {f"UniProtKB:{A}"}
    assert scores(ranking, "domain") == near({f"Pfam:{ONE}": 1})


@pytest.mark.parametrize(("rules", "expected"), [("family_odds = 9.0", {DNA: 0.9}), ("", {})])
def test_a_seed_without_hits_has_answers_from_its_family_if_the_profile_says_so(
    rank, rules, expected
):
    files = {"t.tsv": [HEADER, (A, DNA)], "d.tsv": domains(**{A: [ONE], B: [ONE]})}
    found = scores(rank(rules, files, own=[ONE]))
    assert {id: score for id, score in found.items() if id == DNA} == near(expected)


def test_a_large_family_gives_the_same_whatever_the_order_of_loading(db, write, rank):
    names = [f"p{i}" for i in range(80)]
    terms = [(name, DNA if i % 3 else KINASE) for i, name in enumerate(names)]
    members = domains(**dict.fromkeys(names, (ONE,)))
    first = rank(None, {"t.tsv": [HEADER, *terms], "d.tsv": members}, own=[ONE])
    for name in ("t.tsv", "d.tsv"):
        db.unload(name)
    db.load(write("d.tsv", members[0], *members[:0:-1]), write("t.tsv", HEADER, *terms[::-1]))
    assert next(db.score()) == first
    assert scores(first)[DNA] > scores(first)[KINASE] > 0.1


@pytest.mark.parametrize(
    ("rules", "expected"),
    [("regions = true", (27 / 29, 1 / 29, 8 / 9)), ("", (27 / 37, 1 / 37, 8 / 37))],
)
def test_a_hit_to_one_region_does_not_drown_that_to_another(rank, rules, expected):
    table = [HEADER, (A, "COG0001"), (B, "COG0002"), (C, "COG0003")]
    hits = [hit(A, 120, (1, 80)), hit(B, 40, (30, 90)), hit(C, 80, (70, 150))]
    found = scores(rank(rules, {"t.tsv": table}, hits), "cog")
    assert tuple(found[f"COG:COG000{n}"] for n in (1, 2, 3)) == near(expected)


@pytest.mark.parametrize(
    ("name", "stretch", "heard"),
    [("glutamine synthetase", (1, 80), 8 / 1008), ("", (1, 80), 1), ("kinase", (90, 150), 1)],
)
def test_a_far_stronger_named_hit_opposes_a_paralogs_enzyme(rank, name, stretch, heard):
    files = {"a.faa": [f">{A} {name}", protein(1)], "t.tsv": [HEADER, (B, "EC:6.3.1.11")]}
    hits = [hit(A, 400, stretch), hit(B, 80, (1, 80))]
    ranking = rank("transfer.silence.excess.enzyme = 1.0", files, hits)
    assert scores(ranking, "enzyme") == {"EC:6.3.1.11": near(8 / 9 * heard)}


def test_a_partial_hit_needs_more_support_and_says_that_it_is_partial(rank):
    files = {"a.faa": [f">{A}", protein(1, 400)], "t.tsv": [HEADER, (A, DNA)]}
    ranking = rank("transfer.part.lacking.other = -2.0", files, [hit(A, 80, (1, 120), (1, 100))])
    found = answer(ranking, DNA)
    # Of the 300 residues that the hit has left, the seed has no room for 270.
    assert (found.score, found.basis) == (near(8 / 9 * logistic(-2 * 270 / 400)), "partial")
    assert "50% identity, partial: 80% of the query, 25% of the hit" in found.evidence


def test_a_term_passes_by_its_evidence_its_company_and_the_other_rivals(rank):
    rules = "transfer.passing = { distance.other = -2.0, support.other = 3.0 }"
    rows = [gaf(A, KINASE), gaf(A, DNA), gaf(B, DNA)]
    found = scores(rank(rules, {"a.gaf": rows}, [hit(A, 120), hit(B, 120, identity=100)]))
    # One other rival of the same strength gives a support of 1 / 1.25.
    alone, of_a, of_b = (27 / 55 * 0.9 * logistic(x) for x in (-1, 2.4 - 0.2, 2.4))
    assert (found[KINASE], found[DNA]) == near((alone, of_a + of_b))


def test_a_donor_with_domains_that_the_seed_lacks_passes_less(rank):
    files = {
        "a.faa": [f">{A}", protein(1, 600)],
        "t.tsv": [HEADER, (A, DNA)],
        "d.tsv": domains(**{A: [ONE, TWO, THREE, "IPR000001"]}),
    }
    found = scores(rank("transfer.passing.foreign.other = -3.0", files, [hit(A, 80)], [ONE]))
    assert found[DNA] == near(8 / 9 * logistic(-3 * 2 / 3))


@pytest.mark.parametrize(("code", "expected"), [("IEA", 0.5), ("IDA", 1 - 0.5 * (1 - 0.8))])
def test_a_mapped_term_goes_with_its_domain_and_counts_once(rank, code, expected):
    files = {
        "a.gaf": [gaf(A, KINASE), gaf(A, DNA, code)],
        "d.tsv": domains(**{A: [ONE, TWO]}),
        "pfam2go": pfam2go((ONE, DNA), (TWO, KINASE)),
    }
    found = scores(rank("transfer = {}", files, [hit(A, 80)], [ONE]))
    assert found[DNA] == near(expected)
    assert KINASE not in found


def test_an_answer_says_whether_it_is_curated_for_the_very_protein(rank):
    files = {
        "a.faa": [f">{A}", protein(0)],
        "a.gaf": [gaf(A, KINASE, "ISS"), gaf(A, DNA, "IEA"), gaf(B, PROTEIN_KINASE), gaf(B, DNA)],
        "t.tsv": [HEADER, (A, "COG0001")],
    }
    ranking = rank(None, files, [hit(B, 900, identity=99)])
    assert [answer(ranking, id).basis for id in (KINASE, PROTEIN_KINASE, DNA, "COG:COG0001")] == [
        *("curated", "predicted", "predicted", "recorded")
    ]


def test_by_default_a_near_identical_homolog_scores_high_even_with_electronic_terms(rank):
    found = scores(
        rank(None, {"a.gaf": [gaf(A, KINASE), gaf(A, DNA, "IEA")]}, [hit(A, 290, identity=97)])
    )
    assert found[KINASE] > 0.9 > found[DNA] > 0.75


def test_by_default_a_strong_hit_to_a_family_scores_high(db, write):
    db.load(write("go.obo", *ONTOLOGY), write("pfam2go", *pfam2go((ONE, DNA))))
    db.load(write("cog.tab", ("COG0001", "H", "Aminotransferase")))
    rows = [("q", family, "1e-40") for family in (ONE, "COG0001")]
    table = write("own.tsv", (*HEADER, "evalue"), *rows)
    (ranking,) = db.annotate(write("q.faa", ">q", protein(0)), hits=table)
    assert scores(ranking)[DNA] > 0.8
    assert min(answer(ranking, id).score for id in (f"Pfam:{ONE}", "COG:COG0001")) > 0.98


@pytest.mark.parametrize(("second", "is_shown"), [(A, False), (B, True)])
def test_an_ancestor_is_shown_if_it_unites_homologs_and_not_if_it_sums_up_one(
    rank, second, is_shown
):
    sibling = term("GO:0000001", "lipid kinase activity", f"is_a: {KINASE}")
    rows = [gaf(A, PROTEIN_KINASE, "IEA"), gaf(second, "GO:0000001", "IEA")]
    files = {"more.obo": [ONTOLOGY[0], sibling], "a.gaf": rows}
    assert answer(rank("", files, [hit(A, 120), hit(B, 120)]), KINASE).specific == is_shown


def test_a_doubtful_hit_to_a_family_does_not_count_again_by_its_members(db, write):
    db.load(
        write("go.obo", *ONTOLOGY),
        write("domains.tsv", *domains(**{A: [ONE]})),
        write("a.gaf", "!gaf-version: 2.2", gaf(A, PROTEIN_KINASE)),
        write("pfam2go", *pfam2go((ONE, PROTEIN_KINASE))),
    )
    weak = write("own.tsv", ("protein", "domain", "evalue"), ("q", ONE, 0.001))
    (ranking,) = db.annotate(write("q.faa", ">q", protein(0)), hits=weak)
    assert 0.4 < scores(ranking)[PROTEIN_KINASE] <= scores(ranking, "domain")[f"Pfam:{ONE}"] < 0.6
