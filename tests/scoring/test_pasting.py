"""Sequences that are typed or piped."""

import gzip
import io
import os
import subprocess
import sys

import pytest

import credo
from world import DNA, HEADER, A, mutant, protein, scores

QUERY = mutant(protein(1))


@pytest.fixture(autouse=True)
def reference(db, write):
    db.load(write("p.faa", f">{A}", protein(1)), write("t.tsv", HEADER, (A, DNA)))


def test_every_way_of_giving_one_sequence_gives_the_same_answers(db, write):
    expected = scores(next(db.annotate(write("q.faa", ">q", QUERY))), "go_term")
    assert DNA in expected
    for rankings in (
        db.annotate(sequence=QUERY.lower() + "*"),
        db.annotate(sequence=f">named\n{QUERY}"),
        db.annotate(io.BytesIO(gzip.compress(f">zipped\n{QUERY}\n".encode()))),
        db.annotate(write("bare.txt", QUERY[:60], QUERY[60:])),
    ):
        assert [scores(ranking, "go_term") for ranking in rankings] == [expected]
    assert len(db.batches()) == 5
    assert db.rank("bare").batch == "bare.txt"


def test_the_command_takes_standard_input_and_a_sequence(db, cli):
    piped = subprocess.run(
        [sys.executable, "-m", "credo_cli", "annotate", "-"],
        input=QUERY,
        env=os.environ | cli.environment,
        capture_output=True,
        text=True,
        check=True,
    )
    assert DNA in piped.stdout
    assert cli("annotate", "--sequence", QUERY).stdout == piped.stdout
    assert len(db.batches()) == 1
    assert "either a FASTA file or a sequence" in cli.refusal("annotate")


def test_a_fault_is_not_blamed_on_a_temporary_file(db):
    with pytest.raises(credo.InputError, match=r"^the sequence\b.*nucleotides"):
        db.annotate(sequence=">dna\n" + "ACGT" * 40)
