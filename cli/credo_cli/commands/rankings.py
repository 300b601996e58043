"""`credo annotate`, `score` and `rank`."""

import sys
from collections import deque
from itertools import chain
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, BadParameter, Option

from credo_cli import options
from credo_cli.output import output
from credo_cli.ranking_view import Selection, show
from credo_cli.session import database

#: `--out-dir` writes files of these endings, under the name of the input.
_WRITTEN = (".faa", ".fna", ".gff3", ".gbff", ".embl")


@options.with_scoring()
def annotate(
    fasta: Annotated[
        Path | None,
        Argument(help="FASTA of proteins or contigs, GenBank, EMBL or GFF3; - is standard input."),
    ] = None,
    sequence: Annotated[
        str | None, Option(metavar="TEXT", help="One protein's residues, instead of a file.")
    ] = None,
    gff: Annotated[
        list[Path] | None,
        Option(metavar="FILE", help="The genes on these contigs, as GFF3 or GTF."),
    ] = None,
    genetic_code: Annotated[
        int | None, Option(metavar="N", help="NCBI's number for it. By default it is worked out.")
    ] = None,
    metagenome: Annotated[
        bool, Option("--metagenome", help="Call genes as on the contigs of many organisms.")
    ] = False,
    locus_tag: options.LocusTag = None,
    out_dir: options.OutDir = None,
    hits: Annotated[
        list[Path] | None,
        Option(metavar="FILE", help="Another program's results, to use instead of a search."),
    ] = None,
    columns: options.Columns = "",
    search: Annotated[
        bool, Option("--search", help="Run Credo's search too, beside the --hits.")
    ] = False,
    vectors: Annotated[
        Path | None,
        Option(metavar="FILE", help="Their vectors as HDF5, if the reference's were brought too."),
    ] = None,
    batch: Annotated[
        str | None, Option(metavar="NAME", help="The batch to make or replace.")
    ] = None,
    taxon: Annotated[
        str | None,
        Option(
            metavar="T",
            help="The organism's NCBI number or name, or `none`. By default the hits tell it.",
        ),
    ] = None,
    engine: options.Engine = None,
    live: options.Live = False,
    sources: options.Sources = None,
    max_requests: options.MaxRequests = 200,
    output_file: options.OutputFile = None,
    json: options.Json = False,
    everything: options.Everything = False,
    kinds: options.Kinds = None,
    top: options.Top = None,
    scheduler: options.Scheduler = None,
    **scoring: Any,
) -> None:
    """Rank what each protein of a file or a genome may do, and store the rankings.

    Credo calls the genes of a prokaryote's or a metagenome's contigs, but no RNA genes.
    """
    selection = Selection(everything, tuple(kinds or ()), top)
    if out_dir:
        out_dir.mkdir(parents=True, exist_ok=True)
        if (
            fasta
            and not batch
            and fasta.suffix in _WRITTEN
            and fasta.resolve().parent == out_dir.resolve()
        ):
            raise BadParameter(f"a result would replace {fasta}", param_hint="--out-dir")
    with (
        output(output_file, json, inputs=[fasta, vectors, *(gff or ()), *(hits or ())]) as out,
        database(scores=True) as db,
    ):
        selection.check(db)
        rankings = db.annotate(
            sys.stdin.buffer if str(fasta) == "-" else fasta,
            sequence=sequence,
            gff=gff or (),
            genetic_code=genetic_code,
            metagenome=metagenome,
            locus_tag=locus_tag,
            hits=hits or (),
            columns=options.column_names(columns),
            search=search,
            vectors=vectors,
            batch=batch,
            taxon=taxon,
            engine=engine,
            live=options.live_sources(live, sources),
            max_requests=max_requests,
            scheduler=scheduler,
            **scoring,
        )
        first = next(rankings)
        if output_file or json or not out_dir:
            show(chain([first], rankings), selection, out)
        else:
            deque(rankings, maxlen=0)
        if out_dir:
            db.export("all", out_dir, batch=first.batch)


@options.with_scoring()
def score(
    seeds: options.Seeds = None,
    batch: options.InBatch = None,
    outdated: Annotated[
        bool, Option("--outdated", help="Only the seeds that have no current ranking.")
    ] = False,
    output_file: options.OutputFile = None,
    json: options.Json = False,
    everything: options.Everything = False,
    kinds: options.Kinds = None,
    top: options.Top = None,
    scheduler: options.Scheduler = None,
    **scoring: Any,
) -> None:
    """Score stored seeds again, against what is loaded now."""
    selection = Selection(everything, tuple(kinds or ()), top)
    with output(output_file, json) as out, database(scores=True) as db:
        selection.check(db)
        rankings = db.score(
            *seeds or (),
            batch=batch,
            outdated=outdated,
            scheduler=scheduler,
            **scoring,
        )
        show(rankings, selection, out)


def rank(
    seed: Annotated[str | None, Argument(help="A seed's name; by default all seeds.")] = None,
    batch: options.InBatch = None,
    output_file: options.OutputFile = None,
    json: options.Json = False,
    everything: options.Everything = False,
    kinds: options.Kinds = None,
    top: options.Top = None,
) -> None:
    """Show stored rankings, without scoring."""
    selection = Selection(everything, tuple(kinds or ()), top)
    with output(output_file, json) as out, database() as db:
        selection.check(db)
        show(
            db.rankings(batch=batch) if seed is None else [db.rank(seed, batch=batch)],
            selection,
            out,
        )
