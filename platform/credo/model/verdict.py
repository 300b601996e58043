"""A curator's word, which no load, unload or change of profile removes."""

from typing import NamedTuple

ACCEPT, REJECT, BELIEVE = "accept", "reject", "believe"
#: These give a protein a name or a symbol, as text. They change its annotation, and no score.
NAME, SYMBOL = "name", "symbol"


class Verdict(NamedTuple):
    """What was decided of `record`: as an answer of `seed`, as a record, or as the end of a link.

    A link has its type in `link`, and starts at the record `subject` or else at `seed`. Times are
    in ISO 8601, in UTC and to the microsecond, so that they sort as text.
    """

    id: str
    decision: str
    record: str
    seed: str | None = None
    batch: str | None = None
    subject: str | None = None
    link: str | None = None
    belief: float | None = None
    who: str | None = None
    when: str = ""
    why: str | None = None
    withdrawn: str | None = None
    #: That of the seed's sequence. With it a verdict holds in any batch, and for no other protein.
    checksum: str | None = None
    #: Whether a rejection is of the term alone, as it is unless this is false.
    too_specific: bool | None = None
    #: Whether an accepted answer takes the place of the others of its kind.
    replace: bool | None = None
    #: GO's code for its evidence, and a paper, as in `PMID:123`.
    code: str | None = None
    reference: str | None = None
    #: Whether a GAF states a rejection, in a row with NOT.
    negate: bool | None = None

    @property
    def is_on_answer(self) -> bool:
        return self.decision in (ACCEPT, REJECT)

    @property
    def is_naming(self) -> bool:
        """Whether `record` is no id, but the text of a name or a symbol."""
        return self.decision in (NAME, SYMBOL)

    @property
    def is_for_gaf(self) -> bool:
        """Whether it is a curator's annotation in its own right."""
        return bool(self.negate or (self.decision == ACCEPT and (self.code or self.reference)))

    @property
    def is_barring(self) -> bool:
        """Whether the terms above a rejected one lose the support that came through it."""
        return self.decision == REJECT and self.too_specific is False

    @property
    def matter(self) -> tuple[object, ...]:
        """Of several verdicts on one matter, the latest counts."""
        if self.is_naming:
            return self.decision, self.seed, self.checksum or self.batch
        about = self.seed, self.checksum or self.batch, self.subject, self.link, self.record
        return (self.decision == BELIEVE, *about)

    def is_about(self, name: str, batch: str | None, checksum: str | None) -> bool:
        """Tell whether it holds for a seed. One without a sequence is known by its batch."""
        if self.seed != name:
            return False
        return self.checksum == checksum if self.checksum else self.batch in (None, batch)

    @property
    def precedence(self) -> tuple[str, str]:
        return self.when, self.id

    def __str__(self) -> str:
        if self.is_naming:
            said = f"{self.decision} {self.record!r} for {self.seed}"
        elif self.is_on_answer:
            said = f"{self.decision} {self.record} for {self.seed}"
            said += " in place of the others" * bool(self.replace)
            said += " as too specific" * (self.decision == REJECT and not self.is_barring)
        elif self.link:
            said = f"believe {self.subject or self.seed} {self.link} {self.record} at {self.belief}"
        else:
            said = f"believe {self.record} at {self.belief}"
        reasons = ", ".join(
            filter(None, ("NOT" if self.negate else None, self.code, self.reference, self.why))
        )
        why = f": {reasons}" if reasons else ""
        return f"{said} ({self.who or 'someone'}, {self.when[:10]}{why})"


class Conflict(NamedTuple):
    """Two verdicts that disagree on one matter. Both are kept, and the later counts."""

    ours: Verdict
    theirs: Verdict

    def __str__(self) -> str:
        winner = "imported" if self.theirs.precedence > self.ours.precedence else "stored"
        return (
            f"stored: {self.ours}; imported: {self.theirs}; the {winner} one is later, and counts"
        )
