"""The graph as one exploration lets scoring see it."""

from collections.abc import Collection, Iterator

from credo.model.aliases import Aliases
from credo.model.records import Pulled, RecordSource
from credo.query.frontier import Frontier
from credo.query.neighbours import Neighbours, without_sequences


class Explored:
    """Only the records that were expanded have links.

    A term that the frontier never met, which an expansion by hand has added, brings its parents.
    """

    def __init__(self, frontier: Frontier, neighbours: Neighbours) -> None:
        self._frontier = frontier
        self._neighbours = neighbours

    def pull(self, ids: list[str], steps: Collection[str]) -> Iterator[Pulled]:
        pulled, found = self._frontier.pulled, self._frontier.found
        yield from (pulled[id] for id in ids if id in pulled)
        rest = [id for id in ids if id not in pulled]
        for record in self._neighbours.view.pull(rest, self._neighbours.upward):
            yield record._replace(links=[]) if record.id in found else record


class Widened:
    """Some records have links by further `steps`, beside those that `source` gives them."""

    def __init__(
        self,
        source: RecordSource,
        neighbours: Neighbours,
        ids: Collection[str],
        steps: Collection[str],
        most: int,
    ) -> None:
        self._source = source
        aliases = Aliases(lambda some: neighbours.pull(some, steps, most))
        self.opened = {
            member.id: without_sequences(member).links
            for record, others in aliases.resolve(neighbours.records.loaded(ids) if ids else set())
            for member in (record, *others)
        }

    def pull(self, ids: list[str], steps: Collection[str]) -> Iterator[Pulled]:
        for record in self._source.pull(ids, steps):
            more = self.opened.get(record.id)
            yield record._replace(links=record.links + more) if more else record
