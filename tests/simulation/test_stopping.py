"""The stopping rule, the intervals and the ranks."""

import numpy as np
import pytest
from scipy import stats

from credo.simulation import Scores, UncertainGraph, reliability


def star(probabilities, *, rivals=False):
    leaves = len(probabilities)
    groups = [0 if rivals else -1] * leaves
    return UncertainGraph.from_arrays(
        np.ones(leaves + 1), [0] * leaves, range(1, leaves + 1), probabilities, groups
    )


def reach(scores):
    return max((scores.high - scores.estimates).max(), (scores.estimates - scores.low).max())


@pytest.mark.parametrize("precision", [0.05, 0.005, 0.002])
@pytest.mark.parametrize("probability", [0.001, 0.1, 0.5, 0.93])
def test_intervals_are_as_narrow_as_asked_and_not_much_more(probability, precision):
    scores = reliability(star([probability]), 0, precision=precision)
    assert not scores.capped
    assert reach(scores) <= precision
    assert scores.trials <= 4096 or reach(scores) > precision * 0.45


@pytest.mark.parametrize("trials", [1, 10, 1000, 50_000])
def test_a_fixed_number_of_trials_covers_every_probability(trials):
    every_count = Scores(star([1] * trials), np.arange(trials + 1), trials, trace=None)
    low, high = every_count.low, every_count.high
    # Coverage is least just outside the end of an interval.
    for probability in [*np.geomspace(0.01 / trials, 0.5, 200), *low[1:30] * (1 - 1e-9)]:
        (covering,) = ((low <= probability) & (probability <= high)).nonzero()
        assert stats.binom(trials, probability).pmf(covering).sum() >= 0.95


@pytest.mark.parametrize(
    ("probabilities", "rivals"),
    [
        ([0.505, 0.495], True),
        ([0.5025, 0.4975], True),
        ([0.305, 0.3, 0.295, 0.29], False),
        ([0.03, 0.002], False),
    ],
    ids=["a gap at the limit", "a gap just below it", "a close field", "an early stop"],
)
def test_stopping_early_keeps_the_coverage(probabilities, rivals):
    """A gap that is only sometimes seen at the first look is what biases a stopping rule most."""
    graph, runs = star(probabilities, rivals=rivals), 3000
    covered = np.zeros(len(probabilities))
    for rng in range(runs):
        scores = reliability(graph, 0, rng=rng, threads=1)
        covered += (scores.low[1:] <= probabilities) & (probabilities <= scores.high[1:])
    assert covered.min() >= stats.binom(runs, 0.95).ppf(0.001)


def test_two_cogs_that_a_thousand_trials_misorder():
    """A hundred domain hits, and two COGs whose true scores are 0.005 apart."""
    hits = np.random.default_rng(0).uniform(0.002, 0.03, 100)
    cogs = ["COG4235"] * 50 + ["COG3063"] * 50
    supported = 1 - np.prod(1 - 0.9 * hits.reshape(2, 50), axis=1)
    domains = [f"domain{number}" for number in range(100)]
    graph = UncertainGraph.from_edges(
        ["protein"] * 100 + domains,
        domains + cogs,
        [*hits, *[0.9] * 100],
        nodes={"COG4235": 0.45 / supported[0], "COG3063": 0.445 / supported[1]},
    )

    def is_right(**options):
        scores = reliability(graph, "protein", **options)
        return scores["COG4235"] > scores["COG3063"], scores.ranks([0, 1]).tolist()

    hasty = [is_right(trials=1000, rng=rng) for rng in range(100)]
    assert sum(not right for right, _ in hasty) > 25
    assert sum(ranks == [1, 1] for _, ranks in hasty) > 95
    assert all(is_right(rng=rng) == (True, [1, 2]) for rng in range(100))


def test_leaders_that_are_always_reached_together_tie_without_further_trials():
    graph = UncertainGraph.from_edges("sabab", "abcca", [0.5, 1, 1, 1, 1])
    scores = reliability(graph, "s")
    assert scores.trials < 40_000
    assert scores.ranks([graph.index(node) for node in "abc"]).tolist() == [1, 1, 1]


def test_a_small_gap_between_nested_answers_is_seen_at_once():
    graph = UncertainGraph.from_edges("ssa", "abb", [0.5, 0.008, 1])
    scores = reliability(graph, "s")
    assert scores.trials < 40_000
    assert scores.ranks([graph.index("b"), graph.index("a")]).tolist() == [1, 2]


def test_equal_answers_are_seldom_separated():
    graph, split = star([0.2, 0.2]), 0
    for rng in range(300):
        scores = reliability(graph, 0, rng=rng)
        assert scores.trials > 100_000 or scores.ranks([1, 2]).max() == 2
        split += scores.ranks([1, 2]).max() == 2
    assert split <= 9


def test_a_rank_is_shared_with_its_first_answer_and_not_with_a_neighbour():
    scores = reliability(star(np.linspace(0.6, 0.4, 41)), 0, trials=10_000)
    order = 1 + np.argsort(-scores.estimates[1:])
    ranks, estimates = scores.ranks(order), scores.estimates[order]
    assert 5 < len(set(ranks)) < 15
    assert all(rank in (ranks[at - 1], at + 1) for at, rank in enumerate(ranks))
    assert (estimates[ranks - 1] - estimates).max() < 0.023
    assert scores.ranks([]).tolist() == []


def test_only_the_leaders_hold_a_run_up_and_they_are_asked_for_rarely():
    graph, asked = star([0.9, 0.7, 0.5, 0.5]), []

    def top_two(estimates):
        asked.append(estimates)
        return [1, 2]

    assert reliability(graph, 0, leaders=top_two).trials < 40_000
    assert len(asked) == 1
    assert reliability(graph, 0).trials > 200_000


@pytest.mark.parametrize("cap", [1, 5000, 50_000])
def test_the_cap_ends_a_run_and_is_reported(cap):
    scores = reliability(star([0.5, 0.5]), 0, max_trials=cap)
    assert (scores.trials, scores.capped) == (cap, True)
    assert cap < 50_000 or reach(scores) <= 0.005


def test_intervals_hold_their_scores_and_stay_within_0_and_1():
    for trials in (1, 2, 1000):
        scores = reliability(star([0, 1e-3, 0.5, 0.999, 1]), 0, trials=trials)
        assert (
            np.diff([[0] * 6, scores.low, scores.estimates, scores.high, [1] * 6], axis=0) >= 0
        ).all()
        assert (scores.low < scores.high).all()


def test_ranks_follow_the_scores_and_not_the_order_given():
    assert reliability(star([0.1, 0.9, 0.5]), 0).ranks([1, 2, 3]).tolist() == [3, 1, 2]
