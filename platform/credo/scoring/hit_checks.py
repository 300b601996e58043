"""Checks that the hits which a user brings can be of these queries and of the loaded sequences."""

from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple, Self

from credo.model import Attributes, InputError, Link, TextFile
from credo.model.errors import excerpt
from credo.model.identifiers import LOCAL, prefix_of
from credo.model.progress import Note, Progress, Tally
from credo.model.sequence import sequence_properties
from credo.store.seeds import NewLink

#: What a file states of the two sequences is checked, and is not stored with the hit.
STATED = ("query_length", "query_checksum", "target_length", "isoform")


class QueryFacts(NamedTuple):
    """A query's place in its file, and what a result file can be checked against."""

    position: int
    length: int
    #: The MD5 of its sequence, without and with the * that gene finders end it with.
    checksums: tuple[str, ...]

    @classmethod
    def of(cls, sequence: str, position: int) -> Self:
        checksums = (sequence_properties(sequence + end)["checksum"] for end in ("", "*"))
        return cls(position, len(sequence), tuple(checksums))


def check_query(file: TextFile, link: Link, query: QueryFacts) -> None:
    """Refuse a hit that is of another sequence than the query of its name."""
    problem = _misfit(link.attributes, "query", query.length)
    if (checksum := link.attributes.get("query_checksum")) and checksum not in query.checksums:
        problem = problem or "the file states the checksum of another sequence"
    if problem:
        cause = "these results are of other sequences than the FASTA file's"
        raise file.error(f"{cause}; {problem}. The query is", link.subject.name)


class TargetCheck:
    """Leaves out the hits that do not fit their loaded target, as when its sequence was revised.

    If most do not, or one with a private id does not, the search was of another reference.
    """

    def __init__(
        self, file: TextFile, lengths_of: Callable[[Collection[str]], Mapping[str, list[int]]]
    ) -> None:
        self._file = file
        self._lengths_of = lengths_of
        #: The lengths of the sequences of each target so far, which may be none or several.
        self._lengths: dict[str, list[int]] = {}
        self._misfits: dict[str, str] = {}

    def fitting(self, links: Mapping[str, list[NewLink]]) -> dict[str, list[NewLink]]:
        """Keep those of some queries' links that fit, without what was stated for checking."""
        ids = {link.target.id for own in links.values() for link in own}
        self._lengths |= self._lengths_of(ids.difference(self._lengths))
        return {
            name: [_without_stated(link) for link in own if self._fits(link)]
            for name, own in links.items()
        }

    def conclude(self, progress: Progress) -> None:
        """Refuse the file, or say what was left out."""
        private = [id for id in self._misfits if prefix_of(id) == LOCAL]
        if private or 2 * len(self._misfits) > sum(map(bool, self._lengths.values())):
            id = next(iter(private or self._misfits))
            problem = "these results are of a search of other sequences than the loaded ones"
            raise InputError(f"{problem}; for {excerpt(id)} {self._misfits[id]}", self._file.path)
        tally = Tally()
        for id in self._misfits:
            tally.add("targets whose loaded sequence does not fit their hits", id)
        for line in tally:
            progress(Note(f"{self._file.path}: skipped {line}"))

    def _fits(self, link: NewLink) -> bool:
        if link.attributes.get("isoform") or not (lengths := self._lengths.get(link.target.id)):
            return True
        problems = [_misfit(link.attributes, "target", length) for length in lengths]
        if all(problems):
            self._misfits.setdefault(link.target.id, problems[0])
        return not all(problems)


def _misfit(said: Attributes, side: str, length: int) -> str:
    """Say how a hit contradicts the length of one of its sequences. A final * may be counted."""
    if said.get(f"{side}_length", length) - length not in (0, 1):
        return f"the file states a length of {said[f'{side}_length']:,}, and it has {length:,}"
    if (end := max(said.get(f"{side}_start", 0), said.get(f"{side}_end", 0))) > length + 1:
        return f"an alignment reaches residue {end:,} of a sequence of {length:,}"
    return ""


def _without_stated(link: NewLink) -> NewLink:
    if link.attributes.keys().isdisjoint(STATED):
        return link
    return link._replace(attributes={k: v for k, v in link.attributes.items() if k not in STATED})
