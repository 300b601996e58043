"""What would run for days is refused at once."""

import pytest

import credo
from credo.options import Settings


def test_the_number_of_trials_is_limited():
    with pytest.raises(credo.CredoError, match="`trials` must be from 1 to 100,000,000"):
        Settings(trials=100_000_001)
    graph = credo.UncertainGraph.from_edges("a", "b", [0.5])
    with pytest.raises(credo.CredoError, match="trials must be at most 1,000,000,000"):
        credo.reliability(graph, "a", trials=10**15)
