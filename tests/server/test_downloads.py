import hashlib
import io
import json
import tarfile
from functools import partial

import cjdk
import pytest

from credo import ServerError
from credo.model.progress import silent
from credo.server.jars import fetch_jars
from credo.server.java import Java
from loopback import serve


def test_jars_are_fetched_once_and_only_with_their_checksum(tmp_path, monkeypatch):
    served, asked = {"/x/a.jar": b"a", "/x/b.jar": b"tampered"}, []
    pins = {f"x/{name}.jar": hashlib.sha256(name.encode()).hexdigest() for name in "ab"}

    def answer(request):
        asked.append(request.path)
        return (200, {}, served[request.path]) if request.path in served else (404, {}, b"")

    with serve(answer) as address:
        monkeypatch.setenv("CREDO_MAVEN_URL", address)
        with pytest.raises(ServerError, match=r"b\.jar does not have its pinned checksum"):
            fetch_jars(pins, tmp_path, silent)
        del served["/x/b.jar"]
        with pytest.raises(ServerError, match=r"cannot fetch b\.jar \(404\)"):
            fetch_jars(pins, tmp_path, silent)
        served["/x/b.jar"] = b"b"
        for _ in range(2):
            assert [jar.read_bytes() for jar in fetch_jars(pins, tmp_path, silent)] == [b"a", b"b"]
    assert sorted(asked) == ["/x/a.jar"] + ["/x/b.jar"] * 3


def test_a_repository_that_throttles_is_waited_for(tmp_path, monkeypatch):
    statuses, agents = [403, 429, 403, 403, 200], set()

    def answer(request):
        agents.add(request.headers["User-Agent"].partition("/")[0])
        return statuses.pop(0), {}, b"a"

    monkeypatch.setattr("credo.server.jars.BACKOFF", 0)
    with serve(answer) as address:
        monkeypatch.setenv("CREDO_MAVEN_URL", address)
        (jar,) = fetch_jars({"a.jar": hashlib.sha256(b"a").hexdigest()}, tmp_path, silent)
    assert (jar.read_bytes(), agents) == (b"a", {"credo"})


@pytest.fixture
def old_java_only(tmp_path, write, monkeypatch):
    write("bin/java", "#!/bin/sh", "echo 'openjdk version \"1.8.0_392\"' >&2").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.delenv("JAVA_HOME", raising=False)
    monkeypatch.setenv("CREDO_CACHE", str(tmp_path / "cache"))


def fetch_java_from(address, monkeypatch):
    here = {"os": "linux", "arch": "amd64", "_allow_insecure_for_testing": True}
    monkeypatch.setattr(cjdk, "java_home", partial(cjdk.java_home, index_url=address, **here))


def test_where_no_java_can_be_had_one_line_says_what_to_install(old_java_only, monkeypatch):
    with serve(lambda request: (404, {}, b"")) as address:
        fetch_java_from(address, monkeypatch)
        with pytest.raises(ServerError, match=r"needs Java 17 or later.*apt install"):
            Java.find(silent)


def test_without_a_recent_java_temurin_is_fetched(old_java_only, monkeypatch, tmp_path):
    runtime = io.BytesIO()
    with tarfile.open(fileobj=runtime, mode="w:gz") as archive:
        archive.add(tmp_path / "bin/java", "jdk-21-jre/bin/java")

    def answer(request):
        releases = {"jdk@temurin": {"1.21.0.5": f"tgz+{address}/jre.tgz"}}
        index = json.dumps({"linux": {"amd64": releases}}).encode()
        return 200, {}, runtime.getvalue() if request.path == "/jre.tgz" else index

    with serve(answer) as address:
        fetch_java_from(address, monkeypatch)
        java = Java.find(silent)
    assert java.version == 21
    assert java.program.startswith(str(tmp_path / "cache")) and java.program.endswith("bin/java")
