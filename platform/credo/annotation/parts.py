"""Words for a part of a protein: a domain, or the stretch that it shares with a homolog."""

import re

from credo.annotation.consensus import is_whole
from credo.annotation.flags import WHOLE
from credo.annotation.wording import generalisations, putative, relative_of
from credo.model.annotation import Homolog
from credo.model.nomenclature import Product, product
from credo.model.ranking import Answer

#: From this identity up, a stretch of a homolog is taken for the part that names it.
_TELLING = 45
#: Two proteins are alike beyond their alignment if it has this share of each, and their lengths
#: are within this ratio.
_SOME, _ALIKE = 0.3, 1.35
#: What tells a family from its namesakes, as in `Fer4_7` and `Cohesin_dom_sf`.
_SHORT_NAME_ENDING = re.compile(r"(?:_(?:dom|sf|fam|rpt|CS|\d+))+$")
_DOMAIN_WORDS = re.compile(
    r"(?i)(?:[ ,-]+(?:domain(?: I+| \d)?|(?:super)?family|repeats?|proteins?|containing|like"
    r"|related|region|motif|profile|signature|[NC]-termin\w+)\.?)+$"
)
_JUNK = re.compile(r"(?i)^SI:|\bZGC:|\b[A-Z]{1,4}_?\d{4,}|uncharacteri[sz]ed|unknown function")


def part_name(name: str, donor: Homolog, *, is_likely: bool) -> str | None:
    """Name a protein that has under half in common with a homolog, if that tells anything."""
    if is_whole(donor):
        return None
    hit, is_class = donor.alignment, Product(generalisations(name)[-1]).is_class
    if hit.of_target >= WHOLE or donor.identity >= _TELLING or (is_likely and "domain" in name):
        label = _label(relative_of(name) if is_class else name)
        return label and f"{label} domain-containing protein"
    if is_likely and is_class:
        return putative(relative_of(name))
    is_alike = hit.of_query >= _SOME and 1 / _ALIKE < hit.of_query / hit.of_target < _ALIKE
    return relative_of(name) if is_likely and (is_alike or hit.of_query >= WHOLE) else None


def domain_label(answer: Answer) -> str | None:
    """Give the words for a domain, without `domain` and the like."""
    database, _, accession = answer.id.partition(":")
    if database == "AntiFam":
        return None
    if not answer.is_named and database != "PfamName":
        return accession if database in ("Pfam", "InterPro", "NCBIfam") else None
    return _label(answer.name if answer.is_named else accession)


def _label(name: str) -> str | None:
    if unknown := re.search(r"\b(?:DUF|UPF)\d+", name):
        return unknown[0]
    if _JUNK.search(name):
        return None
    if " " not in name:
        name = _SHORT_NAME_ENDING.sub("", name).replace("_", " ")
        if not re.fullmatch(r"[A-Z][a-z]{3,}", name):
            return name
    tidy = product(f"{_DOMAIN_WORDS.sub('', name.partition(', ')[0])} family protein")
    return tidy and _DOMAIN_WORDS.sub("", tidy.name)
