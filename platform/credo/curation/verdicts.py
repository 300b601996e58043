"""Enters verdicts, withdraws them, and merges those of other workspaces."""

import uuid
from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta
from functools import cache

from credo.curation.conflicts import find_conflicts
from credo.curation.naming import find_link, find_record, with_id
from credo.curation.verdict_form import checked
from credo.model import CredoError
from credo.model.errors import NotFoundError, excerpt
from credo.model.progress import Note
from credo.model.verdict import REJECT, Conflict, Verdict
from credo.store.graph import Graph
from credo.store.records import Records
from credo.store.seeds import Seeds
from credo.store.settling import settled_state
from credo.store.verdicts import (
    discard_unread,
    moment,
    read_verdicts,
    unread_verdicts,
    write_verdicts,
)


class Verdicts:
    """The verdicts of a graph, and the ways in which new ones enter it."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._state = settled_state(graph)

    def verdicts(self) -> list[Verdict]:
        return read_verdicts(self._graph, self._state)

    def record(
        self, verdicts: Sequence[Verdict], adopted: Mapping[str, str] | None = None
    ) -> list[str]:
        """Store verdicts, and give the keys of the seeds to score again."""
        return write_verdicts(self._graph, self._state, verdicts, adopted or {}) if verdicts else []

    def dated(self, verdicts: Sequence[Verdict]) -> list[Verdict]:
        """Make new verdicts the latest, in their order, even if an import's clock was ahead."""
        tick = timedelta(microseconds=1)
        stored = (datetime.fromisoformat(v.when) + tick for v in self.verdicts())
        now = max((datetime.now(UTC), *stored))
        return [v._replace(when=moment(now + place * tick)) for place, v in enumerate(verdicts)]

    def withdrawn(self, ids: Sequence[str]) -> list[Verdict]:
        stored = {verdict.id: verdict for verdict in self.verdicts() if not verdict.withdrawn}
        for id in ids:
            if id not in stored:
                raise NotFoundError(
                    f"no verdict in force has the id {excerpt(id)}; `credo verdict list` has them"
                )
        return [stored[id]._replace(withdrawn=moment(datetime.now(UTC))) for id in ids]

    def merge(self, imported: Sequence[Verdict]) -> tuple[list[Verdict], list[Conflict]]:
        """Give the verdicts that are news, and where they disagree with what is in force."""
        ours = {verdict.id: verdict for verdict in self.verdicts()}
        spell = cache(self._spelling)
        spelt = (
            v
            if v.is_naming
            else v._replace(record=spell(v.record), subject=v.subject and spell(v.subject))
            for v in imported
        )
        theirs = [_apart_from(ours, verdict) for verdict in spelt]
        news = {v.id: v for v in theirs if v.id not in ours}
        gone = {
            v.id: ours[v.id]._replace(withdrawn=v.withdrawn)
            for v in theirs
            if v.withdrawn and v.id in ours and not ours[v.id].withdrawn
        }
        records, upward = Records(self._graph, self._state), self._state.schema.upward_links
        conflicts = find_conflicts((ours | gone).values(), news.values(), records, upward)
        return [*news.values(), *gone.values()], list(conflicts)

    def _spelling(self, id: str) -> str:
        """Spell an id as the graph does, if it has it."""
        found = with_id(self._graph, self._state, id)
        return found[0] if len(found) == 1 else id

    def adopt(self) -> bool:
        """Take up the verdicts that curators have created in Cypher, and tell if there were any."""
        unread = unread_verdicts(self._graph)
        in_force = _by_topic(self.verdicts() if unread else [])
        adopted, repeats = dict[str, Verdict](), list[str]()
        for element, said in unread.items():
            try:
                said = {"too_specific": False} | said if said.get("decision") == REJECT else said
                verdict = self._resolved(checked({**said, "id": uuid.uuid4().hex[:10]}))
            except CredoError as error:
                self._graph.progress(Note(f"A verdict made in Cypher does not count yet; {error}"))
                continue
            related = in_force[verdict.seed or verdict.record]
            if twin := self._twin(verdict, related):
                self._graph.progress(Note(f"A verdict made in Cypher repeats {twin.id}: {twin}"))
                repeats.append(element)
            else:
                self._graph.progress(Note(f"Took up the verdict {verdict.id}: {verdict}"))
                related.append(verdict)
                adopted[element] = verdict
        self.record(list(adopted.values()), {element: v.id for element, v in adopted.items()})
        if repeats:
            discard_unread(self._graph, repeats)
        return bool(adopted)

    def _twin(self, verdict: Verdict, related: Sequence[Verdict]) -> Verdict | None:
        """Find a verdict in force that says the very same, and that no later one has overruled."""
        records, upward = Records(self._graph, self._state), self._state.schema.upward_links
        for at, other in reversed(list(enumerate(related))):
            if _content(other) == _content(verdict):
                overruling = find_conflicts(related[at + 1 :], [verdict], records, upward)
                return None if any(overruling) else other
        return None

    def _resolved(self, verdict: Verdict) -> Verdict:
        """Find what a typed verdict is about, as one that is misspelt would silently do nothing."""
        graph, state = self._graph, self._state
        if verdict.seed:
            seeds = Seeds(graph).find(verdict.seed, verdict.batch)
            checksums = {s.checksum for s in seeds if verdict.checksum in (None, s.checksum)}
            if not checksums:
                raise CredoError(f"no seed is named {excerpt(verdict.seed)}")
            if len(checksums) > 1:
                raise CredoError(
                    f"several proteins are named {excerpt(verdict.seed)}; give a batch"
                )
            verdict = verdict._replace(checksum=checksums.pop())
        if verdict.is_naming:
            return verdict
        record = find_record(graph, state, verdict.record)
        subject = verdict.subject and find_record(graph, state, verdict.subject)
        if subject:
            find_link(graph, state, subject, record, verdict.link)
        elif verdict.link and verdict.link not in state.schema.link_types:
            raise CredoError(f"there is no link type {excerpt(verdict.link)}")
        return verdict._replace(record=record, subject=subject)


def _by_topic(verdicts: Sequence[Verdict]) -> dict[str, list[Verdict]]:
    """Group the verdicts in force by their seed or, without one, by their record."""
    groups = defaultdict[str, list[Verdict]](list)
    for verdict in (verdict for verdict in verdicts if not verdict.withdrawn):
        groups[verdict.seed or verdict.record].append(verdict)
    return groups


def _content(verdict: Verdict) -> tuple[object, ...]:
    return (
        verdict.matter,
        verdict.decision,
        verdict.record,
        (verdict.replace, verdict.code, verdict.reference, verdict.negate),
        verdict.belief,
        verdict.is_barring,
        verdict.who,
        verdict.why,
    )


def _apart_from(ours: Mapping[str, Verdict], verdict: Verdict) -> Verdict:
    """A verdict that was edited in its file is another verdict, and needs an id of its own."""
    stored = ours.get(verdict.id)
    is_renamed = stored and verdict.is_naming and stored.record != verdict.record
    if stored and (
        is_renamed or (stored.decision, stored.belief) != (verdict.decision, verdict.belief)
    ):
        return checked(verdict._asdict() | {"id": None})
    return verdict
