"""`credo embed`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from credo_cli import options
from credo_cli.session import database


def embed(
    model: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help="An ESM-2 model, by its name or its folder. With --vectors, any name for theirs."
            "  [default: the one in use, or facebook/esm2_t6_8M_UR50D]",
        ),
    ] = None,
    minutes: Annotated[
        float | None,
        Option(metavar="M", help="Stop after so long. With 0, only tell how long it would take."),
    ] = None,
    vectors: Annotated[
        Path | None,
        Option(
            metavar="FILE", help="Take them from an HDF5 file, by id, instead of computing them."
        ),
    ] = None,
    offline: Annotated[
        bool, Option("--offline", help="Take the model from the cache, with no network.")
    ] = False,
    threads: options.Threads = None,
) -> None:
    """Embed the loaded proteins with a language model, so that annotate finds neighbours too.

    What is done is used, and the same command goes on with the rest. No sequence leaves this
    machine. `credo unload embeddings` ends their use.
    """
    with database(scores=True) as db:
        db.embed(model=model, vectors=vectors, minutes=minutes, offline=offline, threads=threads)
