"""Compares names by their words, and words the doubt of one."""

import re
from functools import lru_cache

from credo.model.nomenclature import Product

#: Two names say the same if they have this share of their words in common.
_ALIKE = 0.6

_FILLERS = frozenset(
    {"protein", "family", "superfamily", "like", "related", "type", "domain", "containing"}
    | {"putative", "of", "the", "and", "dependent"}
)
_SAME_WORDS = {"synthetase": "synthase", "chain": "subunit", "component": "subunit"}
_SYMBOL = re.compile(r"\b([A-Z][a-z]{2}[A-Z])\d*$")
_ASSERTS_NOTHING = re.compile(r"(?:family|containing|-like|-related) protein$")
_IS_PARTICULAR = re.compile(r"transferase$|[A-Z][a-z]{2}[A-Z]$")
_HEAD = re.compile(
    r"\S \S*(?:ase|protein|porter|factor|regulator|repressor|chaperone)\b|^\w{4,}ase$"
)
_CLUTTER = re.compile(r"ase/|: |\b(?:component|complex|of|for|and|in)\b")
_OF_COMPLEXES = re.compile(r"\b(?:subunit|chain|component|complex|alpha|beta|large|small|E\d)\b")
_WHICH_PART = re.compile(
    r"(?:(?<=subunit )|(?<=chain ))(?:[a-z]|\d+|alpha|beta|gamma|delta)'?(?!\w)|\b(?:small|large)\b"
)
_LETTERS = {"alpha": "a", "beta": "b"}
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
def are_alike(one: str, other: str) -> bool:
    """Tell whether two names say the same: they are of one enzyme, and of no two of its parts."""
    ours, theirs = (_WHICH_PART.findall(name.lower()) for name in (one, other))
    if (
        ours
        and theirs
        and {_LETTERS.get(x, x) for x in ours}.isdisjoint(_LETTERS.get(x, x) for x in theirs)
    ):
        return False
    bare = (_OF_COMPLEXES.sub("", name) for name in (one, other))
    return likeness(one, other) >= _ALIKE and likeness(*bare) >= _ALIKE


@lru_cache(maxsize=100_000)
def generalisations(name: str) -> tuple[str, ...]:
    """List a name, and the ever more general names that it is a special case of."""
    parent = Product(name).parent
    return (name, *generalisations(parent.name)) if parent else (name,)


def symbol_in(name: str) -> str | None:
    """Give `recG` for a name that ends in RecG."""
    found = _SYMBOL.search(name)
    return found and found[1][0].lower() + found[1][1:]


def as_protein(symbol: str) -> str:
    """Give `RecG` for recG."""
    return symbol[0].upper() + symbol[1:]


def putative(name: str) -> str:
    """Doubt a name. The guidelines keep `putative` for an activity, and a family asserts none."""
    return name if _ASSERTS_NOTHING.search(name) else f"putative {name}"


def is_general(name: str) -> bool:
    """Tell whether a name is true of a whole family, and says nothing of one member."""
    return Product(name).is_class or bool(_ASSERTS_NOTHING.search(name) or _FAMILY.search(name))


def relative_of(name: str, *, is_only_kin: bool = False) -> str:
    """Name a protein that is related to one of this name, and may well do something else.

    It gets the name of the whole class, if there is one, unless that name `is_only_kin` to it.

    >>> relative_of("maltose ABC transporter permease"), relative_of("chaperone DnaJ")
    ('ABC transporter permease', 'DnaJ family chaperone')
    """
    names = generalisations(name)
    general = next(filter(is_general, names), None)
    if general and not (is_only_kin and general != name and _IS_PARTICULAR.search(name)):
        return general
    if symbol := _SYMBOL.search(name):
        return f"{symbol[0]} family {name[: symbol.start()].strip() or 'protein'}"
    if re.fullmatch(r"protein \S+", name):
        return f"{name.removeprefix('protein ')} family protein"
    stem = next(each for each in reversed(names) if not is_general(each)).removesuffix(" protein")
    return f"{stem}-like protein" if _PART.search(stem) else f"{stem} family protein"


def plainness(name: str) -> float:
    """Rate how much a wording is like a protein's usual name, from -1 to 1."""
    return bool(_HEAD.search(name)) - bool(_CLUTTER.search(name))
