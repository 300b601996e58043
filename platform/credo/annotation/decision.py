"""Decides a protein's symbol, EC numbers and flags, so that they agree with its name."""

from collections.abc import Mapping
from copy import copy

from credo.annotation import enzymes
from credo.annotation.consensus import bears, is_whole, name_of
from credo.annotation.findings import SAME, Findings
from credo.annotation.naming import Naming
from credo.annotation.paralogs import Claim
from credo.annotation.particulars import passing_symbol
from credo.annotation.proposals import Proposals
from credo.annotation.wording import are_alike, as_protein, symbol_in
from credo.model.annotation import (
    AS_GIVEN,
    CUT_OFF,
    DISAGREEMENT,
    FRAGMENT,
    FUSION,
    HYPOTHETICAL,
    KINDS,
    NAMELESS,
    NO_PROTEIN,
    SPURIOUS,
    STOPS,
    Annotation,
    Called,
    Family,
    Protein,
)
from credo.model.nomenclature import product
from credo.model.ranking import NEIGHBOUR, PARTIAL, RECORDED, Answer, Ranking


class Decision:
    """Works out one protein's annotation from its ranking. Answers count from `least` up."""

    def __init__(
        self, ranking: Ranking, protein: Protein, least: float, families: Mapping[str, Family]
    ) -> None:
        self._found = Findings(ranking, protein, least, families)
        self._proposals = Proposals(self._found)
        self._naming = self._proposals.chosen()
        #: Whether it is known to have no name, and does not merely lack one.
        self._is_nameless = bool(self._naming and self._naming.called.text in NAMELESS)

    def claim(self) -> Claim:
        """Give the annotation, with what the batch's other proteins are compared by."""
        annotation, found = self.annotation(), self._found
        givers = (found.homologs.giving(answer) for answer in found.best("gene_symbol"))
        source = annotation.gene and annotation.gene.source
        support = next((len(some) for some in givers if some and some[0].id == source), 0)
        return Claim(annotation, self._naming, support, self._as_given())

    def annotation(self) -> Annotation:
        found, naming, gene = self._found, self._naming, self._gene()
        answers = {kind: found.best(kind)[:most] for kind, most in KINDS.items()}
        answers["enzyme"] = self._enzymes()
        bases = {answer.basis for some in answers.values() for answer in some}
        bases.add(naming.basis if naming else "")
        flags = {
            SPURIOUS: found.families.is_spurious,
            STOPS: found.protein.stops,
            CUT_OFF: found.is_cut_off,
            FRAGMENT: found.is_fragment,
            FUSION: found.fused,
            DISAGREEMENT: naming and self._is_disputed(naming),
            AS_GIVEN: naming and naming.is_given,
            **{basis: basis in bases for basis in (PARTIAL, NEIGHBOUR)},
        }
        return Annotation(
            found.ranking.seed,
            found.ranking.batch,
            naming.called if naming else self._last_resort(gene, answers["enzyme"]),
            gene,
            answers,
            [flag for flag, holds in flags.items() if holds],
            found.protein.description,
            next(iter(found.homologs.all), None),
            found.protein.locus,
        )

    def _as_given(self) -> Annotation | None:
        """Give what it would have under its genome's own name, if a homolog's has replaced that."""
        if not (self._naming and self._naming.donor and (given := self._proposals.as_given())):
            return None
        other = copy(self)
        other._naming = given
        return other.annotation()

    def _last_resort(self, gene: Called | None, numbers: list[Answer]) -> Called:
        """Name a protein after whatever it has, as a hypothetical protein can have nothing."""
        if numbers:
            name = enzymes.class_name(numbers, gene and gene.text)
            return Called(name, max(answer.score for answer in numbers), numbers[0].id)
        if gene:
            return gene._replace(text=f"protein {as_protein(gene.text)}")
        return Called(NO_PROTEIN if self._found.protein.fault else HYPOTHETICAL)

    def _gene(self) -> Called | None:
        """Give the curator's symbol, the family's, the file's own, or the likeliest that fits."""
        found, naming = self._found, self._naming
        if found.own_symbol:
            return Called(found.own_symbol, 1.0)
        if found.is_broken or self._is_nameless:
            return None
        if naming and naming.symbol and naming.is_specific:
            return naming.called._replace(text=naming.symbol)
        fitting = map(self._fitting_symbol, () if found.fused else found.best("gene_symbol"))
        return self._given_symbol() or next(filter(None, fitting), None)

    def _fitting_symbol(self, answer: Answer) -> Called | None:
        found, naming = self._found, self._naming
        own, donors = answer.id.partition(":")[2], found.homologs.giving(answer)
        stated = naming and symbol_in(naming.called.text)
        identity = donors[0].identity if donors and stated != own else 100
        symbol = passing_symbol(own, identity, found.protein.lineage)
        if not symbol or not self._is_of_whole(answer) or (stated and stated != symbol[:4]):
            return None
        if donors and not stated:
            is_vague = not naming or (naming.donor and not naming.is_specific)
            is_worded = naming and (naming.donor or naming.is_given or found.own_name)
            if (is_vague and identity < SAME) or (is_worded and not self._is_borne(answer)):
                return None
        return Called(symbol, answer.score, donors[0].id if donors else None)

    def _given_symbol(self) -> Called | None:
        """Keep a genome's own symbol, unless the gene now has another name than it had."""
        protein = self._found.protein
        given = product(protein.description or "")
        is_renamed = given and self._naming and not are_alike(given.name, self._naming.called.text)
        return Called(protein.symbol) if protein.symbol and not is_renamed else None

    def _enzymes(self) -> list[Answer]:
        """Give the curator's EC numbers, the family's, and the others that go with the name."""
        found, naming = self._found, self._naming
        likely = [] if self._is_nameless else found.best("enzyme")
        kept = [a for a in likely if a in found.accepted or (not found.is_broken and self._fits(a))]
        is_judged = any(verdict.record.startswith("EC:") for verdict in found.protein.verdicts)
        if naming and naming.is_specific and not is_judged:
            score, basis = (
                (0, RECORDED) if naming.is_given else (naming.called.score or 0, naming.basis)
            )
            stated = found.protein.enzymes if naming.is_given and not kept else naming.enzymes
            new = [id for id in stated if id not in {answer.id for answer in kept}]
            kept += (
                Answer("enzyme", 1, id, id, score, score, score, True, "", basis) for id in new
            )
        return enzymes.most_specific(kept)

    def _fits(self, enzyme: Answer) -> bool:
        naming = self._naming
        if not (self._found.fused or self._is_of_whole(enzyme)):
            return False
        if not naming:
            return True
        if enzymes.contradicts(naming.called.text, enzyme.id):
            return False
        if naming.enzymes and not any("-" in id for id in naming.enzymes):
            return enzyme.id in naming.enzymes
        if (naming.donor or naming.is_given) and self._found.homologs.giving(enzyme):
            return (naming.is_specific or not enzymes.is_full(enzyme)) and self._is_borne(enzyme)
        return True

    def _is_of_whole(self, answer: Answer) -> bool:
        """Tell whether an answer is the protein's own, or that of a homolog as a whole."""
        donors = self._found.homologs.giving(answer)
        return not donors or self._found.is_cut_off or any(map(is_whole, donors))

    def _is_borne(self, answer: Answer) -> bool:
        """Tell whether a homolog that gives an answer has the protein's name, or none at all."""
        wording = self._naming.wording or self._naming.called.text if self._naming else ""
        return any(bears(x, wording) or not name_of(x) for x in self._found.homologs.giving(answer))

    def _is_disputed(self, naming: Naming) -> bool:
        """Tell whether something that is likely by itself speaks against the name."""
        if self._found.own_name or not naming.is_specific:
            return False
        name, rival, likely = (
            naming.called.text,
            self._proposals.of_homologs,
            self._found.best("enzyme"),
        )
        full = {answer.id for answer in likely if enzymes.is_full(answer)}
        return bool(
            any(enzymes.contradicts(name, answer.id) for answer in likely)
            or (full and naming.enzymes and full.isdisjoint(a.id for a in self._enzymes()))
            or (rival and rival.is_sure and enzymes.are_unlike(name, rival.called.text))
        )
