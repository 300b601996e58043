"""`credo cluster`, `search` and `evaluate search`."""

from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from credo_cli import options
from credo_cli.output import output
from credo_cli.session import database, note

if TYPE_CHECKING:
    from credo.clusters.evaluation import Effectiveness
    from credo.clusters.matches import Match

app = typer.Typer()
evaluation = typer.Typer()

#: What fits a terminal.
_FEW_COLUMNS = ("qseqid", "sseqid", "pident", "evalue", "bitscore", "cluster", "rank")
_FEW_ROWS = 10

Alpha = Annotated[
    float | None, Option(metavar="A", help="The weight of identity in a member's rank, in percent.")
]
Beta = Annotated[
    float | None, Option(metavar="B", help="The weight of shared molecular function, in percent.")
]
Evalue = Annotated[float, Option(metavar="E", help="The largest e-value of a hit.")]
Clusters = Annotated[
    str | None, Option(metavar="DATASET", help="Use only the clusters of this dataset.")
]


def _percentage(text: str) -> float:
    try:
        return float(text.removesuffix("%"))
    except ValueError:
        raise typer.BadParameter("it must be a percentage, such as 50") from None


@app.command()
def cluster(
    identity: Annotated[
        float | None,
        Option(
            metavar="PERCENT",
            parser=_percentage,
            help="A member's least identity with its representative.  [default: 50]",
        ),
    ] = None,
    alpha: Alpha = None,
    beta: Beta = None,
    engine: Annotated[
        str | None,
        Option(metavar="E", help="builtin (the default), diamond, mmseqs or cd-hit."),
    ] = None,
    rerank: Annotated[
        str | None,
        Option(
            metavar="DATASET", help="Keep this dataset's clusters, and only rank their members."
        ),
    ] = None,
    threads: options.Threads = None,
) -> None:
    """Cluster the loaded proteins, so that a search can list one of each group.

    Members are ranked by identity alone unless --beta is given. The result is the dataset
    `clusters`, which the next run replaces and `credo unload clusters` removes.
    """
    with database() as db:
        db.cluster(
            identity=identity, alpha=alpha, beta=beta, engine=engine, rerank=rerank, threads=threads
        )


@app.command()
def search(
    fasta: Annotated[Path, Argument(help="Protein sequences, compressed or not.")],
    expand: Annotated[
        str,
        Option(
            metavar="HOW",
            help="Which members of the clusters hit to add: those that align with the query"
            " (aligned), the top share by rank (such as 30%), all or none.",
        ),
    ] = "aligned",
    evalue: Evalue = 0.001,
    top: Annotated[
        int | None, Option(metavar="N", min=1, help="Show at most N rows for each query.")
    ] = None,
    clusters: Clusters = None,
    engine: options.Engine = None,
    output_file: options.OutputFile = None,
    json: options.Json = False,
    threads: options.Threads = None,
) -> None:
    """Find the homologs of each protein in a FASTA file, through the clusters if there are any."""
    from credo.clusters.matches import Match

    with output(output_file, json, inputs=[fasta]) as out, database() as db:
        matches = db.search(
            fasta, expand=expand, evalue=evalue, clusters=clusters, engine=engine, threads=threads
        )
        if not out.as_json:
            # This is how DIAMOND lists a query without hits.
            matches = (match if match.sseqid else match._replace(sseqid="*") for match in matches)
        if out.is_for_reading:
            shown = _first(matches, top or _FEW_ROWS)
            out.write(_FEW_COLUMNS, ([getattr(m, name) for name in _FEW_COLUMNS] for m in shown))
            note(f"At most {top or _FEW_ROWS} rows a query; a file or a pipe gets every column")
        else:
            out.write(Match._fields, _first(matches, top))


@evaluation.command("search")
def evaluate_search(
    fasta: Annotated[
        Path | None, Argument(help="The queries; by default a sample of the loaded proteins.")
    ] = None,
    sample: Annotated[int, Option(metavar="N", min=1, help="The size of that sample.")] = 1_000,
    rng: options.Rng = 0,
    alpha: Alpha = None,
    beta: Beta = None,
    evalue: Evalue = 0.001,
    paper: Annotated[
        bool,
        Option("--paper", help="Give representatives the e-values of a database of their own."),
    ] = False,
    plot: Annotated[
        Path | None, Option(metavar="FILE", help="Also draw the result, as .png, .svg or .pdf.")
    ] = None,
    clusters: Clusters = None,
    engine: options.Engine = None,
    output_file: options.OutputFile = None,
    json: options.Json = False,
    threads: options.Threads = None,
) -> None:
    """Compare each way of searching the clusters with the search of every sequence.

    Members are ranked by identity alone, and by --alpha and --beta (80 and 20).
    """
    from credo.clusters.evaluation import DEPTHS
    from credo_cli.search_plot import check_plot, draw

    if plot:
        check_plot(plot)
    with output(output_file, json, inputs=[fasta]) as out, database() as db:
        result = db.evaluate_search(
            fasta,
            sample=sample,
            rng=rng,
            alpha=alpha,
            beta=beta,
            evalue=evalue,
            clusters=clusters,
            engine=engine,
            threads=threads,
        )
        methods = result.as_in_paper if paper else result.methods
        if out.is_for_reading:
            # Two narrow tables, where a file gets one wide one.
            rows = [_rounded(row) for method in methods for row in _rows(method)]
            out.write(("method", "measure", *(f"K={k}" for k in DEPTHS)), (r[:-4] for r in rows))
            note("")
            out.write(("method", *_TOTALS), dict.fromkeys((r[0], *r[-4:]) for r in rows))
        else:
            columns = ("method", "measure", *(f"k{k}" for k in DEPTHS), *_TOTALS)
            out.write(columns, (row for method in methods for row in _rows(method)))
    note(f"For {result.queries:,} queries, the search of every sequence has {result.pairs:,} pairs")
    if plot:
        draw(methods, result.queries, plot)


_TOTALS = ("precision", "recall", "jaccard", "pairs")


def _first(matches: Iterable["Match"], limit: int | None) -> Iterator["Match"]:
    for _, own in groupby(matches, key=lambda match: match.qseqid):
        yield from islice(own, limit)


def _rows(method: "Effectiveness") -> Iterator[tuple[Any, ...]]:
    measures = {"P@K-equal": method.equal, "P@K-weight": method.weight}
    if method.method == "representatives":
        measures = {"P@K": method.equal}
    for name, depths in measures.items():
        figures = (*depths.values(), *(getattr(method, total) for total in _TOTALS))
        yield method.label, name, *(round(figure, 5) for figure in figures)


def _rounded(row: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple(f"{cell:.3f}" if isinstance(cell, float) else cell for cell in row)
