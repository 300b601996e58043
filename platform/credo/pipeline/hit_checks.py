"""Checks that the hits which a user brings can be of these queries and of the loaded sequences."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple, Self

from credo.model import Attributes, InputError, Link, TextFile
from credo.model.errors import excerpt
from credo.model.identifiers import LOCAL, prefix_of
from credo.model.progress import Note, Progress, Tally
from credo.model.records import NewLink
from credo.model.sequence import sequence_properties

#: What a file states of the two sequences is checked, and is not stored with the hit.
STATED = (
    *("query_length", "least_length", "query_checksum", "query_residues"),
    *("target_length", "isoform"),
)
#: Every so many residues of a query are kept, as a metagenome's would fill the memory.
_STRIDE = 8
#: Two versions of one protein differ in length by no more than this share.
_VARIES = 0.03
#: The id of such a record is an answer in itself, so it need not be loaded.
_SELF_EVIDENT = frozenset({"KeggOrtholog", "KeggPathway", "Enzyme", "GeneSymbol"})
_ENDS = ("query_start", "query_end", "target_start", "target_end")
_REWRITTEN = re.compile("[BJOUXZ]")


_OF_SIDE = {s: (f"{s}_length", f"{s}_start", f"{s}_end") for s in ("query", "target")}


class QueryFacts(NamedTuple):
    """A query's place in its file, and what a result file can be checked against."""

    position: int
    length: int
    #: The MD5 of its sequence, without and with the * that gene finders end it with.
    checksums: tuple[str, ...]
    #: Every `_STRIDE`th residue, or none if a search program may have rewritten one of them.
    sample: str = ""

    @classmethod
    def of(cls, sequence: str, position: int) -> Self:
        checksums = (sequence_properties(sequence + end)["checksum"] for end in ("", "*"))
        sample = "" if _REWRITTEN.search(sample := sequence[::_STRIDE]) else sample
        return cls(position, len(sequence), tuple(checksums), sample)

    def may_hold(self, residues: str) -> bool:
        """Tell whether these residues can be a stretch of the query."""
        return not self.sample or any(residues[at::_STRIDE] in self.sample for at in range(_STRIDE))


class QueryCheck:
    """Refuses results of other sequences, but not those of another version of a few of them.

    Where most checksums agree, the file is of this genome. A protein of the same name and about the
    same length is then the same protein, as another assembly or another start codon gives it.
    """

    def __init__(self, file: TextFile) -> None:
        self._file = file
        self._same, self._variants = set[str](), dict[str, InputError]()

    def check(self, link: Link, query: QueryFacts) -> None:
        name, checksum = link.subject.name, link.attributes.get("query_checksum")
        try:
            _check_query(self._file, link, query)
        except InputError as error:
            if (
                not checksum
                or abs(link.attributes.get("query_length", 0) / query.length - 1) > _VARIES
            ):
                raise
            self._variants.setdefault(name, error)
        else:
            self._same.update([name] if checksum else ())

    def conclude(self, progress: Progress) -> None:
        if self._variants and len(self._variants) >= len(self._same):
            raise next(iter(self._variants.values()))
        tally = Tally()
        for name in self._variants:
            tally.add("results that are of a slightly other sequence, and count all the same", name)
        for line in tally:
            progress(Note(f"{self._file.path}: {line}"))


def _check_query(file: TextFile, link: Link, query: QueryFacts) -> None:
    """Refuse a hit that is of another sequence than the query of its name."""
    problem = _misfit(link.attributes, "query", query.length)
    if (
        (checksum := link.attributes.get("query_checksum"))
        and query.checksums
        and checksum not in query.checksums
    ):
        problem = problem or "the file states the checksum of another sequence"
    if (residues := link.attributes.get("query_residues")) and not query.may_hold(residues):
        problem = problem or "the file shows residues that the sequence does not have"
    if (least := link.attributes.get("least_length", 0)) > query.length + 1:
        problem = problem or f"the file states a length of {least:,}, and it has {query.length:,}"
    if problem:
        cause = "these results are of other sequences than the FASTA file's"
        raise file.error(f"{cause}; {problem}. The query is", link.subject.name)


class TargetCheck:
    """Leaves out the hits that do not fit their loaded target, as when its sequence was revised.

    If most do not, or one with a private id does not, the search was of another reference.
    """

    def __init__(
        self,
        file: TextFile,
        lengths_of: Callable[[Collection[str]], Mapping[str, list[int]]],
        described: Collection[str] = (),
    ) -> None:
        #: The targets that the file itself says what they are. It grows as the file is read.
        self._described = described
        self._file = file
        self._lengths_of = lengths_of
        #: The lengths of the sequences of each loaded target so far, which may be none or several.
        self._lengths: dict[str, list[int]] = {}
        #: The targets that are not loaded, each with its type.
        self.missing: dict[str, str] = {}
        self._misfits: dict[str, str] = {}

    def fitting(self, links: Mapping[str, list[NewLink]]) -> dict[str, list[NewLink]]:
        """Keep those of some queries' links that fit, without what was stated for checking."""
        types = dict(link.target for own in links.values() for link in own)
        new = [id for id in types if id not in self._lengths and id not in self.missing]
        self._lengths |= self._lengths_of(new)
        self.missing |= {id: types[id] for id in new if id not in self._lengths}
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
        for id, type in sorted(self.missing.items()):
            if type not in _SELF_EVIDENT and id not in self._described:
                tally.add("targets that are not loaded", id)
        if tally.counts and not self._lengths and sum(tally.counts.values()) == len(self.missing):
            problem = f"none of its hits is to a loaded record; {next(iter(tally))}"
            raise InputError(problem, self._file.path)
        for id in self._misfits:
            tally.add("skipped targets whose loaded sequence does not fit their hits", id)
        for line in tally:
            progress(Note(f"{self._file.path}: {line}"))

    def _fits(self, link: NewLink) -> bool:
        if link.attributes.get("isoform") or not (lengths := self._lengths.get(link.target.id)):
            return True
        for length in lengths:
            if not (problem := _misfit(link.attributes, "target", length)):
                return True
        self._misfits.setdefault(link.target.id, problem)
        return False


def _misfit(said: Attributes, side: str, length: int) -> str:
    """Say how a hit contradicts the length of one of its sequences. A final * may be counted."""
    stated, first, last = _OF_SIDE[side]
    if said.get(stated, length) - length not in (0, 1):
        return f"the file states a length of {said[stated]:,}, and it has {length:,}"
    if (end := max(said.get(first, 0), said.get(last, 0))) > length + 1:
        return f"an alignment reaches residue {end:,} of a sequence of {length:,}"
    return _overlong(said, length) if said.get("aligned", 0) > length else ""


def _overlong(said: Attributes, length: int) -> str:
    """Say why gaps cannot explain an alignment that is longer than its sequence."""
    aligned, identity = said["aligned"], said.get("identity", 0)
    # The identity may have been rounded to a whole percentage.
    if aligned * (identity - 1) / 100 > length + 1:
        identical = round(aligned * identity / 100)
        return f"an alignment has {identical:,} identical residues in a sequence of {length:,}"
    if all(end in said for end in _ENDS):
        first, last, other_first, other_last = (said[end] for end in _ENDS)
        if aligned > (spanned := abs(last - first) + abs(other_last - other_first) + 2):
            return f"an alignment of {spanned:,} residues in all has a length of {aligned:,}"
    return ""


def _without_stated(link: NewLink) -> NewLink:
    if link.attributes.keys().isdisjoint(STATED):
        return link
    return link._replace(attributes={k: v for k, v in link.attributes.items() if k not in STATED})
