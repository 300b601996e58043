"""`credo evaluate`."""

import math
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import BadParameter, Context, Option, Typer

from credo_cli import options, trial_options
from credo_cli.output import Output, output
from credo_cli.session import database

if TYPE_CHECKING:
    from credo.evaluation.results import Evaluation

app = Typer(subcommand_metavar="[COMMAND]")


@app.callback(invoke_without_command=True)
def evaluate(
    context: Context,
    truth: trial_options.Truth = None,
    batch: options.InBatch = None,
    hide: trial_options.Hide = None,
    max_identity: trial_options.MaxIdentity = None,
    experimental: trial_options.Experimental = False,
    without: trial_options.Without = None,
    profile: trial_options.Profile = None,
    plot: Annotated[
        Path | None,
        Option(metavar="FILE", help="Draw precision-recall and calibration, as PNG, SVG or PDF."),
    ] = None,
    output_file: options.OutputFile = None,
    json: options.Json = False,
    rng: options.Rng = 0,
) -> None:
    """Measure how often the rankings are right, beside three baselines. Nothing is changed."""
    if context.invoked_subcommand:
        if any(context.params.values()):
            raise BadParameter(f"put the options after `{context.invoked_subcommand}`")
        return
    from credo.evaluation.results import Figure
    from credo_cli import evaluation_plot

    if plot:
        evaluation_plot.check(plot)
    with output(output_file, json, inputs=[truth]) as out, database() as db:
        evaluation = db.evaluate(
            truth,
            batch=batch,
            hide=hide,
            max_identity=max_identity,
            experimental=experimental,
            without=without or (),
            profile=profile,
            rng=rng,
        )
        if plot:
            evaluation_plot.draw(evaluation, plot)
        if out.is_for_reading:
            _print(evaluation, out)
        else:
            out.write(Figure._fields, evaluation.figures)


def _print(evaluation: "Evaluation", out: Output) -> None:
    """Each kind has a table, with the methods side by side."""
    for (kind, proteins), group in groupby(evaluation.figures, lambda f: (f.kind, f.proteins)):
        cells: dict[str, dict[str, str]] = {}
        for _, method, measure, value, low, high, _ in group:
            digits = 2 if measure == "smin" else 3
            text = "{} ({}-{})".format(
                *(f"{number:.{digits}f}".removeprefix("0") for number in (value, low, high))
            )
            cells.setdefault(measure, {})[method] = "" if math.isnan(value) else text
        methods = list(cells["fmax"])
        out.stream.write(f"{kind}, {proteins:,} proteins, with 95% intervals\n")
        out.write(["measure", *methods], ([name, *row.values()] for name, row in cells.items()))
        out.stream.write("\n")
