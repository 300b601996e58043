"""Credo ranks what a protein may do by the reliability of the evidence that leads there.

Names are imported on first use, so that a command pays only for the libraries that it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from credo.admin.stopping import stop_server
    from credo.api import Database, connect
    from credo.clusters.evaluation import Effectiveness, SearchEvaluation
    from credo.clusters.matches import Match
    from credo.edge_list import read_graph
    from credo.evaluation.results import Dependence, Evaluation, Figure, Fit, Gain
    from credo.live import Source
    from credo.loading import LoadReport
    from credo.model.annotation import Annotation
    from credo.model.batches import BatchInfo, Change, Diff, Review, Summary
    from credo.model.errors import CredoError, InputError, NotFoundError, ServerError
    from credo.model.explanation import Explanation
    from credo.model.jobs import Job, Token
    from credo.model.network import Subgraph
    from credo.model.progress import Note, Step
    from credo.model.ranking import Answer, Ranking
    from credo.model.verdict import Conflict, Verdict
    from credo.server.browser import Visit
    from credo.server.running import RunningServer, servers
    from credo.simulation import Scores, UncertainGraph, reliability
    from credo.store.library import NamedQuery
    from credo.trust import Profile
    from credo.web.running import serve

__all__ = [
    "Annotation",
    "Answer",
    "BatchInfo",
    "Change",
    "Conflict",
    "CredoError",
    "Database",
    "Dependence",
    "Diff",
    "Effectiveness",
    "Evaluation",
    "Explanation",
    "Figure",
    "Fit",
    "Gain",
    "InputError",
    "Job",
    "LoadReport",
    "Match",
    "NamedQuery",
    "NotFoundError",
    "Note",
    "Profile",
    "Ranking",
    "Review",
    "RunningServer",
    "Scores",
    "SearchEvaluation",
    "ServerError",
    "Source",
    "Step",
    "Subgraph",
    "Summary",
    "Token",
    "UncertainGraph",
    "Verdict",
    "Visit",
    "connect",
    "read_graph",
    "reliability",
    "serve",
    "servers",
    "stop_server",
]

_HOMES = {
    "admin.stopping": ("stop_server",),
    "clusters.evaluation": ("Effectiveness", "SearchEvaluation"),
    "clusters.matches": ("Match",),
    "api": ("Database", "connect"),
    "edge_list": ("read_graph",),
    "evaluation.results": ("Dependence", "Evaluation", "Figure", "Fit", "Gain"),
    "live": ("Source",),
    "loading": ("LoadReport",),
    "model.annotation": ("Annotation",),
    "model.batches": ("BatchInfo", "Change", "Diff", "Review", "Summary"),
    "model.errors": ("CredoError", "InputError", "NotFoundError", "ServerError"),
    "model.jobs": ("Job", "Token"),
    "model.explanation": ("Explanation",),
    "model.network": ("Subgraph",),
    "model.progress": ("Note", "Step"),
    "model.ranking": ("Answer", "Ranking"),
    "model.verdict": ("Conflict", "Verdict"),
    "server.browser": ("Visit",),
    "server.running": ("RunningServer", "servers"),
    "web.running": ("serve",),
    "simulation": ("Scores", "UncertainGraph", "reliability"),
    "store.library": ("NamedQuery",),
    "trust": ("Profile",),
}


def __getattr__(name: str) -> Any:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"credo.{home}"), name)
    raise AttributeError(f"module 'credo' has no attribute {name!r}")


def __dir__() -> list[str]:
    return list(__all__)
