"""The graph as scoring sees it: under curators' beliefs, and less whatever is left out."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from credo.model import Attributes
from credo.model.verdict import BELIEVE, Verdict
from credo.scoring.aliases import Aliases
from credo.scoring.facts import DENIAL
from credo.store.graph import Graph, State
from credo.store.records import Pulled, PulledLink, Records
from credo.store.seeds import OwnLink, Seed, Seeds
from credo.store.supposing import Claims, Supposed, Supposition, Unrated, links_of_seeds
from credo.store.verdicts import by_seed, read_verdicts


class Omissions(NamedTuple):
    """The ids of records, and the sources, datasets and evidence codes, to do without."""

    records: frozenset[str] = frozenset()
    claims: frozenset[str] = frozenset()


@dataclass(frozen=True)
class _Believing(Supposition):
    in_records: Mapping[str, float] = field(default_factory=dict)
    #: By type, subject and target.
    in_links: Mapping[tuple[str | None, str, str], float] = field(default_factory=dict)

    def link(self, type: str, subject: str, target: str, said: Attributes) -> tuple[float, float]:
        qs, qr = super().link(type, subject, target, said)
        return self.in_links.get((type, subject, target), qs), qr

    def record(self, type: str, id: str, claims: list[Attributes]) -> float:
        if id in self.in_records and id not in self.records:
            return self.in_records[id]
        return super().record(type, id, claims)


class Lens:
    """Stored metrics serve wherever they can, and claims are rated anew only where they cannot."""

    def __init__(self, graph: Graph, state: State, without: Omissions | None = None) -> None:
        self.records = Records(graph, state)
        self._graph, self._state = graph, state
        self._without = without
        #: The verdicts in force, from the earliest to the latest.
        self.verdicts = [v for v in read_verdicts(graph, state) if not v.withdrawn]
        self._of_seeds = by_seed(self.verdicts)
        self.beliefs = beliefs = [v for v in self.verdicts if v.decision == BELIEVE]
        records, claims = without or Omissions()
        named = {id for v in beliefs for id in (v.subject, v.record) if id}
        self._names = alias_groups(self.records, named | records)
        self.supposition = self._suppose(beliefs, records, claims)
        self._believed = {id for link in self.supposition.in_links for id in link[1:]}
        self._claims = Claims(graph, state, state.profile.attributes)
        self._supposed = Supposed(self._claims, self.supposition)

    def pull(
        self, ids: list[str], steps: Collection[str], most: int | None = None
    ) -> Iterator[Pulled]:
        anew = ids if self._without else [id for id in ids if id in self._believed]
        for record in self._supposed.pull(anew, steps):
            yield record._replace(links=sorted(record.links, key=_precedence)[:most])
        stored = [] if self._without else [id for id in ids if id not in self._believed]
        for record in self.records.pull(stored, steps, most):
            belief = self.supposition.in_records.get(record.id)
            yield record if belief is None else record._replace(probability=belief)

    def members(self, families: list[str]) -> dict[str, list[str]]:
        """List none if the profile has no use for them."""
        if not self._state.profile.rivals.family_odds:
            return {id: [] for id in families}
        return (self._supposed if self._without else self.records).members(families)

    def own_links(self, seeds: Sequence[Seed]) -> dict[str, list[OwnLink]]:
        keys = [seed.key for seed in seeds]
        if self._without:
            links = {
                key: self._supposed.own_links(length, self._still_found(unrated))
                for key, (length, unrated) in links_of_seeds(self._graph, self._state, keys).items()
            }
        else:
            links = Seeds(self._graph).links(self._state, keys)
        for seed in seeds:
            if seed.key in links and (beliefs := self.beliefs_of(seed)):
                links[seed.key] = [
                    link._replace(qs=beliefs.get((link.type, link.target), link.qs))
                    for link in links[seed.key]
                ]
        return links

    def beliefs_of(self, seed: Seed) -> dict[tuple[str | None, str], float]:
        """Give the beliefs in a seed's own links, by their type and target."""
        return {
            (verdict.link, id): verdict.belief
            for verdict in self.verdicts_of(seed)
            if verdict.belief is not None
            for id in self._names.get(verdict.record, ())
        }

    def verdicts_of(self, seed: Seed) -> list[Verdict]:
        return [
            verdict
            for verdict in self._of_seeds.get(seed.name, ())
            if verdict.is_about(seed.name, seed.batch, seed.checksum)
        ]

    def _suppose(
        self, beliefs: list[Verdict], records: frozenset[str], claims: frozenset[str]
    ) -> _Believing:
        in_records, in_links = {}, {}
        for verdict in beliefs:
            for id in self._names.get(verdict.record, ()):
                if not verdict.link:
                    in_records[id] = verdict.belief or 0.0
                for subject in self._names.get(verdict.subject or "", ()):
                    in_links[verdict.link, subject, id] = verdict.belief or 0.0
        gone = frozenset(alias for id in records for alias in self._names.get(id, ()))
        return _Believing(self._state.profile, gone, claims, None, in_records, in_links)

    def _still_found(self, links: list[Unrated]) -> list[Unrated]:
        """No search would have found a protein whose sequence had never been loaded."""
        searched = [id for _, id, said in links if said.get("supplied") is False]
        lost = {
            shown[0]
            for shown, claims, *_ in self._claims.records(searched, ())
            if (whole := [claim for claim in claims if "length" in claim])
            and all(map(self.supposition.omits, whole))
        }
        return [link for link in links if link[1] not in lost]


def _precedence(link: PulledLink) -> tuple[bool, float, str, str]:
    """The order of records/likeliest.cypher, in which no cut loses a denial."""
    step, other, chance, *_ = link
    return chance > 0 and not step.endswith(DENIAL), -chance, other, step


def alias_groups(records: Records, ids: set[str]) -> dict[str, list[str]]:
    """Give each record that exists all its ids, as what is said of one is said of them all."""
    present = records.present(ids) if ids else set()
    groups = Aliases(lambda some: records.pull(some, ())).resolve(present)
    names = ([record.id, *(alias.id for alias in aliases)] for record, aliases in groups)
    return {id: group for group in names for id in group}
