"""Imports the slow libraries quickly, in the processes that are Credo's own."""

import sys
from importlib import import_module
from typing import Any


def import_driver() -> None:
    """Import Neo4j's driver without pandas and pyarrow, which double a short command's time."""
    _import_without("neo4j", "pandas", "pyarrow")


def import_compiler() -> None:
    """Import numba without scipy's linear algebra, which no compiled function uses."""
    import_module("numba")
    _import_without("numba.np.arraymath", "scipy.linalg.cython_blas")


def _import_without(module: str, *optional: str) -> None:
    hidden: dict[str, Any] = {name: None for name in optional if name not in sys.modules}
    sys.modules.update(hidden)
    try:
        import_module(module)
    finally:
        for name in hidden:
            del sys.modules[name]
