"""What the default profile must not say with confidence, on graphs that need no Neo4j."""

import pytest

from credo.model.frequent import Frequent
from credo.trust import Profile
from in_memory import Graph, link
from world import BINDING, CATALYTIC, protein

DEFAULT = Profile.read("default")
EXONUCLEASE, POLYMERASE, PLACE = "GO:1", "GO:2", "GO:3"
METABOLISM = "GO:0008152"
ENZYMES = (EXONUCLEASE, "IS_A", CATALYTIC, 1.0), (POLYMERASE, "IS_A", CATALYTIC, 1.0)
NAMES = {
    EXONUCLEASE: {"name": "5'-3' exonuclease activity"},
    POLYMERASE: {"name": "DNA polymerase"},
}


def hit(target, bits, query, aligned, identity=90):
    ends = ("query_start", "query_end", "target_start", "target_end")
    said = {"bits": bits, "identity": identity, **dict(zip(ends, (*query, *aligned), strict=True))}
    return link("SIMILAR_TO", target, DEFAULT.metrics("SIMILAR_TO", said).own, **said)


def scores(graph, *links, **more):
    return graph.scores(*links, rules=DEFAULT.rivals, **more)


def polymerase(seed, *more, **said):
    """Give a graph with a protein of 900 residues and both activities."""
    links = (("P:1", "HAS_FUNCTION", term, 0.985) for term in (EXONUCLEASE, POLYMERASE))
    records = NAMES | {"P:1": {"length": 900, **said}, "P:2": {"length": 280}}
    return Graph(*ENZYMES, *links, *more, records=records, sequence=seed)


@pytest.mark.parametrize(("length", "query"), [(150, (1, 150)), (950, (401, 550))])
def test_a_piece_does_not_get_the_wholes_function_alone_or_in_other_sequence(length, query):
    whole = scores(polymerase("A" * 900), hit("P:1", 1_600, (1, 900), (1, 900)))
    piece = scores(polymerase("A" * length), hit("P:1", 270, query, (301, 450)))
    assert whole[POLYMERASE] > 0.9 and piece.get(POLYMERASE, 0) < 0.3


def test_a_homolog_of_the_pieces_size_vouches_for_its_own_function():
    graph = polymerase("A" * 290, ("P:2", "HAS_FUNCTION", EXONUCLEASE, 0.985))
    found = scores(
        graph, hit("P:1", 400, (1, 290), (1, 290), 70), hit("P:2", 150, (9, 280), (1, 270), 35)
    )
    assert found[EXONUCLEASE] > 0.7 and found[POLYMERASE] < 0.3


def test_the_donors_features_tell_which_function_lies_in_the_piece():
    features = ["DOMAIN 5..262 5'-3' exonuclease", "REGION 520..900 Polymerase"]
    found = scores(polymerase("A" * 290, features=features), hit("P:1", 560, (1, 290), (1, 290)))
    assert found[EXONUCLEASE] > 0.8 and found.get(POLYMERASE, 0) < 0.05


@pytest.mark.parametrize(("residue", "is_dead"), [("C", False), ("L", True)])
def test_an_enzyme_that_has_lost_its_active_site_is_doubted_and_the_residue_is_named(
    residue, is_dead
):
    before, after = protein(1, 374), protein(2, 525)
    graph = polymerase(
        f"MKV{before}{residue}{after}", features=["ACT_SITE 375"], sequence=f"{before}C{after}"
    )
    ranked = graph.rank(hit("P:1", 1_600, (4, 903), (1, 900), 99), rules=DEFAULT.rivals)
    (answer,) = (each for each in ranked.answers if each.id == POLYMERASE)
    assert (answer.score < 0.3, "active site C375 is L" in answer.evidence) == (is_dead, is_dead)


def test_an_active_site_that_is_deleted_or_cut_off_is_lost_and_so_is_the_enzymes_metabolism():
    before, after = protein(1, 374), protein(2, 525)
    records = {
        "P:1": {"length": 900, "features": ["ACT_SITE 375"], "sequence": f"{before}C{after}"},
        **{id: {"namespace": "biological_process"} for id in (METABOLISM, PLACE)},
    }
    given = (("P:1", "HAS_FUNCTION", term, 0.985) for term in (POLYMERASE, METABOLISM, PLACE))
    graph = Graph(*ENZYMES, *given, records=records, sequence=before[:-7] + after[7:])
    ranked = graph.rank(hit("P:1", 1_600, (1, 885), (1, 900), 98), rules=DEFAULT.rivals)
    found = {answer.id: answer for answer in ranked.answers}
    assert max(found[POLYMERASE].score, found[METABOLISM].score) < 0.2 < 0.8 < found[PLACE].score
    assert "active site C375 is missing" in found[POLYMERASE].evidence
    graph.sequence = before[:360]
    cut = scores(graph, hit("P:1", 700, (1, 360), (1, 360), 100))
    assert cut.get(METABOLISM, 0) < 0.01 < cut[PLACE]


