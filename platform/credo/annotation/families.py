"""Names a protein after a curated family of whole proteins or, failing that, after a domain."""

import re
from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import NamedTuple

from credo.annotation.flags import WHOLE
from credo.annotation.naming import Naming
from credo.annotation.parts import domain_label
from credo.annotation.wording import putative, relative_of, symbol_in
from credo.model.annotation import Called, Family
from credo.model.identifiers import prefix_of
from credo.model.nomenclature import gene_symbol, product
from credo.model.ranking import Answer, Ranking
from credo.model.stretches import Span, overlap

FAMILY_KINDS = ("domain", "kegg_ortholog")
CURATED_DATABASES = ("HAMAP", "NCBIfam", "KO")
#: From the most specific. NCBIfam's families go by their type, and one of no known type is second.
_EXCEPTION, _HAMAP, _EQUIVALOG, _ORTHOLOG, BROAD = range(5)
_TYPES = {"exception": _EXCEPTION, "equivalog": _EQUIVALOG, "hypoth_equivalog": _EQUIVALOG}
_TYPES |= dict.fromkeys(("subfamily", "paralog", "superfamily", "PfamEq", "PfamAutoEq"), BROAD)
#: A family that is known to be of whole proteins need span only this share of one.
_HALF = 0.5
_OF_A_PART = re.compile(r"(?i)\b(?:domain|signal|repeats?|region|termin\w+|anchor|motif$|fold)\b")
_IS_SHORT_NAME = re.compile(r"\S*_\S*")
_HAMAP_GENE = re.compile(r"\[(\w+)\]\.$")
_EC = re.compile(r"\b\d(?:\.(?:n?\d+|-)){3}")

#: Pfam's names are the usual ones for domains. Folds say less, and the last are of patterns, or are
#: named after any one member. Any other database comes after Pfam.
_DOMAIN_ORDER = {"Pfam": 0, "SUPERFAMILY": 2, "Gene3D": 2}
_DOMAIN_ORDER |= dict.fromkeys(("PANTHER", "FunFam", "PROSITE", "PRINTS"), 3)
_OF_PLACE = re.compile(r"(?i)signal|anchor|transmembrane|\dTM|repeat")


class Match(NamedTuple):
    """A family that the protein itself matches."""

    answer: Answer
    span: Span | None
    evalue: float


