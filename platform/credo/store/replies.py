"""The replies of the live sources: a dataset for each source, changed a few replies at a time."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from credo.model import Attributes
from credo.model.identifiers import Identifier, prefix_of
from credo.model.query_syntax import may_match
from credo.store.connection import Transaction
from credo.store.graph import Graph, State
from credo.store.reach import sequences_reaching
from credo.store.staging import CHUNK, Links, write_records

#: From a protein, scoring follows these links backward too.
_TWO_WAY = frozenset({"ENCODES", "SAME_AS"})
#: Every entry describes its name and symbol again. That only concerns the seeds that rank them.
_ONLY_ANSWERS = frozenset({"Product", "GeneSymbol"})


@dataclass
class Reply:
    """What a source said on one topic. Each of its claims and links carries its name."""

    name: str
    fetched: float
    digest: str
    release: str | None = None
    claims: list[tuple[Identifier, Attributes]] = field(default_factory=list)
    links: dict[tuple[str, Identifier, Identifier, int], Attributes] = field(default_factory=dict)

    def add_claim(self, record: Identifier, claim: Attributes) -> None:
        self.claims.append((record, {**claim, "live_reply": self.name}))

    def add_link(
        self, type: str, subject: Identifier, target: Identifier, properties: Attributes
    ) -> bool:
        key = type, subject, target, hash(tuple(properties.items()))
        is_new = key not in self.links
        self.links[key] = {**properties, "live_reply": self.name}
        return is_new

    def mark(self) -> dict[str, Any]:
        """What is kept to tell whether it is fresh, and to take it back.

        It `touches` the records from which scoring can go on by it, and `mentions` the others.
        """
        touches = {record.id for record, _ in self.claims}
        for type, subject, target, _ in self.links:
            touches.update((subject.id, target.id) if type in _TWO_WAY else (subject.id,))
        return {
            "reply": self.name,
            "digest": self.digest,
            "touches": sorted(touches),
            "mentions": sorted({target.id for _, _, target, _ in self.links} - touches),
            "records": len(self.claims),
            "links": len(self.links),
        }


def fresh_replies(
    graph: Graph, asked: Collection[tuple[str, str]], since: float
) -> list[tuple[str, str]]:
    """Of these pairs of a dataset's key and a reply's name, give those stored since a time."""
    rows = graph.connection.run("replies/fresh", asked=list(map(list, asked)), since=since)
    return [(key, name) for key, name in rows]


def write_replies(
    graph: Graph, state: State, key: str, properties: dict[str, Any], replies: Sequence[Reply]
) -> bool:
    """Tell whether the graph has changed. The caller holds the lock on datasets."""
    changed = False
    for chunk in _chunks(replies):
        release = max((reply.release for reply in chunk if reply.release), default=None)
        described = properties | ({"release": release} if release else {})
        changed |= graph.connection.transact(partial(_write, state, key, described, chunk))
    return changed


def _chunks(replies: Sequence[Reply]) -> Iterator[list[Reply]]:
    chunk, size = list[Reply](), 0
    for reply in replies:
        chunk.append(reply)
        if (size := size + 1 + len(reply.claims) + len(reply.links)) >= CHUNK:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


def _write(
    state: State, key: str, properties: dict[str, Any], replies: list[Reply], writer: Transaction
) -> bool:
    """The marks are in the same transaction as the claims, so a retry finds nothing to do."""
    # The lock on the revision comes first, as it does where rankings are written.
    writer.run("graph/revision")
    writer.run("replies/dataset", key=key, properties=properties)
    times = [[reply.name, reply.fetched] for reply in replies]
    known = {mark["reply"]: mark for (mark,) in writer.run("replies/renew", key=key, times=times)}
    new = [reply for reply in replies if known[reply.name].get("digest") != reply.digest]
    old = [known[reply.name] for reply in new if "digest" in known[reply.name]]
    marks = [reply.mark() for reply in new]
    counts = {
        name: sum(mark[name] for mark in marks) - sum(mark[name] for mark in old)
        for name in ("records", "links")
    }
    writer.run("replies/mark", key=key, marks=marks, replies=len(new) - len(old), **counts)
    touches, mentions = _ids([*old, *marks], "touches"), _ids([*old, *marks], "mentions")
    if not touches:
        return False
    blank = writer.run("replies/withdraw", key=key, marks=old)[0]["names"] if old else []
    _add(state, key, new, writer)
    if dropped := _ids(old, "touches", "mentions") - _ids(marks, "touches", "mentions"):
        writer.run("replies/untie", key=key, ids=sorted(dropped))
    shown = _ids(old, "touches") | {record.id for reply in new for record, _ in reply.claims}
    datasets = [*state.keys, key]
    writer.run("datasets/show", ids=sorted(shown), datasets=datasets, blank=dict.fromkeys(blank))
    writer.run("replies/revise", touches=sorted(touches), mentions=sorted(mentions - touches))
    passed = [id for id in touches if prefix_of(id) not in _ONLY_ANSWERS]
    writer.run("rankings/outdate", keys=list(sequences_reaching(writer, state.schema, passed)))
    _outdate_queries(state, touches | mentions, writer)
    return True


def _outdate_queries(state: State, ids: set[str], writer: Transaction) -> None:
    """Put out of date each query that one of these records may match, or join by its symbol."""
    if queries := writer.run("replies/queries"):
        ((records, keys),) = writer.run("replies/shown", ids=sorted(ids))
        keys += (key for key, query in queries if may_match(query, records, state.schema))
        writer.run("rankings/outdate", keys=keys)


def _ids(marks: list[dict[str, Any]], *fields: str) -> set[str]:
    return {id for mark in marks for name in fields for id in mark[name]}


def _add(state: State, key: str, replies: list[Reply], writer: Transaction) -> None:
    described: dict[str, dict[str, list[Attributes]]] = defaultdict(dict)
    links: dict[str, Links] = defaultdict(Links)
    ends: set[Identifier] = set()
    for reply in replies:
        for record, claim in reply.claims:
            described[record.type].setdefault(record.id, []).append(claim)
        for (type, subject, target, _), properties in reply.links.items():
            links[type].add(subject.id, target.id, properties)
            ends.update((subject, target))
    # Every end is mentioned, as the reply that describes it may go before those that link it.
    tied = set(writer.run("replies/mentioned", key=key, ids=[end.id for end in ends])[0]["ids"])
    mentioned: dict[str, dict[str, list[Attributes]]] = defaultdict(dict)
    for end in sorted(ends):
        if end.id not in tied:
            mentioned[end.type][end.id] = []
    for records in (described, mentioned):
        write_records(writer, state, key, records)
    for type, columns in links.items():
        writer.run("datasets/links", {"type": type}, **columns.parameters())
