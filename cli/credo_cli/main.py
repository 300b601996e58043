"""The command line's table of contents, and its one way of failing."""

import gc
import io
import os
import signal
import sys
from typing import Annotated

import typer

from credo_cli.commands import (
    batches,
    clusters,
    curation,
    cypher,
    datasets,
    db,
    demo,
    embedding,
    evaluate,
    queries,
    rankings,
    reliability,
    service,
    sources,
    trust,
    verdict,
)

app = typer.Typer(
    help="Rank what a protein may do by the reliability of the evidence. Try `credo demo`.",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
for command in (
    demo.demo,
    datasets.load,
    datasets.fetch,
    datasets.unload,
    datasets.datasets,
    embedding.embed,
    rankings.annotate,
    queries.query,
    queries.expand,
    rankings.score,
    rankings.rank,
    batches.diff,
    curation.explain,
    curation.browse,
    curation.report,
    curation.export,
    cypher.cypher,
    reliability.reliability,
    service.serve,
):
    app.command()(command)
app.add_typer(batches.app, name="batch")
app.add_typer(verdict.app, name="verdict")
app.add_typer(sources.app)
app.add_typer(clusters.app)
evaluate.app.add_typer(clusters.evaluation)
app.add_typer(evaluate.app, name="evaluate")
app.add_typer(trust.app, name="trust")
app.add_typer(service.app, name="token")
app.add_typer(db.app, name="db")


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"credo {version('credo-graph')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    pass


def _as_option(parameter: str) -> str:
    return {"to": "-o"}.get(parameter) or "--" + parameter.replace("_", "-")


def main() -> None:
    # Loading and scoring make millions of small objects that live on, and few cycles.
    gc.set_threshold(1_000_000, 20, 20)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    for argument in sys.argv[1:]:
        if argument.encode(errors="replace").decode() != argument:
            sys.exit(f"credo: {argument!a} is not UTF-8; if it is a file's name, rename the file")
    try:
        app(prog_name="credo")
    except Exception as error:
        from credo.cells import printable
        from credo.model.errors import CredoError

        if not isinstance(error, CredoError | OSError):
            raise
        message = error.spelled(_as_option) if isinstance(error, CredoError) else str(error)
        if isinstance(error, OSError) and error.filename and error.strerror:
            message = f"{os.fsdecode(error.filename)}: {error.strerror}"
        sys.exit(f"credo: {printable(message)}")
