"""Scores against their closed forms. 40, 80 and 120 bits are odds of 1, 8 and 27."""

import pytest

from world import (
    BINDING,
    CATALYTIC,
    DNA,
    FUNCTION,
    HEADER,
    KINASE,
    NUCLEIC,
    ONTOLOGY,
    PLAIN,
    PROTEIN_KINASE,
    ROOT,
    A,
    B,
    C,
    gaf,
    hit,
    near,
    protein,
    scores,
    term,
)  # fmt: skip


@pytest.fixture(autouse=True)
def _plain(db):
    db.apply_profile(PLAIN)


@pytest.fixture
def rank(db, write):
    """Load the ontology and some files, and rank a query that has these hits."""

    def run(files, hits, terms=(), **options):
        db.load(*(write(name, *rows) for name, rows in files.items()))
        db.load(write("go.obo", *ONTOLOGY, *terms))
        table = write("hits.tsv", *(hit("q", *row) for row in hits))
        (ranking,) = db.annotate(write("q.faa", ">q", protein(0)), hits=table, **options)
        assert ranking == db.rank("q")
        return ranking

    return run


def specific(ranking):
    return [answer.id for answer in ranking.best(FUNCTION)]


def test_rivals_share_one_coin_and_support_adds_up_the_ontology(rank):
    rows = [gaf(A, PROTEIN_KINASE), gaf(B, KINASE, "IEA"), gaf(B, DNA)]
    ranking = rank({"a.gaf": rows}, [(A, 120), (B, 80)])
    a, b = 27 / 36, 8 / 36
    assert scores(ranking) == near(
        {PROTEIN_KINASE: 0.9 * a}
        | dict.fromkeys([KINASE, CATALYTIC], 0.9 * a + 0.5 * b)
        | dict.fromkeys([DNA, NUCLEIC, BINDING], 0.9 * b)
    )
    assert [(x.rank, x.id) for x in ranking.best(FUNCTION)] == [
        (1, KINASE),
        (2, PROTEIN_KINASE),
        (3, DNA),
    ]
    assert scores(ranking, "protein") == near({f"UniProtKB:{A}": 27 / 28, f"UniProtKB:{B}": 8 / 9})
    assert all(x.low <= x.score <= x.high <= x.low + 0.0101 for x in ranking.answers)
    evidence = {answer.id: answer.evidence for answer in ranking.answers}
    assert (
        evidence[CATALYTIC]
        == f"UniProtKB:{A} (50% identity) > {PROTEIN_KINASE} (IDA) > {CATALYTIC}"
    )


def test_under_the_papers_profile_homologs_are_independent(db, rank):
    rank({"a.gaf": [gaf(A, DNA), gaf(B, DNA, "IEA")]}, [(A, 200, "1e-100"), (B, 100, "1e-50")])
    db.apply_profile("paper")
    assert not db.rank("q").current
    (ranking,) = db.score()
    assert scores(ranking)[DNA] == near(1 - (1 - 0.5) * (1 - 0.25 * 0.3))
    assert (ranking.profile, ranking.current) == ("paper", True)


def test_homologs_that_say_nothing_of_a_kind_dilute_nothing(rank):
    silent = [
        gaf(B, ROOT, "ND"),
        gaf(C, KINASE, qualifier="NOT|enables"),
        gaf(C, DNA, qualifier="contributes_to"),
    ]
    ranking = rank({"a.gaf": [gaf(A, DNA), *silent]}, [(A, 40), (B, 400), (C, 400)])
    assert scores(ranking) == near(dict.fromkeys([DNA, NUCLEIC, BINDING], 0.45))


def test_only_the_strongest_25_compete(rank):
    table = [HEADER, *((f"p{i}", DNA if i < 25 else KINASE) for i in range(50))]
    ranking = rank({"t.tsv": table}, [(f"p{i}", 80 if i < 25 else 79) for i in range(50)])
    assert scores(ranking) == near(dict.fromkeys([DNA, NUCLEIC, BINDING], 200 / 201))


def test_one_fact_is_one_coin_whatever_its_spelling(rank):
    files = {
        "a.gaf": [gaf(A, DNA, "IEA"), gaf(A, DNA, "ISS")],
        "b.gaf": [gaf(f"{A}-2", "GO:0043566", "IEA")],
    }
    ranking = rank(files, [(A, 40), (f"sp|{A}|X", 40), (f"{A}.2", 30)])
    assert scores(ranking)[DNA] == near(0.5 * 0.5)


def test_obsolete_terms_lead_to_their_replacement_or_nowhere(rank, notes):
    terms = [
        term("GO:0000001", "old", "is_obsolete: true", "replaced_by: GO:0000002"),
        term("GO:0000002", "less old", "is_obsolete: true", f"replaced_by: {NUCLEIC}"),
        term("GO:0000003", "gone", "is_obsolete: true"),
    ]
    ranking = rank(
        {"t.tsv": [HEADER, (A, "GO:0000001"), (B, "GO:0000003")]}, [(A, 40), (B, 80)], terms
    )
    assert scores(ranking) == near({NUCLEIC: 0.5, BINDING: 0.5})
    assert any("obsolete" in note and "GO:0000003" in note for note in notes[-1:])


