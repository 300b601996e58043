"""Which terms an organism cannot have, by GO's taxon constraints."""

import re
from collections.abc import Mapping

from credo.model import CredoError
from credo.model.errors import excerpt, parameter
from credo.store.graph import Graph, State
from credo.store.taxa import Constraint, Taxa, Taxon

_PREFIX = "NCBITaxon:"
_ROOT = f"{_PREFIX}1"
#: Unclassified and artificial sequences, under which NCBI files metagenomes and constructs.
_NO_ORGANISMS = frozenset({f"{_PREFIX}12908", f"{_PREFIX}28384"})
_NUMBER = re.compile(r"(?:(?:NCBI)?taxon[:_]|txid)?(\d{1,9})", re.IGNORECASE | re.ASCII)
_REMEDY = "`credo fetch taxonomy` loads all of NCBI's taxonomy, and GO's taxon constraints"


class Organisms:
    def __init__(self, graph: Graph, state: State) -> None:
        self._taxa = Taxa(graph, state)
        self._impossible: dict[int | None, dict[str, str]] = {None: {}}

    def find(self, typed: int | str) -> int:
        """Give the present number of a taxon that is typed as a number or a scientific name."""
        text = " ".join(str(typed).split())
        if not self._taxa.constraints():
            raise CredoError(f"no taxon constraints are loaded; {_REMEDY}")
        number = _NUMBER.fullmatch(text)
        ids = [f"{_PREFIX}{int(number[1])}"] if number else self._named(text)
        taxa = self._taxa.with_ancestors([*ids, _ROOT])
        if len(ids) > 1:
            meanings = (f"{_number(id)} in {_label(taxa[id].parent or id, taxa)}" for id in ids)
            raise CredoError(f"{excerpt(text)} could be {' or '.join(meanings)}; give its number")
        if not (lineage := ids and self._placed(ids[0], taxa)[0]):
            if ids and taxa[ids[0]].lineage:
                raise CredoError(
                    f"no ancestor of {_label(ids[0], taxa)} is loaded; run `credo fetch taxa`"
                )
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
            self._impossible[taxon] = self._work_out(f"{_PREFIX}{taxon}")
        return self._impossible[taxon]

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

    def _work_out(self, organism: str) -> dict[str, str]:
        constraints = self._taxa.constraints()
        named = {id for each in constraints for id in (each.taxon, *each.members)}
        taxa = self._taxa.with_ancestors(named | {organism})
        reasons: dict[str, str] = {}
        own, known = self._placed(organism, taxa)
        if own:
            for constraint in (each for each in constraints if _excludes(each, known, taxa)):
                where = f"{'only' if constraint.only else 'never'} in"
                reason = f"{where} {_label(constraint.taxon, taxa)}"
                reason += f", and the seed is of {_label(own[0], taxa)}"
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
