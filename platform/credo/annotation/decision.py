"""Decides a protein's name, symbol, EC numbers and flags together, so that they agree."""

from collections.abc import Iterator, Mapping
from functools import cached_property

from credo.annotation import enzymes
from credo.annotation.consensus import WORDING, Consensus, bears, is_whole, name_of
from credo.annotation.families import BROAD, Families
from credo.annotation.flags import fused_parts, is_fragment
from credo.annotation.homologs import Homologs
from credo.annotation.naming import Naming
from credo.annotation.paralogs import Claim
from credo.annotation.particulars import passing_name, passing_symbol
from credo.annotation.parts import part_name
from credo.annotation.wording import putative, relative_of, symbol_in
from credo.model.annotation import (
    CUT_OFF,
    DISAGREEMENT,
    FRAGMENT,
    FUSION,
    HYPOTHETICAL,
    KINDS,
    NO_PROTEIN,
    SPURIOUS,
    STOPS,
    Annotation,
    Called,
    Family,
    Protein,
)
from credo.model.nomenclature import product
from credo.model.paths import ACCEPTED
from credo.model.ranking import CONNECTED, NEIGHBOUR, PARTIAL, Answer, Ranking
from credo.model.verdict import NAME, SYMBOL

#: From this identity up, a protein that is a part of its homolog is broken, and not merely shorter.
_BROKEN = 60


