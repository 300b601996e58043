"""`credo explain`, `browse`, `report` and `export`."""

import os
import sys
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, BadParameter, Option, echo

from credo_cli import options
from credo_cli.output import output
from credo_cli.session import database, note, reporter

Seed = Annotated[str, Argument(help="A protein's name, or a query as it was typed.")]
Answer = Annotated[str, Argument(help="An id or a name, such as GO:0003677 or 'DNA binding'.")]


@options.with_scoring("trials")
def explain(
    seed: Seed,
    answer: Answer,
    without: Annotated[
        list[str] | None,
        Option(
            metavar="ID",
            help="Score as if this record, source, dataset or evidence code had never been loaded.",
        ),
    ] = None,
    batch: options.InBatch = None,
    paths: Annotated[int, Option(metavar="N", help="Show the N strongest paths.")] = 10,
    output_file: options.OutputFile = None,
    json: options.Json = False,
    **scoring: Any,
) -> None:
    """Show where an answer's score comes from, or why it has none."""
    with output(output_file, json, formats=["txt", "json"]) as out, database(scores=True) as db:
        why = db.explain(seed, answer, without=without or (), batch=batch, paths=paths, **scoring)
        reporter.clear()
        if out.as_json:
            from json import dumps

            out.stream.write(dumps(why.to_dict()) + "\n")
        else:
            from credo_cli.explanation_view import print_explanation

            print_explanation(why, out)


def browse(
    seed: Annotated[str | None, Argument(help="By default, Browser opens on the guide.")] = None,
    answer: Annotated[str | None, Argument(help="An answer whose evidence to draw.")] = None,
    batch: options.InBatch = None,
    launch: Annotated[
        bool, Option("--open/--no-open", help="Start a web browser, or only print the address.")
    ] = True,
) -> None:
    """Open Neo4j Browser, signed in, on a seed or an answer's evidence."""
    import webbrowser

    with database() as db:
        visit = db.browse(seed, answer, batch=batch)
    if not visit.page:
        note("Credo does not manage this server. Run this in its Browser:")
        echo(visit.command)
        return
    # With no display, Python would start a text browser, in which Neo4j's cannot run.
    has_display = sys.platform == "darwin" or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & {
        *os.environ
    }
    if not (launch and has_display and webbrowser.open(visit.page.as_uri())):
        note(f"To be signed in at once, open this file in a browser: {visit.page}")
    note(f"Or go to this address, and sign in with the password in {db.server.home.password_file}")
    echo(visit.url)


def report(
    batch: options.InBatch = None,
    output_file: options.OutputFile = None,
) -> None:
    """Write one HTML file of the proteins' answers and evidence, to send to a colleague."""
    if output_file is None and sys.stdout.isatty():
        raise BadParameter("name a file, as in -o report.html", param_hint="--output")
    with output(output_file, as_json=False, formats=["html"]) as out, database() as db:
        db.report(out.stream, batch=batch)


def export(
    format: Annotated[
        str,
        Argument(help="table, gff3, genbank, embl, tbl, faa, fna, gene2go, gaf, cafa, kgx or all."),
    ],
    batch: options.InBatch = None,
    output_file: Annotated[
        Path | None,
        Option(
            "--output",
            "-o",
            metavar="FILE",
            help="A table may be .tsv, .csv or .xlsx. For KGX, the start of two files' names.",
        ),
    ] = None,
    min_score: Annotated[
        float | None, Option(help="The least score; by default 0.5, but 0 for CAFA and KGX.")
    ] = None,
    gff: Annotated[
        Path | None,
        Option(metavar="FILE", help="For gff3: add to this file of yours, in place of a new one."),
    ] = None,
    fill_product: Annotated[
        bool, Option("--fill-product", help="With --gff, set the products that say nothing.")
    ] = False,
    locus_tag: options.LocusTag = None,
    out_dir: options.OutDir = None,
    taxon: Annotated[
        int | None, Option(min=1, help="For GAF, the NCBI taxon, if annotate was given none.")
    ] = None,
) -> None:
    """Write the proteins' annotation as a table, as a genome's files, or for other tools."""
    if out_dir and (output_file or format.lower() != "all"):
        raise BadParameter("this is for `export all`, in place of -o", param_hint="--out-dir")
    to = sys.stdout if output_file is None or str(output_file) == "-" else output_file
    with database() as db:
        db.export(
            format,
            out_dir or to,
            batch=batch,
            min_score=min_score,
            taxon=taxon,
            gff=gff,
            fill_product=fill_product,
            locus_tag=locus_tag,
        )
