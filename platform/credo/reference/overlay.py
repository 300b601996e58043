"""What is laid over the stored claims: curators' beliefs, another profile, or omissions."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from credo.model import Attributes, Schema
from credo.model.identifiers import prefix_of
from credo.model.records import OwnLink, Pulled, PulledLink
from credo.model.routes import BACKWARD
from credo.trust import Profile

_ALWAYS_READ = ("dataset", "source", "evidence", "length")


@dataclass(frozen=True)
class Overlay:
    """Rates claims anew from their attributes. Nothing is written."""

    profile: Profile
    #: The ids of records that are taken not to exist.
    omitted_records: frozenset[str] = frozenset()
    #: The sources, keys of datasets and evidence codes whose claims are taken not to be made.
    omitted_claims: frozenset[str] = frozenset()
    #: A belief in place of Ps times Pr, by id.
    record_beliefs: Mapping[str, float] = field(default_factory=dict)
    #: A belief in place of Qs, by the link's type, subject and target.
    link_beliefs: Mapping[tuple[str | None, str, str], float] = field(default_factory=dict)
    #: Whether the stored metrics are of no use, as under another profile than the stored one.
    rates_everything: bool = False
    _rated: dict[tuple[str, ...], tuple[Attributes, tuple[float, float]]] = field(
        default_factory=dict, init=False, repr=False
    )

    @cached_property
    def attributes(self) -> list[str]:
        """The attributes that must be pulled of the claims that it rates."""
        return sorted({*self.profile.attributes, *_ALWAYS_READ})

    @cached_property
    def believed(self) -> set[str]:
        """The records that a belief changes, or whose links it does."""
        return {id for link in self.link_beliefs for id in link[1:]}.union(self.record_beliefs)

    def omits(self, said: Attributes) -> bool:
        return any(said.get(name) in self.omitted_claims for name in _ALWAYS_READ[:3])

    def apply(self, record: Pulled, schema: Schema) -> Pulled:
        """Rate a record that was pulled with `attributes`, and its links."""
        links = ((link, self._named(link[-1])) for link in record.links)
        return record._replace(
            probability=self._presence(record, schema.record_type(record.labels)),
            same=[tie for tie in record.same if not self.omits(self._named(tie[2]))],
            links=[self._link(record.id, x, said) for x, said in links if self._exists(x[1], said)],
        )

    def has_lost_its_sequence(self, record: Pulled) -> bool:
        """Tell whether every claim that gives a record its sequence is omitted."""
        claims = [
            said for _, values in record.claims or () if "length" in (said := self._named(values))
        ]
        return bool(claims) and all(map(self.omits, claims))

    def own_links(self, links: Collection[OwnLink]) -> list[OwnLink]:
        """Rate a seed's links, be they stored or fresh from a search."""
        return [
            OwnLink(type, target, *self._rate(type, said, "Seed", prefix_of(target)), said)
            for type, target, _, _, said in links
            if self._exists(target, said)
        ]

    def would_differ(self, profile: Profile) -> bool:
        """Tell whether another profile disagrees about any claim that has been rated so far."""
        rated = self._rated.items()
        return any(profile.metrics(key[0], said)[:2] != was for key, (said, was) in rated)

    def _presence(self, record: Pulled, type: str) -> float:
        """Give Ps times Pr by the claim that the record would show."""
        if record.id in self.omitted_records:
            return 0.0
        if record.id in self.record_beliefs:
            return self.record_beliefs[record.id]
        claims = ((standing, self._named(values)) for standing, values in record.claims or ())
        rated = ((rank, *self._rate(type, said)) for rank, said in claims if not self.omits(said))
        return max(((standing, ps * pr) for standing, ps, pr in rated), default=(0, 1.0))[1]

    def _link(self, id: str, link: PulledLink, said: Attributes) -> PulledLink:
        step, other = link[:2]
        ends = (other, id) if step[0] == BACKWARD else (id, other)
        qs, qr = self._rate(type := step.lstrip(BACKWARD), said, *map(prefix_of, ends))
        return (step, other, self.link_beliefs.get((type, *ends), qs) * qr, *link[3:])

    def _exists(self, other: str, said: Attributes) -> bool:
        return other not in self.omitted_records and not (self.omitted_claims and self.omits(said))

    def _named(self, values: list[Any]) -> Attributes:
        return {k: v for k, v in zip(self.attributes, values, strict=True) if v is not None}

    def _rate(self, type: str, said: Attributes, *prefixes: str) -> tuple[float, float]:
        key = (type, *prefixes, *map(str, map(said.get, self.profile.attributes)))
        if key not in self._rated:
            said = {**said, **dict(zip(("from", "to"), prefixes, strict=False))}
            self._rated[key] = said, self.profile.metrics(type, said)[:2]
        return self._rated[key][1]
