"""The tabular formats that ship with Credo. Each is the mapping file of its name."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from credo_adapters.files.mapping import MappedTable


def __getattr__(name: str) -> Callable[[], MappedTable]:
    """Let the entry point `credo_adapters.files.tables:gaf` stand for `gaf.toml`."""
    path = Path(__file__).with_name(f"{name}.toml")
    if not path.exists():
        raise AttributeError(name)
    return partial(MappedTable, path)
