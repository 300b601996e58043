"""Which terms an organism cannot have, by GO's taxon constraints and by Credo's own few."""

import re
from collections.abc import Mapping
from itertools import islice

from credo.model import CredoError, clades
from credo.model.errors import excerpt, parameter
from credo.store.graph import Graph, State
from credo.store.taxa import Constraint, Taxa, Taxon

_PREFIX = "NCBITaxon:"
_ROOT = f"{_PREFIX}1"
#: Unclassified and artificial sequences, under which NCBI files metagenomes and constructs.
_NO_ORGANISMS = frozenset({f"{_PREFIX}12908", f"{_PREFIX}28384"})
_NUMBER = re.compile(r"(?:(?:NCBI)?taxon[:_]|txid)?(\d{1,9})", re.IGNORECASE | re.ASCII)
_REMEDY = "`credo fetch taxonomy` loads all of NCBI's taxonomy, and GO's taxon constraints"

#: What is typed, and what is stored, for a taxon that is neither given nor to be inferred.
NONE = "none", 0

#: A protein's taxon and its organism's name.
Organism = tuple[int | None, str | None]


class Organisms:
    """Knows the loaded taxonomy and constraints, and with them the great clades."""

    def __init__(self, graph: Graph, state: State) -> None:
        self._taxa = Taxa(graph, state)
        self._impossible: dict[int | None, dict[str, str]] = {None: {}}
        self._of_organisms: dict[Organism, clades.Lineage] = {}
        self._last: tuple[object, dict[str, clades.Lineage]] = None, {}
        self._names: dict[int, str] = {}

    def find(self, typed: int | str) -> int:
        """Give the present number of a taxon that is typed as a number or a scientific name."""
        text = " ".join(str(typed).split())
        if text.lower() == NONE[0]:
            return NONE[1]
        number = _NUMBER.fullmatch(text)
        if (common := int(number[1]) if number else clades.number_of(text)) and clades.name_of(
            common
        ):
            return common
        ids = [f"{_PREFIX}{int(number[1])}"] if number else self._named(text)
        taxa = self._taxa.with_ancestors([*ids, _ROOT])
        if len(ids) > 1:
            meanings = (f"{_number(id)} in {_label(taxa[id].parent or id, taxa)}" for id in ids)
            raise CredoError(f"{excerpt(text)} could be {' or '.join(meanings)}; give its number")
        if not (lineage := ids and self._placed(ids[0], taxa)[0]):
            if ids and clades.lineage_of(names=taxa[ids[0]].lineage):
                return _number(ids[0])
            raise CredoError(
                f"the loaded taxonomy has no taxon {excerpt(text)}; {self._advice(text)}"
            )
        if not _NO_ORGANISMS.isdisjoint(lineage):
            raise CredoError(
                f"{_label(lineage[0], taxa)} is no one organism; leave out {parameter('taxon')}"
            )
        return _number(lineage[0])

    def impossible(self, taxon: int | None) -> Mapping[str, str]:
        """Give the reason for each term that is ruled out, as is all that lies below it."""
        if taxon not in self._impossible:
            plain = clades.impossible_in(self.lineage(taxon))
            reasons = plain | self._by_constraints(f"{_PREFIX}{taxon}")
            own = f", and the seed is of {self.name(taxon or 0)}"
            self._impossible[taxon] = {term: where + own for term, where in reasons.items()}
        return self._impossible[taxon]

    def name(self, taxon: int) -> str:
        if taxon not in self._names:
            id = f"{_PREFIX}{taxon}"
            self._names[taxon] = _label(id, self._with_ancestors({id}))
        return self._names[taxon]

    def scientific_name(self, taxon: int) -> str | None:
        id = f"{_PREFIX}{taxon}"
        return self._with_ancestors({id})[id].name

    def lineage(self, taxon: int | None) -> clades.Lineage:
        """Place an organism among the great clades."""
        if (taxon, None) not in self._of_organisms:
            self._place({(taxon, None)})
        return self._of_organisms[taxon, None]

    def lineages(self, organisms: Mapping[str, Organism]) -> Mapping[str, clades.Lineage]:
        """Place some proteins among the great clades. Many seeds ask about one growing mapping."""
        found = self._last[1] if self._last[0] is organisms else {}
        if len(found) < len(organisms):
            new = list(islice(organisms.items(), len(found), None))
            self._place({organism for _, organism in new})
            found |= {id: self._of_organisms[organism] for id, organism in new}
        self._last = organisms, found
        return found

    def _place(self, organisms: set[Organism]) -> None:
        new = organisms.difference(self._of_organisms)
        taxa = self._taxa.with_ancestors({f"{_PREFIX}{taxon}" for taxon, _ in new if taxon})
        for taxon, name in new:
            ids, above = [], []
            if taxon:
                ids, above = _lineage(id := f"{_PREFIX}{taxon}", taxa), taxa[id].lineage
            lineage = clades.lineage_of([taxon, *map(_number, ids)], [name, *above])
            self._of_organisms[taxon, name] = lineage

    def _with_ancestors(self, ids: set[str]) -> dict[str, Taxon]:
        """Read taxa. A common organism that is not loaded gets its name and its clades' names."""
        taxa = self._taxa.with_ancestors(ids)
        for id in (id for id in ids if id.startswith(_PREFIX)):
            if not (taxa[id].name or taxa[id].parent) and (name := clades.name_of(_number(id))):
                above = filter(None, map(clades.name_of, clades.lineage_of([_number(id)])))
                taxa[id] = taxa[id]._replace(name=name, lineage=list(above))
        return taxa

    def _named(self, name: str) -> list[str]:
        return self._taxa.named([name])[name] if name else []

    def _advice(self, text: str) -> str:
        """Suggest the strains of a species, or else the species of its genus."""
        words = text.split()
        for start in filter(None, (" ".join(words[:2]), "".join(words[:1]))):
            if ids := self._taxa.beginning_with(start):
                taxa = self._taxa.with_ancestors(ids)
                others = ", ".join(f"{_number(id)} for {taxa[id].name}" for id in ids)
                return f"give the number of a close relative, such as {others}"
        return f"give its number or scientific name, or that of a larger group. {_REMEDY}"

    def _placed(self, id: str, taxa: dict[str, Taxon]) -> tuple[list[str], list[str]]:
        """Give a taxon's lineage, and the part of it in which no ancestor can be missing.

        An organism that only UniProt knows hangs from the last of its ancestors whose name is
        known. It may then lie anywhere below that one, as UniProt leaves many ranks out.
        """
        if whole := _lineage(id, taxa):
            return whole, whole
        named = self._taxa.named(names := taxa[id].lineage)
        taxa |= self._taxa.with_ancestors({each for ids in named.values() for each in ids})
        known: list[str] = []
        for name in names:
            # A namesake in another kingdom does not descend from the last ancestor.
            lineages = (_lineage(each, taxa) for each in named[name])
            known = next((x for x in lineages if x and (not known or known[0] in x)), known)
        return ([id, *known] if known else []), known

    def _by_constraints(self, organism: str) -> dict[str, str]:
        if not (constraints := self._taxa.constraints()):
            return {}
        named = {id for each in constraints for id in (each.taxon, *each.members)}
        taxa = self._with_ancestors(named | {organism})
        reasons: dict[str, str] = {}
        own, known = self._placed(organism, taxa)
        if own:
            for constraint in (each for each in constraints if _excludes(each, known, taxa)):
                where = f"{'only' if constraint.only else 'never'} in"
                reason = f"{where} {_label(constraint.taxon, taxa)}"
                reasons |= dict.fromkeys(constraint.terms, reason)
        return reasons


def _excludes(constraint: Constraint, own: list[str], taxa: Mapping[str, Taxon]) -> bool:
    """What is not known rules nothing out: a bacterium may well be a cyanobacterium."""
    members = [_lineage(member, taxa) for member in constraint.members]
    is_inside = any(member and member[0] in own for member in members)
    if not constraint.only:
        return is_inside
    return bool(members) and not is_inside and all(m and own[0] not in m for m in members)


def _lineage(id: str, taxa: Mapping[str, Taxon]) -> list[str]:
    """List a taxon, under its present id, and its ancestors, if they lead to the root."""
    lineage = []
    for _ in taxa:
        if not (taxon := taxa[id]).successor:
            lineage.append(id)
        if id == _ROOT:
            return lineage
        if not (id := taxon.successor or taxon.parent or ""):
            break
    return []


def _label(id: str, taxa: Mapping[str, Taxon]) -> str:
    return f"{taxa[id].name} ({id})" if taxa[id].name else id


def _number(id: str) -> int:
    return int(id.removeprefix(_PREFIX))
