"""Paths of evidence as data. Text is made from them, and is never read back."""

import zlib
from functools import partial
from typing import NamedTuple, Self

import msgpack

from credo.model.claims import Attributes
from credo.model.stretches import Span

#: The link from a seed to an answer that a curator has accepted.
ACCEPTED = "ACCEPTED"
#: The link from a seed to a term that many of the loaded proteins have.
BACKGROUND_LINK = "BACKGROUND"
#: An alignment is partial if it has less than this share of either protein.
PARTIAL_SHARE = 0.5


class Alignment(NamedTuple):
    """How a seed aligns with a hit. `identity` is in percent."""

    identity: float | None = None
    evalue: float | None = None
    query_range: Span | None = None
    target_range: Span | None = None
    #: The aligned share of the seed and of the hit, where the hit is a protein.
    of_query: float = 1.0
    of_target: float = 1.0

    @classmethod
    def of(cls, said: Attributes, lengths: tuple[int, int] | None = None) -> Self:
        """Take the figures of a link. `lengths` are the two proteins', with 0 for unknown."""
        ranges = aligned_range(said, "query"), aligned_range(said, "target")
        shares = map(_share, ranges, lengths) if lengths else (1.0, 1.0)
        return tuple.__new__(cls, (said.get("identity"), said.get("evalue"), *ranges, *shares))

    @property
    def is_partial(self) -> bool:
        return self.of_query < PARTIAL_SHARE or self.of_target < PARTIAL_SHARE


class Evidence(NamedTuple):
    """What a link of a path rests on."""

    link: str
    source: str | None = None
    #: An evidence code, such as IDA.
    code: str | None = None
    #: The gene or family of which it is said, if the protein has only taken it over.
    giver: str | None = None
    #: A few words of its source's own, such as `same sequence`.
    detail: str | None = None
    alignment: Alignment | None = None
    #: For a protein that is no hit, the family that it shares with the seed. The code and the
    #: alignment are then those of the seed's link to that family.
    family: str | None = None
    #: Who has given the verdict, if the link is `ACCEPTED`.
    curator: str | None = None

    def measure(self, *, terse: bool = False) -> str:
        """Word the one figure or code that says most about its strength."""
        if self.alignment and self.alignment.identity is not None:
            return f"{self.alignment.identity:.0f}%" + ("" if terse else " identity")
        if self.alignment and self.alignment.evalue is not None:
            return f"e-value {self.alignment.evalue:.0e}"
        return self.code or ""

    def remark(self, *, terse: bool = False) -> str:
        """Word it in brief. If `terse`, leave out how much of each protein is aligned."""
        if self.link == ACCEPTED:
            return f"accepted by {self.curator}" if self.curator else "accepted"
        if self.family:
            return f"member of {_with_remark(self.family, self.measure())}"
        parts = [self.detail, self.measure(terse=terse), self.giver and f"of {self.giver}"]
        if not terse and (aligned := self.alignment) and aligned.is_partial:
            shares = aligned.of_query, aligned.of_target
            parts.append("partial: {:.0%} of the query, {:.0%} of the hit".format(*shares))
        return ", ".join(filter(None, parts))

    def leading_to(self, id: str, *, terse: bool = False) -> str:
        """Word a hop that rests on this and ends at a record."""
        if self.family:
            return f"{_with_remark(self.family, self.measure())} > {id} (member)"
        return _with_remark(id, self.remark(terse=terse))


class Hop(NamedTuple):
    """One link of a path, and the record at its end. A climb through an ontology is one hop."""

    id: str
    name: str
    kind: str
    probability: float
    evidence: Evidence


Path = tuple[Hop, ...]


class PathTable(NamedTuple):
    """The strongest paths of a ranking, as a tree in which paths share their first hops."""

    #: The id, name and kind of each record.
    records: list[tuple[str, str, str]]
    evidence: list[Evidence]
    #: For each hop: the hop before it or -1, its record, its evidence and its probability.
    before: list[int]
    record: list[int]
    rests_on: list[int]
    probability: list[float]
    #: For each answer's id, the last hop of each path to it, the strongest first.
    ends: dict[str, list[int]]

    def paths(self, id: str) -> list[Path]:
        return [tuple(map(self.hop, self.hops_to(end))) for end in self.ends.get(id, ())]

    def hops_to(self, end: int) -> list[int]:
        """List the hops of the path that ends with one."""
        hops = [end]
        while (earlier := self.before[hops[-1]]) >= 0:
            hops.append(earlier)
        return hops[::-1]

    def hop(self, at: int) -> Hop:
        evidence = self.evidence[self.rests_on[at]]
        return Hop(*self.records[self.record[at]], self.probability[at], evidence)

    def packed(self) -> bytes:
        return zlib.compress(msgpack.packb(self), 1)

    @classmethod
    def unpack(cls, packed: bytes) -> Self:
        records, said, *columns = msgpack.unpackb(zlib.decompress(packed), use_list=False)
        evidence = [_evidence((*e[:5], e[5] and _alignment(e[5]), *e[6:])) for e in said]
        return cls(records, evidence, *columns)


# A named tuple's own constructor is Python code, and a proteome has a million of these.
_evidence = partial(tuple.__new__, Evidence)
_alignment = partial(tuple.__new__, Alignment)


def aligned_range(said: Attributes, side: str) -> Span | None:
    """Give the first and the last residue that a link aligns of its `query` or its `target`."""
    start, end = said.get(side + "_start"), said.get(side + "_end")
    if not (start and end):
        return None
    return (start, end) if start <= end else (end, start)


def _share(aligned: Span | None, length: int) -> float:
    """Give the aligned share of a sequence. One of unknown length ends with its alignment."""
    return (aligned[1] - aligned[0] + 1) / max(aligned[1], length) if aligned else 1.0


def _with_remark(id: str, remark: str) -> str:
    return f"{id} ({remark})" if remark else id
