"""Credo ranks what a protein may do by the reliability of the evidence that leads there.

Names are imported on first use, so that a command pays only for the libraries that it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from credo.database import Database, connect
    from credo.edge_list import read_graph
    from credo.loading import LoadReport
    from credo.model.errors import CredoError, InputError, ServerError
    from credo.model.progress import Note, Step
    from credo.model.ranking import Answer, Ranking
    from credo.simulation import Scores, UncertainGraph, reliability
    from credo.trust import Profile

__all__ = [
    "Answer",
    "CredoError",
    "Database",
    "InputError",
    "LoadReport",
    "Note",
    "Profile",
    "Ranking",
    "Scores",
    "ServerError",
    "Step",
    "UncertainGraph",
    "connect",
    "read_graph",
    "reliability",
]

_HOMES = {
    "database": ("Database", "connect"),
    "edge_list": ("read_graph",),
    "loading": ("LoadReport",),
    "model.errors": ("CredoError", "InputError", "ServerError"),
    "model.progress": ("Note", "Step"),
    "model.ranking": ("Answer", "Ranking"),
    "simulation": ("Scores", "UncertainGraph", "reliability"),
    "trust": ("Profile",),
}


def __getattr__(name: str) -> Any:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"credo.{home}"), name)
    raise AttributeError(f"module 'credo' has no attribute {name!r}")


def __dir__() -> list[str]:
    return list(__all__)
