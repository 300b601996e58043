"""`credo verdict`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer, echo

import credo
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
Code = Annotated[
    str | None, Option("--code", metavar="CODE", help="GO's evidence code, such as IDA.")
]
Reference = Annotated[str | None, Option(metavar="ID", help="A paper, such as PMID:2046748.")]
Replace = Annotated[bool, Option("--replace", help="Let this EC number replace the others.")]
Negate = Annotated[bool, Option("--negate", "--not", help="State it in a GAF, as a NOT row.")]
TooSpecific = Annotated[
    bool, Option("--too-specific", help="Let the terms above it keep its support.")
]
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
    seed: Seed,
    answer: Answer,
    replace: Replace = False,
    code: Code = None,
    reference: Reference = None,
    why: Why = "",
    who: Who = "",
    batch: options.InBatch = None,
) -> None:
    """Make an answer and its ancestors score 1."""
    with database() as db:
        _show(
            db.accept(
                seed,
                answer,
                why=why,
                who=who,
                batch=batch,
                replace=replace,
                code=code,
                reference=reference,
            )
        )


@app.command()
def reject(
    seed: Seed,
    answer: Answer,
    too_specific: TooSpecific = False,
    negate: Negate = False,
    code: Code = None,
    reference: Reference = None,
    why: Why = "",
    who: Who = "",
    batch: options.InBatch = None,
) -> None:
    """Make an answer and its descendants score 0, and take their support from the terms above."""
    said: dict[str, Any] = {"why": why, "who": who, "code": code, "reference": reference}
    with database() as db:
        _show(
            db.reject(seed, answer, batch=batch, too_specific=too_specific, negate=negate, **said)
        )


@app.command()
def name(
    seed: Seed,
    text: Annotated[str, Argument(help="Any product name.")],
    code: Code = None,
    reference: Reference = None,
    why: Why = "",
    who: Who = "",
    batch: options.InBatch = None,
) -> None:
    """Give a protein its product name."""
    with database() as db:
        _show(db.name(seed, text, why=why, who=who, batch=batch, code=code, reference=reference))


@app.command()
def symbol(
    seed: Seed,
    text: Annotated[str, Argument(help="Any gene symbol.")],
    code: Code = None,
    reference: Reference = None,
    why: Why = "",
    who: Who = "",
    batch: options.InBatch = None,
) -> None:
    """Give a protein its gene symbol."""
    with database() as db:
        _show(db.symbol(seed, text, why=why, who=who, batch=batch, code=code, reference=reference))


@app.command()
def apply(
    file: Annotated[
        Path,
        Argument(help="A list of proteins, or a table of verdicts or of names."),
    ],
    accept: Annotated[str | None, Option(metavar="ANSWER", help="Accept this for each.")] = None,
    reject: Annotated[str | None, Option(metavar="ANSWER", help="Reject this for each.")] = None,
    name: Annotated[str | None, Option(metavar="TEXT", help="Give each this name.")] = None,
    symbol: Annotated[str | None, Option(metavar="TEXT", help="Give each this symbol.")] = None,
    replace: Replace = False,
    too_specific: TooSpecific = False,
    negate: Negate = False,
    code: Code = None,
    reference: Reference = None,
    why: Why = "",
    who: Who = "",
    batch: options.InBatch = None,
) -> None:
    """Give verdicts on many proteins at once: all of them or, if one is faulty, none."""
    said: dict[str, Any] = {"accept": accept, "reject": reject, "name": name, "symbol": symbol}
    said |= {"replace": replace, "too_specific": too_specific, "negate": negate, "code": code}
    with database() as db:
        given = db.apply_verdicts(file, reference=reference, why=why, who=who, batch=batch, **said)
    for verdict in given:
        _show(verdict)
    note(f"Verdicts given: {len(given):,}")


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
    _show(verdict)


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
            columns = (
                *_COLUMNS,
                "withdrawn",
                "too_specific",
                "replace",
                "code",
                "reference",
                "negate",
            )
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


def _show(verdict: "credo.Verdict") -> None:
    echo(printable(f"{verdict.id}  {verdict}"))
