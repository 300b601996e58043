"""The graphs to measure on: real ones from a folder, and generated ones of many shapes."""

import gzip
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from credo.simulation import UncertainGraph

REAL_SEEDS = {
    "biomine_alzheimer": "hgnc_620",
    "krogan_extended": "YDR381W",
    "nell": "geopoliticallocation:new",
    "irefindex": "TP53",
    "lastfm": "1048",
    "nethept": "100",
}


class Edges(NamedTuple):
    """A graph as every contestant receives it. The nodes are certain, and the seed is node 0."""

    sources: np.ndarray
    targets: np.ndarray
    probabilities: np.ndarray
    groups: np.ndarray | None = None

    @property
    def size(self) -> int:
        return int(max(self.sources.max(), self.targets.max())) + 1

    def graph(self) -> UncertainGraph:
        return UncertainGraph.from_arrays(np.ones(self.size), *self)


def read_real(folder: Path, name: str) -> Edges:
    with gzip.open(folder / f"{name}.tsv.gz", "rt") as lines:
        sources, targets, probabilities = zip(*map(str.split, list(lines)[1:]), strict=True)
    labels = dict.fromkeys((REAL_SEEDS[name], *sources, *targets))
    indices = {label: index for index, label in enumerate(labels)}
    tails, heads = (np.array([indices[label] for label in ends]) for ends in (sources, targets))
    return Edges(tails, heads, np.array(probabilities, float))


def one_way(sources: np.ndarray, targets: np.ndarray, probability: float | np.ndarray) -> Edges:
    return Edges(sources, targets, np.full(len(sources), probability))


def union(*parts: Edges) -> Edges:
    return Edges(*(np.concatenate([part[column] for part in parts]) for column in range(3)))


def both_ways(edges: Edges) -> Edges:
    return union(edges, Edges(edges.targets, edges.sources, edges.probabilities))


def chain(length: int, probability: float) -> Edges:
    return one_way(np.arange(length), np.arange(length) + 1, probability)


def star(leaves: int, probability: float | np.ndarray) -> Edges:
    return one_way(np.zeros(leaves, int), np.arange(leaves) + 1, probability)


def tree(size: int, probability: float) -> Edges:
    return one_way(np.arange(size - 1) // 2, np.arange(1, size), probability)


def grid(rows: int, columns: int, probability: float) -> Edges:
    """Undirected, with the seed in the middle."""
    middle = rows // 2 * columns + columns // 2
    nodes = np.roll(np.arange(rows * columns), middle).reshape(rows, columns)
    across = one_way(nodes[:, :-1].ravel(), nodes[:, 1:].ravel(), probability)
    return both_ways(union(across, one_way(nodes[:-1].ravel(), nodes[1:].ravel(), probability)))


def random_graph(size: int, degree: int, probability: float) -> Edges:
    """Each node has `degree` edges to any others. It is critical at probability 1 / degree."""
    targets = np.random.default_rng(0).integers(size, size=size * degree)
    return one_way(np.arange(size).repeat(degree), targets, probability)


def behind_one_edge(edges: Edges, probability: float) -> Edges:
    """A trial reaches either nothing or whatever it would have from the old seed."""
    shifted = Edges(edges.sources + 1, edges.targets + 1, edges.probabilities)
    return union(chain(1, probability), shifted)


def annotation(homologs: int, terms: int, number: int = 0, *, rivals: bool = False) -> Edges:
    """A seed, homologs with ten annotations each, and an ontology of certain edges above those."""
    rng = np.random.default_rng(number)
    shares = rng.uniform(0.8, 1, homologs)
    hits = star(homologs, shares / shares.sum() if rivals else shares)
    first = homologs + 1
    # Homologs tend to agree, so a few terms have most of the annotations.
    pool, weights = first + rng.permutation(terms // 2), 1 / np.arange(1, terms // 2 + 1) ** 1.5
    annotated = [rng.choice(pool, 10, False, weights / weights.sum()) for _ in range(homologs)]
    evidence = rng.choice([0.5, 0.9, 1], 10 * homologs)
    claims = one_way(hits.targets.repeat(10), np.concatenate(annotated), evidence)
    children = np.arange(first, first + terms - 1).repeat(rng.integers(1, 3, terms - 1))
    parents = np.minimum(children + rng.integers(1, 30, len(children)), first + terms - 1)
    edges = union(hits, claims, one_way(children, parents, 1.0))
    return edges._replace(groups=np.where(edges.sources == 0, 0, -1) if rivals else None)


SHAPES: dict[str, Callable[[], Edges]] = {
    "one edge, 0.5": lambda: chain(1, 0.5),
    "chain of 100,000, 0.99": lambda: chain(100_000, 0.99),
    "chain of 100,000, 0.9999": lambda: chain(100_000, 0.9999),
    "chain of 100,000 both ways, 0.999": lambda: both_ways(chain(100_000, 0.999)),
    "chain of 2,000,000, 0.9": lambda: chain(2_000_000, 0.9),
    "chain of 2,000,000 both ways, 0.999": lambda: both_ways(chain(2_000_000, 0.999)),
    "strip 3 x 30,000, 0.95": lambda: grid(3, 30_000, 0.95),
    "grid 15 x 15, 0.01": lambda: grid(15, 15, 0.01),
    "grid 300 x 300, 0.4": lambda: grid(300, 300, 0.4),
    "grid 300 x 300, 0.5 (critical)": lambda: grid(300, 300, 0.5),
    "grid 300 x 300, 0.7": lambda: grid(300, 300, 0.7),
    "grid 1,000 x 1,000, 0.48": lambda: grid(1000, 1000, 0.48),
    "star of 100,000, 0.00001": lambda: star(100_000, 1e-5),
    "star of 100,000, 0.5": lambda: star(100_000, 0.5),
    "binary tree of 2^18, 0.5 (critical)": lambda: tree(2**18, 0.5),
    "random 100,000 x 5, 0.2 (critical)": lambda: random_graph(100_000, 5, 0.2),
    "random 100,000 x 5, 0.23": lambda: random_graph(100_000, 5, 0.23),
    "random 100,000 x 5, 0.5": lambda: random_graph(100_000, 5, 0.5),
    "random 500 x 500, 0.002 (critical)": lambda: random_graph(500, 500, 0.002),
    "random 10,000 x 10, 0.5": lambda: random_graph(10_000, 10, 0.5),
    "random 10,000 x 10, 0.5, behind 0.01": lambda: behind_one_edge(
        random_graph(10_000, 10, 0.5), 0.01
    ),
    "random 10,000 x 10, 0.9, behind 0.002": lambda: behind_one_edge(
        random_graph(10_000, 10, 0.9), 0.002
    ),
    "annotation, 25 homologs": lambda: annotation(25, 400),
    "annotation, 500 homologs": lambda: annotation(500, 3000),
}