@pytest.mark.parametrize("kind", ["molecular_function", "biological_process", "cellular_component"])
def test_a_near_copy_is_believed_and_no_weaker_hit_beats_a_stronger(kind):
    terms = [f"GO:{number}" for number in range(10, 35)]
    given = ((f"P:{n}", "HAS_FUNCTION", term, 0.985) for n, term in enumerate(terms))
    graph = Graph(*given, records={term: {"namespace": kind} for term in terms})
    remote = [hit(f"P:{n}", 400 - 14 * n, (1, 100), (1, 100), 60 - n) for n in range(1, 25)]
    assert scores(graph, hit("P:0", 800, (1, 100), (1, 100), 99.6), *remote)[terms[0]] > 0.8
    found = scores(graph, *remote[::6])
    assert sorted(terms[1::6], key=found.get, reverse=True) == terms[1::6]


@pytest.mark.parametrize(("silent", "least", "most"), [(1, 0.5, 1), (60, 0, 0.1)])
def test_a_weak_hit_does_not_win_because_many_better_ones_are_silent(silent, least, most):
    better = [f"P:{number}" for number in range(1, silent + 1)]
    graph = Graph(
        *((id, "HAS_FUNCTION", POLYMERASE, 1.0) for id in better),
        ("P:0", "HAS_FUNCTION", PLACE, 0.985),
        records={PLACE: {"namespace": "cellular_component"}},
    )
    hits = (hit(id, 190, (1, 100), (1, 100)) for id in better)
    assert least < scores(graph, *hits, hit("P:0", 150, (1, 100), (1, 100), 75))[PLACE] < most


def test_the_background_is_marked_and_gives_way_to_a_good_hit():
    frequent = Frequent(rates={EXONUCLEASE: (0.4, 0.4), CATALYTIC: (0.2, 0.6)})
    graph = Graph(*ENZYMES, ("P:1", "HAS_FUNCTION", POLYMERASE, 1.0), frequent=frequent)
    alone = graph.rank(rules=DEFAULT.rivals).answers
    assert {(a.id, a.basis, a.specific) for a in alone} == {
        (id, "background", False) for id in (EXONUCLEASE, CATALYTIC)
    }
    ranked = graph.rank(hit("P:1", 900, (1, 100), (1, 100)), rules=DEFAULT.rivals)
    found = {answer.id: answer for answer in ranked.answers}
    assert found[CATALYTIC].basis == "predicted" and found[CATALYTIC].evidence.startswith("P:1")
    assert all(answer.score < 0.05 for answer in ranked.answers if answer.basis == "background")


def test_a_small_part_may_bind_as_the_whole_does_but_is_no_enzyme():
    graph = polymerase(
        "A" * 900, ("P:1", "HAS_FUNCTION", PLACE, 0.985), (PLACE, "IS_A", BINDING, 1.0)
    )
    found = scores(graph, hit("P:1", 200, (301, 550), (301, 550), 50))
    assert found[POLYMERASE] < 0.4 and found[PLACE] > 2 * found[POLYMERASE]


def test_homologs_that_agree_vouch_for_an_inference_but_not_as_so_many_witnesses():
    def score(count, chance):
        donors = [f"P:{number}" for number in range(count)]
        graph = Graph(*((id, "HAS_FUNCTION", POLYMERASE, chance) for id in donors))
        return scores(graph, *(hit(id, 500, (1, 300), (1, 300)) for id in donors))[POLYMERASE]

    assert score(1, 0.85) < 0.86 and score(25, 0.85) > 0.95 and score(25, 0.1) < 0.35


def test_a_lone_near_copy_is_believed_however_many_functions_it_has():
    terms = [f"GO:{number}" for number in range(10, 50)]
    graph = Graph(*(("P:1", "HAS_FUNCTION", term, 0.985) for term in terms))
    found = scores(graph, hit("P:1", 800, (1, 400), (1, 400), 99))
    assert min(found[term] for term in terms) > 0.85
