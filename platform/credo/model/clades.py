"""The great clades, the common organisms in them, and what they plainly cannot have."""

import tomllib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import Any

#: The numbers of the clades that an organism is in, from its domain down. It is empty if unknown.
Lineage = tuple[int, ...]
EUKARYOTES, ANIMALS = 2759, 33208


def name_of(taxon: int) -> str | None:
    """Give the name of a clade or of a common organism."""
    return _known()[taxon][0] if taxon in _known() else None


def number_of(name: str) -> int | None:
    return next((n for n, (own, _) in _known().items() if own.lower() == name.lower()), None)


def lineage_of(taxa: Iterable[int | None] = (), names: Iterable[str | None] = ()) -> Lineage:
    """Place an organism by its own number or name and its ancestors', or else by its genus."""
    known, by_word = _known(), _by_word()
    placed = [known[taxon][1] for taxon in taxa if taxon is not None and taxon in known]
    listed = [name for name in names if name]
    # A genus may have a namesake in another kingdom, and a virus is often named after its host.
    if not any(word in name.lower() for name in listed for word in ("virus", "phage")):
        placed += (by_word[name] for name in listed if name in by_word and number_of(name))
        placed = placed or [by_word.get(name.partition(" ")[0], ()) for name in listed[:1]]
    return max(placed, key=len, default=())


@cache
def impossible_in(lineage: Lineage) -> dict[str, str]:
    """Give the reason for each term and pathway that is ruled out. What is not known is not."""
    reasons: dict[str, str] = {}
    for rule in _table()["constraints"] if lineage else ():
        if only := rule.get("only_in"):
            theirs = _known()[only][1]
            applies = theirs[: len(lineage)] != lineage[: len(theirs)]
        else:
            is_excepted = any(clade in lineage for clade in rule.get("unless", ()))
            applies = rule["never_in"] in lineage and not is_excepted
        if applies:
            ranges = (range(first, last + 1) for first, last in rule.get("pathways", ()))
            numbers = (number for each in ranges for number in each)
            ids = [*rule["terms"], *(f"KEGGPathway:map{number:05}" for number in numbers)]
            where = f"only in {name_of(only)}" if only else f"never in {name_of(rule['never_in'])}"
            reasons = dict.fromkeys(ids, where) | reasons
    return reasons


def common_ancestors(lineages: Iterable[Lineage]) -> Lineage:
    shared: list[int] = []
    for clades in zip(*lineages, strict=False):
        if len(set(clades)) > 1:
            break
        shared.append(clades[0])
    return tuple(shared)


@cache
def _known() -> dict[int, tuple[str, Lineage]]:
    known: dict[int, tuple[str, Lineage]] = {}
    for number, clade in _table()["clades"].items():
        lineage = (*(known[clade["parent"]][1] if "parent" in clade else ()), int(number))
        known[int(number)] = clade["name"], lineage
        for name, numbers in clade["organisms"].items():
            known |= dict.fromkeys(numbers, (name, lineage))
    return known


@cache
def _by_word() -> dict[str, Lineage]:
    """Give the lineage of each clade's name and of each genus."""
    words = {name.partition(" ")[0]: lineage for name, lineage in _known().values()}
    for number, clade in _table()["clades"].items():
        words |= dict.fromkeys(clade["genera"].split(), _known()[int(number)][1])
    return words


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads(files("credo.model").joinpath("clades.toml").read_text("utf-8"))
