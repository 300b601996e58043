"""Imports Neo4j's driver quickly, in the processes that are Credo's own."""

import sys
from importlib import import_module
from typing import Any


def import_driver() -> None:
    """It imports pandas and pyarrow if it can, which doubles a short command's time."""
    hidden: dict[str, Any] = {
        name: None for name in ("pandas", "pyarrow") if name not in sys.modules
    }
    sys.modules.update(hidden)
    try:
        import_module("neo4j")
    finally:
        for name in hidden:
            del sys.modules[name]
