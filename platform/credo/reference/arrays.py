"""Records and their links as flat arrays, which grow as more of the graph is needed."""

import heapq
from collections.abc import Callable, Collection, Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from credo.model import Schema
from credo.model.aliases import Aliases
from credo.model.frequent import Frequent
from credo.model.records import Pulled, RecordSource, stable_hash
from credo.model.routes import BACKWARD, Routes

Ints = NDArray[np.intp]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

#: So many proteins stand for a family, however large it is.
SAMPLE = 25
#: The step from a record to one of its aliases.
ALIAS = "<SAME_AS"
_UNPULLED = -1
_RECORD = np.dtype(
    [
        *[("start", np.intp), ("end", np.intp), ("presence", np.float64)],
        *[("primary", np.int32), ("traits", np.int32), ("length", np.int32)],
    ]
)
_LINK = np.dtype([("target", np.int32), ("claim", np.int32), ("probability", np.float64)])

#: Lists the annotated proteins of some families.
Members = Callable[[list[str]], dict[str, list[str]]]


class Traits(NamedTuple):
    """What sort of record one is. Few combinations occur, so records share them."""

    type: str
    kind: str
    is_root: bool
    #: Whether it is a term that says nothing of a protein, such as `binding`.
    is_empty: bool
    #: Why a user should hear of it, if there is a reason.
    remark: str | None


class LinkClaim(NamedTuple):
    """What a link says beside its ends and its probability."""

    step: str
    code: str | None = None
    qualifier: str | None = None
    #: Whether its source lists every ancestor of a term beside the term.
    with_ancestors: bool | None = None
    source: str | None = None


