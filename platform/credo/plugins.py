"""Finds adapters through entry points, so that a third party's are as good as Credo's own."""

import logging
from functools import cache
from importlib.metadata import entry_points
from typing import Any

from credo.model import CredoError, Engine, InputError, Reader, TextFile
from credo.model.contracts import Clusterer, Target
from credo.model.errors import parameter
from credo.model.evidence import EvidenceSource

BUILTIN = "builtin"

_log = logging.getLogger(__name__)


def find_reader(file: TextFile, format: str | None = None) -> tuple[str, Reader]:
    """Give the named format's reader, or the only one that recognises the file's content."""
    readers: dict[str, Reader] = adapters("credo.readers")
    first_line = file.head[0]
    format = format or ("mapping" if file.mapping else None)
    if format is not None:
        return format, named("format", format, readers)
    fitting = [name for name, reader in readers.items() if reader.recognises(file)]
    # A table that users make themselves goes by many headings, which a program's may share.
    fitting = [n for n in fitting if not getattr(readers[n], "is_general", False)] or fitting
    if len(fitting) > 1:
        problem = f"this could be {' or '.join(fitting)}; say which with {parameter('format')}"
        raise InputError(problem, file.path)
    if not fitting:
        problem = (
            f"its format cannot be told; name a table's columns with {parameter('columns')}, or"
            f" say what they mean with {parameter('mapping')}. It begins"
        )
        raise InputError(problem, file.path, value=first_line)
    return fitting[0], readers[fitting[0]]


def find_engine(name: str | None, target: Target = "sequence") -> tuple[str, Engine]:
    """Give the named engine, or Credo's own, whatever else is installed."""
    engines = {n: e for n, e in adapters("credo.engines").items() if e.target == target}
    return _installed("engine", name or (BUILTIN if target == "sequence" else "hmmscan"), engines)


def find_clusterer(name: str | None) -> tuple[str, Clusterer]:
    """Give the named clustering program, or Credo's own."""
    return _installed("clustering program", name or BUILTIN, adapters("credo.clusterers"))


def _installed(what: str, name: str, choices: dict[str, Any]) -> tuple[str, Any]:
    if not (adapter := named(what, name, choices)).version():
        raise CredoError(
            f"{getattr(adapter, 'requirement', name)} is not on the PATH; install it, or leave out"
            f" {parameter('engine')}"
        )
    return name, adapter


def added_sources() -> dict[str, EvidenceSource]:
    """Give the sources of evidence that installed packages add, by name."""
    return adapters("credo.evidence")


def added_link_types() -> list[str]:
    """List the types of link that those sources give a seed."""
    return [type for source in added_sources().values() for type in source.link_types]


@cache
def adapters(group: str) -> dict[str, Any]:
    """One package's broken adapter must not take the others with it."""
    found = {}
    for point in sorted(entry_points(group=group), key=str):
        try:
            found[point.name] = point.load()()
        except (ImportError, AttributeError) as error:
            _log.warning("The adapter %s (%s) cannot be used: %s", point.name, point.value, error)
    return found


def named(what: str, name: str, choices: dict[str, Any]) -> Any:
    if name not in choices:
        raise CredoError(f"there is no {what} {name!r}; choose from {', '.join(choices)}")
    return choices[name]
