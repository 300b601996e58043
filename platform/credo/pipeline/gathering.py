"""Gathers the first links of seeds from the sources of evidence, and carries them to scoring."""

import pickle
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

from credo.evidence import sources
from credo.model.evidence import Unsearched
from credo.model.records import NewLink, OwnLink
from credo.search.library import Library, reference_of, targets_loaded
from credo.store.graph import Graph, State
from credo.store.seeds import RatedLinks, Seed, Seeds, rated
from credo.store.settling import retry_on_conflict

#: So many seeds are pulled, scored and written together.
CHUNK = 100


class Found(NamedTuple):
    """What the sources have found for some seeds in one reference, by key. It is not stored yet."""

    reference: str
    links: dict[str, list[NewLink]]


class Carried(NamedTuple):
    """All the links of some seeds, as they were stored at a revision, ready for another process."""

    revision: int
    pickled: dict[str, list[bytes]]

    def take(self, key: str) -> list[OwnLink]:
        pieces = map(pickle.loads, self.pickled.pop(key))
        return [tuple.__new__(OwnLink, link) for piece in pieces for link in piece]


class Spool:
    """Keeps a new batch's links from their storing to their scoring, so that none is read back.

    They lie in a temporary file, so memory does not grow with them.
    """

    def __init__(self, state: State) -> None:
        # Live sources add links of their own, which only the store has.
        self._revision = state.revision if state.keys == state.reference_keys else None
        self._file = TemporaryFile(prefix="credo-")  # noqa: SIM115
        self._places: dict[str, list[tuple[int, int]]] = defaultdict(list)

    def add(self, links: RatedLinks) -> None:
        start = self._file.seek(0, 2)
        for key, own in links.items():
            size = self._file.write(pickle.dumps(list(map(tuple, own)), pickle.HIGHEST_PROTOCOL))
            self._places[key].append((start, size))
            start += size

    def take(self, seeds: Iterable[Seed]) -> Carried | None:
        def read(start: int, size: int) -> bytes:
            self._file.seek(start)
            return self._file.read(size)

        pickled = {s.key: [read(*place) for place in self._places.pop(s.key, ())] for s in seeds}
        return None if self._revision is None else Carried(self._revision, pickled)

    def close(self) -> None:
        self._file.close()


class Gatherer:
    """Searches for the seeds that have not been compared with the present reference."""

    def __init__(self, graph: Graph, indexes: Path, threads: int) -> None:
        self._graph, self._indexes, self._threads = graph, indexes, threads

    def find(self, seeds: Sequence[Seed]) -> Found:
        def find(state: State) -> Found:
            reference = reference_of(state)
            unsearched = Seeds(self._graph).unsearched([seed.key for seed in seeds], reference)
            return Found(reference, self.links_of(unsearched, state) if unsearched else {})

        return retry_on_conflict(self._graph, find)

    def links_of(
        self, seeds: Sequence[Unsearched], state: State, only: str | None = None
    ) -> dict[str, list[NewLink]]:
        """Ask every source for which something is loaded, or `only` that of one type of link."""
        library = Library(self._graph, state, self._indexes, self._threads)
        links = {seed.key: list(seed.found) for seed in seeds}
        seeds = [seed._replace(found=links[seed.key]) for seed in seeds]
        for source in [sources()[only]] if only else dict.fromkeys(sources().values()):
            if source.needs in targets_loaded(state):
                for key, found in source.find(seeds, library).items():
                    links[key] += found
        return links

    def store(self, found: Found, seeds: Sequence[Seed]) -> RatedLinks:
        """Store some seeds' part of what was found, unless the reference has changed meanwhile."""
        new = {seed.key: found.links.pop(seed.key) for seed in seeds if seed.key in found.links}

        def store(state: State) -> RatedLinks:
            if found.reference != reference_of(state):
                return {}
            links = {key: rated(state, own, supplied=False) for key, own in new.items()}
            Seeds(self._graph).replace_links(state, links, found.reference)
            return links

        return retry_on_conflict(self._graph, store) if new else {}

    def complete(self, seeds: Sequence[Seed], found: Found | None = None) -> None:
        """Store what was `found` already, and find and store the links of the other seeds."""
        if found:
            self._store_all(found, seeds)
        self._store_all(self.find(seeds), seeds)

    def _store_all(self, found: Found, seeds: Sequence[Seed]) -> None:
        for start in range(0, len(seeds), CHUNK):
            self.store(found, seeds[start : start + CHUNK])
