"""Compares names by their words, and words the doubt of one."""

import re
from functools import lru_cache

from credo.model.nomenclature import Product

#: Two names say the same if they have this share of their words in common.
ALIKE = 0.6

_FILLERS = frozenset(
    {"protein", "family", "superfamily", "like", "related", "type", "domain", "containing"}
    | {"putative", "of", "the", "and", "dependent"}
)
_SAME_WORDS = {"synthetase": "synthase", "chain": "subunit", "component": "subunit"}
_SYMBOL = re.compile(r"\b([A-Z][a-z]{2}[A-Z])\d*$")
_ASSERTS_NOTHING = re.compile(r"(?:family|containing|-like|-related) protein$")
_FAMILY = re.compile(r"(?<!sub)family\b(?! member)")
_PART = re.compile(r"\b(?:subunit|chain|component)\b")


@lru_cache(maxsize=100_000)
def words_of(name: str) -> frozenset[str]:
    found = re.findall(r"[a-z\d]+'?", name.lower())
    return frozenset(_SAME_WORDS.get(word, word) for word in found) - _FILLERS


@lru_cache(maxsize=100_000)
def likeness(one: str, other: str) -> float:
    """Give Dice's coefficient of the words of two names."""
    ours, theirs = words_of(one), words_of(other)
    return 2 * len(ours & theirs) / (len(ours) + len(theirs) or 1)


@lru_cache(maxsize=100_000)
def generalisations(name: str) -> tuple[str, ...]:
    """List a name, and the ever more general names that it is a special case of."""
    parent = Product(name).parent
    return (name, *generalisations(parent.name)) if parent else (name,)


def symbol_in(name: str) -> str | None:
    """Give `recG` for a name that ends in RecG."""
    found = _SYMBOL.search(name)
    return found and found[1][0].lower() + found[1][1:]


def putative(name: str) -> str:
    """Doubt a name. The guidelines keep `putative` for an activity, and a family asserts none."""
    return name if _ASSERTS_NOTHING.search(name) else f"putative {name}"


def is_general(name: str) -> bool:
    """Tell whether a name is true of a whole family, and says nothing of one member."""
    return Product(name).is_class or bool(_ASSERTS_NOTHING.search(name) or _FAMILY.search(name))


def relative_of(name: str) -> str:
    """Name a protein that is related to one of this name, and may well do something else.

    >>> relative_of("maltose ABC transporter permease"), relative_of("ribokinase")
    ('ABC transporter permease', 'ribokinase family protein')
    """
    *_, widest = names = generalisations(name)
    if general := next(filter(is_general, names), None):
        return general
    if re.fullmatch(r"protein \S+", name):
        return f"{name.removeprefix('protein ')} family protein"
    stem = widest.removesuffix(" protein")
    return f"{stem}-like protein" if _PART.search(stem) else f"{stem} family protein"