class Reference:
    """Numbers each record that it hears of, and pulls it when its links are first needed.

    An alias has the number of its `primary`, and that record has the links of them all.
    """

    def __init__(
        self,
        source: RecordSource,
        schema: Schema,
        routes: Routes,
        members: Members | None = None,
        frequent: Frequent | None = None,
    ) -> None:
        self.schema, self.routes, self.frequent = schema, routes, frequent or Frequent()
        #: By the ids of the proteins that have them: the taxon with the organism's name, and the
        #: features with the sequence.
        self.organisms: dict[str, tuple[int | None, str | None]] = {}
        self.features: dict[str, tuple[tuple[str, ...], str | None]] = {}
        self.ids: list[str] = []
        self.names: list[str] = []
        self.numbers: dict[str, int] = {}
        self.records = np.empty(0, _RECORD)
        #: A record's links lie between its `start` and its `end`.
        self.links = np.empty(0, _LINK)
        self.traits: dict[Traits, int] = {}
        self.claims: dict[tuple[Any, ...], int] = {LinkClaim(ALIAS): 0}
        #: How many links have been pulled.
        self.size = 0
        steps = schema.steps_of(routes)
        self._aliases = Aliases(lambda ids: source.pull(ids, steps))
        self._list_members = members
        self._samples: dict[int, list[str]] = {}

    def primaries(self, ids: Iterable[str]) -> Ints:
        """Give the number of the record that each id stands for."""
        return self.resolve(np.array(self._number(list(ids)), np.intp))

    def resolve(self, numbers: Ints) -> Ints:
        """Give the primary record of each number, after pulling those that have not been."""
        if len(unpulled := numbers[self.records["primary"][numbers] == _UNPULLED]):
            self._add(self._aliases.resolve({self.ids[number] for number in unpulled.tolist()}))
        return self.records["primary"][numbers].astype(np.intp)

    def all_ids(self, number: int) -> list[str]:
        """List a primary record's id, and then its aliases."""
        links = self.links[self.records["start"][number] : self.records["end"][number]]
        return [self.ids[each] for each in (number, *links["target"][links["claim"] == 0])]

    def supported_links(self, number: int) -> list[tuple[LinkClaim, str]]:
        """List what a record's links say and where they end, but for those of no support."""
        links = self.links[self.records["start"][number] : self.records["end"][number]]
        claims = list(self.claims)
        return [(LinkClaim(*claims[c]), self.ids[target]) for target, c, p in links.tolist() if p]

    def sample_members(self, families: Collection[int]) -> dict[int, list[str]]:
        """Give some annotated proteins of each family. Their ids alone decide which."""
        if self._list_members and (new := set(families).difference(self._samples)):
            ids = {family: self.all_ids(family) for family in new}
            listed = self._list_members(sorted(id for some in ids.values() for id in some))
            for family in new:
                everyone = {member for id in ids[family] for member in listed[id]}
                self._samples[family] = heapq.nsmallest(SAMPLE, everyone, key=stable_hash)
        return {family: self._samples.get(family, []) for family in families}

    def _number(self, ids: list[str]) -> list[int]:
        numbers, known = self.numbers, len(self.ids)
        if new := [id for id in dict.fromkeys(ids) if id not in numbers]:
            numbers.update(zip(new, range(known, known + len(new)), strict=True))
            self.ids += new
            self.names += [""] * len(new)
            self.records = _with_room(self.records, len(self.ids))
            self.records["primary"][known : len(self.ids)] = _UNPULLED
        return [numbers[id] for id in ids]

    def _add(self, groups: Iterable[tuple[Pulled, list[Pulled]]]) -> None:
        records, links = list[tuple[Pulled, int, int, int]](), list[Any]()
        primaries: dict[str, str] = {}
        for record, aliases in groups:
            traits, start = self._traits_of(record), self.size + len(links)
            for member in (record, *aliases):
                primaries[member.id] = record.id
                if member.taxon or member.organism:
                    self.organisms.setdefault(record.id, (member.taxon, member.organism))
                if member.features:
                    self.features.setdefault(record.id, (tuple(member.features), member.sequence))
                # What lies above a root is of no use.
                links += (
                    [x for x in member.links if x[0][0] == BACKWARD]
                    if traits.is_root
                    else member.links
                )
            links += ((ALIAS, alias.id, 0.0, None, None, None, None) for alias in aliases)
            number = self.traits.setdefault(traits, len(self.traits))
            records.append((record, start, self.size + len(links), number))
        self._append_links(links)
        members, numbers = self._number(list(primaries)), self._number([r[0].id for r in records])
        self.records[numbers] = [
            (
                start,
                end,
                0.0 if record.obsolete else record.probability,
                0,
                traits,
                record.length or 0,
            )
            for record, start, end, traits in records
        ]
        self.records["primary"][members] = [self.numbers[id] for id in primaries.values()]
        for number, (record, *_) in zip(numbers, records, strict=True):
            self.names[number] = "" if record.name == record.id else record.name

    def _append_links(self, links: list[Any]) -> None:
        if links:
            claims, start = self.claims, self.size
            self.size += len(links)
            self.links = _with_room(self.links, self.size)
            added = self.links[start : self.size]
            added["target"] = self._number([link[1] for link in links])
            added["probability"] = [link[2] for link in links]
            added["claim"] = [
                claims.setdefault((x[0], x[3], x[4], x[5], x[6]), len(claims)) for x in links
            ]

    def _traits_of(self, record: Pulled) -> Traits:
        schema, remark = self.schema, None
        type = schema.record_type(record.labels)
        kind = schema.kind(type, record.namespace)
        if record.obsolete:
            remark = "obsolete terms with no replacement were passed over"
        elif kind == "go_term" and record.source is None:
            remark = "GO terms are in no loaded ontology, so of kind go_term"
        elif record.id in self._aliases.ambiguous:
            remark = "aliases of several records were taken for none of them"
        is_root = record.id in schema.roots or record.name == record.namespace
        in_empty_subset = not schema.empty_subsets.isdisjoint(record.subsets or ())
        return Traits(
            type, kind, is_root, in_empty_subset or record.id in schema.empty_terms, remark
        )


def spans(starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """List every position in some ranges, and for each the number of its range."""
    counts = ends - starts
    owners = np.repeat(np.arange(len(counts)), counts)
    return np.arange(len(owners)) + (ends - counts.cumsum())[owners], owners


def offsets(owners: Ints, size: int) -> Ints:
    """Give where the items of each owner start, if the items are sorted by owner."""
    return np.searchsorted(owners, np.arange(size + 1))


def _with_room(array: NDArray[Any], size: int) -> NDArray[Any]:
    if size <= len(array):
        return array
    larger = np.empty(size + size // 4, array.dtype)
    larger[: len(array)] = array
    return larger
