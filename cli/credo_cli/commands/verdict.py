"""`credo verdict`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer, echo

from credo.cells import printable
from credo_cli import options
from credo_cli.commands.curation import Answer, Seed
from credo_cli.output import output
from credo_cli.session import database, note

app = Typer(help="Have the last word on an answer, a record or a link.", no_args_is_help=True)

Why = Annotated[
    str, Option(metavar="TEXT", show_default=False, help="The reason, such as a paper.")
]
Who = Annotated[str, Option(metavar="NAME", show_default=False, help="By default, your login.")]
_COLUMNS = (
    "id",
    "decision",
    "seed",
    "batch",
    "subject",
    "link",
    "record",
    "belief",
    "who",
    "when",
    "why",
)


@app.command()
def accept(
    seed: Seed, answer: Answer, why: Why = "", who: Who = "", batch: options.InBatch = None
) -> None:
    """Make an answer and its ancestors score 1."""
    with database() as db:
        verdict = db.accept(seed, answer, why=why, who=who, batch=batch)
    echo(printable(f"{verdict.id}  {verdict}"))


@app.command()
def reject(
    seed: Seed,
    answer: Answer,
    too_specific: Annotated[
        bool, Option("--too-specific", help="Let the terms above it keep its support.")
    ] = False,
    why: Why = "",
    who: Who = "",
    batch: options.InBatch = None,
) -> None:
    """Make an answer and its descendants score 0, and take their support from the terms above."""
    with database() as db:
        verdict = db.reject(seed, answer, why=why, who=who, batch=batch, too_specific=too_specific)
    echo(printable(f"{verdict.id}  {verdict}"))


@app.command()
def believe(
    record: Annotated[str, Argument(help="A record's id or name.")],
    belief: Annotated[float, Argument(help="From 0 to 1.")],
    subject: Annotated[
        str | None, Option("--from", metavar="RECORD", help="Mean the link from this record to it.")
    ] = None,
    seed: Annotated[
        str | None, Option(metavar="NAME", help="Mean the link from this seed to it.")
    ] = None,
    link: Annotated[
        str | None, Option(metavar="TYPE", help="The link's type, if there are several.")
    ] = None,
    why: Why = "",
    who: Who = "",
    batch: options.InBatch = None,
) -> None:
    """Set the belief in a record, or in a link to it."""
    with database() as db:
        verdict = db.believe(
            record, belief, subject=subject, seed=seed, link=link, why=why, who=who, batch=batch
        )
    echo(printable(f"{verdict.id}  {verdict}"))


@app.command("list")
def list_(
    everything: Annotated[bool, Option("--all", help="Include the withdrawn ones.")] = False,
    output_file: options.OutputFile = None,
    json: options.Json = False,
) -> None:
    """List the verdicts, from the earliest to the latest."""
    with output(output_file, json) as out, database() as db:
        verdicts = db.verdicts(withdrawn=everything)
        if out.is_for_reading:
            ends = [f"; withdrawn {v.withdrawn[:10]}" if v.withdrawn else "" for v in verdicts]
            rows = [(v.id, f"{v}{end}") for v, end in zip(verdicts, ends, strict=True)]
            out.write(("id", "verdict"), rows)
        else:
            columns = (*_COLUMNS, "withdrawn", "too_specific")
            out.write(columns, ([getattr(v, name) for name in columns] for v in verdicts))


@app.command()
def withdraw(ids: Annotated[list[str], Argument(metavar="ID...", help="As listed.")]) -> None:
    """Take verdicts out of force."""
    with database() as db:
        for verdict in db.withdraw(*ids):
            note(f"Withdrew {verdict}")


@app.command()
def export(file: Annotated[Path, Argument(help="A JSON file to write.")]) -> None:
    """Write all verdicts, for another workspace to import."""
    with database() as db:
        db.export_verdicts(file)


@app.command("import")
def import_(file: Annotated[Path, Argument(help="What `credo verdict export` wrote.")]) -> None:
    """Add another workspace's verdicts, and report where they disagree with these."""
    with database() as db:
        for conflict in db.import_verdicts(file):
            note(f"Conflict: {conflict}")
