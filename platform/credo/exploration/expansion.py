"""Chooses the records that `credo expand` opens."""

from collections.abc import Sequence

from credo.exploration.budget import Budget, spent
from credo.exploration.detours import named_outright
from credo.exploration.matching import Matcher, identifiers
from credo.exploration.outline import Outline
from credo.exploration.paths import Arrival, likeliest_first
from credo.model import CredoError
from credo.model.errors import NotFoundError, excerpt
from credo.model.progress import Note, Progress, Tally

#: "Expand all" passes over a record with more links than this, unless it is named.
HUB = 500


class Expansion:
    def __init__(self, outline: Outline, budget: Budget, progress: Progress) -> None:
        outline.widen()
        self._outline, self._budget, self._progress = outline, budget, progress
        firsts = dict.fromkeys(outline.start.stops, 0.0) | {s: p for p, s in outline.start.firsts}
        arrivals = likeliest_first(Arrival(stop, chance) for stop, chance in firsts.items())
        self._nodes = list(dict.fromkeys(arrival.stop.node for arrival in arrivals))

    def named(self, names: Sequence[str]) -> list[str]:
        ids = [self._meant(name.strip()) for name in names]
        for id, links in self._degrees(ids).items():
            if links > self._budget.max_links:
                self._progress(Note(f"{id} has {links:,} links; {spent('links')}"))
        return ids

    def everything(self) -> list[str]:
        """Take the likeliest records first, for as long as the budget lasts."""
        outline, budget = self._outline, self._budget
        outright = named_outright(outline.start.stops, outline.evidence.upward)
        ids = [
            node.id for node in self._nodes if node in outright and node.id not in outline.opened
        ]
        degrees, chosen, links, hubs, ending = self._degrees(ids), list[str](), 0, Tally(), ""
        for id in ids:
            if degrees[id] > HUB:
                hubs.add(f"Passed over, unless named, are hubs of more than {HUB} links", id)
                continue
            links += degrees[id]
            if len(chosen) == budget.max_records or links > budget.max_links:
                ending = f"; {spent('links' if links > budget.max_links else 'records')}"
                break
            chosen.append(id)
        for line in (f"Expanding {len(chosen):,} records{ending}", *hubs):
            self._progress(Note(line))
        return chosen

    def _meant(self, name: str) -> str:
        outline, schema = self._outline, self._outline.state.schema
        types = sorted(schema.record_types)
        meant = {outline.evidence.get(id) for id, _ in identifiers(name, types, schema)}
        fitting = [node for node in self._nodes if node in meant]
        fitting = fitting or [n for n in self._nodes if n.name.casefold() == name.casefold()]
        if not fitting:
            matcher = Matcher(outline.neighbours.lookup, schema, self._budget.max_records)
            if not (matches := matcher.bare(name, types)).links:
                raise NotFoundError(
                    f"{excerpt(name)} is not among the loaded records{matches.hint}"
                )
            meant = {outline.evidence.get(link.target.id) for link in matches.links}
            fitting = [node for node in self._nodes if node in meant]
        if not fitting:
            raise CredoError(f"{excerpt(name)} is not among the records that this seed reaches")
        if len(fitting) > 1:
            some = ", ".join(node.id for node in fitting[:5])
            raise CredoError(f"{excerpt(name)} is the name of several records; give an id: {some}")
        return fitting[0].id

    def _degrees(self, ids: list[str]) -> dict[str, int]:
        return self._outline.neighbours.lookup.degrees(ids, self._outline.detour_steps)
