"""`credo sources`."""

from typing import Annotated

import typer
from typer import Argument, Option

import credo
from credo_cli.options import Json, OutputFile
from credo_cli.output import output
from credo_cli.session import database

app = typer.Typer()


@app.command()
def sources(
    names: Annotated[
        list[str] | None, Argument(metavar="[NAME]...", help="Without a name, all of them.")
    ] = None,
    check: Annotated[
        bool, Option("--check", help="Ask each about a well-known protein. BLAST takes minutes.")
    ] = False,
    output_file: OutputFile = None,
    json: Json = False,
) -> None:
    """List the databases that --live asks, or check that they answer."""
    with output(output_file, json) as out, database() as db:
        found = db.sources(*names or (), check=check)
        rows: list[tuple[str, ...]]
        if check:
            rows = [(s.name, "ok" if s.works else "failed", s.detail) for s in found]
            out.write(("name", "status", "detail"), rows)
        else:
            rows = [(s.name, s.about, " ".join(s.needs), s.url) for s in found]
            out.write(("name", "about", "needs", "url"), rows)
    if failed := [source.name for source in found if source.works is False]:
        raise credo.CredoError(f"{len(failed)} of {len(found)} failed: {', '.join(failed)}")