def test_an_alias_of_two_terms_stands_for_neither(rank, notes):
    terms = [term("GO:0000001", "other", "alt_id: GO:0043566")]
    ranking = rank({"t.tsv": [HEADER, (A, "GO:0043566")]}, [(A, 80)], terms)
    assert scores(ranking) == {}
    assert any("several records" in note for note in notes)


def test_a_cycle_adds_no_support_and_only_is_a_and_part_of_carry(rank):
    terms = [
        term("GO:0000001", "hen", "is_a: GO:0000002", f"relationship: has_part {DNA}"),
        term(
            "GO:0000002",
            "egg",
            "relationship: part_of GO:0000001",
            f"relationship: regulates {KINASE}",
        ),
    ]
    ranking = rank({"a.gaf": [gaf(A, "GO:0000001", "IEA")]}, [(A, 80)], terms)
    assert scores(ranking) == near({"GO:0000001": 4 / 9, "GO:0000002": 4 / 9})
    assert len(specific(ranking)) == 1


def test_the_very_sequence_is_a_group_of_its_own_and_has_the_last_word(rank):
    files = {
        "a.faa": [f">{A}", protein(0)],
        "a.gaf": [
            gaf(A, DNA, "IEA"),
            gaf(A, KINASE, qualifier="NOT|enables"),
            gaf(B, DNA),
            gaf(B, PROTEIN_KINASE),
        ],
    }
    found = scores(rank(files, [(A, 300), (B, 80)]))
    assert found[DNA] == near(1 - 0.5 * (1 - 0.8))
    assert not found.keys() & {KINASE, PROTEIN_KINASE}


@pytest.mark.parametrize(("own", "expected"), [("IEA", 0.9), ("IDA", 0.9), ("", 1)])
def test_a_fact_of_the_seed_and_of_its_very_sequence_is_one_coin(db, write, own, expected):
    db.load(
        write("go.obo", *ONTOLOGY), write("a.faa", f">{A}", protein(0)), write("a.gaf", gaf(A, DNA))
    )
    table = write("t.tsv", (*HEADER, "evidence"), ("q", DNA, own))
    (ranking,) = db.annotate(write("q.faa", ">q", protein(0)), hits=table)
    assert scores(ranking)[DNA] == near(expected)


def test_a_fact_of_a_protein_and_of_its_gene_is_one_coin(rank):
    of_gene = [("NCBIGene", 7157, *gaf(A, id, "IEA")[2:]) for id in (DNA, KINASE)]
    files = {"genes.tsv": [("gene", "protein"), (7157, A)], "a.gaf": [gaf(A, DNA, "IEA"), *of_gene]}
    ranking = rank(files, [(A, 80)])
    assert (scores(ranking)[DNA], scores(ranking)[KINASE]) == near((4 / 9, 4 / 9))
    assert ranking.best(FUNCTION)[0].evidence.endswith(f"{KINASE} (IEA, of NCBIGene:7157)")


def test_a_cog_under_its_cdd_number_is_the_same_fact(db, write):
    families = write("cddid.tbl", (223080, "COG0001", "HemL", "Aminotransferase", 432))
    db.load(families, write("cog.tab", ("COG0001", "H", "Aminotransferase")))
    hits = [
        write(f"{n}.tsv", hit("q", id, 40, "1e-3"))
        for n, id in enumerate(("CDD:223080", "COG0001"))
    ]
    for supplied in (hits[:1], hits):
        (ranking,) = db.annotate(write("q.faa", ">q", protein(0)), hits=supplied)
        assert {a.id: a.score for a in ranking.answers} == near(
            {"COG:COG0001": 0.5, "COGCategory:H": 0.5}
        )


MAPPED = {
    "pfam2go": [f"Pfam:PF0000{n} X > GO:DNA binding ; {DNA}" for n in (1, 2)],
    "interpro2go": [f"InterPro:IPR000001 X > GO:DNA binding ; {DNA}"],
}


def test_a_homologs_term_and_the_same_through_its_domains_are_one_coin(rank):
    domains = [("protein", "domain"), (A, "PF00001"), (A, "IPR000001")]
    ranking = rank({"a.gaf": [gaf(A, DNA, "IEA")], "d.tsv": domains, **MAPPED}, [(A, 80)])
    assert scores(ranking)[DNA] == near(4 / 9)


@pytest.mark.parametrize(("second", "expected"), [("IPR000001", 0.5), ("PF00002", 0.75)])
def test_a_seeds_match_counts_once_and_its_two_families_add_up(db, write, second, expected):
    db.load(write("go.obo", *ONTOLOGY), *(write(name, *rows) for name, rows in MAPPED.items()))
    rows = [("q", "PF00001", ""), ("q", second, ""), ("q", DNA, "IEA")]
    table = write("t.tsv", (*HEADER, "evidence"), *rows)
    (ranking,) = db.annotate(write("q.faa", ">q", protein(0)), hits=table)
    assert scores(ranking)[DNA] == near(expected)


