"""All that a ranking comes to in one line: a name, a gene, and the best of each other kind."""

import re
from typing import NamedTuple, Self

from credo.model.nomenclature import product
from credo.model.ranking import CONNECTED, Answer, Ranking
from credo.scoring.basis import PARTIAL

HYPOTHETICAL = "hypothetical protein"
#: Homologs word one name in many ways, so the likeliest wording is given from a lower score.
WORDING = 0.4
#: So many of the specific terms of each aspect of GO are given.
TERMS = 3
#: Each kind with the most answers that it has in a line.
KINDS = {
    "enzyme": 3,
    "cog": 1,
    "cog_category": 3,
    "kegg_ortholog": 2,
    "molecular_function": TERMS,
    "biological_process": TERMS,
    "cellular_component": TERMS,
}
_FAMILY_WORDS = re.compile(r"(?:[ ,-]+(?:domain|family|superfamily|repeats?|protein|containing))+$")


class Called(NamedTuple):
    """A name, with the score of the answer that it rests on."""

    text: str
    score: float | None = None


class Digest(NamedTuple):
    seed: str
    batch: str
    product: Called
    gene: Called | None
    answers: dict[str, list[Answer]]

    @classmethod
    def of(cls, ranking: Ranking, min_score: float) -> Self:
        def best(kind: str, least: float = min_score) -> list[Answer]:
            found = (a for a in ranking.best(kind) if a.score >= least and a.basis != CONNECTED)
            return sorted(found, key=lambda answer: (-answer.score, answer.id))

        names = best("product", WORDING * min_score)
        symbol = next((a for a in best("gene_symbol") if a.basis != PARTIAL), None)
        return cls(
            ranking.seed,
            ranking.batch,
            _whole(names, min_score) or _part(best("domain"), names) or Called(HYPOTHETICAL),
            symbol and Called(symbol.id.partition(":")[2], symbol.score),
            {kind: best(kind)[:most] for kind, most in KINDS.items()},
        )


def _whole(names: list[Answer], sure: float) -> Called | None:
    """Take the likeliest name of the whole protein, or a special case of it that is sure too."""
    if not (whole := [answer for answer in names if answer.basis != PARTIAL]):
        return None
    cases = (a for a in whole if a.score >= sure and a.id.startswith(f"{whole[0].id}_"))
    chosen = next(cases, whole[0])
    return Called(chosen.name if chosen.score >= sure else _hedged(chosen.name), chosen.score)


def _hedged(name: str) -> str:
    """The guidelines keep `putative` for an activity; a family's name asserts none."""
    return name if re.search(r"(family|containing|-like) protein$", name) else f"putative {name}"


def _part(domains: list[Answer], names: list[Answer]) -> Called | None:
    """Name a protein after a domain or, without any, after the protein that it has a part of."""
    for answer in (*domains, *names):
        if (label := _label(answer)) and (label := _FAMILY_WORDS.sub("", label)):
            return Called(f"{label} domain-containing protein", answer.score)
    return None


def _label(answer: Answer) -> str | None:
    database, _, accession = answer.id.partition(":")
    if answer.name == answer.id:
        return accession if database != "local" else None
    if " " not in answer.name:
        return answer.name
    if unknown := re.search(r"\b(?:DUF|UPF)\d+", answer.name):
        return unknown[0]
    return tidy.name if (tidy := product(answer.name)) else accession
