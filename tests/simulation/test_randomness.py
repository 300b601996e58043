import numba
import numpy as np
import pytest

from credo.simulation.cascade.shots import GUIDE_BITS, SINGLE, UNSURE, shot_tables
from credo.simulation.randomness import STREAM_WORDS, advance, open_stream, toss
from credo.simulation.vectors import WORDS, load, store
from simulation.oracles import assert_plausible


@numba.njit
def run_stream(key, block, state, words):
    stream = open_stream(key, block)
    for row, vector in enumerate(stream[:3]):
        store(state, row, vector)
    for row in range(len(words)):
        vector, stream = advance(stream)
        store(words, row, vector)


@numba.njit
def toss_rows(probability, rows):
    stream = open_stream(1, 0)
    for row in range(len(rows)):
        kept, stream = toss(probability, load(rows, row), stream)
        store(rows, row, kept)


def test_each_word_of_a_stream_is_numpys_sfc64():
    state, words = (np.zeros((rows, STREAM_WORDS), np.uint64) for rows in (3, 100))
    run_stream(12345, 6, state, words)
    assert len(set(state.ravel())) == state.size
    for column in range(STREAM_WORDS):
        reference = np.random.SFC64()
        start = np.array([*state[:, column], 1], np.uint64)
        reference.state = reference.state | {"state": {"state": start}}
        assert words[:, column].tolist() == reference.random_raw(100).tolist()


@pytest.mark.parametrize("density", [1, 0.1, 0.005])
@pytest.mark.parametrize("probability", [0, 1e-5, 0.1, 0.5, 0.625, 2 / 3, 1 - 1e-5, 1])
def test_a_toss_keeps_its_share_of_the_lanes_and_no_others(probability, density):
    pattern = np.packbits(np.random.default_rng(0).random((100, 64 * WORDS)) < density)
    lanes = np.tile(pattern.view(np.uint64).reshape(-1, WORDS), (500, 1))
    kept = lanes.copy()
    toss_rows(float(probability), kept)
    assert not (kept & ~lanes).any()
    offered, taken = (int(np.bitwise_count(rows).sum()) for rows in (lanes, kept))
    assert_plausible(taken, offered, probability)


def test_the_guide_says_what_the_thresholds_do():
    thresholds, guide = shot_tables()
    width = 2 ** (32 - GUIDE_BITS)
    for level in range(SINGLE, len(thresholds)):
        row = guide.reshape(-1, 2**GUIDE_BITS)[level]
        (sure,) = (row != UNSURE).nonzero()
        assert len(sure) > 0.95 * len(row)
        for bits in sure * width, sure * width + width - 1:
            assert ((bits[:, None] >= thresholds[level]).sum(axis=1) == row[sure]).all()
