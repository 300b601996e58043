"""`credo reliability`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import credo
from credo_cli import options
from credo_cli.output import output
from credo_cli.session import note, reporter

_ON_SCREEN = 20


@options.with_scoring("trials", "precision", "rng", "threads")
def reliability(
    edges: Annotated[Path, Argument(help="A TSV or CSV file of source, target and probability.")],
    seed: Annotated[str, Option(metavar="NODE", help="The node from which paths start.")],
    nodes: Annotated[
        Path | None, Option(metavar="FILE", help="A table of node and probability; others have 1.")
    ] = None,
    undirected: Annotated[bool, Option("--undirected", help="Edges lead both ways.")] = False,
    output_file: options.OutputFile = None,
    json: options.Json = False,
    top: Annotated[int | None, Option(metavar="N", min=1, help="Show the best N nodes.")] = None,
    **scoring: Any,
) -> None:
    """Score every node of any uncertain graph, with no database."""
    with output(output_file, json, inputs=[edges, nodes]) as out:
        try:
            reporter(credo.Step("Reading the graph"))
            graph = credo.read_graph(edges, nodes=nodes, undirected=undirected, progress=reporter)
            reporter(credo.Step("Simulating"))
            scores = credo.reliability(
                graph, seed, **{k: v for k, v in scoring.items() if v is not None}
            )
        finally:
            reporter.clear()
        labels = list(scores)
        order = [
            i for i in (-scores.estimates).argsort(kind="stable").tolist() if labels[i] != seed
        ]
        shown = order[: top or (_ON_SCREEN if out.is_for_reading else None)]
        figures = (
            [float(f"{x:.6g}") for x in a[shown]]
            for a in (scores.estimates, scores.low, scores.high)
        )
        rows = zip([labels[i] for i in shown], scores.ranks(shown).tolist(), *figures, strict=True)
        out.write(("node", "rank", "score", "low", "high"), rows)
    note(f"{len(shown):,} of {len(order):,} nodes, from {scores.trials:,} trials")
    if unseen := sum(not scores.estimates[i] for i in shown):
        note(f"No trial reached {unseen:,} of them; more --trials lower their bound, `high`")
    if scores.capped:
        note("The trials reached their cap before the order of the first five was settled")
