"""Scoring as a pure function of arrays, against values worked out by hand."""

import itertools
import math
import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from credo.model.paths import PathTable
from credo.model.verdict import Verdict
from credo.scoring.paths import best_paths
from credo.trust import Profile, Rivals, Transfer
from in_memory import Graph, link
from world import BINDING, near

HAS, SIMILAR = "HAS_FUNCTION", "SIMILAR_TO"
KINASES = [("GO:tyr", "IS_A", "GO:kinase", 1), ("GO:ser", "IS_A", "GO:kinase", 1)]
WITH_FAMILIES = Rivals(groups=[SIMILAR], family_odds=10.0, transfer=Transfer())


def test_rivals_share_by_their_odds_and_independent_links_add_up():
    graph = Graph(("P:a", HAS, "GO:tyr", 0.9), ("P:b", HAS, "GO:ser", 0.5), *KINASES)
    hits = link(SIMILAR, "P:a", 0.75), link(SIMILAR, "P:b", 0.5)
    assert graph.scores(*hits) == {
        "GO:tyr": near(0.9 * 3 / 5),
        "GO:ser": near(0.5 / 5),
        "GO:kinase": near(0.9 * 3 / 5 + 0.5 / 5),
        "P:a": near(0.75),
        "P:b": near(0.5),
    }
    assert graph.scores(*hits, rules=Rivals())["GO:kinase"] == near(1 - 0.325 * 0.75)


def test_one_fact_is_one_coin_under_any_alias_and_from_a_gene():
    graph = Graph(
        ("P:old", "SAME_AS", "P:a", 1),
        ("P:old", HAS, "GO:tyr", 0.5),
        ("P:a", HAS, "GO:tyr", 0.4),
        ("G:a", "ENCODES", "P:a", 1),
        ("G:a", HAS, "GO:tyr", 0.6),
    )
    assert graph.scores(link("MATCHES", "P:old"))["GO:tyr"] == near(0.6)


@pytest.mark.parametrize(("qualified", "bare"), [("G:a", "P:a"), ("P:a", "G:a"), ("P:a", "P:a")])
def test_a_qualifier_voids_the_bare_copy_on_a_gene_or_its_protein(qualified, bare):
    graph = Graph(
        ("G:a", "ENCODES", "P:a", 1),
        (qualified, HAS, "GO:tyr", 0, "IDA", "contributes_to"),
        (bare, HAS, "GO:tyr", 0.9, "IDA"),
        (bare, HAS, "GO:tyr", 0.3, "IEA"),
    )
    assert graph.scores(link("MATCHES", "P:a"))["GO:tyr"] == near(0.3)


@pytest.mark.parametrize(
    ("said", "basis"),
    [
        ({"confidence": 0.3}, "predicted"),
        ({"evalue": 1e-9}, "predicted"),
        ({"evidence": "IEA"}, "predicted"),
        ({}, "recorded"),
        ({"evidence": "IDA"}, "curated"),
    ],
)
def test_a_supplied_prediction_is_not_taken_for_a_record(said, basis):
    answers = Graph(*KINASES).rank(link(HAS, "GO:tyr", 0.3, **said)).answers
    assert [answer.basis for answer in answers] == [basis, basis]


@pytest.mark.parametrize(
    ("code", "expected"), [("IEA", 0.8), ("IDA", 1 - 0.2 * (1 - 0.5 * 10 / 11))]
)
def test_a_mapping_counts_once_for_the_seed_and_a_member_of_its_family(code, expected):
    graph = Graph(("P:a", "HAS_DOMAIN", "Pfam:1", 1), ("P:a", HAS, "GO:tyr", 0.5, code))
    own = link("HAS_DOMAIN", "Pfam:1"), link(HAS, "GO:tyr", 0.8, evidence="IEA")
    assert graph.scores(*own, rules=WITH_FAMILIES)["GO:tyr"] == near(expected)


@pytest.mark.parametrize("name", ["default", "paper"])
def test_a_hit_that_no_scale_rates_is_weak(name):
    rate = Profile.read(name).metrics
    assert rate(SIMILAR, {"identity": 22}).own == 0.1
    assert rate(SIMILAR, {"identity": 22, "confidence": 0.7}).own == 0.7
    assert rate(SIMILAR, {"bits": 500, "evalue": 0}).own > 0.99


