"""`credo query` and `expand`."""

from typing import Annotated, Any

from typer import Argument, Option

from credo_cli import options
from credo_cli.output import output
from credo_cli.ranking_view import Selection, show
from credo_cli.session import database

MaxRecords = Annotated[int, Option(metavar="N", help="Expand at most N records.")]
MaxLinks = Annotated[int, Option(metavar="N", help="Follow at most N links.")]


@options.with_scoring("min_score", "trials", "precision", "rng")
def query(
    query: Annotated[
        str,
        Argument(help="Such as 'Gene:symbol=BRCA1', 'Protein:name~kinase' or P04637."),
    ],
    live: options.Live = False,
    sources: options.Sources = None,
    max_requests: options.MaxRequests = 200,
    max_records: MaxRecords = 5_000,
    max_links: MaxLinks = 20_000,
    output_file: options.OutputFile = None,
    json: options.Json = False,
    everything: options.Everything = False,
    kinds: options.Kinds = None,
    top: options.Top = None,
    **scoring: Any,
) -> None:
    """Rank all that is related to a gene, a protein, a term or any other record."""
    selection = Selection(everything, tuple(kinds or ()), top)
    with output(output_file, json) as out, database(scores=True) as db:
        selection.check(db)
        ranking = db.query(
            query,
            max_records=max_records,
            live=options.live_sources(live, sources),
            max_requests=max_requests,
            max_links=max_links,
            **scoring,
        )
        show([ranking], selection, out)


@options.with_scoring("min_score", "trials", "precision", "rng")
def expand(
    seed: Annotated[str, Argument(help="A query as it was typed, or a protein's name.")],
    records: Annotated[
        list[str] | None,
        Argument(metavar="[RECORD]...", help="Ids or names; by default all that the seed reaches."),
    ] = None,
    batch: options.InBatch = None,
    live: options.Live = False,
    sources: options.Sources = None,
    max_requests: options.MaxRequests = 200,
    max_records: MaxRecords = 5_000,
    max_links: MaxLinks = 20_000,
    output_file: options.OutputFile = None,
    json: options.Json = False,
    everything: options.Everything = False,
    kinds: options.Kinds = None,
    top: options.Top = None,
    **scoring: Any,
) -> None:
    """Go one step further from a seed's records, along links of every type."""
    selection = Selection(everything, tuple(kinds or ()), top)
    with output(output_file, json) as out, database(scores=True) as db:
        selection.check(db)
        ranking = db.expand(
            seed,
            *records or (),
            batch=batch,
            max_records=max_records,
            live=options.live_sources(live, sources),
            max_requests=max_requests,
            max_links=max_links,
            **scoring,
        )
        show([ranking], selection, out)
