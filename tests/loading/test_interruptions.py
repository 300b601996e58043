"""Commands that are killed, or that run against each other."""

import os
import signal
import threading
import time

import pytest

import credo
from credo.store import settling
from credo.store.connection import Connection
from credo.writing import replacing
from credo_cypher import query
from world import DNA, HEADER, KINASE, ONTOLOGY, A, contents, hit, protein, scores


@pytest.fixture
def annotate(db, write):
    db.load(write("go.obo", *ONTOLOGY), write("t.tsv", HEADER, (A, KINASE)))
    query, hits = write("q.faa", ">q", protein(1)), write("hits.tsv", hit("q", A, 4000))
    return lambda: scores(next(db.annotate(query, hits=hits)))


def test_a_load_under_way_is_unseen_and_a_killed_one_leaves_no_trace(db, cli, write, annotate):
    expected, before = annotate(), contents(db)
    rows = ((f"p{i % 500}", f"GO:{i // 500:07}") for i in range(400_000))
    with cli.start("load", write("t.tsv", HEADER, (A, DNA), *rows)) as loading:
        try:
            while not db.cypher("MATCH (r:Record {id: 'local:p1'}) RETURN 1"):
                assert loading.poll() is None
                time.sleep(0.05)
            assert annotate() == expected
            assert loading.poll() is None
        finally:
            loading.send_signal(signal.SIGKILL)
    (report,) = db.load(write("t.tsv", HEADER, (A, KINASE)))
    assert report.outcome == "unchanged"
    assert contents(db) == before


def test_a_lock_waits_for_the_last_commit_of_a_holder_that_died(db, project):
    with credo.connect(project) as dead:
        graph, began = dead.graph(), threading.Event()

        def slow(transaction):
            transaction.run("graph/add_lock", id="late")
            began.set()
            time.sleep(1)

        with graph.locked("the datasets"):
            # Only a holder's own writers work under its lock.
            (writers := graph.connection.writers(1)).submit(graph.connection.transact, slow)
            began.wait()
        with db.graph().locked("the datasets"):
            assert db.cypher("MATCH (n:Credo {id: 'late'}) RETURN n")
        writers.shutdown()


@pytest.mark.parametrize("change", ["load", "profile"])
def test_the_next_command_finishes_a_change_that_was_decided(
    db, write, annotate, monkeypatch, change
):
    with monkeypatch.context() as patch:
        patch.setattr(settling, "_settle", lambda graph: None)
        if change == "load":
            db.load(write("t.tsv", HEADER, (A, DNA)))
        else:
            db.apply_profile(write("p.toml", "name = 'p'", "links.HAS_FUNCTION.qs = 0"))
    assert KINASE not in annotate()
    links = db.cypher("MATCH ()-[l:HAS_FUNCTION]->(t) RETURN t.id AS id, l.qs AS qs")
    assert links == [{"id": DNA, "qs": 1} if change == "load" else {"id": KINASE, "qs": 0}]


def test_a_chunk_that_is_sent_twice_is_stored_once(db, write, monkeypatch):
    transact = Connection.transact

    def twice(connection, work):
        result = transact(connection, work)
        return transact(connection, work) if "Staging._once" in work.__qualname__ else result

    monkeypatch.setattr(Connection, "transact", twice)
    db.load(write("t.tsv", HEADER, (A, DNA)))
    assert db.cypher("MATCH ()-[l:HAS_FUNCTION]->() RETURN count(l) AS n") == [{"n": 1}]


def test_scoring_begins_again_if_the_graph_changes_under_it(
    db, project, write, annotate, monkeypatch
):
    from credo.pipeline.scorer import Scorer

    write_rankings, pending = Scorer._write, [write("t.tsv", HEADER, (A, DNA))]

    def overtaken(*arguments):
        with credo.connect(project) as other:
            other.load(*pending)
        pending.clear()
        return write_rankings(*arguments)

    monkeypatch.setattr(Scorer, "_write", overtaken)
    found = annotate()
    assert DNA in found and KINASE not in found
    assert db.rank("q").current


def test_two_loads_at_once_take_turns(db, cli, write):
    paths = [
        write(f"{n}/t.tsv", HEADER, *((f"p{i}", f"COG000{n}") for i in range(3000))) for n in "12"
    ]
    for process in [cli.start("load", path, "--same-ids") for path in paths]:
        assert process.communicate() and process.returncode == 0
    assert [(d["name"], d["links"]) for d in db.datasets()] == [("t.tsv", 3000), ("t.tsv-2", 3000)]
    assert db.cypher("MATCH (p:Protein) RETURN count(p) AS n") == [{"n": 3000}]


def test_a_newer_format_is_refused(db, project):
    db.cypher("MATCH (graph:Credo {id: 'graph'}) SET graph.format = graph.format + 1")
    with pytest.raises(credo.ServerError, match="upgrade Credo"), credo.connect(project) as later:
        later.datasets()


def test_someone_elses_nodes_are_not_taken_for_credos(db, project):
    db.cypher("MATCH (n:Credo) DELETE n WITH count(*) AS done CREATE (:Dataset {name: 'theirs'})")
    with pytest.raises(credo.ServerError, match=":Dataset nodes"), credo.connect(project) as later:
        later.datasets()


def test_an_index_that_has_failed_is_made_again(db, write, annotate):
    expected = annotate()
    db.cypher("DROP INDEX credo_checksum")
    db.cypher("CREATE (:Junk)-[:DESCRIBES {checksum: $long}]->(:Junk)", long="x" * 20_000)
    with pytest.raises(credo.ServerError):
        db.cypher(query("records/checksum_index"))
        db.cypher("CALL db.awaitIndexes()")
    db.cypher("MATCH (n:Junk) DETACH DELETE n")
    db.remove_batch("q.faa")
    assert annotate() == expected


def test_what_a_killed_command_was_writing_is_cleared_away(write):
    dead, living = (write(f".part-{pid}-out[1].tsv") for pid in (2**22 + 1, os.getppid()))
    with replacing(dead.with_name("out[1].tsv")):
        assert living.exists() and not dead.exists()
