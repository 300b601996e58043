"""What is kept of a ranking so that the next can be compared with it."""

import json
import zlib
from typing import NamedTuple, Self

from credo.model.ranking import Ranking


class Support(NamedTuple):
    """What one kind of answer rests on."""

    #: The ends of the seed's own links that took part.
    witnesses: list[str]
    #: For each answer that is not negligible: its score, and a bit for each of its witnesses.
    answers: dict[str, tuple[float, int]]
    #: The answers that evidence leads to and that score 0 all the same, each with the cause.
    ruled_out: dict[str, str]
    accepted: list[str]

    def of(self, answer: str) -> set[str]:
        _, bits = self.answers.get(answer, (0, 0))
        return {id for place, id in enumerate(self.witnesses) if bits >> place & 1}


class Result(NamedTuple):
    """A ranking, and what each kind of answer in it rests on."""

    ranking: Ranking
    support: dict[str, Support]


class Shown(NamedTuple):
    """A specific answer."""

    kind: str
    name: str
    evidence: str


class Snapshot(NamedTuple):
    profile: str
    #: The key of each dataset, by name.
    datasets: dict[str, str]
    support: dict[str, Support]
    shown: dict[str, Shown]

    def packed(self) -> bytes:
        return zlib.compress(json.dumps(self, separators=(",", ":")).encode(), 1)

    @classmethod
    def unpack(cls, packed: bytes) -> Self:
        profile, datasets, support, shown = json.loads(zlib.decompress(packed))
        return cls(
            profile,
            datasets,
            {kind: Support(*said) for kind, said in support.items()},
            {id: Shown(*said) for id, said in shown.items()},
        )
