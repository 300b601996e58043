"""Tells whether a name and an EC number can be of one protein, and names one after its numbers."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from credo.model.nomenclature import product
from credo.model.ranking import Answer

#: Such a name is of a protein that acts on an enzyme, or has only one of its parts.
_NO_ACTIVITY = re.compile(
    r"inhibitor|activat|regulator|sensor protein|maturation|accessory|assembly|containing|multifunctional"
)


def contradicts(name: str, id: str) -> bool:
    """Tell whether a name states an activity of another class than an EC number's.

    >>> contradicts("endoribonuclease YbeY", "EC:3.5.4.5")
    True
    """
    figures = id.removeprefix("EC:").replace(".-", "") + "."
    allowed = classes_of(name)
    return bool(allowed) and not any(
        figures.startswith(c) or c.startswith(figures) for c in allowed
    )


def are_unlike(one: str, other: str) -> bool:
    """Tell whether two names state activities that have no class in common."""
    ours, theirs = classes_of(one), classes_of(other)
    is_shared = any(a.startswith(b) or b.startswith(a) for a in ours for b in theirs)
    return bool(ours and theirs) and not is_shared


@lru_cache(maxsize=100_000)
def classes_of(name: str) -> frozenset[str]:
    """List how the EC numbers begin that a name allows, or none if it allows any."""
    allowed: set[str] = set()
    for word in () if _NO_ACTIVITY.search(name) else re.findall(r"\w+ase\b", name):
        fitting = (own for end, own in _table()["words"].items() if re.search(f"(?:{end})$", word))
        if not (classes := next(fitting, None)):
            return frozenset()
        allowed.update(f"{each}." for each in classes)
    return frozenset(allowed)


def enzyme_name(enzymes: Sequence[Answer], symbol: str | None) -> str:
    """Name a protein of which only EC numbers are known, and perhaps a symbol."""
    if len(enzymes) == 1 and enzymes[0].is_named and (named := product(enzymes[0].name)):
        return named.name
    (first, *others) = {int(answer.id.removeprefix("EC:")[0]) for answer in enzymes}
    classes = dict(enumerate(_table()["classes"], 1))
    name = "multifunctional enzyme" if others else classes.get(first, "enzyme")
    return f"{name} {symbol[0].upper()}{symbol[1:]}" if symbol else name


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("enzymes.toml").read_text("utf-8"))
