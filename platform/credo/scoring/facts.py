"""From stored claims to facts: one node for a record and its aliases, one coin for each fact."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

from credo.model import Schema
from credo.model.routes import BACKWARD
from credo.store.records import Pulled, PulledLink

#: This link is pulled, for the last word that it may have, but no route follows it.
DENIAL = "LACKS_FUNCTION"
#: What is said of a protein's gene or family is said of the protein, often in both places. So it
#: takes over these links of the record at each of these steps, to compete with its own.
INHERITED = {
    "<ENCODES": frozenset({"HAS_FUNCTION", DENIAL, "ASSOCIATED_WITH", "HAS_SYMBOL"}),
    "HAS_DOMAIN": frozenset({"HAS_FUNCTION", "IN_CATEGORY"}),
    "IN_COG": frozenset({"HAS_FUNCTION", "IN_CATEGORY"}),
    "HAS_ACTIVITY": frozenset({"HAS_FUNCTION"}),
    "IN_ORTHOLOG": frozenset({"IN_PATHWAY"}),
}
_FAMILIES = frozenset({"Domain", "Cog"})
FAMILY_LINKS = frozenset({"HAS_DOMAIN", "IN_COG"})
_NONE: Mapping["Node", float] = {}
_BOOKKEEPING = frozenset({"Record", "Orphan"})


class Node:
    """A record, together with its aliases."""

    __slots__ = (
        "_given",
        "edges",
        "families",
        "family_link",
        "id",
        "ids",
        "is_empty",
        "is_root",
        "kind",
        "length",
        "links",
        "name",
        "probability",
        "type",
    )

    def __init__(self, record: Pulled, aliases: Sequence[Pulled], schema: Schema) -> None:
        self.type = type = record_type(record.labels, schema)
        self.id = record.id
        self.ids, self.links = [record.id], list(record.links)
        for alias in aliases:
            self.ids.append(alias.id)
            self.links += alias.links
        self.name = record.name
        self.length = record.length
        self.kind = schema.kind(type, record.namespace)
        self.family_link = schema.annotation_links.get(type) if type in _FAMILIES else None
        self.probability = 0.0 if record.obsolete else record.probability
        self.is_root = record.id in schema.roots or record.name == record.namespace
        self.is_empty = record.id in schema.empty_terms or not schema.empty_subsets.isdisjoint(
            record.subsets or ()
        )
        if self.is_root:
            self.links = [link for link in self.links if link[0][0] == BACKWARD]
        self._given: dict[str, list[PulledLink]] | None = None
        self.edges: list[Edge] | None = None
        #: Its domains and COGs, each with the probability that it has it.
        self.families: Mapping[Node, float] = _NONE

    def gives(self, step: str) -> list[PulledLink]:
        """List the links that it hands to a protein which reaches it by `step`.

        They are picked out once, as a family may have a link to each of very many members.
        """
        if self._given is None:
            self._given = {}
        if step not in self._given:
            self._given[step] = [link for link in self.links if link[0] in INHERITED[step]]
        return self._given[step]

    def reached_by(self, step: str) -> str:
        """A hit to a CDD number is stored as HAS_DOMAIN, though the number may stand for a COG."""
        return self.family_link if self.family_link and step in FAMILY_LINKS else step


class Edge(NamedTuple):
    """All links of one type between two records, as the one coin that they are."""

    step: str
    target: Node
    probability: float
    remark: str
    #: Whether its source lists every ancestor of a term beside the term.
    with_ancestors: bool = False
    evidence: str | None = None
    #: For a protein's term, those of its families that are said to have the term too.
    goes_with: tuple[Node, ...] = ()
    #: For a hit, whether under half of either protein is aligned.
    is_partial: bool = False
    #: For a member of one of the seed's families, the way to that family.
    by_way_of: str = ""

    @property
    def giver(self) -> str:
        """The id of the gene or family from which it was taken over, if it was."""
        return f", {self.remark}".partition(", of ")[2]

    @property
    def is_own(self) -> bool:
        """Whether it is said of the protein or its gene, and not only of one of its families."""
        return not self.goes_with or self.remark == (self.evidence or "")


#: A named tuple's own constructor is Python code, and a batch makes millions of these.
new_edge: Callable[[tuple[Any, ...]], Edge] = partial(tuple.__new__, Edge)


def record_type(labels: Iterable[str], schema: Schema) -> str:
    """Users may add labels of their own."""
    return _record_type(tuple(labels), schema.record_types)


@cache
def _record_type(labels: tuple[str, ...], known: frozenset[str]) -> str:
    return min(set(labels) - _BOOKKEEPING, key=lambda type: (type not in known, type))


def inherited_links(node: Node, nodes: Mapping[str, Node]) -> Iterator[PulledLink]:
    for step, id, probability, *_ in [link for link in node.links if link[0] in INHERITED]:
        giver = nodes[id]
        for type, target, own, evidence, qualifier, closed in giver.gives(step):
            remark = f"{evidence}, of {giver.id}" if evidence else f"of {giver.id}"
            chance = probability * giver.probability * own
            yield type, target, chance, remark, qualifier, closed


def one_coin_each(node: Node, links: list[PulledLink], nodes: Mapping[str, Node]) -> list[Edge]:
    """Of the links of one type to one record, the likeliest counts.

    UniProt repeats GO's annotations without their qualifiers. So where a qualifier voids a link,
    as `contributes_to` does, it also voids the bare link with the same evidence code.
    """
    void = {
        (step, nodes[id], evidence)
        for step, id, probability, evidence, qualifier, _ in links
        if qualifier and not probability
    }
    best: dict[tuple[str, str], Edge] = {}
    for step, id, probability, evidence, qualifier, closed in links:
        target = nodes[id]
        is_void = void and not qualifier and (step, target, evidence) in void
        if not probability or target is node or is_void:
            continue
        if target.family_link:
            step = target.reached_by(step)
        said = evidence or "", bool(closed), evidence and _code(evidence)
        edge = new_edge((step, target, probability, *said, (), False, ""))
        known = best.setdefault((step, target.id), edge)
        if known is not edge and _merit(edge) > _merit(known):
            best[step, target.id] = edge
    keys = sorted(best)
    for family in [best[key].target for key in keys if key[0] in FAMILY_LINKS]:
        given = family.gives("HAS_DOMAIN")
        terms = {nodes[id].id for step, id, p, *_ in given if p and step == "HAS_FUNCTION"}
        for key in (("HAS_FUNCTION", term) for term in terms):
            if key in best:
                best[key] = best[key]._replace(goes_with=(*best[key].goes_with, family))
    return [best[key] for key in keys]


def _code(remark: str) -> str | None:
    """An inherited link's remark has its code, if it has one, before the name of its giver."""
    return remark.partition("of ")[0].rstrip(", ") or None


def ancestors(terms: Iterable[Node], upward: Collection[str]) -> set[Node]:
    found, pending = set[Node](), list(terms)
    while pending:
        for edge in pending.pop().edges or ():
            if edge.step in upward and edge.target not in found:
                found.add(edge.target)
                pending.append(edge.target)
    return found


def _merit(edge: Edge) -> tuple[float, int, str, bool]:
    return edge.probability, -len(edge.remark), edge.remark, edge.with_ancestors
