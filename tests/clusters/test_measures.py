"""Identity, the greedy rule, Lin's similarity and the measures of a search, against oracles."""

import random
from fractions import Fraction

import numpy as np
import pytest
from Bio import Align

from clusters.families import relative
from credo import CredoError
from credo.clusters.alignment import align, greedy
from credo.clusters.evaluation import DEPTHS, Judge
from credo.clusters.functions import Functions
from credo.clusters.sequences import Sequences
from credo.clusters.settings import Weights, parse_expansion
from credo.model.progress import silent
from world import protein

ALIGNER = Align.PairwiseAligner(
    mode="local",
    substitution_matrix=Align.substitution_matrices.load("BLOSUM62"),
    open_gap_score=-12,
    extend_gap_score=-1,
)


def identity(one, other):
    return 100 * ALIGNER.align(one, other)[0].counts().identities / min(len(one), len(other))


def saved(sequences, folder):
    Sequences.save(((str(n), sequence) for n, sequence in enumerate(sequences)), folder)
    return Sequences(folder)


def test_identity_is_that_of_the_whole_alignment_table(tmp_path):
    rng, pairs = random.Random(0), []
    for n in range(150):
        one = protein(n, rng.randint(30, 600))
        other = relative(one, rng.uniform(0, 0.5), gaps=len(one) // 100)
        pairs.append((protein(-n, rng.choice([0, 300])) + one, other[rng.randrange(10) :]))
    sequences = saved([sequence for pair in pairs for sequence in pair], tmp_path)
    found, _ = align(sequences, np.arange(0, 300, 2), np.arange(1, 300, 2), 2, silent)
    gaps = np.abs(found - [identity(*pair) for pair in pairs])
    # Of alignments that score the same, Biopython need not take the one with most identities.
    residues = gaps * [min(map(len, pair)) for pair in pairs] / 100
    assert residues.max() < 3.5 and np.mean(gaps < 1e-9) > 0.9


def test_odd_sequences_align(tmp_path):
    head = protein(1)
    sequences = saved([head, head + protein(2), "M", "X" * 40, "UOBZJ" + head[:45]], tmp_path)
    found, spanned = align(sequences, np.array([0, 0, 3, 0]), np.array([1, 2, 3, 4]), 1, silent)
    assert found[[0, 2, 3]].tolist() == [100, 0, 90]
    assert spanned[[0, 3]].tolist() == [150, 45]


def test_groups_are_split_as_the_papers_rule_would(tmp_path):
    rng, proteins = random.Random(1), [protein(n, 300) for n in range(3)]
    for n in range(50):
        proteins.append(relative(rng.choice(proteins), rng.uniform(0.05, 0.35), n, gaps=1))
    expected = []
    for n in sorted(range(len(proteins)), key=lambda n: -len(proteins[n])):
        if all(identity(proteins[other], proteins[n]) < 60 for other in expected):
            expected.append(n)
    members = np.arange(len(proteins))
    chosen, found = greedy(saved(proteins, tmp_path), members * 0, members, 60, 2, silent)
    assert set(chosen) == set(expected) and len(expected) > 6
    assert found.min() >= 60
    assert all(len(proteins[leader]) >= len(proteins[n]) for n, leader in enumerate(chosen))


def test_lins_similarity_is_that_of_goatools(shared, tmp_path):
    import csv
    import gzip

    from goatools import semantic
    from goatools.obo_parser import GODag

    folder = shared / "benchmarks/swissprot"
    (tmp_path / "go.obo").write_bytes(gzip.decompress((folder / "go.obo.gz").read_bytes()))
    dag, terms = GODag(str(tmp_path / "go.obo"), prt=None), {}
    functions = {t.id: t for t in dag.values() if t.namespace == "molecular_function"}
    with gzip.open(folder / "truth.tsv.gz", "rt") as table:
        for row in csv.DictReader(table, delimiter="\t"):
            if row["term"] in functions and functions[row["term"]].parents:
                terms.setdefault(row["protein"], set()).add(row["term"])
    parents = {id: [parent.id for parent in term.parents] for id, term in functions.items()}
    ours = Functions({id: frozenset(own) for id, own in terms.items()}, parents, {})
    counts = semantic.TermCounts(dag, terms)

    def lin(one, other):
        """goatools takes the deepest common ancestor, which may not be the most informative."""
        common = semantic.common_parent_go_ids([one, other], dag)
        shared = max(semantic.get_info_content(term, counts) for term in common)
        value = 2 * shared / sum(semantic.get_info_content(t, counts) for t in (one, other))
        agree.append(value == pytest.approx(semantic.lin_sim(one, other, dag, counts) or 0))
        return value

    rng, agree = random.Random(0), []
    for one, other in (rng.sample(sorted(terms), 2) for _ in range(200)):
        expected = np.mean([lin(a, b) for a in terms[one] for b in terms[other]])
        assert ours.similarity(one, other) == pytest.approx(expected)
    assert np.mean(agree) > 0.95


def test_the_measures_follow_the_papers_equations():
    rng, size = random.Random(0), 900
    clusters = [list(range(n, n + rng.randint(1, 3))) for n in range(0, size, 3)]
    found = [rng.sample(clusters, count) for count in (0, 4, 30, 250)]
    gold = [set(rng.sample(range(size), 600)) for _ in found]
    selves = [-1, -1, found[2][0][0], found[3][5][-1]]
    rows = [(q, t, c[0]) for q, own in enumerate(found) for c in own for t in (*c, c[0])]
    relevant = np.array([(q, t) for q, own in enumerate(gold) for t in own])
    judge = Judge(np.arange(size), np.array(selves), *relevant.T)
    measured = judge.measure("", *np.array(rows).T)

    gold = [own - {self} for own, self in zip(gold, selves, strict=True)]
    found = [
        [rest for cluster in own if (rest := set(cluster) - {self})]
        for own, self in zip(found, selves, strict=True)
    ]
    answered = list(zip(found, gold, strict=True))[1:]
    for k in DEPTHS:
        equal = [np.mean([len(c & g) / len(c) for c in own[:k]]) for own, g in answered]
        weight = [
            sum(len(c) / sum(map(len, own[:k])) * len(c & g) / len(c) for c in own[:k])
            for own, g in answered
        ]
        assert measured.equal[k] == pytest.approx(np.mean(equal))
        assert measured.weight[k] == pytest.approx(np.mean(weight))
    sets = [(set().union(*own), g) for own, g in zip(found, gold, strict=True)]
    assert measured.pairs == sum(len(e) for e, _ in sets)
    assert measured.precision == pytest.approx(np.mean([len(e & g) / len(e) for e, g in sets[1:]]))
    assert measured.recall == pytest.approx(np.mean([len(e & g) / len(g) for e, g in sets]))
    assert measured.jaccard == pytest.approx(np.mean([len(e & g) / len(e | g) for e, g in sets]))


def test_weights_and_shares_are_read_as_people_type_them():
    assert Weights.of(None, None) == (100, 0)
    assert Weights.of(80, None) == Weights.of(None, 20) == Weights.of(0.8, 0.2) == (80, 20)
    assert Weights.of(0, None) == (0, 100)
    typed = ("30%", "30", "12.5 %", "1%", "None", "all", "aligned")
    shares = [Fraction(3, 10), Fraction(3, 10), Fraction(1, 8), Fraction(1, 100), 0, 1, None]
    assert list(map(parse_expansion, typed)) == shares
    for weights in ((None, 0.2), (120, None), (0, 0), (-1, 2), (float("nan"), 1)):
        with pytest.raises(CredoError):
            Weights.of(*weights)
    for share in ("0.3", "101%", "-5%", "nan", "", "half"):
        with pytest.raises(CredoError, match="such as 30%"):
            parse_expansion(share)
