"""Takes verdicts, from a command, a file or plain Cypher, and checks them before they count."""

import getpass
import hashlib
import uuid
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from credo.curation.naming import with_id
from credo.model import CredoError
from credo.model.errors import excerpt
from credo.model.progress import Note
from credo.model.verdict import BELIEVE, Conflict, Verdict
from credo.store.graph import Graph
from credo.store.records import Records
from credo.store.settling import settled_state
from credo.store.verdicts import moment, read_verdicts, unread_verdicts, write_verdicts

#: Nearly every seed reaches a term or a type that a mapping adds, by paths of any length.
_NEAR = frozenset(
    {"Protein", "Gene", "Domain", "Cog", "CogCategory", "Enzyme", "Structure", "Phenotype"}
)
_Text = Annotated[str, Field(min_length=1, max_length=32_000)]


class _Form(BaseModel):
    model_config = ConfigDict(extra="ignore")

    id: Annotated[str, Field(pattern=r"^\w{1,64}$")] | None = None
    decision: Literal["accept", "reject", "believe"]
    record: _Text
    seed: _Text | None = None
    batch: _Text | None = None
    subject: _Text | None = None
    link: _Text | None = None
    belief: Annotated[float, Field(ge=0, le=1)] | None = None
    who: _Text | None = None
    when: datetime | None = None
    why: _Text | None = None
    withdrawn: datetime | None = None
    checksum: _Text | None = None

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if self.decision != BELIEVE:
            if not self.seed or self.subject or self.link or self.belief is not None:
                raise ValueError(f"to {self.decision} takes a seed and a record, and no more")
        elif self.belief is None:
            raise ValueError("to believe takes a belief from 0 to 1")
        elif bool(self.link) != bool(self.seed or self.subject) or (self.seed and self.subject):
            raise ValueError("a belief in a link takes its type as link, and a subject or a seed")
        return self


def checked(said: Mapping[str, Any]) -> Verdict:
    """Give a verdict the id and the time that it lacks, or say why it makes no sense."""
    try:
        form = _Form.model_validate(said)
    except ValidationError as error:
        first = error.errors()[0]
        problem = first["msg"].removeprefix("Value error, ")
        raise CredoError(f"{first['loc'][0]}: {problem}" if first["loc"] else problem) from None
    # With an id that follows from its content, importing a verdict twice stores it once.
    content = form.model_dump_json(exclude={"withdrawn"}).encode()
    fields = form.model_dump()
    fields["id"] = form.id or hashlib.sha256(content).hexdigest()[:10]
    for name, time in (("when", form.when or datetime.now(UTC)), ("withdrawn", form.withdrawn)):
        fields[name] = time and moment(time.replace(tzinfo=time.tzinfo or UTC))
    return Verdict(**fields)


def signed(who: str | None, why: str | None) -> dict[str, Any]:
    return {"id": uuid.uuid4().hex[:10], "who": who or getpass.getuser(), "why": why or None}


class Court:
    """Each method that changes anything gives the keys of the seeds to score again."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._state = settled_state(graph)

    def verdicts(self) -> list[Verdict]:
        return read_verdicts(self._graph, self._state)

    def record(
        self, verdicts: Sequence[Verdict], adopted: Mapping[str, str] | None = None
    ) -> list[str]:
        if not verdicts:
            return []
        ids = {v.subject or v.record for v in verdicts if v.decision == BELIEVE and not v.seed}
        records = Records(self._graph, self._state)
        pulled = records.pull(sorted(records.present(ids)), ())
        is_near = all(not _NEAR.isdisjoint(record.labels) for record in pulled)
        return write_verdicts(self._graph, verdicts, ids if is_near else None, adopted or {})

    def withdrawn(self, ids: Sequence[str]) -> list[Verdict]:
        stored = {verdict.id: verdict for verdict in self.verdicts() if not verdict.withdrawn}
        for id in ids:
            if id not in stored:
                raise CredoError(
                    f"no verdict in force has the id {excerpt(id)}; `credo verdict list` has them"
                )
        return [stored[id]._replace(withdrawn=moment(datetime.now(UTC))) for id in ids]

    def merge(self, theirs: Sequence[Verdict]) -> tuple[list[Verdict], list[Conflict]]:
        """Give the verdicts that are news, and where they disagree with what is in force."""
        ours = {verdict.id: verdict for verdict in self.verdicts()}
        news = {v.id: v for v in theirs if v.id not in ours}
        gone = {
            v.id: ours[v.id]._replace(withdrawn=v.withdrawn)
            for v in theirs
            if v.withdrawn and v.id in ours and not ours[v.id].withdrawn
        }
        in_force = {v.matter: v for v in (ours | gone).values() if not v.withdrawn}
        latest = {
            v.matter: v for v in sorted(news.values(), key=lambda v: v.when) if not v.withdrawn
        }
        conflicts = [
            Conflict(other, verdict)
            for matter, verdict in latest.items()
            if (other := in_force.get(matter))
            and (other.decision, other.belief) != (verdict.decision, verdict.belief)
        ]
        return [*news.values(), *gone.values()], conflicts

    def spelt(self, verdict: Verdict) -> Verdict:
        """Spell the ids as the graph does, where it has them."""
        ids = (
            with_id(self._graph, self._state, id) if id else []
            for id in (verdict.record, verdict.subject)
        )
        record, subject = (found[0] if len(found) == 1 else None for found in ids)
        return verdict._replace(record=record or verdict.record, subject=subject or verdict.subject)

    def adopt(self) -> list[str]:
        """Take up the verdicts that curators have created in Cypher."""
        verdicts, adopted = [], {}
        for element, said in unread_verdicts(self._graph).items():
            try:
                verdict = self.spelt(checked({**said, "id": uuid.uuid4().hex[:10]}))
            except CredoError as error:
                self._graph.progress(Note(f"A verdict made in Cypher does not count yet; {error}"))
                continue
            self._graph.progress(Note(f"Took up the verdict {verdict.id}: {verdict}"))
            verdicts.append(verdict)
            adopted[element] = verdict.id
        return self.record(verdicts, adopted)
