"""`credo demo`."""

import os
import shlex
from contextlib import chdir
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Annotated

from typer import Argument, echo, secho

import credo
from credo_cli.commands.datasets import load
from credo_cli.ranking_view import Selection, print_pages
from credo_cli.session import database

_QUERIES = "queries.faa"
_CREDITS = "CREDITS.md"
_SHOWN = Selection(kinds=("product", "molecular_function", "biological_process", "cog"), top=3)
_NEXT = """\
Neo4j is still running. Things to try next:

  cd {folder}
  credo rank p53_mouse    # every kind of answer
  credo rank -o rankings.tsv
  credo explain p53_mouse 'DNA binding'
  credo query 'Gene:symbol=BRCA1'
  credo cypher cog-categories
  credo export table -o proteins.tsv
  credo report -o report.html
  credo annotate genome.fna --out-dir results    # from contigs to GenBank, GFF3 and more
  credo browse glnA_Synechocystis    # its evidence, in Neo4j Browser
  credo trust apply paper && credo score
  credo db stop"""


def demo(
    folder: Annotated[Path, Argument(help="A new folder, or an earlier demo's.")] = Path(
        "credo-demo"
    ),
) -> None:
    """Load sample data into a workspace of its own, and annotate a few proteins."""
    references = _unpack(folder)
    # The demo must reach neither the user's own server nor their own workspace.
    os.environ.pop("NEO4J_URI", None)
    os.environ["CREDO_HOME"] = str(folder.resolve() / ".credo")
    with chdir(folder):
        _announce(f"cd {shlex.quote(str(folder))}")
        _announce(f"credo load {' '.join(references)}")
        load([Path(name) for name in references])
        kinds = " ".join(f"--kind {kind}" for kind in _SHOWN.kinds)
        _announce(f"credo annotate {_QUERIES} {kinds} --top {_SHOWN.top}")
        with database() as db:
            print_pages(db.annotate(_QUERIES), _SHOWN)
    echo(_NEXT.format(folder=shlex.quote(str(folder))))


def _unpack(folder: Path) -> list[str]:
    """Copy the samples, and name those to load. A file that is there already is left alone."""
    samples = {sample.name: sample for sample in files("credo_cli").joinpath("samples").iterdir()}
    if folder.exists() and any(folder.iterdir()) and not _is_demo(folder, samples[_CREDITS]):
        raise credo.CredoError(f"{folder} is not empty; name a new folder for the demo")
    folder.mkdir(parents=True, exist_ok=True)
    for name in sorted(samples):
        if not (folder / name).exists():
            partial = folder / f"{name}.part"
            partial.write_bytes(samples[name].read_bytes())
            partial.replace(folder / name)
    return sorted(name for name in samples if name.endswith(".gz"))


def _is_demo(folder: Path, credits: Traversable) -> bool:
    title = credits.read_bytes().splitlines()[0]
    return (folder / _CREDITS).is_file() and (folder / _CREDITS).read_bytes().startswith(title)


def _announce(command: str) -> None:
    secho(f"$ {command}", bold=True)
