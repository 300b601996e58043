"""The search among vectors, its learnt scale, and the order of embedding."""

import numpy as np
import pytest

from credo.embedding import index as indexing
from credo.embedding.index import Index, write_index
from credo.embedding.order import distinct, most_useful_first
from credo.embedding.scale import Scale
from credo.embedding.space import Space
from credo.embedding.vectors import Vectors
from credo.model.progress import silent
from credo.store.donors import Donor

RNG = np.random.default_rng
FAMILIES, SIZE = 40, 48
CENTRES = RNG(0).normal(size=(FAMILIES, SIZE))


def members(count, noise, rng):
    return (
        5 + CENTRES[np.arange(count) % FAMILIES] + RNG(rng).normal(0, noise, (count, SIZE))
    ).astype("f2")


def donor(name, *terms, length=100, experiments=0, clusters=(), checksum=None):
    return Donor(name, checksum or name, length, terms, experiments, clusters)


@pytest.fixture
def indexed(tmp_path_factory):
    def build(vectors, decoys=()):
        folder = tmp_path_factory.mktemp("index")
        donors = [donor(f"p{n:03}", f"family {n % FAMILIES}") for n in range(len(vectors))]
        stored = Vectors(folder / "vectors.sqlite")
        stored.add("reference", {d.checksum: v for d, v in zip(donors, vectors, strict=True)})
        stored.add("decoy", {str(n): vector for n, vector in enumerate(decoys)})
        write_index(folder, donors, stored, silent)
        return Index(folder)

    return build


def test_neighbours_are_those_of_a_plain_search_whatever_the_portions(indexed, monkeypatch):
    vectors, queries = members(400, 0.5, 1), members(30, 0.5, 2)
    whole = list(indexed(vectors).nearest(queries, 5))
    space = Space.of(vectors)
    rows, asked = ((x - space.mean) / space.deviation @ space.whitening for x in (vectors, queries))
    cosines = asked @ rows.T / np.outer(*(np.linalg.norm(x, axis=1) for x in (asked, rows)))
    for found, expected in zip(whole, cosines, strict=True):
        own = [expected[int(neighbour.id[1:])] for neighbour in found]
        assert [each.cosine for each in found] == pytest.approx(own, abs=0.01)
        assert own == pytest.approx(np.sort(expected)[::-1][:5], abs=0.01)
    monkeypatch.setattr(indexing, "_ROWS_AT_ONCE", 3)
    monkeypatch.setattr(indexing, "_QUERIES_AT_ONCE", 7)
    assert list(indexed(vectors).nearest(queries, 5)) == whole


def test_a_model_that_knows_nothing_earns_no_trust(indexed):
    good, blind = (
        next(indexed(members(400, noise, 1)).nearest(members(1, noise, 2), 1))[0].chance
        for noise in (0.3, 100)
    )
    assert good > 0.9
    assert blind < 0.1


def test_each_neighbour_knows_the_nearest_decoy(indexed):
    queries = members(2, 1, 2)
    (first,), (second,) = indexed(members(400, 0.5, 1), decoys=queries[:1]).nearest(queries, 1)
    assert first.decoy == 1 > first.cosine
    assert second.decoy < second.cosine


@pytest.mark.parametrize("vectors", [members(1, 1, 1), np.ones((3, SIZE))])
def test_a_reference_with_no_variance_gives_no_neighbours(indexed, vectors):
    assert list(indexed(vectors).nearest(members(1, 1, 2), 3)) == [[]]


def test_the_scale_is_recovered_from_examples():
    cosines = RNG(0).uniform(0, 1, 20_000)
    shares = RNG(1).random(len(cosines)) < Scale(-7, 11).shares(cosines)
    assert Scale.fit(cosines, shares) == pytest.approx((-7, 11), rel=0.05)


def test_the_best_annotated_of_each_group_comes_before_the_rest():
    donors = [
        donor("long", "f", "g", length=300),
        donor("same terms", "a", "b", length=110),
        donor("same cluster", "a", "b", "c", clusters=("x",), length=150),
        donor("plain", "a", "b"),
        donor("studied", "d", experiments=1, clusters=("x",)),
        donor("same sequence", "e", checksum="plain"),
    ]
    order = [each.id for each in most_useful_first(distinct(donors))]
    assert order == ["studied", "plain", "long", "same cluster", "same terms"]
