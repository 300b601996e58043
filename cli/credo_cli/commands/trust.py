"""`credo trust`."""

from typing import Annotated

from typer import Argument, Typer

import credo
from credo_cli.options import OutputFile
from credo_cli.output import output
from credo_cli.session import database, note

app = Typer(help="Show or change how far each kind of evidence is believed.", no_args_is_help=True)

_PROFILE = "default, paper, or the path of a TOML file."


@app.command()
def show(
    profile: Annotated[
        str | None, Argument(help=f"{_PROFILE} By default, the one in force.")
    ] = None,
    output_file: OutputFile = None,
) -> None:
    """Print a profile, as a file that you can edit and apply."""
    with output(output_file, as_json=False) as out:
        if profile is None:
            with database() as db:
                shown = db.profile()
        else:
            shown = credo.Profile.read(profile)
        out.stream.write(shown.text)


@app.command()
def apply(profile: Annotated[str, Argument(help=_PROFILE)]) -> None:
    """Rewrite the stored metrics under a profile, with no reload."""
    with database() as db:
        applied = db.apply_profile(profile)
    note(f"The profile {applied.name} is in force; `credo score` brings the rankings up to date")
