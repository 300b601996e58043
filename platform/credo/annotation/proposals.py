"""Proposes names for a protein, and takes the best founded."""

from collections.abc import Iterator
from functools import cached_property

from credo.annotation import enzymes
from credo.annotation.consensus import WORDING, Consensus, is_whole, name_of
from credo.annotation.families import BROAD
from credo.annotation.findings import Findings
from credo.annotation.naming import Naming
from credo.annotation.particulars import passing_name, passing_symbol
from credo.annotation.parts import part_name
from credo.annotation.wording import as_protein, putative, relative_of
from credo.model.annotation import HYPOTHETICAL, SPURIOUS, Called
from credo.model.nomenclature import product
from credo.model.ranking import CONNECTED, NEIGHBOUR, Answer


class Proposals:
    """Those for one protein."""

    def __init__(self, found: Findings) -> None:
        self._found, self._lineage = found, found.protein.lineage

    def chosen(self) -> Naming | None:
        """Give the curator's name, or else the first that applies, marked if the gene is broken."""
        found = self._found
        if found.own_name:
            is_name = found.own_name.lower() != HYPOTHETICAL
            return Naming(Called(found.own_name, 1.0) if is_name else Called(HYPOTHETICAL), is_name)
        if found.families.is_spurious:
            return Naming(Called(SPURIOUS), is_specific=False)
        naming = next(filter(None, self._in_order()), None)
        if naming and found.is_broken:
            text = naming.called.text
            text = f"interrupted {text}" if found.protein.stops else f"{text} fragment"
            return naming._replace(called=naming.called._replace(text=text), is_specific=False)
        return naming

    @cached_property
    def of_homologs(self) -> Naming | None:
        found = self._found
        names = [a for a in found.ranking.answers if a.kind == "product" and a.basis != CONNECTED]
        shared = [*found.best("gene_symbol"), *filter(enzymes.is_full, found.best("enzyme"))]
        is_piece = found.is_cut_off or found.is_broken
        consensus = Consensus(names, found.homologs, self._lineage, is_piece=is_piece)
        return consensus.naming(found.least, shared)

    def _in_order(self) -> Iterator[Naming | None]:
        curated = self._found.families.curated()
        yield from (naming for level, naming in curated if level < BROAD)
        if (agreed := self.of_homologs) and agreed.is_sure and not self._found.fused:
            yield agreed
        yield self.as_given()
        yield self._after_fused_parts()
        yield from (naming for _, naming in curated)
        yield agreed
        yield self._as_described()
        yield self._after_activity()
        domain = self._found.families.after_domain()
        # eggNOG-mapper gives only Pfam's short names, such as EFG_C.
        is_cryptic = domain and str(domain.called.source).startswith("PfamName:")
        yield None if is_cryptic else domain
        yield self._after_part()
        yield self._after_cog()
        yield self._after_symbol() or domain

    def as_given(self) -> Naming | None:
        """Keep the name that a genome's file has for the gene. It has no score."""
        protein = self._found.protein
        if not (protein.locus and protein.description and (given := product(protein.description))):
            return None
        called = Called(putative(given.name) if given.is_doubtful else given.name)
        return Naming(called, symbol=protein.symbol, is_given=True)

    def _as_described(self) -> Naming | None:
        """Take a name that a result file gives to the protein itself."""
        for answer in self._names():
            name = passing_name(answer.name, 0, self._lineage)
            if name and not self._found.homologs.giving(answer):
                text = name if answer.score >= self._found.least else putative(name)
                return Naming(Called(text, answer.score), basis=answer.basis)
        return None

    def _after_fused_parts(self) -> Naming | None:
        parts, scores = self._found.fused, {a.name: a.score for a in self._found.best("product")}
        own = [name_of(part) or "" for part in parts]
        if len(set(own)) < 2 or not scores.keys() >= set(own):
            return None
        names = [passing_name(name, 0, self._lineage) for name in own]
        text = "/".join(name.removesuffix(" protein") for name in names if name)
        called = Called(f"{text} fusion protein", min(map(scores.__getitem__, own)), parts[0].id)
        return Naming(called, is_specific=False) if all(names) else None

    def _after_activity(self) -> Naming | None:
        """Name it after full EC numbers, which say more than any one of its domains."""
        found = self._found
        full = [answer for answer in found.best("enzyme") if enzymes.is_full(answer)]
        donors = found.homologs.giving(full[0]) if full else []
        if not full or (donors and not is_whole(donors[0])):
            return None
        own = donors and name_of(donors[0])
        loaded = (
            enzymes.activity_name(full, found.best(kind)) for kind in ("molecular_function", "cog")
        )
        name = putative(own) if own else next(filter(None, loaded), None)
        if not (name or found.best("gene_symbol")):
            return None
        symbols = (answer.id.partition(":")[2] for answer in found.best("gene_symbol"))
        text = name or enzymes.class_name(full, None if donors else next(symbols))
        passing = passing_name(text, 0, self._lineage)
        return Naming(Called(passing, full[0].score, full[0].id)) if passing else None

    def _after_part(self) -> Naming | None:
        """Name it after the best protein with which it shares a part."""
        given = ((answer, self._found.homologs.giving(answer)) for answer in self._names())
        parts = [(a, donors[0]) for a, donors in given if donors and a.basis != NEIGHBOUR]
        for answer, donor in sorted(parts, key=lambda pair: -pair[1].probability):
            name, is_likely = (
                passing_name(answer.name, 0, self._lineage),
                answer.score >= self._found.least,
            )
            if name and (text := part_name(name, donor, is_likely=is_likely)):
                return Naming(Called(text, answer.score, donor.id), False, basis=answer.basis)
        return None

    def _after_cog(self) -> Naming | None:
        for answer in self._found.best("cog")[:1]:
            name = answer.is_named and product(answer.name)
            if name and not name.is_doubtful and not self._found.best("enzyme"):
                called = Called(relative_of(name.name), answer.score, answer.id)
                return Naming(called, is_specific=False, basis=answer.basis)
        return None

    def _after_symbol(self) -> Naming | None:
        """Name it after a symbol that a result file gives to the protein itself."""
        for answer in self._found.best("gene_symbol")[:1]:
            symbol = passing_symbol(answer.id.partition(":")[2], 0, self._lineage)
            if symbol and not (self._found.homologs.giving(answer) or self._found.best("enzyme")):
                return Naming(Called(f"protein {as_protein(symbol)}", answer.score))
        return None

    def _names(self) -> list[Answer]:
        return self._found.best("product", WORDING * self._found.least)
