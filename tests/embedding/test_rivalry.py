"""How neighbours compete with homologs, in memory."""

import pytest

from credo import Profile
from credo.annotation.decision import Decision
from credo.model.annotation import Protein
from credo.model.ranking import Ranking
from credo.trust import Rivals
from in_memory import RIVALS, TYPES, Graph, link
from world import near

DEFAULT = Profile.read("default").rivals
#: With these weights a neighbour's odds are those of its Qr, and all its annotations pass.
PLAIN = Rivals.model_validate(
    RIVALS.model_dump()
    | {
        "neighbours": {
            "columns": {"molecular_function": "x", "enzyme": "x"},
            "donor": {"constant": {"x": 0.0}},
        }
    }
)
TERMS = [(f"P:{n}", "HAS_FUNCTION", f"GO:{n}", 1.0) for n in (1, 2, 3)]


@pytest.fixture(autouse=True)
def _more_types(monkeypatch):
    for prefix, type in (("EC", "Enzyme"), ("Product", "Product"), ("GeneSymbol", "GeneSymbol")):
        monkeypatch.setitem(TYPES, prefix, type)


def neighbour(target, qr):
    return link("NEIGHBOUR_OF", target, qr, cosine=0.71)


def hit(target, qr, identity=40, target_end=100):
    ranges = {"query_start": 1, "query_end": 100, "target_start": 1, "target_end": target_end}
    return link("SIMILAR_TO", target, qr, identity=identity, **ranges)


def test_neighbours_exclude_each_other_and_have_their_own_basis():
    ranked = Graph(*TERMS).rank(neighbour("P:1", 2 / 3), neighbour("P:2", 0.5), rules=PLAIN)
    assert [(a.id, a.score, a.basis, a.evidence) for a in ranked.answers] == [
        ("GO:1", near(2 / 4), "neighbour", "P:1 (cosine 0.71) > GO:1"),
        ("GO:2", near(1 / 4), "neighbour", "P:2 (cosine 0.71) > GO:2"),
    ]


def test_homologs_share_what_neighbours_leave_and_one_protein_may_be_both():
    links = hit("P:1", 0.8), neighbour("P:1", 0.5), neighbour("P:2", 0.5)
    answers = {a.id: a for a in Graph(*TERMS).rank(*links, rules=PLAIN).answers}
    assert (answers["GO:1"].score, answers["GO:2"].score) == (near(1 / 3 + 0.8 / 3), near(1 / 3))
    assert (answers["GO:1"].basis, "P:2" in answers) == ("predicted", False)


@pytest.mark.parametrize("rules", [RIVALS, Profile.read("paper").rivals])
def test_a_profile_with_no_weights_gives_them_no_say(rules):
    assert Graph(*TERMS).scores(neighbour("P:1", 0.99), rules=rules) == {}


def test_a_hit_that_is_not_believed_does_not_return_as_a_neighbour():
    links = hit("P:1", 0.8)._replace(qs=0.0), neighbour("P:1", 0.9)
    assert Graph(*TERMS).scores(*links, rules=PLAIN) == {}


def test_one_enzyme_among_many_neighbours_gives_little():
    graph = Graph(*TERMS, ("P:1", "HAS_ACTIVITY", "EC:1", 1.0))
    links = [neighbour(f"P:{n}", 0.5) for n in (1, 2, 3)]
    assert graph.scores(*links, rules=PLAIN)["EC:1"] == near(1 / 4)
    assert "EC:1" not in graph.scores(*links, hit("P:2", 0.9), rules=PLAIN)


def test_a_neighbour_gives_no_symbol_no_domain_and_only_a_hedged_name():
    said = (
        ("HAS_NAME", "Product:urease"),
        ("HAS_SYMBOL", "GeneSymbol:ureC"),
        ("HAS_DOMAIN", "Pfam:1"),
    )
    proteins = [f"P:{n}" for n in range(40)]
    graph = Graph(
        *((id, type, target, 1.0) for id in proteins for type, target in said),
        records={"Product:urease": {"name": "urease"}},
    )
    links = [neighbour(id, 0.999) for id in proteins]
    ranked = graph.rank(*links, rules=DEFAULT)
    assert [(a.id, a.score <= 0.5) for a in ranked.answers] == [("Product:urease", True)]
    ranking = Ranking("q", "b", ranked.answers, "", 1, packed_paths=ranked.paths.packed())
    for min_score in (0.5, 0.01):
        called = Decision(ranking, Protein(), min_score, {}).annotation()
        assert (called.product.text, called.gene, called.flags) == (
            "putative urease",
            None,
            ["neighbour"],
        )
    assert "Product:urease" not in graph.scores(
        *links, link("HAS_DOMAIN", "Pfam:2", 0.9), rules=DEFAULT
    )


def test_neighbours_do_not_bring_back_what_a_piece_lacks():
    proteins = [f"P:{n}" for n in range(10)]
    graph = Graph(
        *((id, "HAS_ACTIVITY", "EC:1", 1.0) for id in proteins),
        records={id: {"length": 900} for id in proteins},
    )
    neighbours = [neighbour(id, 0.9) for id in proteins[1:]]
    assert graph.scores(*neighbours, rules=DEFAULT)["EC:1"] > 0.8
    assert (
        graph.scores(hit("P:0", 0.999, identity=70), *neighbours, rules=DEFAULT).get("EC:1", 0)
        < 0.2
    )


def test_what_is_as_near_to_a_shuffled_protein_gets_only_leads():
    proteins = [f"P:{n}" for n in range(40)]
    graph = Graph(*((id, "HAS_FUNCTION", "GO:1", 1.0) for id in proteins))

    def score(decoy):
        links = (link("NEIGHBOUR_OF", id, 0.9, cosine=0.7, decoy=decoy) for id in proteins)
        return graph.scores(*links, rules=DEFAULT)["GO:1"]

    assert score(0.3) > 0.8
    assert 0.3 < score(0.7) == near(score(0.9))
    assert score(0.7) < 0.5


def test_remote_neighbours_do_not_outvote_a_close_hit():
    others = [f"P:{n}" for n in range(2, 42)]
    graph = Graph(TERMS[0], *((id, "HAS_FUNCTION", "GO:2", 1.0) for id in others))
    close = hit("P:1", 0.9999, identity=70)
    scores = graph.scores(close, *(neighbour(id, 0.2) for id in others), rules=DEFAULT)
    assert scores["GO:1"] > 0.85 * graph.scores(close, rules=DEFAULT)["GO:1"]
    assert scores.get("GO:2", 0) < 0.15
