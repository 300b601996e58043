"""`credo evaluate`."""

import typer

app = typer.Typer()
