"""A protein's one annotation: a name, a gene, and the best of each other kind."""

import re
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple, Self

from credo.flags import flags_of
from credo.model.nomenclature import product
from credo.model.paths import ACCEPTED, Alignment, Evidence
from credo.model.ranking import CONNECTED, CURATED, NEIGHBOUR, PARTIAL, RECORDED, Answer, Ranking

HYPOTHETICAL = "hypothetical protein"
NO_PROTEIN = "no protein sequence"
#: Homologs word one name in many ways, so a name is given as putative from a lower backing.
WORDING = 0.3
_CLOSE = 80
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
#: A protein has one of each, so what a curator has accepted leaves no room for another.
_SINGLE = ("product", "gene_symbol", "cog")
#: Pfam's names are the usual ones for domains. Folds say less, and the last are of whole proteins
#: or are mere codes. Any other database comes after Pfam.
_NAMING_ORDER = {"Pfam": 0, "SUPFAM": 2, "Gene3D": 2}
_NAMING_ORDER |= dict.fromkeys(("PANTHER", "FunFam", "PROSITE", "PRINTS"), 3)
#: What tells a family from its namesakes, as in `Fer4_7` and `Cohesin_dom_sf`.
_SHORT_NAME_ENDING = re.compile(r"(?:_(?:dom|sf|fam|rpt|CS|\d+))+$")
_FAMILY_WORDS = re.compile(r"(?:[ ,-]+(?:domain|family|superfamily|repeats?|protein|containing))+$")


class Called(NamedTuple):
    """A name, with the score of the answer that it rests on."""

    text: str
    score: float | None = None


class Annotation(NamedTuple):
    """What the table and the GFF3 say of a protein."""

    seed: str
    batch: str
    product: Called
    gene: Called | None
    answers: dict[str, list[Answer]]
    #: What casts doubt on all this.
    flags: list[str]

    @classmethod
    def of(cls, ranking: Ranking, min_score: float, *, is_protein: bool = True) -> Self:
        """Decide a protein's name and gene, and pick the best answers of each other kind."""
        first = cache(lambda answer: _first_evidence(ranking, answer))
        accepted = [a for a in ranking.answers if a.score == 1 and _is_accepted(ranking, a)]

        def best(kind: str, least: float = min_score) -> list[Answer]:
            if kind in _SINGLE and (own := [a for a in accepted if a.kind == kind]):
                return own
            found = (a for a in ranking.best(kind) if a.score >= least and _is_stated(a))
            return sorted(found, key=lambda a: (a.rank, -a.score, a not in accepted, a.id))

        names, parts = best("product", 0), best("product", WORDING * min_score)
        symbol = next((a for a in best("gene_symbol") if _is_whole(first(a))), None)
        answers = {kind: best(kind)[:most] for kind, most in KINDS.items()}
        named = _whole({name: first(name) for name in names}, min_score)
        part = None if named else _part(best("domain"), [a for a in parts if a.basis != NEIGHBOUR])
        stated = (answer for some in answers.values() for answer in some)
        namers = (name for name in names[:1] if named or name.basis != NEIGHBOUR)
        bases = {answer.basis for answer in (*stated, *namers)}
        return cls(
            ranking.seed,
            ranking.batch,
            named or part or Called(HYPOTHETICAL if is_protein else NO_PROTEIN),
            symbol and Called(symbol.id.partition(":")[2], symbol.score),
            answers,
            flags_of(ranking) + [basis for basis in (PARTIAL, NEIGHBOUR) if basis in bases],
        )


def _is_stated(answer: Answer) -> bool:
    """Leave out what was only expanded to, and eggNOG's own groups, which would pass for COGs."""
    return answer.basis != CONNECTED and not answer.id.startswith("eggNOG:ENOG")


def _first_evidence(ranking: Ranking, answer: Answer) -> Evidence:
    return ranking.paths(answer)[0][0].evidence


def _is_accepted(ranking: Ranking, answer: Answer) -> bool:
    first, *rest = ranking.paths(answer)[0]
    return first.evidence.link == ACCEPTED and not rest


def _is_whole(first: Evidence) -> bool:
    """Tell whether a protein has half of its homolog, and so bears its name."""
    return not first.alignment or round(100 * first.alignment.of_target) >= 50


def _whole(names: Mapping[Answer, Evidence], sure: float) -> Called | None:
    """Take a sure name of the whole protein, or else the wording that the others back most."""
    whole = [answer for answer, first in names.items() if _is_whole(first)]
    if certain := [a for a in whole if a.score >= sure and a.basis != NEIGHBOUR]:
        cases = (answer for answer in certain if answer.id.startswith(f"{certain[0].id}_"))
        chosen = next(cases, certain[0])
        return Called(chosen.name, chosen.score)

    def backing(name: Answer) -> float:
        return sum(other.score * _overlap(name, other) for other in names)

    likeliest = max(whole, key=backing, default=None)
    if not likeliest or (backed := backing(likeliest)) < WORDING * sure:
        return None
    is_backed = backed >= sure and likeliest.basis != NEIGHBOUR
    is_sure = is_backed or _is_close(likeliest, names[likeliest])
    return Called(likeliest.name if is_sure else _hedged(likeliest.name), likeliest.score)


def _is_close(name: Answer, first: Evidence) -> bool:
    """Tell whether a name is of a near-identical protein, so that its rivals are synonyms."""
    identity = (first.alignment or Alignment()).identity
    return name.basis in (CURATED, RECORDED) if identity is None else round(identity) >= _CLOSE


def _overlap(one: Answer, other: Answer) -> float:
    ours, theirs = (set(a.id.partition(":")[2].split("_")) - {"protein"} for a in (one, other))
    return len(ours & theirs) / len(ours | theirs)


def _hedged(name: str) -> str:
    """The guidelines keep `putative` for an activity; a family's name asserts none."""
    return name if re.search(r"(family|containing|-like) protein$", name) else f"putative {name}"


def _part(domains: list[Answer], names: list[Answer]) -> Called | None:
    """Name a protein after a domain or, without any, after the protein that it has a part of."""
    ranked = sorted(domains, key=lambda a: _NAMING_ORDER.get(a.id.partition(":")[0], 1))
    for answer in sorted((*ranked, *names), key=lambda answer: not answer.is_named):
        if (label := _label(answer)) and (label := _FAMILY_WORDS.sub("", label)):
            return Called(f"{label} domain-containing protein", answer.score)
    return None


def _label(answer: Answer) -> str | None:
    database, _, accession = answer.id.partition(":")
    if not answer.is_named:
        return None if database in ("local", "Gene3D", "FunFam") else accession
    if " " not in answer.name:
        return _SHORT_NAME_ENDING.sub("", answer.name).replace("_", " ")
    if unknown := re.search(r"\b(?:DUF|UPF)\d+", answer.name):
        return unknown[0]
    return tidy.name if (tidy := product(answer.name)) else accession
