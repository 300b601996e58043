"""Servers whose workspaces are moved or deleted. Each test stops only the server that it starts."""

import json
import os
import shutil
import subprocess
import sys

import psutil
import pytest

import credo
from credo.server.process import is_alive, kill
from server.graphs import until


def guard_of(process):
    (guard,) = (
        other
        for other in psutil.process_iter(["cmdline"])
        if (line := other.info["cmdline"] or [])[4:5] == [str(process.pid)]
        and line[3].endswith("guard.py")
    )
    return guard


@pytest.fixture
def started(tmp_path, command_in):
    """A server's process. The command that starts it returns, so nothing holds its pipes."""
    (folder := tmp_path / "project").mkdir()
    command_in(folder)("db", "start")
    process = credo.connect(folder).server.process()
    yield process
    kill(process)


def listed(process):
    return [(s.state, s.workspace) for s in credo.servers() if s.pid == process.pid]


def test_a_server_ends_when_its_workspace_is_deleted_and_made_anew(started, tmp_path):
    guard, folder = guard_of(started), tmp_path / "trash"
    assert guard.terminal() is None and guard.memory_info().rss < 20 << 20
    assert listed(started) == [("running", str(tmp_path / "project/.credo"))]
    (tmp_path / "project").rename(folder)
    assert listed(started) == [("moved", str(folder / ".credo"))]

    shutil.rmtree(folder)
    (server := credo.connect(folder).server).create()
    server.home.ensure_password()
    until(lambda: not is_alive(started) and not is_alive(guard), seconds=5)
    assert not listed(started) and not server.home.data.exists()


def test_a_server_without_a_guard_is_listed_and_stopped_from_anywhere(
    started, tmp_path, command_in
):
    # Credo 0.2 started the same process, and no guard.
    kill(guard_of(started))
    shutil.rmtree(tmp_path / "project")
    credo.connect(tmp_path / "project").server.create()
    run = command_in(tmp_path)
    rows = json.loads(run("db", "list", "--json").stdout)
    (row,) = (row for row in rows if row["pid"] == started.pid)
    assert (row["state"], row["workspace"]) == ("deleted", str(tmp_path / "project/.credo"))
    assert "credo db list" in run.refusal("db", "stop")
    run("db", "stop", "--pid", started.pid)
    assert not is_alive(started)


def test_a_neo4j_that_is_not_credos_is_neither_listed_nor_stopped(tmp_path, command_in):
    line = [sys.executable, "-c", "input()", "org.neo4j.server.CommunityEntryPoint"]
    environment = os.environ | {"CLASSPATH": "/usr/share/neo4j/lib/*"}
    with subprocess.Popen(line, stdin=subprocess.PIPE, env=environment) as other:
        assert not listed(other)
        assert "none of your" in command_in(tmp_path).refusal("db", "stop", "--pid", other.pid)
        assert other.poll() is None
        other.kill()


def test_a_server_goes_on_if_the_dump_that_holds_it_still_is_killed(db):
    process = db.server.process()
    holding = (
        "import psutil, sys; from credo.server.process import suspended\n"
        "with suspended(psutil.Process(int(sys.argv[1]))): input()"
    )
    line = [sys.executable, "-c", holding, str(process.pid)]
    with subprocess.Popen(line, stdin=subprocess.PIPE) as dump:
        until(lambda: process.status() == psutil.STATUS_STOPPED)
        dump.kill()
    until(lambda: process.status() != psutil.STATUS_STOPPED, seconds=5)
