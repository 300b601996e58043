"""`credo trust`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

import credo
from credo_cli import options, trial_options
from credo_cli.output import Output, output
from credo_cli.session import database, note

if TYPE_CHECKING:
    from credo.evaluation.results import Dependence

app = Typer(
    help="Show, change, fit or test how far each kind of evidence is believed.",
    no_args_is_help=True,
)

_PROFILE = "default, paper, or the path of a TOML file."


@app.command()
def show(
    profile: Annotated[
        str | None, Argument(help=f"{_PROFILE} By default, the one in force.")
    ] = None,
    output_file: options.OutputFile = None,
) -> None:
    """Print a profile, as a file that you can edit and apply."""
    with output(output_file, as_json=False, formats=["toml"]) as out:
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


@app.command()
def fit(
    output_file: Annotated[
        Path, Option("--output", "-o", metavar="FILE", help="Write the profile to this file.")
    ] = Path("fitted.toml"),
    truth: trial_options.Truth = None,
    batch: options.InBatch = None,
    hide: trial_options.Hide = None,
    max_identity: trial_options.MaxIdentity = None,
    experimental: trial_options.Experimental = False,
    without: trial_options.Without = None,
    profile: trial_options.Profile = None,
    held_out: Annotated[
        float, Option(metavar="SHARE", help="The share of the proteins that only tests the fit.")
    ] = 0.3,
    json: options.Json = False,
    rng: options.Rng = 0,
) -> None:
    """Learn a profile from known annotations, and print its gain on held-out proteins."""
    from credo.evaluation.results import Gain

    inputs = [truth, Path(profile) if profile else None]
    with (
        output(output_file, as_json=False, inputs=inputs, formats=["toml"]) as file,
        database() as db,
    ):
        fitted = db.fit_profile(
            truth,
            held_out=held_out,
            name="fitted" if file.stream is sys.stdout else output_file.stem,
            batch=batch,
            hide=hide,
            max_identity=max_identity,
            experimental=experimental,
            without=without or (),
            profile=profile,
            rng=rng,
        )
        file.stream.write(fitted.profile.text)
    Output(
        sys.stderr if file.stream is sys.stdout else sys.stdout, "json" if json else "tsv"
    ).write(Gain._fields, fitted.gains)
    if fitted.is_better:
        note(f"`credo trust apply {output_file}` puts the profile in force")
    else:
        note("The held-out proteins show no clear gain, so keep the profile that you have")


@app.command()
def sensitivity(
    seeds: Annotated[
        list[str] | None, Argument(metavar="[SEED]...", help="Seeds' names; by default a sample.")
    ] = None,
    batch: options.InBatch = None,
    max_seeds: Annotated[int, Option(metavar="N", help="The size of that sample.")] = 20,
    profile: trial_options.Profile = None,
    output_file: options.OutputFile = None,
    json: options.Json = False,
    rng: options.Rng = 0,
) -> None:
    """Move each value of the profile down and up, and list those that the rankings depend on."""
    from credo.evaluation.results import Dependence

    with output(output_file, json) as out, database() as db:
        found = db.sensitivity(
            *seeds or (), batch=batch, max_seeds=max_seeds, profile=profile, rng=rng
        )
        if out.is_for_reading:
            columns = ("key", "value", "first answer lost", "mean change", "largest change")
            out.write(columns, map(_in_brief, found))
        else:
            out.write(Dependence._fields, found)
    if not found:
        note("No value of the profile moves a score of these seeds")


def _in_brief(found: "Dependence") -> tuple[str, ...]:
    return (
        found.key.removeprefix("scales.").removeprefix("rivals.").replace(".values", ""),
        f"{found.value:g}",
        f"{found.upset:.0%}",
        f"{found.mean_change:.3f}",
        f"{found.max_change:.3f} {found.seed} {found.answer}",
    )