class Decision:
    """Works out one protein's annotation from its ranking. Answers count from `least` up."""

    def __init__(
        self, ranking: Ranking, protein: Protein, least: float, families: Mapping[str, Family]
    ) -> None:
        self._ranking, self._protein, self._least = ranking, protein, least
        self._homologs = Homologs(ranking)
        self._families = Families(ranking, protein.length, least, families)
        self._accepted = [a for a in ranking.answers if a.score == 1 and self._is_accepted(a)]
        self._said = {
            verdict.decision: verdict.record for verdict in protein.verdicts if verdict.is_naming
        }
        self._is_cut_off = bool(protein.locus and protein.locus.is_partial)
        self._is_fragment = is_fragment(self._homologs)
        self._fused = fused_parts(self._homologs)

    def claim(self) -> Claim:
        """Give the annotation, with what the batch's other proteins are compared by."""
        annotation = self.annotation()
        gene = annotation.gene
        is_passed = gene and gene.score != 1 and gene.source in {h.id for h in self._homologs.all}
        givers = (self._homologs.giving(answer) for answer in self._best("gene_symbol")[:1])
        return Claim(annotation, self.naming, len(next(givers, ())) if is_passed else 0)

    def annotation(self) -> Annotation:
        protein, naming = self._protein, self.naming
        answers = {kind: self._best(kind)[:most] for kind, most in KINDS.items()}
        answers["enzyme"] = self._enzymes()
        gene = self._gene()
        if naming is None and (found := answers["enzyme"]):
            name = enzymes.enzyme_name(found, gene and gene.text)
            called = Called(name, max(answer.score for answer in found), found[0].id)
        elif naming is None and gene:
            called = gene._replace(text=f"protein {gene.text[0].upper()}{gene.text[1:]}")
        elif naming is None:
            called = Called(NO_PROTEIN if protein.fault else HYPOTHETICAL)
        else:
            called = naming.called
        bases = {answer.basis for some in answers.values() for answer in some}
        bases.add(naming.basis if naming else "")
        flags = {
            SPURIOUS: self._families.is_spurious,
            STOPS: protein.stops,
            CUT_OFF: self._is_cut_off,
            FRAGMENT: self._is_fragment and not self._is_cut_off,
            FUSION: self._fused,
            DISAGREEMENT: self._is_disputed(),
            **{basis: basis in bases for basis in (PARTIAL, NEIGHBOUR)},
        }
        return Annotation(
            self._ranking.seed,
            self._ranking.batch,
            called,
            gene,
            answers,
            [flag for flag, holds in flags.items() if holds],
            protein.description,
            next(iter(self._homologs.all), None),
            protein.locus,
        )

    @cached_property
    def naming(self) -> Naming | None:
        """The curator's name, or else the first that applies, marked if the gene is broken."""
        if self.is_curated:
            accepted = (answer.name for answer in self._accepted if answer.kind == "product")
            name = self._said.get(NAME) or next(accepted)
            return Naming(Called(name, None if name == HYPOTHETICAL else 1.0), name != HYPOTHETICAL)
        if self._families.is_spurious:
            return Naming(Called(SPURIOUS), is_specific=False)
        naming = next(filter(None, self._namings()), None)
        if naming and self._is_broken:
            text = naming.called.text
            text = f"interrupted {text}" if self._protein.stops else f"{text} fragment"
            return naming._replace(called=naming.called._replace(text=text), is_specific=False)
        return naming

    @property
    def is_curated(self) -> bool:
        """Whether a curator has given its name."""
        return NAME in self._said or any(answer.kind == "product" for answer in self._accepted)

    def _namings(self) -> Iterator[Naming | None]:
        """Propose names, from the best founded."""
        curated = self._families.curated()
        yield from (naming for level, naming in curated if level < BROAD)
        yield self._after_fused_parts()
        if (agreed := self._agreed) and agreed.is_specific and not agreed.is_doubted:
            yield agreed
        yield from (naming for _, naming in curated)
        yield agreed
        yield self._as_described()
        yield self._families.after_domain()
        yield self._after_part()
        yield self._after_cog()

    @cached_property
    def _is_broken(self) -> bool:
        is_short = self._is_fragment and self._homologs.all[0].identity >= _BROKEN
        is_whole = not (self._protein.stops or (is_short and not self._is_cut_off))
        return not (is_whole or self.is_curated)

    @cached_property
    def _agreed(self) -> Naming | None:
        names = [a for a in self._ranking.answers if a.kind == "product" and a.basis != CONNECTED]
        shared = [a for a in (*self._best("gene_symbol"), *self._best("enzyme")) if a.id[-1] != "-"]
        is_piece = self._is_cut_off or self._is_broken
        consensus = Consensus(names, self._homologs, self._protein.lineage, is_piece=is_piece)
        return consensus.naming(self._least, shared)

    def _as_described(self) -> Naming | None:
        """Take a name that a result file gives to the protein itself."""
        for answer in self._best("product", WORDING * self._least):
            name = passing_name(answer.name, 0, self._protein.lineage)
            if name and not self._homologs.giving(answer):
                text = name if answer.score >= self._least else putative(name)
                return Naming(Called(text, answer.score), basis=answer.basis)
        return None

    def _after_fused_parts(self) -> Naming | None:
        lineage, scores = self._protein.lineage, {a.name: a.score for a in self._best("product", 0)}
        own = [name_of(part) or "" for part in self._fused]
        names = [
            passing_name(n, part.identity, lineage)
            for n, part in zip(own, self._fused, strict=True)
        ]
        if not (names and all(names) and names[0] != names[1] and scores.keys() >= set(own)):
            return None
        if (score := min(scores[name] for name in own)) < self._least:
            return None
        text = "/".join(str(name).removesuffix(" protein") for name in names)
        return Naming(Called(f"{text} fusion protein", score, self._fused[0].id), False)

    def _after_part(self) -> Naming | None:
        """Name it after the best protein with which it shares a part."""
        given = (
            (a, self._homologs.giving(a)) for a in self._best("product", WORDING * self._least)
        )
        parts = [(a, donors[0]) for a, donors in given if donors and a.basis != NEIGHBOUR]
        for answer, donor in sorted(parts, key=lambda pair: -pair[1].probability):
            name = passing_name(answer.name, 0, self._protein.lineage)
            if name and (text := part_name(name, donor, is_likely=answer.score >= self._least)):
                return Naming(Called(text, answer.score, donor.id), False, basis=answer.basis)
        return None

    def _after_cog(self) -> Naming | None:
        for answer in self._best("cog")[:1]:
            name = answer.is_named and product(answer.name)
            if name and not name.is_doubtful and not self._best("enzyme"):
                called = Called(relative_of(name.name), answer.score, answer.id)
                return Naming(called, is_specific=False, basis=answer.basis)
        return None

    def _gene(self) -> Called | None:
        """Give the curator's symbol, the family's, or the likeliest that goes with the name."""
        naming = self.naming
        accepted = (a.name for a in self._accepted if a.kind == "gene_symbol")
        if own := self._said.get(SYMBOL) or next(accepted, None):
            return Called(own, 1.0)
        if self._is_broken or self._fused or self._is_nameless:
            return None
        if naming and naming.symbol and naming.is_specific:
            return naming.called._replace(text=naming.symbol)
        return next(filter(None, map(self._fitting_symbol, self._best("gene_symbol"))), None)

    def _fitting_symbol(self, answer: Answer) -> Called | None:
        naming, donors = self.naming, self._homologs.giving(answer)
        stated = naming and symbol_in(naming.called.text)
        identity = donors[0].identity if donors and stated != answer.name else 100
        symbol = passing_symbol(answer.id.partition(":")[2], identity, self._protein.lineage)
        if not symbol or (donors and not (is_whole(donors[0]) or self._is_cut_off)):
            return None
        if stated and stated != symbol[:4]:
            return None
        if donors and not stated:
            if naming and naming.donor and not naming.is_specific and identity < _BROKEN:
                return None
            if naming and (naming.donor or self.is_curated) and not self._is_borne(answer):
                return None
            if not naming and identity < _BROKEN:
                return None
        return Called(symbol, answer.score, donors[0].id if donors else None)

    def _enzymes(self) -> list[Answer]:
        """Give the curator's EC numbers, the family's, and the others that go with the name."""
        naming, found = self.naming, self._best("enzyme")
        accepted = [answer for answer in found if answer in self._accepted]
        if self._is_nameless:
            return []
        if self._is_broken:
            return accepted
        kept = [answer for answer in found if answer in accepted or self._fits(answer)]
        family = naming and self._families.matches.get(naming.called.source or "")
        if naming and family and not self._is_settled("EC:"):
            new = [id for id in naming.enzymes if id not in {answer.id for answer in kept}]
            kept += (family.answer._replace(kind="enzyme", id=id, name=id) for id in new)
        # EC 2.7.-.- adds nothing to EC 2.7.1.2.
        return [
            answer
            for answer in kept
            if not any(
                o.id.startswith(answer.id.rstrip(".-") + ".") for o in kept if o is not answer
            )
        ]

    def _fits(self, enzyme: Answer) -> bool:
        donors = self._homologs.giving(enzyme)
        if donors and not self._fused and not self._is_cut_off and not any(map(is_whole, donors)):
            return False
        if not (naming := self.naming):
            return True
        if enzymes.contradicts(naming.called.text, enzyme.id):
            return False
        if naming.enzymes and not any("-" in id for id in naming.enzymes):
            return enzyme.id in naming.enzymes
        if naming.donor and donors:
            return (naming.is_specific or enzyme.id[-1] == "-") and self._is_borne(enzyme)
        return True

    def _is_borne(self, answer: Answer) -> bool:
        """Tell whether a homolog that gives an answer has the protein's name, or none at all."""
        assert self.naming
        wording, donors = (
            self.naming.wording or self.naming.called.text,
            self._homologs.giving(answer),
        )
        return any(bears(donor, wording) or not name_of(donor) for donor in donors)

    def _is_disputed(self) -> bool:
        """Tell whether something that is likely by itself speaks against the name."""
        if not (naming := self.naming) or self.is_curated or not naming.is_specific:
            return False
        name, rival = naming.called.text, self._agreed
        if any(enzymes.contradicts(name, answer.id) for answer in self._best("enzyme")):
            return True
        stated = [answer.id for answer in self._best("enzyme") if answer.id[-1] != "-"]
        if stated and not any(answer.id in stated for answer in self._enzymes()) and naming.enzymes:
            return True
        is_sure = rival and rival.is_specific and not rival.is_doubted
        return bool(rival and is_sure and enzymes.are_unlike(name, rival.called.text))

    @property
    def _is_nameless(self) -> bool:
        """Whether it is known to have no name, and does not merely lack one."""
        return bool(self.naming) and self.naming is not None and self.naming.called.score is None

    def _is_settled(self, prefix: str) -> bool:
        return any(verdict.record.startswith(prefix) for verdict in self._protein.verdicts)

    def _best(self, kind: str, least: float | None = None) -> list[Answer]:
        """List the specific answers of a kind. A protein has one COG, so an accepted one is it."""
        accepted = [answer for answer in self._accepted if answer.kind == kind]
        if accepted and kind == "cog":
            return accepted
        least = self._least if least is None else least
        found = (a for a in self._ranking.best(kind) if a.score >= least and _is_stated(a))
        return sorted(found, key=lambda a: (a.rank, -a.score, a not in accepted, a.id))

    def _is_accepted(self, answer: Answer) -> bool:
        first, *rest = self._ranking.paths(answer)[0]
        return first.evidence.link == ACCEPTED and not rest


def _is_stated(answer: Answer) -> bool:
    """Leave out what was only expanded to, and eggNOG's own groups, which would pass for COGs."""
    return answer.basis != CONNECTED and not answer.id.startswith("eggNOG:ENOG")
