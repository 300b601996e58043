"""How the library tells its caller what it is doing. It never prints."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from credo.model.errors import excerpt


class Step(NamedTuple):
    """Work that is under way. `total` is None where its size is not known."""

    label: str
    done: int = 0
    total: int | None = None


class Note(NamedTuple):
    """Something that the user should know, and that does not stop the work."""

    text: str


Progress = Callable[[Step | Note], None]


def silent(event: Step | Note) -> None:
    """The default `Progress`."""


class Tally:
    """Counts things by the reason why they matter, and keeps a few examples of each."""

    EXAMPLES = 3

    def __init__(self) -> None:
        self.counts = Counter[str]()
        self._examples: dict[str, list[str]] = {}

    def add(self, reason: str, example: str, count: int = 1) -> None:
        self.counts[reason] += count
        examples = self._examples.setdefault(reason, [])
        if len(examples) < self.EXAMPLES and example not in examples:
            examples.append(example)

    def taken(self) -> "Tally":
        """Hand over what has been counted, and begin again."""
        taken = Tally()
        taken.counts, self.counts = self.counts, taken.counts
        taken._examples, self._examples = self._examples, taken._examples
        return taken

    def absorb(self, other: "Tally") -> None:
        for reason, examples in other._examples.items():
            self.counts[reason] += other.counts[reason]
            for example in examples:
                self.add(reason, example, 0)

    def __iter__(self) -> Iterator[str]:
        for reason, count in self.counts.items():
            examples = ", ".join(map(excerpt, self._examples[reason]))
            yield f"{reason}: {count:,} (such as {examples})"
