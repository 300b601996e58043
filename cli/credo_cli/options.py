"""The options that several commands share."""

from collections.abc import Callable
from dataclasses import fields
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any, TypeVar

from typer import Argument, BadParameter, Option

from credo.options import Settings

Command = TypeVar("Command", bound=Callable[..., None])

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
Engine = Annotated[
    str | None,
    Option(metavar="E", help="builtin (the default), diamond, mmseqs, blast or phmmer."),
]
Columns = Annotated[
    str,
    Option(
        metavar="NAMES",
        show_default=False,
        help="The columns of a table that has no header, as in 'qseqid sseqid evalue bitscore'.",
    ),
]
_SCORING = {option.name: option for option in fields(Settings)}


def _annotation(name: str, type: Any) -> Any:
    option = _SCORING[name]
    shown = False if option.default is None else str(option.default)
    metavar = "P" if option.type is float else "N"
    return Annotated[
        type, Option(metavar=metavar, help=option.metadata["about"], show_default=shown)
    ]


def with_scoring(*names: str) -> Callable[[Command], Command]:
    """Give a command the named options of scoring, or all, as its `**scoring`.

    One that the user leaves out arrives as None, so that the library can choose.
    """

    def decorate(command: Command) -> Command:
        added = {name: _annotation(name, _SCORING[name].type | None) for name in names or _SCORING}  # type: ignore[operator]
        own = [p for p in signature(command).parameters.values() if p.kind != p.VAR_KEYWORD]
        own += (
            Parameter(n, Parameter.KEYWORD_ONLY, default=None, annotation=a)
            for n, a in added.items()
        )
        command.__annotations__ |= added
        command.__dict__["__signature__"] = Signature(own)
        return command

    return decorate


Rng = Annotated[int, Option(help=_SCORING["rng"].metadata["about"])]
Threads = Annotated[int | None, Option(metavar="N", help=_SCORING["threads"].metadata["about"])]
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

LocusTag = Annotated[
    str | None, Option(metavar="PREFIX", help="Give a genome's genes locus tags under this prefix.")
]
OutDir = Annotated[
    Path | None,
    Option(metavar="FOLDER", help="Write the table, the report and a genome's files into this."),
]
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
