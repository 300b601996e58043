"""Reads the records of the datasets in force."""

from collections.abc import Collection, Iterator
from typing import Any

from credo.model.aliases import alias_groups
from credo.model.records import Pulled
from credo.model.routes import BACKWARD
from credo.store.graph import Graph, GraphChangedError, State
from credo_cypher import query

AT_ONCE = 5_000


class Records:
    """Reads records at one revision of the graph."""

    def __init__(self, graph: Graph, state: State) -> None:
        self._graph = graph
        self._connection = graph.connection
        self._datasets = state.keys
        self._reference = state.reference_keys

    def pull(
        self,
        ids: list[str],
        steps: Collection[str],
        most: int | None = None,
        attributes: list[str] | None = None,
    ) -> Iterator[Pulled]:
        """Fetch records with the links by which `steps` leave them, or the `most` likeliest.

        With `attributes`, every claim brings its values of those too.
        """
        types = link_types(steps)
        shared: dict[str, Any] = {
            "datasets": self._datasets,
            "most": most,
            "attributes": attributes,
        }
        for start in range(0, len(ids), AT_ONCE):
            asked = ids[start : start + AT_ONCE]
            (row,) = self._connection.run("records/pull", types, ids=asked, **shared)
            if len(row["records"]) != len(asked):
                raise GraphChangedError
            records = list(map(Pulled._make, row["records"]))
            if hubs := [record.id for record in records if record.links is None]:
                rows = self._connection.run("records/likeliest", types, ids=hubs, **shared)
                links = {row["id"]: row["links"] for row in rows}
                records = [r._replace(links=links.get(r.id, r.links or [])) for r in records]
            yield from records

    def alias_groups(self, ids: set[str]) -> dict[str, list[str]]:
        """Give each record that exists all its ids, as what is said of one is said of them all."""
        return alias_groups(self, self.present(ids)) if ids else {}

    def has_claim_of(self, name: str) -> bool:
        """Tell whether any claim has a source or an evidence code of this name."""
        return bool(self._connection.run("records/claim_named", name=name))

    def members(self, families: list[str], omitted: Collection[str] = ()) -> dict[str, list[str]]:
        """List the annotated proteins of domains and COGs. A live reply adds none."""
        rows = self._connection.run(
            "records/members", ids=families, omitted=list(omitted), datasets=self._reference
        )
        return {row["id"]: row["members"] for row in rows}

    def above(self, ids: Collection[str], upward: Collection[str]) -> set[str]:
        """List these terms and their ancestors, leaving aliases aside."""
        types = {"upward": "|".join(sorted(upward))}
        return set(self._connection.run("records/above", types, ids=list(ids))[0]["ids"])

    def present(self, ids: Collection[str]) -> set[str]:
        """Tell which ids have a record, be it only the target of a hit."""
        return self._ids("records/present", ids=list(ids))

    def loaded(self, ids: Collection[str]) -> set[str]:
        return self._ids("records/loaded", ids=list(ids))

    def lengths(self, ids: Collection[str]) -> dict[str, list[int]]:
        """Give the lengths of each loaded record's sequences, of which isoforms make several."""
        rows = self._connection.run("records/lengths", ids=list(ids), datasets=self._datasets)
        return dict(rows[0]["lengths"])

    def organisms(self, ids: Collection[str]) -> dict[str, tuple[int | None, str | None]]:
        """Give the taxon and the organism's name of those of some records that have either."""
        rows = self._connection.run("records/organisms", ids=list(ids), datasets=self._datasets)
        return {id: (taxon, name) for id, taxon, name in rows[0]["organisms"]}

    def obsolete(self, ids: Collection[str]) -> set[str]:
        return self._ids("records/obsolete", ids=list(ids))

    def annotated(self) -> set[str]:
        return self._ids("records/annotated", datasets=self._reference)

    def claimed(self, attribute: str) -> Iterator[tuple[str, Any]]:
        """Yield every distinct pair of an id and a value of one attribute, in order."""
        asked = {"datasets": self._reference, "attribute": attribute}
        for id, values in self._connection.stream(query("records/claimed"), asked):
            for value in sorted(set(values)):
                yield id, value

    def sequences_of(self, dataset: str) -> Iterator[tuple[str, str]]:
        """Yield the ids and sequences of one dataset, in order."""
        for (page,) in self._connection.stream(query("records/sequences"), {"key": dataset}):
            yield from page

    def identical(self, checksums: Collection[str]) -> dict[str, list[str]]:
        """Find the records that have each of these sequences."""
        self._graph.ensure_indexes("records/checksum_index")
        rows = self._connection.run(
            "records/identical", checksums=list(checksums), datasets=self._reference
        )
        return {checksum: sorted(ids) for checksum, ids in rows}

    def _ids(self, name: str, **parameters: list[str]) -> set[str]:
        asked = {"datasets": self._datasets, **parameters}
        return set(self._connection.run(name, None, **asked)[0]["ids"])


def link_types(steps: Collection[str]) -> dict[str, str]:
    """Fill a query's `__FORWARD__` and `__BACKWARD__`."""
    forward = sorted(step for step in steps if step[0] != BACKWARD)
    backward = sorted(step[1:] for step in steps if step[0] == BACKWARD)
    return {"forward": "|".join(forward) or "NONE", "backward": "|".join(backward) or "NONE"}
