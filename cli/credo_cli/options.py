"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

OutputFile = Annotated[
    Path | None,
    Option(
        "--output",
        "-o",
        metavar="FILE",
        help="Write the result to this file: TSV, or .csv, .xlsx or .json.",
    ),
]
Json = Annotated[bool, Option("--json", help="Write JSON.")]
Columns = Annotated[
    str,
    Option(
        metavar="NAMES",
        show_default=False,
        help="The columns of a table that has no header, as in 'qseqid sseqid evalue bitscore'.",
    ),
]
Trials = Annotated[
    int | None,
    Option(metavar="N", help="Run exactly N trials, instead of as many as the ranking needs."),
]
Precision = Annotated[float, Option(help="How far a 95% interval may reach from its score.")]
Rng = Annotated[int, Option(help="The seed of the random numbers.")]
Threads = Annotated[int | None, Option(metavar="N", help="Use N threads, instead of every core.")]
MinScore = Annotated[float, Option(help="Store the answers from this score up, and the best few.")]
Everything = Annotated[
    bool, Option("--all", help="Show every stored answer, not just the specific.")
]
Kinds = Annotated[
    list[str] | None,
    Option(
        "--kind", metavar="KIND", help="Show only this kind, such as molecular_function or cog."
    ),
]
Top = Annotated[int | None, Option(metavar="N", min=1, help="Show at most N answers of each kind.")]
Seeds = Annotated[
    list[str] | None, Argument(metavar="[SEED]...", help="Seeds' names; by default all seeds.")
]
InBatch = Annotated[str | None, Option(metavar="NAME", help="Only the seeds of this batch.")]

Scheduler = Annotated[
    str | None,
    Option(metavar="ADDRESS", help="Search and score on the workers of this Dask scheduler."),
]
Live = Annotated[
    bool, Option("--live", help="Also ask the public services, which sends them what you ask.")
]
Sources = Annotated[
    list[str] | None,
    Option("--source", metavar="NAME", help="With --live, ask only this; see `credo sources`."),
]
MaxRequests = Annotated[int, Option(metavar="N", help="Send at most N requests for each seed.")]


def live_sources(live: bool, sources: list[str] | None) -> bool | list[str]:
    if sources and not live:
        raise BadParameter("nothing is sent anywhere without --live", param_hint="--source")
    return sources or live


def column_names(text: str) -> list[str]:
    """Take the names as they are typed after `-outfmt` or `--format-output`."""
    names = text.replace(",", " ").split()
    return names[1:] if names[:1] in (["6"], ["7"]) else names
