"""The graph as it would be under another profile, or if some of it had never been loaded.

`Supposed` stands where `Records` and `Seeds` do between the store and scoring. It reads claims
with their attributes, and a `Supposition` rates each. Nothing is written.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from credo.model import Attributes, CredoError, Engine
from credo.model.claims import strength
from credo.model.errors import excerpt
from credo.model.identifiers import prefix_of
from credo.model.routes import BACKWARD
from credo.store.graph import Graph, GraphChangedError, State
from credo.store.records import AT_ONCE, Pulled, PulledLink, Records, link_types
from credo.store.seeds import OwnLink

if TYPE_CHECKING:
    from credo.trust import Profile

#: What stands for the id of a seed at the start of its own links.
SEED = "Seed"
_ALWAYS_READ = ("dataset", "source", "evidence", "qualifier", "with_ancestors")

_OF_OWN_LINKS = OwnLink._fields[4:-1]
_SEEDS_AT_ONCE = 200

#: The type, the target and the attributes of a seed's own link.
Unrated = tuple[str, str, Attributes]


@dataclass(frozen=True)
class Supposition:
    """How claims are rated. A subclass may overrule `link` and `record` for single ones."""

    profile: "Profile"
    #: The ids of records that do not exist.
    records: frozenset[str] = frozenset()
    #: The sources, keys of datasets and evidence codes whose claims were never made.
    claims: frozenset[str] = frozenset()
    #: A protein that has this percentage of identity with a seed gives that seed nothing.
    max_identity: float | None = None
    _rated: dict[tuple[str, ...], tuple[Attributes, tuple[float, float]]] = field(
        default_factory=dict, init=False, repr=False
    )

    def omits(self, said: Attributes) -> bool:
        names = ("dataset", "source", "evidence")
        return bool(self.claims) and any(said.get(name) in self.claims for name in names)

    def link(self, type: str, subject: str, target: str, said: Attributes) -> tuple[float, float]:
        """Give Qs and Qr. A seed's link with Qs 0 bars every other way to that protein too."""
        if subject == SEED and self._is_too_close(type, said):
            return 0.0, 0.0
        return self._rate(type, said, subject, target)

    def record(self, type: str, id: str, claims: list[Attributes]) -> float:
        """Give Ps times Pr, by the claim that the record would show."""
        if id in self.records:
            return 0.0
        rated = (("length" in said, *self._rate(type, said)) for said in claims)
        return max(((whole, ps * pr) for whole, ps, pr in rated), default=(False, 1.0))[1]

    def would_differ(self, profile: "Profile") -> bool:
        """Tell whether another profile disagrees about any claim that has been rated so far."""
        rated = self._rated.items()
        return any(profile.metrics(key[0], said)[:2] != was for key, (said, was) in rated)

    def hides_close_ones(self, links: list[Unrated]) -> bool:
        """Whether close homologs may lie beyond the limit on hits, and so return as members."""
        hits = [said for type, _, said in links if type == "SIMILAR_TO"]
        last = sorted(hits, key=strength, reverse=True)[Engine.MAX_HITS - 10 : Engine.MAX_HITS]
        return len(last) == 10 and any(self._is_too_close("SIMILAR_TO", said) for said in last)

    def _is_too_close(self, type: str, said: Attributes) -> bool:
        if self.max_identity is None or type not in ("MATCHES", "SIMILAR_TO"):
            return False
        if type == "SIMILAR_TO" and "identity" not in said and self.max_identity < 100:
            raise CredoError("some hits do not state their identity, so none can be left out by it")
        return type == "MATCHES" or said.get("identity", 0) >= self.max_identity

    def _rate(self, type: str, said: Attributes, *ends: str) -> tuple[float, float]:
        prefixes = [end if end == SEED else prefix_of(end) for end in ends]
        key = (type, *prefixes, *map(str, map(said.get, self.profile.attributes)))
        if key not in self._rated:
            said = {**said, **dict(zip(("from", "to"), prefixes, strict=False))}
            self._rated[key] = said, self.profile.metrics(type, said)[:2]
        return self._rated[key][1]


