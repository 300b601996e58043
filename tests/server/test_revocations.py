"""No restore brings a revoked token back."""

import re
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from threading import Event

import pytest
import requests

import credo
from credo.admin.revocations import merge
from credo.store.tokens import TokenHistory, held_history, read_history, write_history
from server.graphs import until

FORMATS = Path(__file__).with_name("formats")


def history(db):
    return read_history(db.graph().connection)


def restore(db, dumped):
    """Do to the tokens what a restore does, without its two starts of Neo4j."""
    own, connection = history(db), db.graph().connection
    db.cypher("MATCH (n:Credo) WHERE n.id <> 'graph' DELETE n")
    write_history(connection, dumped)
    write_history(connection, merge(own, dumped))


def forget_issue(db):
    """Make the tokens look as Credo 0.2 has made them."""
    db.cypher("MATCH (n:Credo) WHERE n.issued IS NOT NULL DELETE n")


@pytest.mark.parametrize("is_old", [False, True])
@pytest.mark.parametrize("is_deleted", [False, True])
def test_a_revocation_outlasts_any_number_of_restores(db, is_old, is_deleted):
    empty, ann, bob = history(db), db.create_token("Ann"), db.create_token("Bob", "curate")
    if is_old:
        forget_issue(db)
    both = history(db)
    if is_deleted:
        db.cypher("MATCH (t:Token {name: 'Bob'}) DELETE t")
    else:
        db.revoke_token("Bob")
    for dump in (both, empty, both):
        restore(db, dump)
        assert db.tokens(ann) and not db.tokens(bob)
    again = db.create_token("Bob")
    restore(db, both)
    assert db.tokens(again)[0].role == "read" and not db.tokens(bob)


def test_another_workspaces_dump_brings_its_tokens_and_its_revocations(db):
    db.create_token("Ann")
    mirror = history(db)
    db.revoke_token("Ann")
    db.create_token("Bob")
    assert [token["name"] for token in merge(mirror, history(db)).tokens] == ["Bob"]
    assert not merge(TokenHistory(is_lost=True), history(db)).tokens


def test_no_token_is_revoked_unseen_while_a_restore_reads_them(db):
    db.create_token("Ann")
    with credo.connect(db.workspace.path) as other, ThreadPoolExecutor() as pool:
        other.tokens()
        with held_history(db.graph().connection):
            revoking = pool.submit(other.revoke_token, "Ann")
            assert not wait([revoking], timeout=1).done
        revoking.result()


def test_a_command_that_a_restore_has_overtaken_writes_no_more(db):
    graph = db.graph()
    with graph.locked("the datasets"):
        list(graph.connection.stream("MATCH (n:Credo) WHERE n.holder IS NOT NULL DELETE n", {}))
        with pytest.raises(credo.ServerError, match="run this again"):
            db.create_token("Ann")


def test_a_service_never_takes_a_revoked_token_whatever_becomes_of_a_restore(tmp_path, command_in):
    run, db, done = command_in(tmp_path), credo.connect(tmp_path), Event()
    scratch = db.server.home.path / "scratch"

    def status(secret):
        with requests.Session() as session:
            session.trust_env = False
            headers = {"Authorization": f"Bearer {secret}"}
            return session.get(f"{address}/jobs", headers=headers, timeout=90).status_code

    def keep_trying():
        seen = set()
        while not done.wait(0.05):
            seen.add(status(bob))
        return seen

    def scratch_servers():
        return [server for server in credo.servers() if server.workspace == str(scratch)]

    run("db", "start")
    try:
        cy, bob = db.create_token("Cy"), db.create_token("Bob")
        db.dump(tmp_path / "graph.dump")
        db.revoke_token("Bob")
        db.cypher("CREATE (:Mine)")
        db.close()
        with run.start("serve", "--port", 0) as service, ThreadPoolExecutor() as pool:
            try:
                address = re.search(r"http://[\d.:]+", service.stderr.readline())[0]
                trying = pool.submit(keep_trying)
                with run.start("db", "restore", "graph.dump", "--replace") as killed:
                    until(lambda: (scratch / "neo4j/data/databases/neo4j").exists())
                    assert scratch_servers()
                    killed.kill()
                until(lambda: not scratch.exists() and not scratch_servers(), seconds=10)
                assert db.cypher("MATCH (n:Mine) RETURN n")

                said = run("db", "restore", "graph.dump", "--replace").stderr
                assert "brings: none" in said and "revoked them: Bob" in said
                until(lambda: status(cy) == 200)
                assert status(bob) == 401 and not db.cypher("MATCH (n:Mine) RETURN n")
            finally:
                done.set()
                wait([trying])
                service.kill()
            assert 401 in trying.result() and 200 not in trying.result()

        # The workspace has had tokens, so Ann's may be one that Credo 0.2 has revoked here.
        db.close()
        assert not db.restore(FORMATS / "1.dump", replace=True)
        assert [token.name for token in db.tokens()] == ["Cy"]
    finally:
        db.close()
        with suppress(credo.CredoError):
            db.server.stop(at_once=True)


def test_a_restore_over_a_graph_that_cannot_be_read_brings_no_token(tmp_path, command_in):
    run, server = command_in(tmp_path), credo.connect(tmp_path).server
    server.create()
    for name in ("databases", "transactions"):
        (server.home.data / name).parent.mkdir(exist_ok=True)
        (server.home.data / name).write_text("no store")
    said = run("db", "restore", FORMATS / "1-blocks.dump", "--replace").stderr
    assert "Cannot tell which tokens" in said and "revoked them: Ann" in said
    assert (server.home.data / "databases/neo4j").is_dir() and not server.status()
