"""`credo db`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer, echo

import credo
from credo_cli.options import Json
from credo_cli.output import output
from credo_cli.session import database, note, reporter

app = Typer(help="Manage the workspace's Neo4j server.", no_args_is_help=True)


@app.command()
def start(
    stop_with: Annotated[
        int | None,
        Option(metavar="PID", help="Stop it when this process ends; in a job's script, $$."),
    ] = None,
) -> None:
    """Start the server now. Other commands start it when they need it."""
    with database() as db:
        if stop_with is not None:
            db.stop_with(stop_with)
        db.server.start()
        db.datasets()
        _print(_describe(db), json=False)


@app.command()
def stop(
    pid: Annotated[
        int | None,
        Option("--pid", metavar="PID", help="Stop this server of `credo db list` instead."),
    ] = None,
) -> None:
    """Stop the server. The graph stays on disk."""
    if pid is None:
        with database() as db:
            was_running = db.server.stop()
    else:
        was_running = credo.stop_server(pid)
    note("Neo4j has stopped" if was_running else "Neo4j was not running")


@app.command("list")
def list_(json: Json = False) -> None:
    """List your running servers, of every workspace on this machine."""
    with output(None, json) as out:
        out.write(credo.RunningServer._fields, credo.servers())


@app.command()
def status(json: Json = False) -> None:
    """Say whether the server runs, and how to reach it and Neo4j Browser."""
    with database() as db:
        _print(_describe(db), json)


@app.command()
def dump(file: Annotated[Path, Argument(help="A new file.")]) -> None:
    """Write the graph to a file that only you can read, without what was removed or unloaded."""
    with database() as db:
        db.dump(file)
    note(f"Dumped the graph to {file}")


@app.command()
def restore(
    file: Annotated[Path, Argument(help="A file that `credo db dump` wrote.")],
    replace: Annotated[
        bool, Option("--replace", help="Go ahead even if this workspace holds data.")
    ] = False,
) -> None:
    """Make the graph that of a dump. Revoked tokens stay revoked."""
    with database() as db:
        db.restore(file, replace=replace)
    note(f"Restored the graph from {file}")


def _describe(db: "credo.Database") -> dict[str, Any]:
    if db.own_server:
        db.datasets()
        return {"status": "running", "bolt": db.own_server.uri, "user": db.own_server.user}
    db.workspace.require()
    running = db.server.status()
    described = {"status": "running" if running else "stopped", "workspace": str(db.workspace.path)}
    if not running:
        return described
    return described | {
        "pid": running.pid,
        "bolt": running.uri,
        "browser": running.browser,
        "user": "neo4j",
        "password_file": str(db.server.home.password_file),
    }


def _print(described: dict[str, Any], json: bool) -> None:
    from json import dumps

    reporter.clear()
    lines = (f"{name.replace('_', ' '):<14} {value}" for name, value in described.items())
    echo(dumps(described) if json else "\n".join(lines))
