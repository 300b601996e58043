import gzip

import numpy as np
import pytest

from credo.simulation import reliability
from simulation.oracles import assert_same_source, independent, monte_carlo


@pytest.mark.parametrize(
    ("name", "seed", "plain_trials", "mean_reached", "error"),
    [
        ("biomine_alzheimer", "hgnc_620", 3000, 927.2, 0.2),
        ("irefindex", "TP53", 150, 12_917.6, 0.4),
        ("krogan_extended", "YDR381W", 1500, 2350.6, 0.1),
        ("nell", "geopoliticallocation:new", 1000, 5943.9, 0.6),
        ("lastfm", "1048", 2000, 3.439, 0.002),
        ("nethept", "100", 2000, 7.087, 0.004),
    ],
)
def test_scores_agree_with_plain_monte_carlo(shared, name, seed, plain_trials, mean_reached, error):
    """Node by node with a short run made here, and in total with a long one made elsewhere."""
    with gzip.open(shared / "graphs" / f"{name}.tsv.gz", "rt") as lines:
        sources, targets, probabilities = zip(*map(str.split, list(lines)[1:]), strict=True)
    indices = {label: at for at, label in enumerate(dict.fromkeys((seed, *sources, *targets)))}
    tails, heads = ([indices[label] for label in ends] for ends in (sources, targets))
    case = independent(tails, heads, map(float, probabilities))

    trials = 100_000 if mean_reached > 100 else 20_000_000
    scores = reliability(case.graph(), 0, trials=trials)
    counts = np.rint(scores.estimates * trials).astype(int)
    assert_same_source(counts, trials, monte_carlo(case, plain_trials), plain_trials)
    assert scores.estimates.sum() - 1 == pytest.approx(mean_reached, abs=5 * error)