@pytest.mark.parametrize("subject", ["q", A])
def test_eggnogs_ancestors_are_no_further_witnesses(db, write, subject):
    terms = f"{CATALYTIC},{KINASE},{PROTEIN_KINASE}"
    header = "#query seed_ortholog evalue score eggNOG_OGs COG_category Description Preferred_name GOs EC KEGG_ko PFAMs"  # noqa: E501
    row = (subject, "1.x", "1e-90", 300, "-", "EH", "-", "-", terms, "-", "-", "-")
    table = write("emapper.annotations", header.split(), row)
    db.load(write("go.obo", *ONTOLOGY), table)
    hits = table if subject == "q" else write("hits.tsv", hit("q", A, 4000))
    (ranking,) = db.annotate(write("q.faa", ">q", protein(0)), hits=hits)
    assert scores(ranking) == near(dict.fromkeys(terms.split(","), 0.5))
    assert specific(ranking) == [PROTEIN_KINASE]
    assert scores(ranking, "cog_category").keys() == {"COGCategory:E", "COGCategory:H"}


def test_a_copy_without_the_qualifier_does_not_undo_it(rank):
    qualified = [
        gaf(A, DNA, qualifier="contributes_to"),
        gaf(A, KINASE, qualifier="contributes_to"),
    ]
    bare = [(*HEADER, "evidence"), (A, DNA, "IDA"), (A, KINASE, "IEA")]
    found = scores(rank({"a.gaf": qualified, "t.tsv": bare}, [(A, 80)]))
    assert found == near({KINASE: 4 / 9, CATALYTIC: 4 / 9})


def test_a_denial_of_one_isoform_is_not_of_the_protein(rank):
    denial = gaf(A, DNA, qualifier="NOT|enables")
    rows = [gaf(A, DNA), (*denial[:16], f"UniProtKB:{A}-2"), ("UniProtKB", f"{A}-2", *denial[2:])]
    assert scores(rank({"a.faa": [f">{A}", protein(0)], "a.gaf": rows}, [(A, 80)]))[DNA] == near(
        0.9
    )


def test_a_refseq_id_of_two_entries_stands_for_the_better_known(rank):
    mapped = [(entry, "RefSeq", "WP_000177906.1") for entry in (A, B)]
    ranking = rank({"idmapping.dat": mapped, "a.gaf": [gaf(B, DNA)]}, [("WP_000177906.1", 80)])
    assert scores(ranking)[DNA] == near(0.8)


def test_cogs_lead_to_each_of_their_categories(rank):
    files = {"t.tsv": [HEADER, (A, "COG0001")], "cog.tab": [("COG0001", "EH", "Aminotransferase")]}
    ranking = rank(files, [(A, 80)])
    assert [(x.id, x.name) for x in ranking.best("cog")] == [("COG:COG0001", "Aminotransferase")]
    assert scores(ranking, "cog_category") == near({"COGCategory:E": 8 / 9, "COGCategory:H": 8 / 9})


@pytest.mark.parametrize(
    ("terms", "expected"), [([BINDING], [BINDING]), ([BINDING, KINASE], [KINASE])]
)
def test_a_term_that_says_nothing_is_shown_only_for_want_of_better(rank, terms, expected):
    rows = [gaf(A, id, "IDA" if id == BINDING else "IEA") for id in terms]
    assert specific(rank({"a.gaf": rows}, [(A, 80)])) == expected


@pytest.mark.parametrize(("others", "expected"), [(10, [KINASE, DNA]), (300, [KINASE])])
def test_a_term_that_most_of_many_proteins_have_gives_way(rank, others, expected):
    table = [HEADER, (A, KINASE), *((f"p{i}", DNA) for i in range(others))]
    assert specific(rank({"t.tsv": table, "a.gaf": [gaf(A, DNA)]}, [(A, 80)])) == expected


def test_weak_answers_are_stored_only_among_the_best_few(rank):
    table = [HEADER, *((f"p{i}", f"COG{i:04}") for i in range(20))]
    assert len(scores(rank({"t.tsv": table}, [(f"p{i}", 80) for i in range(20)]), "cog")) == 5


def test_neither_the_order_of_loading_nor_the_batch_changes_a_score(db, write):
    files = [
        write("go.obo", *ONTOLOGY),
        write("a.gaf", gaf(A, PROTEIN_KINASE), gaf(B, "GO:0043566", "IEA"), gaf(C, KINASE)),
        write("b.gaf", gaf(B, KINASE, "IEA"), gaf(A, DNA, "TAS")),
    ]
    hits = [hit("q", A, 50), hit("q", B, 60), hit("q", C, 60), hit("r", C, 70), hit("r", B, 45)]
    db.load(*files)
    (alone,) = db.annotate(write("q.faa", ">q", protein(0)), hits=write("hits.tsv", *hits))
    for file in files:
        db.unload(file.name)
    db.load(*reversed(files))
    batch = write("q.faa", ">r", protein(1), ">q", protein(0))
    _, together = db.annotate(batch, hits=write("hits.tsv", *reversed(hits)), threads=2)
    assert together == alone
    assert next(db.score("q", rng=1)) != alone
    assert next(db.score("q", trials=1000)).trials == 1000
