"""Batches, their seeds, and each seed's own links to records."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from credo.model import Attributes
from credo.model.evidence import Unsearched
from credo.model.identifiers import Identifier, prefix_of
from credo.model.records import NewLink, OwnLink, OwnLinks
from credo.model.sequence import NO_SEQUENCE
from credo.model.verdict import Verdict
from credo.store.connection import Transaction
from credo.store.graph import Graph, State
from credo_cypher import query

#: Cypher has no LIMIT that stands for none.
_ALL = 2_000_000_000


class Seed(NamedTuple):
    """`key` is new each time a batch is stored, so no ranking can land on another sequence."""

    key: str
    name: str
    batch: str
    current: bool = False
    #: Whether it is a query, or has been expanded.
    explored: bool = False
    #: The live sources that left a question about it unanswered.
    incomplete: Sequence[str] = ()
    #: Of its sequence. A query has none.
    checksum: str | None = None
    #: As its user gave it. With 0 none is inferred either.
    taxon: int | None = None
    #: What its entry holds instead of a protein sequence.
    fault: str | None = None
    length: int = 0

    def own_verdicts(self, verdicts: Iterable[Verdict]) -> list[Verdict]:
        """Pick those of some verdicts that hold for it."""
        return [each for each in verdicts if each.is_about(self.name, self.batch, self.checksum)]

    @property
    def is_identified(self) -> bool:
        """Whether its residues, or at least their checksum, tell it from others of its name."""
        return self.checksum not in (None, NO_SEQUENCE)


class Batch(NamedTuple):
    name: str
    path: str
    complete: bool
    #: Of all that it was made from, by which a second run knows its own unfinished work.
    digest: str | None = None
    run: str | None = None
    size: int | None = None
    #: The paths of the files of hits, and of gene models, that were given with it.
    hits: Sequence[str] = ()
    #: Whether a user chose its name, so that only that name replaces it.
    named: bool = False

    def key(self, position: int) -> str:
        return f"{self.run}-{position}"


#: The rated links of some seeds, by key.
RatedLinks = Mapping[str, Sequence[OwnLink]]


class Seeds:
    """Reads and writes batches, their seeds and the seeds' own links."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._connection = graph.connection

    def batches(self, names: Collection[str] | None = None) -> list[Batch]:
        rows = self._connection.run("seeds/batches", names=None if names is None else list(names))
        return [Batch(*row) for row in rows]

    def mark(self, batch: Batch) -> None:
        self._connection.run("seeds/mark_batch", batch=batch._asdict())

    def delete(self, batch: str) -> None:
        self._graph.repeat("seeds/delete", batch=batch, limit=200)
        self._graph.repeat("genomes/delete", batch=batch, limit=10)

    def move(self, batch: str, to: str) -> None:
        self._graph.repeat("seeds/move", batch=batch, to=to, limit=10_000)
        self._connection.run("genomes/move", batch=batch, to=to)

    def carry_snapshots(self, batch: str, to: str) -> None:
        list(self._connection.stream(query("seeds/carry"), {"batch": batch, "to": to}))

    def is_altered(self, batch: Batch) -> bool:
        return bool(self._connection.run("seeds/altered", batch=batch.name, size=batch.size)[0][0])

    def forget(self, batch: str) -> None:
        self._connection.run("seeds/forget_batch", name=batch)

    def create(self, seeds: Sequence[Attributes]) -> None:
        self._connection.run("seeds/create", seeds=seeds)

    def describe_targets(self, names: Mapping[str, str]) -> None:
        """Keep what a result file calls the records that it links to."""
        self._connection.run("seeds/describe_targets", names=names)

    def find(self, name: str, batch: str | None) -> list[Seed]:
        return [Seed(*row) for row in self._connection.run("seeds/named", name=name, batch=batch)]

    def tagged(self, tag: str, batch: str | None) -> list[Seed]:
        return [Seed(*row) for row in self._connection.run("seeds/tagged", tag=tag, batch=batch)]

    def with_names(self, names: Collection[str]) -> list[Seed]:
        return [Seed(*row) for row in self._connection.run("seeds/with_names", names=list(names))]

    def of_batches(self, names: list[str], start: int = 0, stop: int | None = None) -> list[Seed]:
        """List seeds, or a slice of them, by batch and then in their file's order."""
        skip, end = min(start, _ALL), _ALL if stop is None else min(stop, _ALL)
        rows = self._connection.run(
            "seeds/list", batches=names, skip=skip, limit=max(end - skip, 0)
        )
        return [Seed(*row) for row in rows]

    def keyed(self, keys: Collection[str]) -> list[Seed]:
        return [Seed(*row) for row in self._connection.run("seeds/keyed", keys=list(keys))]

    def to_place(self, batch: str, state: State, most: int) -> list[Seed]:
        """Draw some of a batch's proteins, or none if its taxon has been inferred already."""
        asked = {"batch": batch, "revision": state.revision, "limit": most}
        return [Seed(*row) for row in self._connection.run("seeds/to_place", None, **asked)]

    def place(self, batch: str, state: State, lineage: Sequence[int]) -> None:
        said = {"batch": batch, "revision": state.revision, "lineage": list(lineage)}
        self._graph.write_at(state, lambda writer: writer.run("seeds/place", None, **said))

    def inferred(self, batch: str) -> tuple[int, ...]:
        rows = self._connection.run("seeds/inferred", batch=batch)
        return tuple(rows[0]["lineage"]) if rows else ()

    def unsearched(self, keys: list[str], reference: str) -> list[Unsearched]:
        rows = self._connection.run("seeds/unsearched", keys=keys, reference=reference)
        return [Unsearched(*row) for row in rows]

    def supplied(self, keys: Collection[str]) -> set[str]:
        """Tell which seeds have their user's hits in place of a search."""
        return set(self._connection.run("seeds/supplied", keys=list(keys))[0]["keys"])

    def links(self, state: State, keys: Collection[str]) -> dict[str, OwnLinks]:
        """Read the links of those of some seeds that are sequences."""
        rows = self._connection.run("seeds/pull", keys=list(keys), datasets=state.keys)
        return {
            key: OwnLinks(length, list(map(OwnLink._make, own)), sequence)
            for key, length, own, sequence in rows
        }

    def sequences(self, keys: Collection[str]) -> dict[str, str]:
        return dict(self._connection.run("seeds/sequences", keys=list(keys))[0]["sequences"])

    def replace_links(self, state: State, links: RatedLinks, reference: str) -> None:
        """Store what a search of `reference` has found."""
        self._graph.write_at(state, write_links(links, reference))

    def supply_links(self, state: State, links: RatedLinks, stubs: Collection[Identifier]) -> None:
        """Add links that the user gives, and a record for each target that is not loaded.

        A link that a retry doubles is still one coin.
        """
        self._graph.write_at(state, write_links(links, None, stubs))


