"""Credo's Python interface. Each method of `Database` is one function of a module here."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from credo.model.progress import Progress, silent
from credo.server import Address
from credo.session import FilePath, Session
from credo.workspace import Workspace


class _Deferred:
    """Stands for a module of use cases, or for one of its functions, until that is first called.

    So a command that only reads does not wait for the libraries of those that score.
    """

    def __init__(self, module: str, name: str = "") -> None:
        self._module, self._name = module, name

    def __getattr__(self, name: str) -> "_Deferred":
        if name.startswith("_"):
            raise AttributeError(name)
        return _Deferred(self._module, name)

    def __get__(self, session: Session | None, owner: type) -> Any:
        function = getattr(import_module(f"{__name__}.{self._module}"), self._name)
        return function.__get__(session, owner)


if TYPE_CHECKING:
    from credo.api import annotations as _annotations
    from credo.api import batches as _batches
    from credo.api import clusters as _clusters
    from credo.api import datasets as _datasets
    from credo.api import embedding as _embedding
    from credo.api import evaluation as _evaluation
    from credo.api import explaining as _explaining
    from credo.api import exports as _exports
    from credo.api import graph as _graph
    from credo.api import jobs as _jobs
    from credo.api import rankings as _rankings
    from credo.api import scoring as _scoring
    from credo.api import server as _server
    from credo.api import trust as _trust
    from credo.api import verdicts as _verdicts
else:
    _batches, _clusters, _graph = map(_Deferred, ("batches", "clusters", "graph"))
    _annotations = _Deferred("annotations")
    _datasets, _evaluation, _explaining = map(_Deferred, ("datasets", "evaluation", "explaining"))
    _exports, _jobs, _rankings, _scoring = map(
        _Deferred, ("exports", "jobs", "rankings", "scoring")
    )
    _embedding, _server, _trust, _verdicts = map(
        _Deferred, ("embedding", "server", "trust", "verdicts")
    )


class Database(Session):
    """A Credo graph. Closing it leaves a managed server running, as commands do."""

    load = _datasets.load
    fetch = _datasets.fetch
    download = _datasets.download
    unload = _datasets.unload
    sources = _datasets.sources

    annotate = _scoring.annotate
    score = _scoring.score
    query = _scoring.query
    expand = _scoring.expand

    rank = _rankings.rank
    rankings = _rankings.rankings
    annotations = _annotations.annotations

    batches = _batches.batches
    remove_batch = _batches.remove_batch
    summary = _batches.summary
    diff = _batches.diff

    explain = _explaining.explain
    subgraph = _explaining.subgraph
    browse = _explaining.browse

    accept = _verdicts.accept
    reject = _verdicts.reject
    believe = _verdicts.believe
    name = _verdicts.name
    symbol = _verdicts.symbol
    apply_verdicts = _verdicts.apply_verdicts
    verdicts = _verdicts.verdicts
    withdraw = _verdicts.withdraw
    export_verdicts = _verdicts.export_verdicts
    import_verdicts = _verdicts.import_verdicts

    datasets = _graph.datasets
    kinds = _graph.kinds
    cypher = _graph.cypher
    library = _graph.library

    export = _exports.export
    report = _exports.report

    cluster = _clusters.cluster
    search = _clusters.search
    evaluate_search = _clusters.evaluate_search

    embed = _embedding.embed

    profile = _trust.profile
    apply_profile = _trust.apply_profile

    evaluate = _evaluation.evaluate
    fit_profile = _evaluation.fit_profile
    examples = _evaluation.examples
    sensitivity = _evaluation.sensitivity

    submit = _jobs.submit
    submit_query = _jobs.submit_query
    jobs = _jobs.jobs
    job = _jobs.job
    score_pending = _jobs.score_pending
    signs_of_work = _jobs.signs_of_work
    create_token = _jobs.create_token
    tokens = _jobs.tokens
    revoke_token = _jobs.revoke_token

    stop_with = _server.stop_with
    dump = _server.dump
    restore = _server.restore


def connect(folder: FilePath | None = None, *, progress: Progress = silent) -> Database:
    """Open the workspace of `folder` or, without one, whatever the `credo` command would.

    `progress` is called with each `Step` and `Note`. Neo4j starts when it is first needed.
    """
    if folder is not None:
        return Database(Workspace.inside(folder), None, progress)
    return Database(Workspace.find(), Address.from_environment(), progress)
