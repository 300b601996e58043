"""Chooses the records that `credo expand` opens."""

from collections.abc import Sequence

from credo.model import CredoError
from credo.model.errors import NotFoundError, excerpt
from credo.model.progress import Note, Progress, Tally
from credo.query.budget import Budget, spent
from credo.query.context import SeedContext
from credo.query.manual import named_outright
from credo.query.matching import Matcher, identifiers
from credo.reference.facts import Facts
from credo.scoring.paths import likeliest_first

#: "Expand all" passes over a record with more links than this, unless it is named.
HUB = 500


class Expansion:
    """The records that a seed reaches, likeliest first, from which some are chosen."""

    def __init__(self, context: SeedContext, budget: Budget, progress: Progress) -> None:
        context.widen()
        self._context, self._budget, self._progress = context, budget, progress
        start = context.start
        self._facts: Facts = context.facts
        firsts = dict.fromkeys(start.relatives, 0.0) | {
            x.position: x.qs * x.qr for x in start.links
        }
        positions = [position for position, _ in likeliest_first(start.walk, firsts)]
        self._nodes: list[int] = list(dict.fromkeys(start.walk.node[positions].tolist()))

    def named(self, names: Sequence[str]) -> list[str]:
        ids = [self._meant(name.strip()) for name in names]
        for id, links in self._degrees(ids).items():
            if links > self._budget.max_links:
                self._progress(Note(f"{id} has {links:,} links; {spent('links')}"))
        return ids

    def everything(self) -> list[str]:
        """Take the likeliest records first, for as long as the budget lasts."""
        context, budget = self._context, self._budget
        outright = named_outright(context.start)
        ids = [self._facts.ids[node] for node in self._nodes if node in outright]
        ids = [id for id in ids if id not in context.opened]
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
        context, schema = self._context, self._context.state.schema
        types = sorted(schema.record_types)
        meant = {self._facts.node(id) for id, _ in identifiers(name, types, schema)}
        fitting = [node for node in self._nodes if node in meant]
        fitting = fitting or [
            n for n in self._nodes if self._facts.names[n].casefold() == name.casefold()
        ]
        if not fitting:
            matcher = Matcher(context.neighbours.lookup, schema, self._budget.max_records)
            if not (matches := matcher.bare(name, types)).links:
                raise NotFoundError(
                    f"{excerpt(name)} is not among the loaded records{matches.hint}"
                )
            meant = {self._facts.node(link.target.id) for link in matches.links}
            fitting = [node for node in self._nodes if node in meant]
        if not fitting:
            raise CredoError(f"{excerpt(name)} is not among the records that this seed reaches")
        if len(fitting) > 1:
            some = ", ".join(self._facts.ids[node] for node in fitting[:5])
            raise CredoError(f"{excerpt(name)} is the name of several records; give an id: {some}")
        return str(self._facts.ids[fitting[0]])

    def _degrees(self, ids: list[str]) -> dict[str, int]:
        return self._context.neighbours.lookup.degrees(ids, self._context.expansion_steps)