def rated(state: State, links: Iterable[NewLink], *, supplied: bool) -> list[OwnLink]:
    """Rate a seed's new links under the profile in force."""
    metrics, found = state.profile.metrics, []
    for type, (id, _), attributes in links:
        qs, qr, _ = metrics(type, {**attributes, "from": "Seed", "to": prefix_of(id)})
        found.append(
            OwnLink(type, id, qs, qr, {**attributes, "qs": qs, "qr": qr, "supplied": supplied})
        )
    return found


def write_links(
    links: RatedLinks, reference: str | None, stubs: Collection[Identifier] = ()
) -> Callable[[Transaction], None]:
    """Prepare the work that stores links. With a `reference`, they replace its earlier hits."""
    new_records: dict[str, list[str]] = defaultdict(list)
    for id, type in sorted(stubs):
        new_records[type].append(id)
    ids: dict[str, dict[str, int]] = defaultdict(dict)
    rows: dict[str, dict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
    for key, own in links.items():
        for type, target, _, _, attributes in own:
            rows[type][key].append([ids[type].setdefault(target, len(ids[type])), attributes])

    def write(transaction: Transaction) -> None:
        if reference is not None:
            transaction.run("seeds/clear_links", keys=list(links), reference=reference)
        for type, some in new_records.items():
            transaction.run("seeds/targets", {"type": type}, ids=some)
        for type, seeds in rows.items():
            asked = {"ids": list(ids[type]), "seeds": list(seeds.items())}
            transaction.run("seeds/links", {"type": type}, **asked)

    return write
