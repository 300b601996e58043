"""Leaves behind what a name or a symbol says only of its donor."""

import re
import tomllib
from functools import cache
from importlib.resources import files

from credo.model.clades import ANIMALS, EUKARYOTES, Lineage
from credo.model.nomenclature import product

#: From this identity up, a protein is the very paralog that its homolog is, and lies where it does.
CLOSE = 70


def passing_name(name: str, identity: float, lineage: Lineage) -> str | None:
    """Give what holds of a homolog's name for a protein of some organism, if anything does.

    >>> passing_name("lysosomal alpha-glucosidase 2", 45, ())
    'alpha-glucosidase'
    """
    patterns, is_prokaryote = _patterns(), _is_prokaryote(lineage)
    if identity < CLOSE:
        name = patterns["paralog"].sub("", name)
    if (is_prokaryote or identity < CLOSE) and patterns["place"].match(name):
        name = moved.name if (moved := product(patterns["place"].sub("", name))) else name
    is_no_animal = lineage not in ((), (EUKARYOTES,)) and ANIMALS not in lineage
    foreign = ["of_eukaryotes"] * is_prokaryote + ["of_animals"] * is_no_animal
    if any(patterns[each].search(name) for each in foreign):
        symbol = patterns["last_symbol"].search(name)
        return symbol and f"{symbol[1]} family protein"
    return name


def passing_symbol(symbol: str, identity: float, lineage: Lineage) -> str | None:
    """Do the same for a symbol. A eukaryote's is written in capitals."""
    if _is_prokaryote(lineage) and not symbol[0].islower():
        return None
    if identity >= CLOSE:
        return symbol
    is_provisional = _patterns()["provisional_symbol"].match(symbol)
    return None if is_provisional else _patterns()["symbols_paralog"].sub("", symbol)


def _is_prokaryote(lineage: Lineage) -> bool:
    return bool(lineage) and EUKARYOTES not in lineage


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    text = files(__package__).joinpath("particulars.toml").read_text("utf-8")
    return {name: re.compile(pattern) for name, pattern in tomllib.loads(text).items()}
