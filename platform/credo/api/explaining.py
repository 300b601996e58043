"""Says why an answer has its score, and shows its evidence. Nothing is changed."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from credo.api.rankings import mention_waiting_verdicts
from credo.explain.inspection import Inspection
from credo.model import CredoError, ServerError
from credo.model.errors import parameter
from credo.model.explanation import Explanation
from credo.model.network import Subgraph
from credo.server.browser import Visit, prepare_visit
from credo.session import Session
from credo.store.browser import drawing
from credo.store.graph import State
from credo.store.seeds import Seed
from credo.store.settling import retry_on_conflict

T = TypeVar("T")


def explain(
    session: Session,
    seed: str,
    answer: str,
    *,
    without: str | Sequence[str] = (),
    batch: str | None = None,
    paths: int = 10,
    **options: Any,
) -> Explanation:
    """Say why an answer, given by id or name, scores as it does.

    `without` takes records, sources, datasets and evidence codes, as if never loaded.
    """
    if not 1 <= paths <= 1_000:
        raise CredoError(f"{parameter('paths')} must be from 1 to 1,000, and is {paths}")
    mention_waiting_verdicts(session)
    names = [without] if isinstance(without, str) else list(without)
    found = session.batch_finder().one(seed, batch)
    return _inspect(session, found, options, lambda seen: seen.explain(answer, names, paths))


def subgraph(
    session: Session,
    seed: str,
    answer: str | None = None,
    *,
    kind: str = "molecular_function",
    batch: str | None = None,
) -> Subgraph:
    """Give all that is simulated for one answer or, without one, for a whole `kind`."""
    session.graph().state().schema.check_kind(kind)
    found = session.batch_finder().one(seed, batch)
    return _inspect(session, found, {}, lambda seen: seen.subgraph(answer, kind))


def browse(
    session: Session,
    seed: str | None = None,
    answer: str | None = None,
    *,
    batch: str | None = None,
) -> Visit:
    """Prepare a visit to Neo4j Browser: to the guide, a seed's evidence, or one answer's."""
    session.graph()
    command = None
    if seed is not None:
        found = session.batch_finder().one(seed, batch)
        command = drawing(
            found.key, _inspect(session, found, {}, lambda seen: seen.to_draw(answer))
        )
    if session.own_server:
        if command is None:
            raise CredoError("NEO4J_URI is set, so name a seed to get a statement for Browser")
        return Visit(command)
    if not (status := session.server.status()):
        raise ServerError("Neo4j has stopped")
    return prepare_visit(session.server.home, status, command)


def _inspect(
    session: Session, seed: Seed, options: Mapping[str, Any], work: Callable[[Inspection], T]
) -> T:
    graph = session.graph()

    def at(state: State) -> T:
        result = work(Inspection(graph, state, session.indexes, seed, options))
        graph.confirm(state)
        return result

    return retry_on_conflict(graph, at)
