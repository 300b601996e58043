import pytest

from replay import replay


@pytest.fixture(autouse=True)
def services(request, monkeypatch, tmp_path):
    """The sources on loopback. They tell their stories to the tests that ask for `shared`."""
    shared = request.getfixturevalue("shared") if "shared" in request.fixturenames else None
    with replay(tmp_path, shared) as services:
        for name in ("NCBI_API_KEY", "CREDO_LIVE_DAYS", "CREDO_LIVE_TIMEOUT", "CREDO_INTERPROSCAN"):
            monkeypatch.delenv(name, raising=False)
        for name, value in services.environment.items():
            monkeypatch.setenv(name, value)
        yield services


@pytest.fixture
def live(db):
    """Start a command's dealings with the sources."""
    from credo.live import Live

    return lambda *sources, budget=100: Live(db.graph(), max_requests=budget, sources=sources)


@pytest.fixture
def recorded(shared):
    return lambda name: (shared / "replies" / name).read_bytes()
