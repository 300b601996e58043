"""Resolves SAME_AS links, which the store keeps as each dataset gave them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from credo.model.identifiers import prefix_of
from credo.model.records import Pulled, RecordSource


class Aliases:
    """Groups records by the primary record that they stand for."""

    def __init__(self, pull: Callable[[list[str]], Iterable[Pulled]]) -> None:
        self._pull = pull
        #: The aliases that were found to lead to several records.
        self.ambiguous: set[str] = set()

    def resolve(self, ids: set[str]) -> Iterator[tuple[Pulled, list[Pulled]]]:
        """Pull these records and all that SAME_AS ties them to, and group them by primary."""
        records: dict[str, Pulled] = {}
        while ids:
            level = list(self._pull(sorted(ids)))
            records.update((record.id, record) for record in level)
            ids = {other for record in level for other, *_ in record.same}.difference(records)
        groups: dict[str, list[Pulled]] = defaultdict(list)
        for record in records.values():
            if record.same:
                groups[self._primary(record.id, records)].append(record)
            else:
                yield record, []
        for primary, members in groups.items():
            yield records[primary], [member for member in members if member.id != primary]

    def _primary(self, id: str, records: dict[str, Pulled]) -> str:
        """Follow a chain to its end. One that forks has no certain end, and the id stays itself."""
        reached = _reach(id, records)
        ends = {other for other in reached if not _successors(records[other])}
        if not ends:
            # The chain runs into a circle of names, for which the first in order stands.
            circles = (_reach(other, records) for other in reached)
            ends = {min(min(circles, key=lambda circle: (len(circle), min(circle))))}
        if len(ends) > 1 and all(_is_cross_reference(id, records[end]) for end in ends):
            return max(sorted(ends), key=lambda end: _standing(records[end]))
        if len(ends) > 1:
            self.ambiguous.add(id)
            return id
        return ends.pop()


def _is_cross_reference(id: str, entry: Pulled) -> bool:
    """A RefSeq protein may be in several UniProt entries, which then have one sequence."""
    return "Protein" in entry.labels and prefix_of(id) != prefix_of(entry.id)


def _standing(entry: Pulled) -> tuple[float, int]:
    return (entry.probability if entry.source else 0), len(
        {(step, other) for step, other, *_ in entry.links}
    )


def _successors(record: Pulled) -> list[str]:
    return [other for other, is_alias, _ in record.same if is_alias and other != record.id]


def _reach(id: str, records: dict[str, Pulled]) -> set[str]:
    reached, pending = {id}, [id]
    while pending:
        new = set(_successors(records[pending.pop()])) - reached
        reached |= new
        pending.extend(new)
    return reached


def alias_groups(source: RecordSource, ids: set[str]) -> dict[str, list[str]]:
    """Give each of some records all its ids, the primary first."""
    groups = Aliases(lambda some: source.pull(some, ())).resolve(ids)
    names = ([record.id, *(alias.id for alias in aliases)] for record, aliases in groups)
    return {id: group for group in names for id in group}
