"""Reads what scoring has no use for and a curator checks: sources, papers, organisms."""

import re
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from credo.model import Attributes
from credo.model.annotation import Family, Locus, Protein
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

    def proteins(self, keys: Collection[str]) -> dict[str, Protein]:
        """Give each seed's description, its stops and its place on its contig."""
        return {
            key: Protein(0, description, None, stops, locus and Locus(*locus), *given)
            for key, description, stops, locus, *given in self._run(
                "provenance/proteins", keys=list(keys)
            )
        }

    def families(self, ids: Collection[str]) -> dict[str, Family]:
        return {id: Family(*said) for id, said in self._run("provenance/families", ids=list(ids))}

    def versions(self, ids: Collection[str]) -> dict[str, str]:
        """Give those of some ids with their version, for which the loaded files state just one."""
        found = {}
        for id, given in self._run("provenance/spellings", ids=list(ids), datasets=self._datasets):
            pattern = rf"{re.escape(id.partition(':')[2])}(\.\d+)"
            if len(versions := set(re.findall(pattern, " ".join(given)))) == 1:
                found[id] = id + versions.pop()
        return found

    def special_cases(self, term: str) -> set[str]:
        return set(self._run("provenance/below", id=term)[0]["ids"])
