"""How datasets and batches get their names, and how a user may call them."""

import re
from collections.abc import Mapping
from itertools import count
from pathlib import PurePath

from credo.model import CredoError
from credo.model.errors import NotFoundError, excerpt

MAX_NAME = 255
#: The batch of all seed queries.
QUERIES = "seed-queries"


def check_name(name: str | None) -> None:
    if name is not None and not (name.strip() and name.isprintable() and len(name) <= MAX_NAME):
        raise CredoError(f"a name must have 1 to {MAX_NAME} printable characters")


def check_batch_name(name: str | None) -> None:
    check_name(name)
    if name == QUERIES:
        raise CredoError(f"the batch {QUERIES} holds the queries; choose another name")


def choose_name(path: str, taken: Mapping[str, str]) -> str:
    """Name something after its file. `taken` gives the path of each name that is in use.

    The same path gets the name that it had, and another file of the same name gets a suffix. A
    name that a user gave is never taken over.
    """
    for name in sorted(taken):
        if taken[name] == path and is_named_after(name, path):
            return name
    base = PurePath(path).name
    return next(name for n in count(1) if (name := base if n == 1 else f"{base}-{n}") not in taken)


def namesakes(path: str, taken: Mapping[str, str]) -> list[str]:
    """List the names of what a new file may be meant to replace: those of files of its name."""
    base = PurePath(path).name
    return sorted(name for name, other in taken.items() if base in (name, PurePath(other).name))


def is_chosen(typed: str | None, path: str, was_chosen: bool | None) -> bool:
    """Tell whether a user chose a name. `was_chosen` is of what it replaces, if anything.

    To replace something by its file's own name is no choice.
    """
    if was_chosen is not None and typed in (None, PurePath(path).name):
        return was_chosen
    return typed is not None


def is_named_after(name: str, path: str) -> bool:
    """Tell whether a name is one that `choose_name` gives to this path."""
    base = PurePath(path).name
    return bool(base and re.fullmatch(re.escape(base) + r"(-\d+)?", name))


def find_name(what: str, typed: str, path: str, taken: Mapping[str, str]) -> str:
    """Take a name, or the `path` of its file, or a name without its endings if only one fits."""
    for fitting in (
        [name for name in taken if name == typed],
        [name for name in taken if taken[name] == path],
        [name for name in taken if name.startswith(f"{typed}.")],
    ):
        if len(fitting) == 1:
            return fitting[0]
    known = f"choose from {', '.join(sorted(taken)[:20])}" if taken else "there are none"
    raise NotFoundError(f"no {what} is named {excerpt(typed)}; {known}")
