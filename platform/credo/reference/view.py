"""The graph as scoring sees it: the store, read through an overlay."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from credo.model import CredoError
from credo.model.errors import excerpt
from credo.model.frequent import Frequent
from credo.model.records import DENIAL, OwnLinks, Pulled, PulledLink
from credo.model.verdict import BELIEVE, Verdict
from credo.reference.arrays import Reference
from credo.reference.overlay import Overlay
from credo.store.graph import Graph, State
from credo.store.records import Records
from credo.store.seeds import Seed
from credo.store.verdicts import by_seed, read_verdicts


class Omissions(NamedTuple):
    """The ids of records, and the sources, datasets and evidence codes, to do without."""

    records: frozenset[str] = frozenset()
    claims: frozenset[str] = frozenset()


class View:
    """Uses the stored metrics where it can, and has the overlay rate the other claims."""

    def __init__(
        self,
        graph: Graph,
        state: State,
        overlay: Overlay,
        pulled: dict[tuple[frozenset[str], str], Pulled] | None = None,
    ) -> None:
        self.records = Records(graph, state)
        self.schema, self.overlay = state.schema, overlay
        #: Unrated records by steps and id, if several overlays are to rate the same ones.
        self._pulled = pulled

    def reference(self, frequent: Frequent) -> Reference:
        """Give empty arrays that fill from this view, for the routes of sequences."""
        members = self.members if self.overlay.profile.rivals.family_odds else None
        return Reference(self, self.schema, self.schema.routes["sequence"], members, frequent)

    def pull(
        self, ids: list[str], steps: Collection[str], most: int | None = None
    ) -> Iterator[Pulled]:
        """Fetch records with the links by which `steps` leave them, or the `most` likeliest."""
        overlay = self.overlay
        anew = set(ids) if overlay.rates_everything else overlay.believed.intersection(ids)
        for record in self.unrated(sorted(anew), steps):
            rated = overlay.apply(record, self.schema)
            yield (
                rated._replace(links=sorted(rated.links, key=_precedence)[:most]) if most else rated
            )
        yield from self.records.pull([id for id in ids if id not in anew], steps, most)

    def unrated(self, ids: list[str], steps: Collection[str]) -> list[Pulled]:
        known, key = {} if self._pulled is None else self._pulled, frozenset(steps)
        new = [id for id in ids if (key, id) not in known]
        for record in self.records.pull(new, steps, attributes=self.overlay.attributes):
            known[key, record.id] = record
        return [known[key, id] for id in ids]

    def members(self, families: list[str]) -> dict[str, list[str]]:
        gone = self.overlay.omitted_records
        found = self.records.members(families, self.overlay.omitted_claims)
        return {id: [each for each in members if each not in gone] for id, members in found.items()}


class CuratedView(View):
    """The graph under the verdicts in force, and less whatever is left out."""

    def __init__(self, graph: Graph, state: State, without: Omissions | None = None) -> None:
        #: The verdicts in force, from the earliest to the latest.
        self.verdicts = [v for v in read_verdicts(graph, state) if not v.withdrawn]
        self.beliefs = [v for v in self.verdicts if v.decision == BELIEVE]
        self._of_seeds = by_seed(self.verdicts)
        records, claims = without or Omissions()
        named = {id for v in self.beliefs for id in (v.subject, v.record) if id}
        self._ids = Records(graph, state).alias_groups(named | records)
        in_records, in_links = {}, {}
        for verdict in self.beliefs:
            for id in self._ids.get(verdict.record, ()):
                if not verdict.link:
                    in_records[id] = verdict.belief or 0.0
                for subject in self._ids.get(verdict.subject or "", ()):
                    in_links[verdict.link, subject, id] = verdict.belief or 0.0
        gone = frozenset(alias for id in records for alias in self._ids.get(id, ()))
        overlay = Overlay(state.profile, gone, claims, in_records, in_links, without is not None)
        super().__init__(graph, state, overlay)

    def verdicts_of(self, seed: Seed) -> list[Verdict]:
        return seed.own_verdicts(self._of_seeds.get(seed.name, ()))

    def beliefs_of(self, seed: Seed) -> dict[tuple[str | None, str], float]:
        """Give the beliefs in a seed's own links, by their type and target."""
        return {
            (verdict.link, id): verdict.belief
            for verdict in self.verdicts_of(seed)
            if verdict.belief is not None
            for id in self._ids.get(verdict.record, ())
        }

    def answers_judged(self, seeds: Sequence[Seed]) -> set[str]:
        """List the loaded records that are accepted or rejected for some seeds."""
        ids = {v.record for seed in seeds for v in self.verdicts_of(seed) if v.is_on_answer}
        return self.records.present(ids) if ids else set()

    def own_links(self, seed: Seed, own: OwnLinks) -> OwnLinks:
        """Lay the beliefs and the omissions over a seed's links."""
        links = own.links
        if self.overlay.rates_everything:
            # No search would have found a protein whose sequence had never been loaded.
            searched = [x.target for x in links if x.attributes.get("supplied") is False]
            lost = {
                r.id for r in self.unrated(searched, ()) if self.overlay.has_lost_its_sequence(r)
            }
            links = self.overlay.own_links([link for link in links if link.target not in lost])
        if beliefs := self.beliefs_of(seed):
            links = [x._replace(qs=beliefs.get((x.type, x.target), x.qs)) for x in links]
        return own._replace(links=links)


def claims_named(graph: Graph, state: State, names: Collection[str]) -> frozenset[str]:
    """Give an overlay's `omitted_claims` for the names of datasets, sources and evidence codes."""
    names = [names] if isinstance(names, str) else names
    keys = {dataset["name"]: dataset["key"] for dataset in state.datasets}
    for name in names:
        if name not in keys and not Records(graph, state).has_claim_of(name):
            raise CredoError(f"no dataset, source or evidence code in use is named {excerpt(name)}")
    return frozenset(names).union(keys[name] for name in names if name in keys)


def _precedence(link: PulledLink) -> tuple[bool, float, str, str]:
    """Order links as records/likeliest.cypher does, so that no cut loses a denial."""
    step, other, chance, *_ = link
    return chance > 0 and not step.endswith(DENIAL), -chance, other, step
