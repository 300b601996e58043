"""Tells whether a name and an EC number can be of one protein, and names one after its numbers."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from credo.annotation.wording import as_protein
from credo.model.nomenclature import product
from credo.model.ranking import Answer

#: Such a name is of a protein that acts on an enzyme, or has only one of its parts.
_NO_ACTIVITY = re.compile(
    r"inhibitor|activat|regulator|sensor protein|maturation|accessory|assembly|containing"
    r"|multifunctional"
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


def is_full(enzyme: Answer) -> bool:
    return not enzyme.id.endswith("-")


def most_specific(numbers: Sequence[Answer]) -> list[Answer]:
    """Leave out EC 2.7.-.- beside EC 2.7.1.2."""
    stems = [answer.id.rstrip(".-") + "." for answer in numbers]
    pairs = zip(numbers, stems, strict=True)
    return [a for a, stem in pairs if not any(s != stem and s.startswith(stem) for s in stems)]


def activity_name(numbers: Sequence[Answer], functions: Sequence[Answer]) -> str | None:
    """Give the loaded name of an only EC number, or that of the only function which fits it."""
    (only, *others), names = numbers, [each.name.removesuffix(" activity") for each in functions]
    fitting = [
        n for n in names if n.endswith("ase") and classes_of(n) and not contradicts(n, only.id)
    ]
    fitting = [only.name] if only.is_named else fitting
    named = product(fitting[0]) if len(fitting) == 1 and not others else None
    return named and named.name


def class_name(numbers: Sequence[Answer], symbol: str | None) -> str:
    """Name a protein by the first figure of its EC numbers, and by its symbol if it has one."""
    first, *others = {int(answer.id.removeprefix("EC:")[0]) for answer in numbers}
    classes = dict(enumerate(_table()["classes"], 1))
    name = "multifunctional enzyme" if others else classes.get(first, "enzyme")
    return f"{name} {as_protein(symbol)}" if symbol else name


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("enzymes.toml").read_text("utf-8"))
