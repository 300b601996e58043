"""Reads the hits that a user brings along, a piece at a time."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from types import MappingProxyType

from credo.model import (
    Claim,
    InputError,
    Link,
    Record,
    Ref,
    Skip,
    TextFile,
    standard_schema,
    strongest,
)
from credo.model.claims import unless_ours
from credo.model.errors import excerpt
from credo.model.identifiers import is_isoform, may_be_one_sequence
from credo.model.progress import Note, Progress, Tally
from credo.model.records import NewLink
from credo.pipeline.hit_checks import QueryCheck, QueryFacts
from credo.pipeline.results import name_claims
from credo.plugins import find_reader

_PIECE = 20_000
#: Foldseek names a query after its structure's file, with that file's ending or a chain.
_STRUCTURE_FILE = re.compile(r"\.(?:pdb|cif)(?:\.gz)?(?:_\w+)?$|_[A-Z]$")

#: Some of a file's links, by the name of their query. A later piece may have more of one query.
Piece = dict[str, list[NewLink]]


def read_hits(
    file: TextFile,
    names: Mapping[str, QueryFacts | None],
    progress: Progress,
    aliases: Mapping[str, Sequence[str]] = MappingProxyType({}),
    described: dict[str, str] | None = None,
) -> Iterator[Piece]:
    """Yield the links of some queries, which the file may also call by their `aliases`.

    `described` is filled with the file's words for its families and names, by id. Ids that a
    program has rewritten can be told only once all are known, in a second reading.
    """
    skipped, subjects, check = Tally(), dict[Ref, None](), QueryCheck(file)

    def as_typed() -> Iterator[tuple[str, Link]]:
        for link in _links(file, skipped, {} if described is None else described):
            subjects[link.subject], name = None, link.subject.name
            for meant in [name] if name in names else aliases.get(name, ()):
                yield meant, link

    yield from _pieces(file, as_typed(), names, check)
    strangers = [
        subject for subject in subjects if not (subject.name in names or subject.name in aliases)
    ]
    meant = _renamed(file, strangers, _QueryNames(names, subjects), skipped) if strangers else {}
    if meant:
        links = (link for link in _links(file, Tally(), {}) if link.subject in meant)
        yield from _pieces(file, ((meant[link.subject], link) for link in links), names, check)
    elif subjects and len(strangers) == len(subjects):
        raise InputError(f"none of its links is of these queries; {list(skipped)[-1]}", file.path)
    check.conclude(progress)
    for line in skipped:
        progress(Note(f"{file.path}: skipped {line}"))
    if not subjects:
        progress(Note(f"{file.path} reports no hits"))


def _links(file: TextFile, skipped: Tally, described: dict[str, str]) -> Iterator[Link]:
    format, reader = find_reader(file)
    identify = lru_cache(_PIECE)(standard_schema().namespaces.identify)
    has_links = says_else = False
    for claim in _with_names(reader.read(file)):
        # The aliases that some results bring along are of families, not of queries.
        if isinstance(claim, Link) and claim.type != "SAME_AS":
            has_links = True
            if claim.type == "HAS_SYMBOL":
                described[claim.target.name] = claim.target.name.removeprefix("GeneSymbol:")
            yield claim
        elif isinstance(claim, Skip):
            skipped.add(*claim)
        elif isinstance(claim, Record | Link):
            says_else = True
            if (
                isinstance(claim, Record)
                and claim.ref.type != "Protein"
                and claim.attributes.get("name")
            ):
                described.setdefault(identify(claim.ref).id, claim.attributes["name"])
    if says_else and not has_links:
        raise InputError(f"this is {format}, and it links no query to anything", file.path)


def _with_names(claims: Iterable[Claim]) -> Iterator[Claim]:
    for claim in claims:
        yield claim
        if isinstance(claim, Record):
            yield from name_claims(claim)


def _pieces(
    file: TextFile,
    named: Iterable[tuple[str, Link]],
    queries: Mapping[str, QueryFacts | None],
    check: QueryCheck,
) -> Iterator[Piece]:
    identify = lru_cache(_PIECE)(standard_schema().namespaces.identify)
    source = {"source": file.path.name}

    def new_link(link: Link) -> NewLink:
        attributes: dict[str, object] = {**source, **unless_ours(link.attributes)}
        if "-" in link.target.name and is_isoform(link.target.name):
            attributes["isoform"] = True
        return NewLink(link.type, identify(link.target), attributes)

    def piece() -> Piece:
        return {name: list(map(new_link, strongest(links))) for name, links in gathered.items()}

    gathered: dict[str, list[Link]] = defaultdict(list)
    size, last = 0, None
    for name, link in named:
        if (query := queries[name]) and query.length:
            check.check(link, query)
        if size >= _PIECE and name != last:
            yield piece()
            gathered, size = defaultdict(list), 0
        gathered[name].append(link)
        size, last = size + 1, name
    if gathered:
        yield piece()


def _renamed(
    file: TextFile, subjects: list[Ref], names: "_QueryNames", skipped: Tally
) -> dict[Ref, str]:
    found = {}
    for subject in subjects:
        meant = names.meant_by(subject)
        if len(meant) > 1:
            problem = f"this query id could be {' or '.join(map(excerpt, meant[:3]))}"
            raise InputError(problem, file.path, value=subject.name)
        if meant:
            found[subject] = meant[0]
        else:
            skipped.add("query ids that are not in the FASTA file", subject.name)
    return found


class _QueryNames:
    """Search programs rewrite ids: MMseqs2 reports `sp|P04637|P53_HUMAN` as `P04637`."""

    def __init__(self, names: Iterable[str], subjects: Iterable[Ref]) -> None:
        self._identify = standard_schema().namespaces.identify
        reported = {subject.name for subject in subjects}
        self._by_field: dict[str, list[str]] = defaultdict(list)
        self._by_id: dict[str, list[str]] = defaultdict(list)
        # A query that is reported under its own name has not been renamed.
        self._unreported = dict.fromkeys(name for name in names if name not in reported)
        for name in self._unreported:
            for field in set(name.split("|")[1:]):
                self._by_field[field].append(name)
            self._by_id[self._identify(Ref("Protein", name)).id].append(name)

    def meant_by(self, ref: Ref) -> list[str]:
        if (stem := _STRUCTURE_FILE.sub("", ref.name)) in self._unreported:
            return [stem]
        if ref.name in self._by_field:
            return self._by_field[ref.name]
        kin = self._by_id.get(self._identify(ref).id, [])
        return [name for name in kin if may_be_one_sequence(name, ref.name)]
