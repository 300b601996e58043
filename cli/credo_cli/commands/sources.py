"""`credo sources`."""

import typer

app = typer.Typer()
