"""The commands by which a curator has the last word."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from credo.database.access import FilePath
from credo.database.rankings import RankingCommands
from credo.model import CredoError, TextFile
from credo.model.progress import Note
from credo.model.verdict import ACCEPT, BELIEVE, REJECT, Conflict, Verdict
from credo.outputs import format_of
from credo.store.rankings import read_rankings
from credo.store.records import Records
from credo.store.seeds import Seed, Seeds
from credo.store.settling import settled_state

if TYPE_CHECKING:
    from credo.curation.court import Court


class VerdictCommands(RankingCommands):
    """`who` is by default the user's login. Each change scores again the seeds that it bears on."""

    def accept(
        self, seed: str, answer: str, *, why: str = "", who: str = "", batch: str | None = None
    ) -> Verdict:
        """Make an answer and its ancestors score 1 for one seed."""
        return self._give(ACCEPT, self._seed(seed, batch), answer, who, why)

    def reject(
        self, seed: str, answer: str, *, why: str = "", who: str = "", batch: str | None = None
    ) -> Verdict:
        """Make an answer and its descendants score 0 for one seed."""
        return self._give(REJECT, self._seed(seed, batch), answer, who, why)

    def believe(
        self,
        record: str,
        belief: float,
        *,
        subject: str | None = None,
        seed: str | None = None,
        link: str | None = None,
        why: str = "",
        who: str = "",
        batch: str | None = None,
    ) -> Verdict:
        """Set a record's Ps·Pr or, given a `subject` or a `seed`, the Qs of its link to the record.

        `link` is that link's type, and is needed only if the two have links of several.
        """
        found = None if seed is None else self._seed(seed, batch)
        return self._give(
            BELIEVE, found, record, who, why, belief=belief, subject=subject, link=link
        )

    def verdicts(self, *, withdrawn: bool = False) -> list[Verdict]:
        """List the verdicts from the earliest to the latest, if asked with the withdrawn ones."""
        self._mention_waiting_verdicts()
        return [v for v in self._court().verdicts() if withdrawn or not v.withdrawn]

    def withdraw(self, *ids: str) -> list[Verdict]:
        """Take verdicts out of force. They stay on record, so that an import cannot revive them."""
        court = self._court()
        self._enter(court, verdicts := court.withdrawn(ids))
        return verdicts

    def export_verdicts(self, path: FilePath) -> None:
        with self.outputs.open(Path(path)) as out:
            format_of(Path(path), ["json"])
            json.dump([v._asdict() for v in self.verdicts(withdrawn=True)], out, indent=1)

    def import_verdicts(self, path: FilePath) -> list[Conflict]:
        """Add all the verdicts of an export or, if any is faulty, none. Gives the disagreements."""
        from credo.curation.verdict_form import read_export

        theirs = read_export(TextFile(path))
        self._graph(create=True)
        court = self._court()
        news, conflicts = court.merge(theirs)
        self._progress(
            Note(f"{path}: {len(news):,} of {len(theirs):,} verdicts are new or changed")
        )
        self._enter(court, news)
        return conflicts

    def _give(
        self, decision: str, seed: Seed | None, record: str, who: str, why: str, **more: Any
    ) -> Verdict:
        from credo.curation.naming import find_link, find_record
        from credo.curation.verdict_form import checked, signed

        graph, court = self._graph(), self._court()
        state = settled_state(graph)
        stored = read_rankings(graph, [seed.key]).get(seed.key) if seed else None
        said = {
            "record": find_record(graph, state, record, stored.answers if stored else ()),
            **more,
        }
        if seed:
            said |= {"seed": seed.name, "batch": seed.batch, "checksum": seed.checksum}
        if said.get("subject"):
            said["subject"] = find_record(graph, state, said["subject"])
        if decision == BELIEVE and (start := seed or said["subject"]):
            said["link"] = find_link(graph, state, start, said["record"], said["link"])
        if decision == ACCEPT and Records(graph, state).obsolete([said["record"]]):
            raise CredoError(f"{said['record']} is obsolete, and has no replacement")
        verdict = checked({"decision": decision, **said, **signed(who, why)})
        verdict = verdict._replace(when=court.latest_moment())
        self._enter(court, [verdict])
        if decision == REJECT and not verdict.record.startswith("GO:"):
            self._progress(Note("What it supports keeps its score; `verdict believe` lowers that"))
        return verdict

    def _enter(self, court: "Court", verdicts: Sequence[Verdict]) -> None:
        if keys := set(court.record(verdicts)):
            self._honour(keys)
        self._note_grounds()

    def _honour(self, keys: set[str]) -> None:
        """Score again the seeds on which new verdicts bear."""
        self._bring_up_to_date(Seeds(self._graph()).keyed(keys))

    def _court(self) -> "Court":
        from credo.curation.court import Court

        return Court(self._graph())