def test_a_path_is_typed_and_survives_packing():
    graph = Graph(
        ("G:a", "ENCODES", "P:a", 1),
        ("G:a", HAS, "GO:tyr", 0.9, "IDA"),
        ("GO:kinase", "IS_A", "GO:enzyme", 1),
        *KINASES,
    )
    ranges = {"query_start": 1, "query_end": 30, "target_start": 11, "target_end": 40}
    ranked = graph.rank(link(SIMILAR, "P:a", 0.5, identity=61.2, source="blast", **ranges))
    (path,) = PathTable.unpack(ranked.paths.packed()).paths("GO:enzyme")
    assert [(hop.id, hop.probability) for hop in path] == [
        ("P:a", 0.5),
        ("GO:tyr", 0.9),
        ("GO:enzyme", 1),
    ]
    hit, annotation, _ = (hop.evidence for hop in path)
    assert (hit.source, hit.alignment.query_range, hit.alignment.of_target) == (
        "blast",
        (1, 30),
        0.75,
    )
    assert (annotation.code, annotation.giver) == ("IDA", "G:a")
    assert next(a for a in ranked.answers if a.id == "GO:enzyme")[-2:] == (
        "P:a (61% identity, partial: 30% of the query, 75% of the hit)"
        " > GO:tyr (IDA, of G:a) > GO:enzyme",
        "partial",
    )


def test_verdicts_and_denials_have_the_last_word():
    graph = Graph(("P:a", HAS, "GO:tyr", 0.9), *KINASES)
    hit, reject = link(SIMILAR, "P:a", 0.5), Verdict("1", "reject", "GO:kinase")
    assert graph.scores(hit, verdicts=[reject]).keys() == {"P:a"}
    assert graph.scores(hit, link("LACKS_FUNCTION", "GO:kinase")).keys() == {"P:a"}
    scores = graph.scores(hit, verdicts=[reject, Verdict("2", "accept", "GO:ser")])
    assert scores == {"GO:ser": 1, "GO:kinase": 1, "P:a": near(0.5)}


def test_neither_the_order_of_links_nor_another_seed_changes_a_ranking():
    rng = random.Random(0)
    terms = [(f"GO:{n}", "IS_A", f"GO:{rng.randrange(n)}", 1) for n in range(1, 30)]
    said = [
        (f"P:{rng.randrange(20)}", HAS, f"GO:{rng.randrange(30)}", rng.random()) for _ in range(80)
    ]
    hits = [link(SIMILAR, f"P:{n}", rng.random(), identity=50) for n in range(20)]
    rules = Profile.read("default").rivals
    expected = Graph(*terms, *said).rank(*hits[:10], rules=rules)
    shuffled = Graph(*rng.sample(terms + said, 109))
    assert shuffled.rank(*hits[9::-1], rules=rules, beside=hits[5:]) == expected


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(
        st.tuples(st.integers(0, 5), st.integers(0, 5), st.floats(0.05, 1)), min_size=1, max_size=12
    )
)
def test_the_best_paths_are_those_that_enumeration_finds(edges):
    edges = [(min(a, b), max(a, b) + 1, chance) for a, b, chance in edges]

    def chances(node):
        return [1.0] if node == 0 else [c * p for a, b, p in edges if b == node for c in chances(a)]

    sources, targets, weights = map(np.array, zip(*edges, strict=True))
    found = best_paths(sources, targets, weights, weights < 0, np.eye(7)[0], most=3)
    for node in range(1, 7):
        paths = found.ending_at(node)
        assert [math.prod(weights[path]) for path in paths] == pytest.approx(
            sorted(chances(node))[:-4:-1]
        )
        assert all(targets[a] == sources[b] for path in paths for a, b in itertools.pairwise(path))


@pytest.mark.parametrize(("too_specific", "left"), [(False, 0.25), (True, 0.75), (None, 0.75)])
def test_a_rejected_term_supports_its_parent_only_if_it_was_too_specific(too_specific, left):
    graph = Graph(
        *KINASES,
        ("P:1", HAS, "GO:tyr", 1.0),
        ("P:2", HAS, "GO:ser", 1.0),
    )
    verdict = Verdict("v", "reject", "GO:tyr", too_specific=too_specific)
    found = graph.scores(
        link(SIMILAR, "P:1", 2 / 3), link(SIMILAR, "P:2", 1 / 2), verdicts=[verdict]
    )
    assert "GO:tyr" not in found and found["GO:kinase"] == pytest.approx(left, abs=0.01)


@pytest.mark.parametrize(("chance", "first"), [(0.93, "GO:ser"), (0.6, "GO:0005524")])
def test_of_answers_about_as_likely_the_most_informative_is_first(chance, first):
    graph = Graph(
        ("GO:0005524", "IS_A", BINDING, 1.0),
        ("P:1", HAS, "GO:0005524", 0.99),
        ("P:1", HAS, "GO:ser", chance),
    )
    specific = [a for a in graph.rank(link("MATCHES", "P:1")).answers if a.specific]
    assert [a.rank for a in specific[:2]] == [1, 2] and specific[0].id == first
