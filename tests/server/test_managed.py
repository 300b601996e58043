"""The life of a managed server. Starting one is slow, so each test walks through several steps."""

import json
import os
import socket
import stat

import psutil
import pytest

import credo
from credo.workspace import Workspace
from world import ONTOLOGY, contents


def test_it_is_private_and_sized_to_the_machine(db):
    status, home = db.server.status(), db.server.home
    process = psutil.Process(status.pid)
    listening = {c.laddr for c in process.net_connections() if c.status == psutil.CONN_LISTEN}
    assert {(ip.removeprefix("::ffff:"), port) for ip, port in listening} == {
        ("127.0.0.1", status.bolt),
        ("127.0.0.1", status.http),
    }
    assert stat.S_IMODE(home.password_file.stat().st_mode) == 0o600
    assert stat.S_IMODE(home.path.stat().st_mode) == 0o700
    assert home.password not in str([process.cmdline(), process.environ()])
    settings = {row["name"]: row["value"] for row in db.cypher("SHOW SETTINGS")}
    assert settings["dbms.usage_report.enabled"] == settings["client.allow_telemetry"] == "false"
    query = "CALL dbms.queryJmx('java.lang:type=Memory') YIELD attributes RETURN attributes AS a"
    heap = db.cypher(query)[0]["a"]["HeapMemoryUsage"]["value"]["properties"]["max"]
    assert heap <= psutil.virtual_memory().total / 4


def test_racing_starts_a_crash_a_taken_port_a_dump_and_a_move(command_in, tmp_path, write):
    run = command_in(tmp_path, CREDO_HOME=str(tmp_path / ".credo"))
    db = credo.connect(tmp_path)
    try:
        racers = [run.start("load", write("go.obo", *ONTOLOGY)), run.start("db", "start")]
        said = [racer.communicate()[1] for racer in racers]
        assert [racer.returncode for racer in racers] == [0, 0], said
        assert "".join(said).count("Starting Neo4j in") == 1
        first, loaded = db.server.status(), contents(db)
        db.close()

        psutil.Process(first.pid).kill()
        psutil.wait_procs([psutil.Process(first.pid)], timeout=1)
        # After a reboot the recorded pid may well be some other process's.
        status_file = db.server.home.path / "status.json"
        status_file.write_text(json.dumps({**vars(first), "pid": os.getpid()}))
        assert "stopped" in run("db", "status").stdout
        with socket.create_server(("127.0.0.1", first.bolt)):
            run("db", "dump", "graph.dump")
            run("unload", "go.obo")
            assert db.server.status().bolt != first.bolt

        assert "exists already" in run.refusal("db", "dump", "graph.dump")
        run("trust", "apply", "paper")
        db.cypher("CREATE (:Mine)")
        db.close()
        assert "--replace" in run.refusal("db", "restore", "graph.dump")
        run("db", "stop")
        assert "cannot restore" in run.refusal("db", "restore", "go.obo", "--replace")
        assert not (db.server.home.path / "data.previous").exists()
        run("db", "restore", "graph.dump", "--replace")
        assert (contents(db), db.profile().name) == (loaded, "default")

        before = db.server.status().pid
        db.close()
        (tmp_path / "moved").mkdir()
        (tmp_path / ".credo").rename(tmp_path / "moved/.credo")
        db = credo.connect(tmp_path / "moved")
        assert contents(db) == loaded
        assert db.server.status().pid != before
    finally:
        db.close()
        db.server.stop()


def test_a_workspace_that_another_host_serves_is_refused(tmp_path):
    db = credo.connect(tmp_path)
    db.workspace.create()
    status = {"host": "node17", "pid": 1234, "bolt": 1, "http": 2}
    (db.workspace.server / "status.json").write_text(json.dumps(status))
    for action in (db.datasets, db.server.stop):
        with pytest.raises(credo.ServerError, match="node17 is serving"):
            action()


def test_a_workspace_is_found_from_below_unless_one_is_named(tmp_path, monkeypatch):
    Workspace.inside(tmp_path).create()
    (tmp_path / "a/b").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "a/b")
    assert Workspace.find().path == tmp_path / ".credo"
    monkeypatch.setenv("CREDO_HOME", "elsewhere")
    assert Workspace.find().path == tmp_path / "a/b/elsewhere"


def test_a_java_that_does_not_look_like_neo4j_at_once_is_waited_for(tmp_path, monkeypatch, write):
    wrapper = write(
        "jdk/bin/java",
        "#!/bin/sh",
        'case "$*" in *EntryPoint*) ;; *) echo \'version "17"\' >&2; exit;; esac',
        "exec sh -c 'sleep 0.5; echo \"INFO  Started.\"'",
    )
    wrapper.chmod(0o700)
    monkeypatch.setenv("JAVA_HOME", str(tmp_path / "jdk"))
    assert credo.connect(tmp_path).server.start().uri.startswith("bolt://127.0.0.1:")
