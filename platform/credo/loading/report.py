"""What a load read, stored and skipped."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from credo.model.progress import Tally


@dataclass
class LoadReport:
    """`records` and `links` count what was stored, by type; `skipped` says why the rest was not."""

    dataset: str
    format: str
    outcome: Literal["loaded", "replaced", "unchanged"]
    lines: int = 0
    records: Counter[str] = field(default_factory=Counter)
    links: Counter[str] = field(default_factory=Counter)
    skipped: Tally = field(default_factory=Tally)
    #: What was stored but deserves a look.
    remarks: Tally = field(default_factory=Tally)

    #: What the user should know of how it stands to other datasets.
    advice: list[str] = field(default_factory=list)

    def describe(self) -> Iterator[str]:
        """Put the report in words, a line at a time."""
        if self.outcome == "unchanged":
            yield f"{self.dataset}: already loaded, and the file has not changed"
            yield "  to read it anew, as after edits in Browser, unload it first"
            return
        stored = [f"{count:,} {type} records" for type, count in self.records.items()]
        stored += [f"{count:,} {type} links" for type, count in self.links.items()]
        yield f"{self.dataset}: read {self.lines:,} lines as {self.format}"
        ending = ", in the place of its last version" if self.outcome == "replaced" else ""
        yield f"  stored {', '.join(stored)}{ending}"
        yield from (f"  skipped {line}" for line in self.skipped)
        yield from (f"  among them, {line}" for line in self.remarks)
        yield from self.advice