class Families:
    """Those of one protein, from a score up."""

    def __init__(
        self, ranking: Ranking, length: int, least: float, known: Mapping[str, Family]
    ) -> None:
        self._length, self._known = length, known
        self._answers = [a for a in ranking.answers if a.kind in FAMILY_KINDS and a.score >= least]
        #: What it only shares with a homolog may lie outside it, and is not among these.
        self.matches: dict[str, Match] = {}
        for answer in self._answers:
            for first, *rest in ranking.paths(answer):
                if not rest or first.evidence.link == "MATCHES":
                    hit = [first, *rest][-1].evidence.alignment
                    match = Match(answer, hit and hit.query_range, (hit and hit.evalue) or 0)
                    self.matches.setdefault(answer.id, match)

    @property
    def is_spurious(self) -> bool:
        """AntiFam's families are of reading frames that are known to encode nothing."""
        return any(prefix_of(id) == "AntiFam" for id in self.matches)

    def curated(self) -> list[tuple[int, Naming]]:
        """List the names of its families of whole proteins, from the most specific."""
        found = sorted(self._curated(), key=lambda f: (f[0], -self._share(f[1]), f[1].evalue))
        whole = [(level, naming) for level, match, naming in found if self._spans(level, match)]
        if pair := self._two_enzymes([(match, naming) for _, match, naming in found]):
            return [(_EQUIVALOG, pair), *whole]
        return whole

    def after_domain(self) -> Naming | None:
        """Name it after the most telling of its domains."""
        domains = (a for a in self._answers if a.kind == "domain" and a.specific)
        for answer in sorted(domains, key=self._dullness):
            if label := domain_label(answer):
                is_all = answer.id in self.matches and self._share(self.matches[answer.id]) >= WHOLE
                is_family = (
                    is_all and self.matches[answer.id].span and not _OF_A_PART.search(answer.name)
                )
                is_family = is_family or answer.name.endswith(" family")
                name = relative_of(label) if is_family else f"{label} domain-containing protein"
                return Naming(Called(name, answer.score, answer.id), False, basis=answer.basis)
        return None

    def _curated(self) -> Iterator[tuple[int, Match, Naming]]:
        orthologs = [id for id in self.matches if prefix_of(id) == "KO"]
        for id, match in self.matches.items():
            family = self._known.get(id, Family())
            text = family.product or match.answer.name
            level = self._level(id, family, text)
            # eggNOG-mapper lists the orthologs of a whole group, of which the protein is one.
            is_one_of_many = id in orthologs and len(orthologs) > 1 and not self._is_best(id)
            name = None if text == id or _IS_SHORT_NAME.fullmatch(text) else product(text)
            if level is not None and name and not is_one_of_many:
                gene = family.gene or "".join(_HAMAP_GENE.findall(text))
                wording = putative(name.name) if name.is_doubtful else name.name
                naming = Naming(
                    Called(wording, match.answer.score, id),
                    level < BROAD,
                    gene_symbol(gene) or symbol_in(name.name),
                    [f"EC:{number}" for number in _EC.findall(family.ec or text)],
                    basis=match.answer.basis,
                )
                yield level, match, naming

    def _level(self, id: str, family: Family, name: str) -> int | None:
        match prefix_of(id):
            case "HAMAP":
                return _HAMAP
            case "KO":
                return _ORTHOLOG
            case "NCBIfam" if family.type:
                return _TYPES.get(family.type)
            case "NCBIfam" if not _OF_A_PART.search(name):
                return BROAD if re.search(r"family\b", name) else _EQUIVALOG
        return None

    def _is_best(self, ortholog: str) -> bool:
        own = self.matches[ortholog]
        others = (m for id, m in self.matches.items() if prefix_of(id) == "KO" and m is not own)
        return all(
            (-own.answer.score, own.evalue) < (-m.answer.score, m.evalue) and own.evalue != m.evalue
            for m in others
        )

    def _spans(self, level: int, match: Match) -> bool:
        is_stated = level == _HAMAP or bool(self._known.get(match.answer.id, Family()).type)
        return self._share(match) >= (_HALF if is_stated else WHOLE)

    def _two_enzymes(self, found: list[tuple[Match, Naming]]) -> Naming | None:
        """Name a protein that two families of enzymes share between them."""
        enzymes = sorted(
            (pair for pair in found if pair[0].span and pair[1].called.text.endswith("ase")),
            key=lambda pair: pair[0].span or (0, 0),
        )
        for (one, first), (other, second) in combinations(enzymes, 2):
            is_all = self._share(one) + self._share(other) >= WHOLE
            if (
                is_all
                and not overlap(one.span, other.span)
                and first.called.text != second.called.text
            ):
                name = f"bifunctional {first.called.text}/{second.called.text}"
                score = min(one.answer.score, other.answer.score)
                called = Called(name, score, one.answer.id)
                return Naming(called, enzymes=[*first.enzymes, *second.enzymes])
        return None

    def _share(self, match: Match) -> float:
        """Give the share of the protein that a family spans, or 1 if that is not stated."""
        return (
            (match.span[1] - match.span[0] + 1) / self._length if match.span and self._length else 1
        )

    def _dullness(self, answer: Answer) -> tuple[float, ...]:
        """An enzyme's domain says most, and one that only places a protein least."""
        match, order = self.matches.get(answer.id), _DOMAIN_ORDER.get(prefix_of(answer.id), 1)
        says = bool(_OF_PLACE.search(answer.name)) - bool(re.search(r"ase\b", answer.name))
        return not answer.is_named, order, says, -self._share(match) if match else 0, -answer.score
