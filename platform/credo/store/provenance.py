"""Reads what scoring has no use for and a curator checks: sources, papers, organisms."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from credo.model import Attributes
from credo.store.graph import Graph, State


class Pair(NamedTuple):
    """The ends of one fact, each under all its ids. A seed's own link has its key instead."""

    subjects: Sequence[str]
    types: Sequence[str]
    targets: Sequence[str]
    seed: str | None = None


class SeedFacts(NamedTuple):
    description: str | None
    length: int | None
    checksum: str | None
    query: str | None
    #: Those with which its stored ranking was made.
    settings: dict[str, Any]


class Origins:
    def __init__(self, graph: Graph, state: State) -> None:
        self._run = graph.connection.run
        self._datasets = state.keys

    def claims(self, pairs: Sequence[Pair]) -> list[list[Attributes]]:
        asked = [pair._asdict() for pair in pairs]
        rows = self._run("provenance/links", pairs=asked, datasets=self._datasets)
        return [row["claims"] for row in rows]

    def organisms(self, ids: Collection[str]) -> dict[str, str | None]:
        return {row[0]: row[1] for row in self._run("provenance/organisms", ids=list(ids))}

    def seeds(self, keys: Collection[str]) -> dict[str, SeedFacts]:
        return {
            key: SeedFacts(*rest) for key, *rest in self._run("provenance/seeds", keys=list(keys))
        }

    def special_cases(self, term: str) -> set[str]:
        return set(self._run("provenance/below", id=term)[0]["ids"])
