from genome.genome import HITS, NAMES, OF_A, OF_B, OF_C, annotate
from world import DNA, HEADER, KINASE, PROTEIN_KINASE, A, B, C, near

PA, PB, PC = (f"UniProtKB:{id}" for id in (A, B, C))


def told(diff):
    return {change.id: change[2:3] + change[5:8] for change in diff.changes}


def test_a_new_release_shows_what_changed_and_who_is_responsible(genome, write, cli):
    assert genome.diff().compared == 0
    genome.load(write("terms.tsv", HEADER, (A, KINASE), (B, PROTEIN_KINASE), (C, DNA)))
    diff = genome.diff()
    assert (diff.compared, diff.news) == (4, ("terms.tsv was replaced",))
    assert told(diff) == {
        PROTEIN_KINASE: ("gained", 0, near(OF_B), f"now supported by {PB}"),
        KINASE: ("moved", near(OF_A), near(OF_A + OF_B), f"now supported by {PB}"),
        DNA: ("moved", near(OF_B + OF_C), near(OF_C), f"no longer supported by {PB}"),
        "KO:K02470": ("lost", near(0.963), 0, f"no longer supported by {PB}"),
    }
    list(genome.score(trials=100_000))
    assert told(genome.diff()).keys() == told(diff).keys()
    assert "G_1\tkegg_ortholog\tlost\tKO:K02470" in cli("diff", "--batch", "genome").stdout


def test_what_the_service_changes_adds_up_until_it_is_read(genome, write):
    for rows in ([(A, KINASE)], [(A, KINASE), (A, "COG0001")]):
        genome.load(write("terms.tsv", HEADER, *rows))
        assert genome.score_pending() == 4
    assert told(genome.diff())[DNA][0] == "lost"
    genome.load(write("terms.tsv", HEADER, (A, KINASE)))
    genome.score_pending()
    assert told(genome.diff()).keys() == {"COG:COG0001", "COG:COG0187"}


def test_a_rival_is_named_and_a_new_version_of_a_batch_keeps_its_past(genome, write):
    annotate(genome, write, NAMES, HITS[1:])
    changes = told(genome.diff("G_1", kinds=["molecular_function"]))
    assert changes[DNA][::3] == ("moved", f"former rivals: {PA}")
    assert changes[KINASE][0] == "lost"


def test_verdicts_and_profiles_are_causes(genome):
    genome.reject("G_1", DNA)
    assert told(genome.diff())[DNA] == ("lost", near(OF_B + OF_C), 0, "ruled out by a verdict")
    genome.accept("G_1", KINASE)
    assert told(genome.diff())[KINASE][2:] == (1, "accepted by a verdict")
    genome.apply_profile("paper")
    diff = genome.diff()
    assert "and is paper" in diff.news[0]
    assert {change.cause for change in diff.changes} == {"the profile has changed"}


def test_a_verdict_is_listed_while_its_evidence_differs(genome, write):
    rejection, _ = genome.reject("G_1", DNA), genome.accept("G_1", KINASE)
    belief = genome.believe(B, 0.5)
    assert genome.diff().reviews == ()
    genome.load(write("more.tsv", (*HEADER, "evidence"), (A, DNA, "IDA"), (B, "COG0001", "")))
    assert genome.diff().reviews == (
        (rejection, (f"{PA} > {DNA} (IDA)",), ()),
        (belief, (f"{PB} > COG:COG0001",), ()),
    )
    genome.reject("G_1", DNA, why="looked again")
    assert [review.verdict for review in genome.diff().reviews] == [belief]
