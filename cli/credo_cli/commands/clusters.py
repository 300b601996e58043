"""`credo cluster`, `search` and `evaluate search`."""

import typer

app = typer.Typer()
evaluation = typer.Typer()
