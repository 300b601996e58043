"""Scores on Dask's workers. Each reaches Neo4j by its own settings, so no password travels."""

from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from functools import partial
from importlib.metadata import version
from pathlib import Path

from credo.model import CredoError, ServerError
from credo.model.network import extra
from credo.pipeline.executors import BLOCK, Executor, Task, local_executor
from credo.pipeline.gathering import CHUNK
from credo.pipeline.scorer import Scorer
from credo.server import Address, Server
from credo.session import index_folder
from credo.workspace import Workspace

_PATIENCE = 20


def executor_for(
    scorer: Scorer, scheduler: str | None, workspace: Workspace
) -> AbstractContextManager[Executor]:
    """Score on the workers of a Dask scheduler or, without one, on this machine."""
    return _cluster_executor(scheduler, scorer, workspace) if scheduler else local_executor(scorer)


@contextmanager
def _cluster_executor(scheduler: str, scorer: Scorer, workspace: Workspace) -> Iterator[Executor]:
    """If a worker dies, Dask gives its task to another, which keeps the hits that are stored."""
    distributed = extra("distributed", "dask")
    try:
        client = distributed.Client(scheduler, timeout=_PATIENCE, set_as_default=False)
    except (OSError, ValueError) as error:
        raise CredoError(f"cannot reach a Dask scheduler at {scheduler} ({error})") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=_PATIENCE)
        except TimeoutError as error:
            raise CredoError(f"the scheduler at {scheduler} has no workers") from error
        locate = partial(_locate, workspace, version("credo-graph"))
        slots = sum(client.nthreads().values())
        settings = replace(scorer.settings, threads=scorer.settings.threads or 1)
        task = Task(locate, settings, scorer.total, searches=True)
        try:
            yield Executor(
                lambda seeds, _: client.submit(task, seeds, pure=False),
                portion=min(BLOCK, max(CHUNK, -(-scorer.total // slots))),
                depth=2 * slots,
                searches=True,
            )
        except (distributed.KilledWorker, CancelledError) as error:
            raise CredoError(
                f"the cluster has failed ({error}); the same command goes on from here"
            ) from error


def _locate(workspace: Workspace, wanted: str) -> tuple[Address, Path]:
    if (installed := version("credo-graph")) != wanted:
        raise CredoError(f"a worker has Credo {installed}, and this is {wanted}")
    own = Address.from_environment()
    server = Server(workspace)
    if not own and not (workspace.exists and server.status()):
        raise ServerError(
            "a worker cannot reach the graph; on other machines, workers need a Neo4j of your own,"
            " named by NEO4J_URI and NEO4J_PASSWORD in their environment"
        )
    return own or server.start(), index_folder(workspace, own)
