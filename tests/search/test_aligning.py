"""The vectorised aligner against a plain Smith-Waterman, and its statistics against BLAST's."""

import random
import re
import subprocess

import pytest
from Bio.Align import substitution_matrices
from hypothesis import given, settings
from hypothesis import strategies as st

from clusters.families import RESIDUES, relative
from credo.search.builtin import smith_waterman
from credo.search.builtin.pairs import pairing
from credo.search.builtin.significance import bits_of, evalue_of
from world import protein

BLOSUM62 = substitution_matrices.load("BLOSUM62")


def plain_score(query, target):
    """Gotoh's recurrence, a cell at a time."""
    best, above, down = 0, [0] * (len(query) + 1), [0] * (len(query) + 1)
    for residue in target:
        row, across = [0], 0
        for at, own in enumerate(query, 1):
            down[at], across = max(down[at] - 1, above[at] - 12), max(across - 1, row[-1] - 12)
            row.append(max(0, above[at - 1] + BLOSUM62[own][residue], down[at], across))
        best, above = max(best, *row), row
    return best


def check(query, target, score):
    """The alignment must be of these sequences, and must add up to its score."""
    found = pairing(query, target)
    rows = found.query, found.target
    assert query[found.query_start - 1 :].startswith(found.query.replace("-", ""))
    assert target[found.target_start - 1 :].startswith(found.target.replace("-", ""))
    pairs = sum(BLOSUM62[a][b] for a, b in zip(*rows, strict=True) if "-" not in (a, b))
    gaps = sum(11 + len(gap) for row in rows for gap in re.findall("-+", row))
    assert found.score == pairs - gaps == score


@st.composite
def related(draw):
    """Draw two sequences that share some pieces, from an alphabet that may be very small."""
    letters = draw(st.sampled_from([RESIDUES + "X", "WC", "AGS", "LIVW"]))
    pieces = draw(st.lists(st.text(letters, min_size=1, max_size=45), min_size=1, max_size=7))
    some = st.lists(st.sampled_from(pieces), min_size=1, max_size=5).map("".join)
    return draw(st.just("".join(pieces)) | some), draw(some)


@settings(derandomize=True, deadline=None, max_examples=200, database=None)
@given(related(), st.sampled_from([1, smith_waterman.BLOCK_BYTES]))
def test_the_score_is_that_of_a_plain_smith_waterman(pair, block):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(smith_waterman, "BLOCK_BYTES", block)
        check(*pair, plain_score(*pair))


def test_a_score_too_high_for_16_bits_is_exact():
    long = protein("long", 7_000)
    whole = sum(BLOSUM62[residue][residue] for residue in long)
    assert whole > 2**15
    check(long, long[:3_000] + "W" * 40 + long[3_000:], whole - 11 - 40)


def test_bits_and_evalues_are_blasts(program, write, tmp_path):
    program("blastp")
    rng, query = random.Random(0), protein("q", 300)
    targets = [relative(query, rng.uniform(0.3, 0.7), n)[: rng.randint(60, 300)] for n in range(40)]
    write("q.faa", ">q", query)
    write("r.faa", *(f">{number}\n{target}" for number, target in enumerate(targets)))
    for command in (
        "makeblastdb -in r.faa -dbtype prot -out r",
        "blastp -query q.faa -db r -comp_based_stats 0 -max_hsps 1 -evalue 1e-3 -out hits -outfmt",
    ):
        columns = ["6 sseqid score bitscore evalue"] * command.endswith("outfmt")
        arguments = ["env", "BLAST_USAGE_REPORT=false", *command.split(), *columns]
        subprocess.run(arguments, cwd=tmp_path, check=True, capture_output=True)
    rows = [line.split() for line in (tmp_path / "hits").read_text().splitlines()]
    assert len(rows) > 30
    for number, score, bits, evalue in rows:
        target = targets[int(number)]
        assert pairing(query, target).score >= int(score)
        assert bits_of(float(score)) == pytest.approx(float(bits), rel=0.01)
        ours = evalue_of(float(score), len(query), len(target), sum(map(len, targets)))
        assert ours == pytest.approx(float(evalue), rel=0.05, abs=0)
