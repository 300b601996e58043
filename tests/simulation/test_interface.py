"""What a caller can pass in, and gets back."""

import doctest
import pickle
import tracemalloc
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from scipy import sparse

from credo.model.errors import CredoError
from credo.simulation import UncertainGraph, estimation, reliability

from_edges, from_arrays = UncertainGraph.from_edges, UncertainGraph.from_arrays
PAIR = from_edges("a", "b", [0.5])


def near(**expected):
    return pytest.approx(expected, abs=0.01)


def test_scores_are_a_mapping_from_any_hashable_label():
    graph = from_edges([("a", 1), None], [None, 7], [0.5, 1], nodes={"alone": 1, 7: 0.5})
    scores = reliability(graph, ("a", 1))
    assert dict(scores) == pytest.approx({"alone": 0, 7: 0.25, ("a", 1): 1, None: 0.5}, abs=0.01)
    assert list(scores.values()) == scores.estimates.tolist()
    assert scores.interval(7) == (scores.low[1], scores.high[1])
    assert "absent" not in scores


def test_an_index_is_a_label_only_if_there_is_such_a_node():
    scores = reliability(from_arrays([1, 1], [0], [1], [1]), np.int32(0))
    assert [label in scores for label in (1, 2, -1, "1")] == [True, False, False, False]


def test_a_graph_may_have_no_edges_and_a_seed_may_be_uncertain_or_absent():
    assert dict(reliability(from_edges([], [], [], nodes={"a": 0.3}), "a")) == near(a=0.3)
    assert dict(reliability(from_edges("a", "b", [1], nodes={"a": 0}), "a")) == {"a": 0, "b": 0}


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        (nx.DiGraph, near(a=1, b=0.5, c=0, d=0)),
        (nx.Graph, near(a=1, b=0.5, c=0.2, d=0)),
        (nx.MultiDiGraph, near(a=1, b=0.75, c=0, d=0)),
        (nx.MultiGraph, near(a=1, b=0.75, c=0.3, d=0)),
    ],
)
def test_networkx_graphs(kind, expected):
    graph = kind()
    graph.add_nodes_from([("c", {"probability": 0.8}), "d"])
    graph.add_edges_from(["ab", "ab", "cb"], probability=0.5)
    assert dict(reliability(graph, "a")) == expected


@pytest.mark.parametrize("kind", [sparse.csr_array, sparse.coo_matrix, sparse.dok_array])
def test_scipy_matrices(kind):
    matrix = kind(sparse.coo_array(([0.2, 0.2, 0.5], ([0, 0, 1], [1, 1, 2])), shape=(3, 3)))
    assert reliability(matrix, 0).estimates == pytest.approx([1, 0.4, 0.2], abs=0.01)
    graph = UncertainGraph.from_scipy(matrix, presence=[1, 0.5, 1])
    assert reliability(graph, 0).estimates == pytest.approx([1, 0.2, 0.1], abs=0.01)


def test_a_group_may_exceed_1_by_rounding():
    graph = from_edges("sssabc", "abcttt", [1 / 3 + 1e-9] * 3 + [1] * 3, groups=[4] * 3 + [-1] * 3)
    assert reliability(graph, "s")["t"] == 1


def test_the_rng_alone_decides_the_scores():
    graph = nx.random_regular_graph(4, 500, seed=0)
    nx.set_edge_attributes(graph, 0.6, "probability")
    first, again, other = (
        reliability(graph, 0, rng=rng, threads=threads) for rng, threads in [(1, 1), (1, 4), (2, 1)]
    )
    assert first == again
    assert first != other


def test_a_graph_is_not_changed_by_later_edits_to_its_arrays():
    presence, probabilities = np.ones(2), np.ones(1)
    graph = from_arrays(presence, [0], [1], probabilities)
    presence[:] = probabilities[:] = 0
    assert reliability(graph, 0)[1] == 1


def test_scores_survive_pickling():
    scores = pickle.loads(pickle.dumps(reliability(PAIR, "a")))
    assert scores == reliability(PAIR, "a")
    assert scores.ranks([0, 1]).tolist() == [1, 2]


def test_memory_does_not_grow_with_the_trials():
    def peak(trials):
        tracemalloc.start()
        try:
            reliability(graph, 0, trials=trials, threads=1)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    graph = from_arrays(np.ones(301), [0] * 300, range(1, 301), [0.5] * 300)
    peak(10**6)
    assert peak(10**8) < 1.1 * peak(10**6)


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: from_edges("ab", "bc", [1, 1.5]), "edge 'b' -> 'c' has probability 1.5"),
        (lambda: from_edges("a", "b", [-0.1]), "probability -0.1"),
        (lambda: from_edges("a", "b", [float("nan")]), "probability nan"),
        (lambda: from_edges("a", "b", [1], nodes={"b": 2}), "node 'b' has probability 2"),
        (lambda: from_edges("a", "b", ["high"]), "must be numbers"),
        (lambda: from_edges("a", "b", 0.5), "flat sequence"),
        (lambda: from_edges("ab", "b", [1]), "2 sources, 1 targets, 1 probabilities"),
        (lambda: from_edges([["a"]], "b", [1]), "hashable"),
        (lambda: from_arrays([1, 1], [0], [2], [1]), "targets include 2"),
        (lambda: from_arrays([1, 1], [-1], [0], [1]), "sources include -1"),
        (lambda: from_arrays([1, 1], [0.5], [1], [1]), "integers"),
        (lambda: from_edges("aa", "bc", [0.6, 0.6], groups=[3, 3]), "group 3 sum to 1.2"),
        (lambda: from_edges("aa", "bc", [0.1, 0.1], groups=[0]), "1 groups"),
        (lambda: from_edges("a", "b", [1], groups=[-2]), "not -2"),
        (lambda: reliability(from_edges("a", "b", [1], groups=[0]), "b"), "one leaves 'a'"),
        (lambda: reliability(PAIR, "z"), "the seed 'z' is not a node"),
        (lambda: reliability(PAIR, "a", trials=0), "trials must be"),
        (lambda: reliability(PAIR, "a", trials=1.5), "trials must be"),
        (lambda: reliability(PAIR, "a", max_trials=-1), "max_trials must be"),
        (lambda: reliability(PAIR, "a", threads=0), "threads must be"),
        (lambda: reliability(PAIR, "a", precision=0), "precision must be"),
        (lambda: reliability(PAIR, "a", precision=float("nan")), "precision must be"),
        (lambda: reliability(PAIR, "a", rng=-1), "rng must be"),
        (lambda: reliability(PAIR, "a", leaders=lambda _: [5]), "leaders include 5"),
        (lambda: reliability(PAIR, "a").ranks([2]), "indices include 2"),
        (lambda: reliability([("a", "b")], "a"), "not list"),
        (lambda: reliability(nx.path_graph(2), 0), "edge 0 -> 1 has no 'probability'"),
        (lambda: reliability(sparse.csr_array((2, 3)), 0), "square"),
    ],
)
def test_bad_input_is_named(attempt, message):
    with pytest.raises(CredoError, match=message) as caught:
        attempt()
    assert isinstance(caught.value, ValueError)


def test_the_examples_in_the_docstring_and_the_manual():
    manual = Path(__file__).resolve().parents[2] / "docs" / "simulation.md"
    for failed, attempted in doctest.testmod(estimation), doctest.testfile(str(manual), False):
        assert attempted
        assert not failed


def test_a_large_graph_in_which_all_is_certain():
    size = 50_000
    graph = UncertainGraph.from_edges([0] * size, range(1, size + 1), [1.0] * size)
    assert set(reliability(graph, 0).values()) == {1}
