"""Leaves behind what a name or a symbol says only of its donor."""

import re

from credo.model.clades import ANIMALS, EUKARYOTES, Lineage
from credo.model.nomenclature import product

#: From this identity up, a protein is the very paralog that its homolog is, and lies where it does.
CLOSE = 70

_PARALOG = re.compile(r"(?<=[a-z]ase) (?:\d|isozyme \w+)$|(?<=\d[A-Z])-\d$")
_SYMBOLS_PARALOG = re.compile(r"(?:(?<=^[a-z]{3}[A-Z])|(?<=^[a-z]{3}[A-Z]{2}))-?\d$")
#: Such a symbol, as yhjD, tells only where an unstudied gene lies in the donor's genome.
_PROVISIONAL = re.compile(r"y[a-z]{2}[A-Z]{1,2}")
_PLACE = re.compile(
    r"(?i)^(?:mitochondrial|chloroplast(?:ic)?|plastid(?:ic|ial)?|lysosomal|peroxisomal|vacuolar"
    r"|glyoxysomal|microsomal|cytosolic|eukaryotic|endoplasmic reticulum|Golgi) (?=.*ase|.*factor)"
)
_OF_EUKARYOTES = re.compile(
    r"(?i)mitochondri|chloroplast|plastid|lysosom|peroxisom|endosom|endoplasmic|\bGolgi|eukaryot"
    r"|\bnucle(?:ar|olar|us)\b|centrosom|kinetochore|spliceosom|meio[st]i|mito[st]i|\bcilia"
    r"|import (?:inner|outer) membrane"
)
_OF_ANIMALS = re.compile(
    r"(?i)cancer|tumor|carcinoma|leukemia|lymphoma|sarcoma|melanoma|blastoma|oncogene|syndrome"
    r"|disease(?! resistance)|anemia|ataxia|dystrophy|sclerosis|deafness|fibrosis|\bhuman\b"
    r"|\b(?:brain|liver|kidney|muscle|testis|pancreatic|neuronal|placental|cardiac|retinal rod)\b"
)
_LAST_SYMBOL = re.compile(r" ([A-Z][A-Za-z]{2,4}\d{1,2})$")


def passing_name(name: str, identity: float, lineage: Lineage) -> str | None:
    """Give what holds of a homolog's name for a protein of some organism, if anything does.

    >>> passing_name("lysosomal alpha-glucosidase 2", 45, ())
    'alpha-glucosidase'
    """
    is_prokaryote = _is_prokaryote(lineage)
    if identity < CLOSE:
        name = _PARALOG.sub("", name)
    is_foreign = (is_prokaryote and _OF_EUKARYOTES.search(_PLACE.sub("", name))) or (
        lineage and lineage != (EUKARYOTES,) and ANIMALS not in lineage and _OF_ANIMALS.search(name)
    )
    if is_foreign:
        symbol = _LAST_SYMBOL.search(name)
        return symbol and f"{symbol[1]} family protein"
    is_moved = is_prokaryote or identity < CLOSE
    return name if not is_moved or not (kept := product(_PLACE.sub("", name))) else kept.name


def passing_symbol(symbol: str, identity: float, lineage: Lineage) -> str | None:
    """Do the same for a symbol. A eukaryote's is written in capitals."""
    if _is_prokaryote(lineage) and not symbol[0].islower():
        return None
    if identity >= CLOSE:
        return symbol
    return None if _PROVISIONAL.fullmatch(symbol) else _SYMBOLS_PARALOG.sub("", symbol)


def _is_prokaryote(lineage: Lineage) -> bool:
    return bool(lineage) and EUKARYOTES not in lineage
