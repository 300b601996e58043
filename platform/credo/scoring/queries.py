"""Reads what a user asks about: query sequences, and the hits that they bring along."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from credo.model import InputError, Link, Record, Ref, Skip, TextFile, standard_schema, strongest
from credo.model.errors import excerpt
from credo.model.progress import Note, Progress, Tally
from credo.plugins import find_reader
from credo.store.seeds import NewLink

#: The limit of Neo4j's text indexes, in bytes, less a margin.
MAX_NAME = 32_000


class Query(NamedTuple):
    name: str
    sequence: str
    description: str | None


def read_queries(file: TextFile, progress: Progress) -> list[Query]:
    _, reader = find_reader(file, "fasta")
    queries, skipped = [], Tally()
    for claim in reader.read(file):
        if isinstance(claim, Skip):
            skipped.add(*claim)
        elif isinstance(claim, Record):
            name, attributes = claim.ref.name, claim.attributes
            if len(name.encode()) > MAX_NAME:
                raise InputError(
                    f"an id may have at most {MAX_NAME:,} bytes", file.path, value=name
                )
            queries.append(Query(name, attributes.get("sequence", ""), attributes.get("name")))
    for line in skipped:
        progress(Note(f"{file.path}: skipped {line}"))
    return queries


def read_hits(
    file: TextFile, queries: Sequence[Query], progress: Progress
) -> dict[str, list[NewLink]]:
    """Give each query the links that a file has for it."""
    _, reader = find_reader(file)
    namespaces, names = standard_schema().namespaces, _QueryNames(query.name for query in queries)
    by_subject: dict[Ref, list[Link]] = defaultdict(list)
    for claim in reader.read(file):
        # The aliases that some results bring along are of families, not of queries.
        if isinstance(claim, Link) and claim.type != "SAME_AS":
            by_subject[claim.subject].append(claim)
    by_query: dict[str, list[Link]] = defaultdict(list)
    strangers = Tally()
    for subject, links in by_subject.items():
        meant = names.meant_by(subject)
        if len(meant) > 1:
            problem = f"this query id could be {' or '.join(map(excerpt, meant[:3]))}"
            raise InputError(problem, file.path, value=subject.name)
        if meant:
            by_query[meant[0]] += (link._replace(subject=Ref("Seed", meant[0])) for link in links)
        else:
            strangers.add("query ids that are not in the FASTA file", subject.name)
    for line in strangers:
        if not by_query:
            raise InputError(f"none of its hits is of these queries; {line}", file.path)
        progress(Note(f"{file.path}: skipped {line}"))
    targets = {link.target for links in by_query.values() for link in links}
    ids = {ref: namespaces.identify(ref) for ref in targets}
    return {
        name: [
            NewLink(link.type, ids[link.target], {"source": file.path.name, **link.attributes})
            for link in strongest(links)
        ]
        for name, links in by_query.items()
    }


class _QueryNames:
    """Search programs rewrite ids: MMseqs2 reports `sp|P04637|P53_HUMAN` as `P04637`."""

    def __init__(self, names: Iterable[str]) -> None:
        self._identify = standard_schema().namespaces.identify
        self._names = dict.fromkeys(names)
        self._by_field: dict[str, list[str]] = defaultdict(list)
        self._by_id: dict[str, list[str]] = defaultdict(list)
        for name in self._names:
            for field in set(name.split("|")[1:]):
                self._by_field[field].append(name)
            self._by_id[self._identify(Ref("Protein", name)).id].append(name)

    def meant_by(self, ref: Ref) -> list[str]:
        if ref.name in self._names:
            return [ref.name]
        return self._by_field.get(ref.name) or self._by_id.get(self._identify(ref).id, [])