class Claims:
    """Unrated claims, which are read once however many suppositions rate them."""

    def __init__(self, graph: Graph, state: State, attributes: Collection[str]) -> None:
        self.state = state
        self._connection = graph.connection
        self._records = Records(graph, state)
        self._names = sorted({*attributes, *_ALWAYS_READ, "length"})
        self._read: dict[tuple[frozenset[str], str], Any] = {}
        self._shared: dict[str, Attributes] = {}

    def records(self, ids: list[str], steps: Collection[str]) -> Iterator[Any]:
        """Yield each record as it shows, its own claims, its aliases and its links."""
        key = frozenset(steps)
        unread = [id for id in ids if (key, id) not in self._read]
        for start in range(0, len(unread), AT_ONCE):
            asked = unread[start : start + AT_ONCE]
            (row,) = self._connection.run(
                "supposing/records",
                link_types(steps),
                ids=asked,
                datasets=self.state.keys,
                attributes=self._names,
            )
            if len(row["records"]) != len(asked):
                raise GraphChangedError
            for shown, claims, *ties in row["records"]:
                named = [[(*tie[:2], self._said(tie[2])) for tie in some] for some in ties]
                self._read[key, shown[0]] = shown, list(map(self._said, claims)), *named
        return (self._read[key, id] for id in ids)

    def members(self, families: list[str], omitted: frozenset[str]) -> dict[str, list[str]]:
        key = omitted | {"members"}
        if unread := [id for id in families if (key, id) not in self._read]:
            found = self._records.members(unread, omitted)
            self._read.update(((key, id), members) for id, members in found.items())
        return {id: self._read[key, id] for id in families}

    def _said(self, values: list[Any]) -> Attributes:
        key = repr(values)
        if key not in self._shared:
            pairs = zip(self._names, values, strict=True)
            self._shared[key] = {name: value for name, value in pairs if value is not None}
        return self._shared[key]


class Supposed:
    def __init__(self, claims: Claims, supposition: Supposition) -> None:
        self._claims = claims
        self._supposition = supposition

    def pull(self, ids: list[str], steps: Collection[str]) -> Iterator[Pulled]:
        supposed, types = self._supposition, self._claims.state.schema.record_types
        for shown, claims, same, links in self._claims.records(ids, steps):
            id, labels, name, namespace, obsolete, subsets, source, length = shown
            type = next((label for label in labels if label in types), "")
            probability = supposed.record(type, id, [c for c in claims if not supposed.omits(c)])
            yield Pulled(
                *(id, labels, name, probability, namespace, obsolete, subsets, source),
                [(other, is_alias) for other, is_alias, said in same if not supposed.omits(said)],
                [self._link(id, *link) for link in links if self._exists(*link[1:])],
                length,
            )

    def members(self, families: list[str]) -> dict[str, list[str]]:
        gone = self._supposition.records
        found = self._claims.members(families, self._supposition.claims)
        return {id: [m for m in members if m not in gone] for id, members in found.items()}

    def own_links(self, length: int, links: list[Unrated]) -> list[OwnLink]:
        """Rate a seed's links, be they stored or fresh from a search."""
        if self._supposition.hides_close_ones(links):
            links = [link for link in links if link[0] not in ("HAS_DOMAIN", "IN_COG")]
        return [
            OwnLink(
                type,
                target,
                *self._supposition.link(type, SEED, target, said),
                query_length=length,
                **{name: said[name] for name in _OF_OWN_LINKS if name in said},
            )
            for type, target, said in links
            if self._exists(target, said)
        ]

    def _exists(self, other: str, said: Attributes) -> bool:
        return other not in self._supposition.records and not self._supposition.omits(said)

    def _link(self, id: str, step: str, other: str, said: Attributes) -> PulledLink:
        ends = (other, id) if step[0] == BACKWARD else (id, other)
        qs, qr = self._supposition.link(step.lstrip(BACKWARD), *ends, said)
        get = said.get
        return step, other, qs * qr, get("evidence"), get("qualifier"), get("with_ancestors")


def links_of_seeds(
    graph: Graph, state: State, keys: list[str]
) -> dict[str, tuple[int, list[Unrated]]]:
    """Give each sequence seed's length and its own links."""
    found: dict[str, tuple[int, list[Unrated]]] = {}
    for start in range(0, len(keys), _SEEDS_AT_ONCE):
        asked = keys[start : start + _SEEDS_AT_ONCE]
        rows = graph.connection.run("supposing/seeds", keys=asked, datasets=state.keys)
        found |= {key: (length, links) for key, length, links in rows}
    return found


def omitted(graph: Graph, state: State, names: Collection[str]) -> frozenset[str]:
    """Give a supposition's `claims` for the names of datasets, sources and evidence codes."""
    names = [names] if isinstance(names, str) else names
    keys = {dataset["name"]: dataset["key"] for dataset in state.datasets}
    for name in names:
        if name not in keys and not graph.connection.run("supposing/named", name=name):
            raise CredoError(f"no dataset, source or evidence code in use is named {excerpt(name)}")
    return frozenset(names).union(keys[name] for name in names if name in keys)
