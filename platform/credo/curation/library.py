"""Runs a user's Cypher: any statement, or a query of the library with its names resolved."""

import re
from typing import Any

from credo.batches import Batches
from credo.curation.naming import find_primary
from credo.model import CredoError
from credo.model.progress import Note
from credo.store.connection import plain
from credo.store.graph import Graph, State
from credo.store.library import NamedQuery

Rows = list[dict[str, Any]]


def run_statement(graph: Graph, text: str, parameters: dict[str, Any]) -> Rows:
    """Run a statement, and say what it has changed."""
    try:
        rows, changes = graph.connection.execute(text, parameters)
    except (ValueError, OverflowError) as error:
        raise CredoError(f"cannot send this to Neo4j: {error}") from error
    if changes:
        # Neo4j does not tell what was edited. Deletions show in a dataset's counts.
        if re.search(r"\b(SET|REMOVE)\b", text, re.IGNORECASE):
            graph.connection.run("datasets/touch")
        graph.progress(
            Note("; ".join(f"{what}: {n:,}" for what, n in changes.items()).capitalize())
        )
    if any(what.endswith("deleted") for what in changes):
        graph.progress(Note("What came from a file is restored by loading or annotating it again"))
    return [plain(row) for row in rows]


def run_named(
    graph: Graph, state: State, batches: Batches, query: NamedQuery, parameters: dict[str, Any]
) -> Rows:
    """Run a query of the library. A name that is misspelt is refused, as it would match nothing."""
    for name, value in parameters.items():
        if name in ("seed", "other"):
            batches.find([str(value)], None)
        elif name == "kind":
            state.schema.check_kind(str(value))
        elif name.endswith("batch") and value is not None:
            parameters[name] = batches.name(str(value))
    rows = run_statement(graph, query.text, parameters)
    # The queries know a record by its own id or name. Any other spelling finds no row.
    for name in () if rows else parameters.keys() & {"term", "id"}:
        if (id := find_primary(graph, state, str(parameters[name]))) != parameters[name]:
            graph.progress(Note(f"Taken as {id}"))
            rows = run_statement(graph, query.text, parameters | {name: id})
    if not rows:
        graph.progress(Note(f"{query.name}: no rows"))
    return rows
