"""Enters verdicts, withdraws them, and merges those of other workspaces."""

import uuid
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta

from credo.curation.conflicts import find_conflicts
from credo.curation.naming import find_link, find_record, with_id
from credo.curation.verdict_form import checked
from credo.model import CredoError
from credo.model.errors import NotFoundError, excerpt
from credo.model.progress import Note
from credo.model.verdict import BELIEVE, Conflict, Verdict
from credo.store.graph import Graph
from credo.store.records import Records
from credo.store.seeds import Seeds
from credo.store.settling import settled_state
from credo.store.verdicts import moment, read_verdicts, unread_verdicts, write_verdicts

#: Nearly every seed reaches a term or a type that a mapping adds, by paths of any length.
_NEAR = frozenset(
    {"Protein", "Gene", "Domain", "Cog", "CogCategory", "Enzyme", "Structure", "Phenotype"}
)


class Court:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._state = settled_state(graph)

    def verdicts(self) -> list[Verdict]:
        return read_verdicts(self._graph, self._state)

    def record(
        self, verdicts: Sequence[Verdict], adopted: Mapping[str, str] | None = None
    ) -> list[str]:
        """Store verdicts, and give the keys of the seeds to score again."""
        if not verdicts:
            return []
        ids = {v.subject or v.record for v in verdicts if v.decision == BELIEVE and not v.seed}
        records = Records(self._graph, self._state)
        pulled = records.pull(sorted(records.present(ids)), ())
        is_near = all(not _NEAR.isdisjoint(record.labels) for record in pulled)
        return write_verdicts(self._graph, verdicts, ids if is_near else None, adopted or {})

    def latest_moment(self) -> str:
        """Give now or, if an import's clock was ahead, a time that is still the latest."""
        stored = (
            datetime.fromisoformat(v.when) + timedelta(microseconds=1) for v in self.verdicts()
        )
        return moment(max((datetime.now(UTC), *stored)))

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
        theirs = [_apart_from(ours, self._spelt(verdict)) for verdict in imported]
        news = {v.id: v for v in theirs if v.id not in ours}
        gone = {
            v.id: ours[v.id]._replace(withdrawn=v.withdrawn)
            for v in theirs
            if v.withdrawn and v.id in ours and not ours[v.id].withdrawn
        }
        records, upward = Records(self._graph, self._state), self._state.schema.upward_links
        conflicts = find_conflicts((ours | gone).values(), news.values(), records, upward)
        return [*news.values(), *gone.values()], list(conflicts)

    def _spelt(self, verdict: Verdict) -> Verdict:
        """Spell the ids as the graph does, where it has them."""
        ids = (
            with_id(self._graph, self._state, id) if id else []
            for id in (verdict.record, verdict.subject)
        )
        record, subject = (found[0] if len(found) == 1 else None for found in ids)
        return verdict._replace(record=record or verdict.record, subject=subject or verdict.subject)

    def adopt(self) -> bool:
        """Take up the verdicts that curators have created in Cypher, and tell if there were any."""
        verdicts, adopted = [], {}
        for element, said in unread_verdicts(self._graph).items():
            try:
                verdict = self._resolved(checked({**said, "id": uuid.uuid4().hex[:10]}))
            except CredoError as error:
                self._graph.progress(Note(f"A verdict made in Cypher does not count yet; {error}"))
                continue
            self._graph.progress(Note(f"Took up the verdict {verdict.id}: {verdict}"))
            verdicts.append(verdict)
            adopted[element] = verdict.id
        self.record(verdicts, adopted)
        return bool(verdicts)

    def _resolved(self, verdict: Verdict) -> Verdict:
        """Find what a typed verdict is about, as one that is misspelt would silently do nothing."""
        graph, state = self._graph, self._state
        seeds = Seeds(graph).find(verdict.seed, verdict.batch) if verdict.seed else []
        if verdict.seed and not seeds:
            raise CredoError(f"no seed is named {excerpt(verdict.seed)}")
        record = find_record(graph, state, verdict.record)
        subject = verdict.subject and find_record(graph, state, verdict.subject)
        if subject:
            find_link(graph, state, subject, record, verdict.link)
        elif verdict.link and verdict.link not in state.schema.link_types:
            raise CredoError(f"there is no link type {excerpt(verdict.link)}")
        return verdict._replace(record=record, subject=subject)


def _apart_from(ours: Mapping[str, Verdict], verdict: Verdict) -> Verdict:
    """A verdict that was edited in its file is another verdict, and needs an id of its own."""
    stored = ours.get(verdict.id)
    if stored and (stored.decision, stored.belief) != (verdict.decision, verdict.belief):
        return checked(verdict._asdict() | {"id": None})
    return verdict
