"""Asks the graph what it holds: its datasets, its kinds of answer, or anything in Cypher."""

from typing import Any

from credo.curation.library import run_named, run_statement
from credo.session import Session
from credo.store import library as queries
from credo.store.connection import plain
from credo.store.settling import settled_state


def datasets(session: Session) -> list[dict[str, Any]]:
    """Describe the datasets in force."""
    return [plain(dataset) for dataset in settled_state(session.graph()).datasets]


def kinds(session: Session) -> tuple[str, ...]:
    """List the kinds of answer, with those that loaded mappings add."""
    return session.graph().state().schema.kinds


def cypher(session: Session, query: str, /, **parameters: Any) -> list[dict[str, Any]]:
    """Run any statement, or a query of the `library` by its name.

    Nodes and links come back as dictionaries of their properties.
    """
    if named := queries.find_query(query):
        parameters = named.complete(parameters)
    state = settled_state(graph := session.graph())
    if named:
        return run_named(graph, state, session.batch_finder(), named, parameters)
    return run_statement(graph, query, parameters)


def library(session: Session) -> list[queries.NamedQuery]:
    """List the queries that `cypher` takes by name."""
    return list(queries.library().values())
