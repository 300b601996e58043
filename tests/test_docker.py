"""The Docker files, read but not run: these tests need no Docker engine."""

import tomllib
from pathlib import Path

import yaml

ROOT = Path(__file__).parents[1]
SERVICES = yaml.safe_load((ROOT / "docker/compose.yaml").read_text())["services"]


def test_ports_are_on_loopback_and_there_is_no_default_password():
    ports = [port for service in SERVICES.values() for port in service.get("ports", ())]
    assert ports and all(port.startswith("127.0.0.1:") for port in ports)
    assert SERVICES["neo4j"]["environment"]["NEO4J_AUTH"].startswith("neo4j/${NEO4J_PASSWORD:?")
    assert SERVICES["credo"]["environment"]["NEO4J_PASSWORD"].startswith("${NEO4J_PASSWORD:?")


def test_the_service_runs_with_tokens_from_an_image_that_has_its_extra():
    assert SERVICES["service"]["command"] == ["serve", "--host", "0.0.0.0"]
    assert SERVICES["service"]["environment"] == SERVICES["credo"]["environment"]
    assert "'.[service]'" in (ROOT / "docker/Dockerfile").read_text()


def test_the_settings_are_those_of_the_managed_server():
    lines = (ROOT / "platform/credo/server/neo4j.conf").read_text().splitlines()
    managed = dict(line.split("=", 1) for line in lines if "=" in line)
    for variable, value in SERVICES["neo4j"]["environment"].items():
        if variable != "NEO4J_AUTH":
            assert managed[variable[6:].replace("_", ".").replace("..", "_")] == value


def test_the_image_copies_all_that_the_wheel_needs():
    lines = (ROOT / "docker/Dockerfile").read_text().splitlines()
    copied = {name for line in lines if line.startswith("COPY") for name in line.split()[1:-1]}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    packages = project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    assert copied == {"pyproject.toml", "README.md", *(path.split("/")[0] for path in packages)}
