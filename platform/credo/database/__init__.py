"""Credo's Python interface: one method for each command, and one module for each group of them."""

from credo.database.access import FilePath
from credo.database.clusters import ClusterCommands
from credo.database.curation import CurationCommands
from credo.database.data import DataCommands
from credo.database.evaluation import EvaluationCommands
from credo.database.exports import ExportCommands
from credo.database.jobs import JobCommands
from credo.database.live import LiveCommands
from credo.database.server import ServerCommands
from credo.database.trust import TrustCommands
from credo.database.verdicts import VerdictCommands
from credo.model.progress import Progress, silent
from credo.server import Address
from credo.workspace import Workspace


class Database(
    DataCommands,
    CurationCommands,
    VerdictCommands,
    ExportCommands,
    JobCommands,
    LiveCommands,
    ClusterCommands,
    EvaluationCommands,
    TrustCommands,
    ServerCommands,
):
    """A Credo graph. Closing it leaves a managed server running, as commands do."""


def connect(folder: FilePath | None = None, *, progress: Progress = silent) -> Database:
    """Open the workspace of `folder` or, without one, whatever the `credo` command would.

    `progress` is called with each `Step` and `Note`. Neo4j starts when it is first needed.
    """
    if folder is not None:
        return Database(Workspace.inside(folder), None, progress)
    return Database(Workspace.find(), Address.from_environment(), progress)
