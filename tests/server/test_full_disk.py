"""A workspace on a small file system of its own, which only root can mount."""

import subprocess
from contextlib import suppress

import pytest

import credo
from world import DNA, HEADER, ONTOLOGY, A, contents


@pytest.fixture
def small(tmp_path):
    (folder := tmp_path / "small").mkdir()
    mounting = f"mount -t tmpfs -o size=200m tmpfs '{folder}'"
    if subprocess.run(mounting, shell=True, capture_output=True, check=False).returncode:
        pytest.skip("a file system cannot be mounted here")
    try:
        yield folder
    finally:
        with suppress(credo.CredoError):
            credo.connect(folder).server.stop()
        subprocess.run(["umount", "--lazy", folder], check=True)


def test_the_words_of_a_full_disk_in_a_statement_end_no_server(db, cli):
    running = db.server.status()
    assert "Invalid input" in cli.refusal("cypher", "RETURN 'No space left' AS x ORDR BY x")
    assert db.server.status() == running


def test_a_full_disk_is_named_and_costs_nothing(small, command_in, write):
    run, ballast = command_in(small), small / "ballast"
    terms = write("t.tsv", HEADER, *((f"{A}{n}", DNA) for n in range(2_000)))
    with credo.connect(small) as db:
        db.load(write("go.obo", *ONTOLOGY))
        before = contents(db)
    with pytest.raises(OSError, match="No space"):
        ballast.write_bytes(bytes(200 << 20))
    assert "its disk is full" in run.refusal("load", terms)
    assert "is full; make room" in run.refusal("datasets")
    ballast.unlink()
    with credo.connect(small) as db:
        db.datasets()
        assert not db.server.home.halted_file.exists()
        assert contents(db) == before
        assert db.load(terms)[0].links.total() == 2_000
