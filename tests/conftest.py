"""One real Neo4j serves the whole run, and is emptied for each test that asks for it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import credo

SHARED = Path(__file__).resolve().parents[2] / "shared"


@pytest.fixture(scope="session", autouse=True)
def _never_the_users_own_data():
    with pytest.MonkeyPatch.context() as patch:
        for name in (
            "NEO4J_URI",
            "NEO4J_USERNAME",
            "NEO4J_PASSWORD",
            "NEO4J_DATABASE",
            "CREDO_HOME",
            # Each command would compile all of Credo anew.
            "PYTHONDONTWRITEBYTECODE",
            # With any of these, `credo browse` would open a window.
            *("BROWSER", "DISPLAY", "WAYLAND_DISPLAY"),
        ):
            patch.delenv(name, raising=False)
        # On servers that live for minutes, Java's slower compiler costs more than it gains, and
        # checking Neo4j's classes takes a seventh of each start.
        unchecked = "-XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote"
        patch.setenv("JAVA_TOOL_OPTIONS", f"-XX:TieredStopAtLevel=1 {unchecked}")
        # A closed port, so that no test can reach a real service.
        patch.setenv("CREDO_LIVE_URL", "http://127.0.0.1:1")
        yield


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip("../shared is absent")
    return SHARED


@pytest.fixture(scope="session")
def program():
    """Find a program. Its tests are skipped without it, except in CI, which installs them all."""

    def find(name):
        if path := shutil.which(name):
            return path
        return (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")

    return find


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    server = credo.connect(folder).server
    # Each test's tiny graph differs, which would have Neo4j plan every query again and again.
    server.workspace.create()
    (server.home.path / "conf").mkdir(exist_ok=True)
    (server.home.path / "conf/extra.conf").write_text("dbms.cypher.min_replan_interval=1h\n")
    server.start()
    yield folder
    server.stop()


@pytest.fixture
def notes():
    """What the library has told the `db` fixture's user."""
    return []


@pytest.fixture
def db(project, notes):
    from credo.store.connection import Connection

    def listen(event):
        if isinstance(event, credo.Note):
            notes.append(event.text)

    with credo.connect(project, progress=listen) as database:
        connection = Connection(database.server.start())
        list(connection.stream("MATCH (n) DETACH DELETE n", {}))
        connection.close()
        yield database


@pytest.fixture
def write(tmp_path):
    """Save a file. Rows that are not text are joined by tabs."""

    def save(name, *rows):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        lines = (row if isinstance(row, str) else "\t".join(map(str, row)) for row in rows)
        path.write_text("".join(f"{line}\n" for line in lines), "utf-8")
        return path

    return save


class Command:
    """The `credo` command, run as users run it."""

    def __init__(self, folder, **environment):
        self.folder = folder
        self.environment = environment

    def start(self, *arguments, **environment):
        return subprocess.Popen(
            [sys.executable, "-m", "credo_cli", *map(str, arguments)],
            cwd=self.folder,
            env={**os.environ, **self.environment, **environment},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )

    def __call__(self, *arguments, **environment):
        with self.start(*arguments, **environment) as process:
            stdout, stderr = process.communicate()
        assert process.returncode == 0, stderr
        return subprocess.CompletedProcess(arguments, 0, stdout, stderr)

    def refusal(self, *arguments, **environment):
        """Run a command that must fail cleanly, and give its last line."""
        with self.start(*arguments, **environment) as process:
            stdout, stderr = process.communicate()
        assert (process.returncode, stdout) == (1, ""), stderr
        assert "Traceback" not in stderr
        return stderr.splitlines()[-1]


@pytest.fixture(scope="session")
def command_in():
    return Command


@pytest.fixture
def cli(db, tmp_path):
    """The command, on the graph of the `db` fixture."""
    return Command(tmp_path, CREDO_HOME=str(db.workspace.path))
