"""`credo serve` and `token`."""

from typing import Annotated, Literal

from typer import Argument, Option, Typer, echo

import credo
from credo_cli import options
from credo_cli.output import output
from credo_cli.session import database, note, reporter

app = Typer(help="Say who may use the service, to read or to curate.", no_args_is_help=True)
Name = Annotated[str, Argument(help="Whose it is. Verdicts are given in this name.")]


def serve(
    host: Annotated[str, Option(help="0.0.0.0 lets other machines in.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, help="0 takes any free one.")] = 8484,
    tokens: Annotated[
        bool, Option("--tokens/--no-tokens", help="Without, anyone on this machine may curate.")
    ] = True,
    max_waiting: Annotated[
        int, Option(metavar="N", min=1, help="Refuse jobs while N seeds are waiting.")
    ] = 100_000,
) -> None:
    """Serve the HTTP API, and keep every ranking up to date."""
    with database() as db:
        credo.serve(
            db, host=host, port=port, needs_token=tokens, max_waiting=max_waiting, progress=reporter
        )


@app.command()
def create(
    name: Name,
    role: Annotated[
        Literal["read", "curate"], Option(help="A curator may also submit and give verdicts.")
    ] = "read",
) -> None:
    """Make a token, and print its secret. It is shown only this once."""
    with database() as db:
        secret = db.create_token(name, role)
    echo(secret)


@app.command("list")
def list_(json: options.Json = False) -> None:
    """List the tokens, without their secrets."""
    with output(None, json) as out, database() as db:
        out.write(credo.Token._fields, db.tokens())


@app.command()
def revoke(name: Name) -> None:
    """Take a token away, from the next request on."""
    with database() as db:
        db.revoke_token(name)
    note(f"Revoked the token of {name}")
