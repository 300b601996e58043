"""The result of scoring one seed."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from functools import cached_property, partial
from typing import Any, NamedTuple

from credo.model.network import extra
from credo.model.notebook import as_html
from credo.model.paths import Path, PathTable
from credo.model.schema import standard_schema

#: The bases of an answer. A `CONNECTED` one has only been reached by an expansion by hand.
CURATED, RECORDED, PREDICTED, PARTIAL = "curated", "recorded", "predicted", "partial"
CONNECTED = "connected"
#: The strongest path to such an answer begins with a neighbour by embedding, which does not align.
NEIGHBOUR = "neighbour"
#: Such an answer rests mainly on how many proteins have it, and is no finding.
BACKGROUND = "background"
#: Of a sequence, these kinds only repeat its hits, so they are neither compared nor exported.
HIT_KINDS = frozenset({"protein", "gene", "structure"})


NO_HITS = "no hits"
_FURTHER = (
    "To look further: after `credo embed` a search finds neighbours by a language model too,"
    " `credo fetch pfam` adds domains, and --live asks the public services"
)

_IN_A_NOTEBOOK = 5


class Answer(NamedTuple):
    """A record that the seed reaches, with the probability that it does.

    `low` and `high` are the 95% interval of the simulation's error. `evidence` is the strongest
    path. An answer is `specific` if it adds something to the answers below it. Its `basis` is
    `curated` or `recorded` if it is known of the seed itself, with or without a curator's evidence
    code, and otherwise `predicted`, or `partial` if that path begins with a partial alignment,
    or `neighbour` if with a neighbour by embedding. It is `background` if it is less a finding than
    what any protein might have.
    """

    kind: str
    rank: int
    id: str
    name: str
    score: float
    low: float
    high: float
    specific: bool
    evidence: str
    basis: str = ""

    @property
    def is_named(self) -> bool:
        """Tell whether a source names the record. If none does, its id stands in."""
        return self.name != self.id


@dataclass(frozen=True)
class Ranking:
    """A seed's answers, by kind, then rank, then id. If there are none, `note` says why."""

    seed: str
    batch: str
    answers: tuple[Answer, ...]
    profile: str
    trials: int
    current: bool = True
    note: str | None = None
    #: The live sources that failed, or were not asked all that they might know.
    incomplete: tuple[str, ...] = ()
    #: For a query: `exhausted`, `negligible`, or the budget that was spent, `records` or `links`.
    stopped: str | None = None
    #: The organism whose constraints were applied, and how it is known.
    taxon: str | None = None
    #: NCBI's number for that organism or clade.
    taxon_id: int | None = None
    #: A `PathTable`, which is unpacked only when it is asked for.
    packed_paths: bytes | None = field(default=None, compare=False, repr=False)

    @cached_property
    def path_table(self) -> PathTable:
        if not self.packed_paths:
            return PathTable([], [], [], [], [], [], {})
        return PathTable.unpack(self.packed_paths)

    def paths(self, answer: Answer) -> list[Path]:
        """Give the strongest path to an answer and, for the best few of a kind, the next four."""
        return self.path_table.paths(answer.id)

    def to_dict(self) -> dict[str, Any]:
        """Give its fields but for the answers and their paths."""
        return {
            each.name: getattr(self, each.name)
            for each in fields(self)
            if each.repr and each.name != "answers"
        }

    @property
    def shortfall(self) -> str | None:
        """Say in words that the ranking is incomplete, if it is."""
        return (
            f"incomplete: no whole answer from {', '.join(self.incomplete)}"
            if self.incomplete
            else None
        )

    @property
    def advice(self) -> str | None:
        """Say what else could be tried, if nothing has been found at all."""
        return _FURTHER if self.note == NO_HITS else None

    def best(self, kind: str) -> list[Answer]:
        """The specific answers of one kind, best first."""
        return [answer for answer in self.answers if answer.kind == kind and answer.specific]

    def to_frame(self) -> Any:
        """Give every stored answer as a row of a pandas `DataFrame`, with the output's columns."""
        rows = [(self.seed, *answer, self.batch) for answer in self.answers]
        columns = ["seed", *Answer._fields, "batch"]
        return extra("pandas", "notebook").DataFrame(rows, columns=columns)

    def __getstate__(self) -> dict[str, Any]:
        """Plain tuples pass between processes several times as fast as named ones."""
        return vars(self) | {"answers": list(map(tuple, self.answers))}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(
            state, answers=tuple(map(partial(tuple.__new__, Answer), state["answers"]))
        )

    def _repr_html_(self) -> str:
        remarks = (
            f"{self.batch}, profile {self.profile}",
            None if self.current else "out of date",
            self.shortfall,
            self.note,
            self.advice,
        )
        kinds = dict.fromkeys(answer.kind for answer in self.answers)
        best = [answer._asdict() for kind in kinds for answer in self.best(kind)[:_IN_A_NOTEBOOK]]
        return as_html(self.seed, "; ".join(filter(None, remarks)), best)


def in_order(answers: Iterable[Answer]) -> tuple[Answer, ...]:
    """The kinds that datasets add follow the standard ones."""
    place = {kind: number for number, kind in enumerate(standard_schema().kinds)}
    return tuple(
        sorted(answers, key=lambda a: (place.get(a.kind, len(place)), a.kind, a.rank, a.id))
    )
