"""Reads what a user asks about: query sequences, and the hits that they bring along."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from credo.model import InputError, Link, Record, Ref, Skip, TextFile, standard_schema, strongest
from credo.model.claims import unless_ours
from credo.model.errors import excerpt
from credo.model.identifiers import may_be_one_sequence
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
    skipped = Tally()
    by_subject = _links_by_subject(file, skipped)
    names = _QueryNames([query.name for query in queries], {ref.name for ref in by_subject})
    by_query: dict[str, list[Link]] = defaultdict(list)
    for subject, links in by_subject.items():
        meant = names.meant_by(subject)
        if len(meant) > 1:
            problem = f"this query id could be {' or '.join(map(excerpt, meant[:3]))}"
            raise InputError(problem, file.path, value=subject.name)
        if meant:
            by_query[meant[0]] += (link._replace(subject=Ref("Seed", meant[0])) for link in links)
        else:
            skipped.add("query ids that are not in the FASTA file", subject.name)
    if by_subject and not by_query:
        raise InputError(f"none of its links is of these queries; {list(skipped)[-1]}", file.path)
    for line in skipped:
        progress(Note(f"{file.path}: skipped {line}"))
    if not by_subject:
        progress(Note(f"{file.path} reports no hits"))
    targets = {link.target for links in by_query.values() for link in links}
    ids = {ref: standard_schema().namespaces.identify(ref) for ref in targets}
    return {
        name: [
            NewLink(
                link.type,
                ids[link.target],
                {"source": file.path.name, **unless_ours(link.attributes)},
            )
            for link in strongest(links)
        ]
        for name, links in by_query.items()
    }


def _links_by_subject(file: TextFile, skipped: Tally) -> dict[Ref, list[Link]]:
    format, reader = find_reader(file)
    by_subject: dict[Ref, list[Link]] = defaultdict(list)
    says_else = False
    for claim in reader.read(file):
        # The aliases that some results bring along are of families, not of queries.
        if isinstance(claim, Link) and claim.type != "SAME_AS":
            by_subject[claim.subject].append(claim)
        elif isinstance(claim, Skip):
            skipped.add(*claim)
        says_else = says_else or isinstance(claim, Record | Link)
    if says_else and not by_subject:
        raise InputError(f"this is {format}, and it links no query to anything", file.path)
    return by_subject


class _QueryNames:
    """Search programs rewrite ids: MMseqs2 reports `sp|P04637|P53_HUMAN` as `P04637`."""

    def __init__(self, names: Iterable[str], reported: Collection[str]) -> None:
        self._identify = standard_schema().namespaces.identify
        self._names = dict.fromkeys(names)
        self._by_field: dict[str, list[str]] = defaultdict(list)
        self._by_id: dict[str, list[str]] = defaultdict(list)
        # A query that is reported under its own name has not been renamed.
        for name in (name for name in self._names if name not in reported):
            for field in set(name.split("|")[1:]):
                self._by_field[field].append(name)
            self._by_id[self._identify(Ref("Protein", name)).id].append(name)

    def meant_by(self, ref: Ref) -> list[str]:
        if ref.name in self._names:
            return [ref.name]
        if ref.name in self._by_field:
            return self._by_field[ref.name]
        kin = self._by_id.get(self._identify(ref).id, [])
        return [name for name in kin if may_be_one_sequence(name, ref.name)]
