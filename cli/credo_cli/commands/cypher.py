"""`credo cypher`."""

import sys
from json import loads
from typing import Annotated, Any

from typer import Argument, BadParameter, Option

import credo
from credo_cli.options import Json, OutputFile
from credo_cli.output import output
from credo_cli.session import database


def cypher(
    query: Annotated[
        str | None,
        Argument(help="A statement, - to read one from standard input, or a query's name."),
    ] = None,
    parameters: Annotated[
        list[str] | None,
        Option(
            "--param",
            "-p",
            metavar="NAME=TEXT",
            help="A parameter's text. NAME:=JSON gives a number, a list or a map.",
        ),
    ] = None,
    output_file: OutputFile = None,
    json: Json = False,
) -> None:
    """Run a Cypher statement, or a query of the library. With neither, list the library."""
    values = dict(map(_parameter, parameters or ()))
    with output(output_file, json) as out, database() as db:
        if query is None:
            listed = ((named.name, named.about, _usage(named)) for named in db.library())
            out.write(("name", "about", "parameters"), listed)
            return
        rows = db.cypher(sys.stdin.read() if query == "-" else query, **values)
        out.write(list(rows[0]) if rows else [], (list(row.values()) for row in rows))


def _usage(named: "credo.NamedQuery") -> str:
    defaults = (f"[{k}]" if v is None else f"[{k}={v}]" for k, v in named.defaults.items())
    return " ".join((*named.examples, *defaults))


def _parameter(text: str) -> tuple[str, Any]:
    """Text is never taken for a number, because a seed may well be named 007."""
    name, equals, value = text.partition("=")
    if not equals:
        raise BadParameter(f"{text!r} is not of the form NAME=TEXT", param_hint="--param")
    try:
        return (name[:-1], loads(value)) if name.endswith(":") else (name, value)
    except ValueError:
        raise BadParameter(f"{value!r} is not JSON", param_hint="--param") from None
