"""`credo load`, `fetch`, `unload` and `datasets`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

from credo_cli.options import Columns, Json, OutputFile, column_names
from credo_cli.output import output
from credo_cli.session import database, note

_COLUMNS = ("name", "format", "source", "release", "records", "links", "path")


def load(
    files: Annotated[list[Path], Argument(metavar="FILE...", help="Files, compressed or not.")],
    format: Annotated[
        str | None, Option(metavar="F", help="The format, instead of telling it from the content.")
    ] = None,
    dataset: Annotated[
        str | None, Option(metavar="NAME", help="The dataset to make or replace.")
    ] = None,
    release: Annotated[
        str | None, Option(metavar="TEXT", help="The release, for a file that does not say.")
    ] = None,
    mapping: Annotated[
        Path | None, Option(metavar="FILE", help="A file that says what a table's columns mean.")
    ] = None,
    columns: Columns = "",
    prefix: Annotated[
        str | None,
        Option(metavar="NAME", help="Keep a genome's private ids apart, as NAME:PROKKA_00001."),
    ] = None,
    same_ids: Annotated[
        bool,
        Option("--same-ids", help="Its private ids mean the same proteins as those loaded before."),
    ] = False,
) -> None:
    """Load sequences, ontologies and annotations.

    Each file becomes a dataset. Loading the same path again replaces it, unless --dataset named it.
    """
    with database() as db:
        db.load(
            *files,
            format=format,
            dataset=dataset,
            release=release,
            mapping=mapping,
            columns=column_names(columns),
            prefix=prefix,
            same_ids=same_ids,
        )


def fetch(
    names: Annotated[
        list[str] | None, Argument(metavar="[NAME]...", help="Without a name, they are listed.")
    ] = None,
    download_only: Annotated[
        bool,
        Option("--download-only", help="Fill the cache with them and with Neo4j; load nothing."),
    ] = False,
    offline: Annotated[
        bool, Option("--offline", help="Load them from the cache, with no network.")
    ] = False,
) -> None:
    """Download and load the usual references, such as swissprot."""
    if download_only and offline:
        raise BadParameter("nothing can be downloaded offline", param_hint="--download-only")
    if names or download_only:
        with database() as db:
            if download_only:
                note(f"The cache is ready: CREDO_CACHE={db.download(*names or ())}")
            else:
                db.fetch(*names or (), offline=offline)
        return
    from credo.embedding.checkpoints import LISTED
    from credo.fetching import references

    with output(None, as_json=False) as out:
        out.write(("name", "about", "terms"), [*(x[:3] for x in references().values()), LISTED])


def unload(
    name: Annotated[
        str, Argument(help="A dataset's name, the path of its file, or live for all replies.")
    ],
) -> None:
    """Remove a dataset, as if it had never been loaded."""
    with database() as db:
        removed = db.unload(name)
    note(f"Unloaded {removed}")


def datasets(output_file: OutputFile = None, json: Json = False) -> None:
    """List what is loaded."""
    with output(output_file, json) as out, database() as db:
        out.write(_COLUMNS, ([found.get(name) for name in _COLUMNS] for found in db.datasets()))
