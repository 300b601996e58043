"""A workspace on a small file system of its own, which only root can mount."""

import shutil
import subprocess
from contextlib import closing, suppress

import pytest

import credo
from credo.admin.dump_file import read_blocks
from credo.store.connection import Connection, HaltedError
from server.graphs import until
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


def test_no_stop_garbles_the_log_after_browser_has_filled_the_disk(small, command_in, write):
    run, ballast, home = command_in(small), small / "ballast", small / ".credo/neo4j"

    def halt(address):
        """Have a write fail halfway, by a client that Credo knows nothing of, and make room."""
        ballast.write_bytes(bytes(shutil.disk_usage(small).free - (256 << 10)))
        with closing(Connection(address)) as browser, pytest.raises(HaltedError):
            list(browser.stream("UNWIND range(1, 50000) AS n CREATE (:Mine {n: n})", {}))
        ballast.unlink()
        return (home / "data/transactions/neo4j/neostore.transaction.db.0").read_bytes()

    def stop_with_a_job():
        with subprocess.Popen(["sleep", "600"]) as job:
            db.stop_with(job.pid)
            job.kill()
        until((home / "halted").exists)

    with credo.connect(small) as db:
        db.load(write("go.obo", *ONTOLOGY))
        before = contents(db)
        for stop in (lambda: run("db", "stop"), stop_with_a_job):
            db.close()
            log = halt(db.server.start())
            if stop is stop_with_a_job:
                db.dump(small / "halted.dump")
                assert b"DNA binding" in b"".join(read_blocks(small / "halted.dump"))
            stop()
            assert not db.server.status()
            assert (home / "data/transactions/neo4j/neostore.transaction.db.0").read_bytes() == log
            assert contents(db) == before

        ballast.write_bytes(bytes(shutil.disk_usage(small).free - (10 << 20)))
        assert "has no room" in run.refusal("db", "dump", "other.dump")
        with pytest.raises(OSError, match="No space"):
            (small / "rest").write_bytes(bytes(20 << 20))
        run("db", "stop")
        assert not db.server.status()
