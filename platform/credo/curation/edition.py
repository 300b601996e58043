"""What made some rankings, for whoever receives them."""

from datetime import UTC, date, datetime
from hashlib import sha256
from importlib.metadata import version
from typing import NamedTuple, Self

from credo.store.graph import State


class Edition(NamedTuple):
    credo: str
    profile: str
    datasets: tuple[str, ...]
    day: date

    @classmethod
    def of(cls, state: State) -> Self:
        """A profile or a file may change and keep its name, so each has the start of its hash."""
        digest = sha256(state.profile.text.encode()).hexdigest()
        return cls(
            version("credo-graph"),
            f"{state.profile.name} (sha256 {digest[:12]})",
            tuple(map(_describe, state.datasets)),
            datetime.now(UTC).date(),
        )

    def __str__(self) -> str:
        return f"Credo {self.credo}; profile {self.profile}; data: {', '.join(self.datasets)}"


def _describe(dataset: dict[str, object]) -> str:
    release, digest = dataset.get("release"), str(dataset.get("sha256", ""))[:12]
    details = filter(None, (release and f"release {release}", digest and f"sha256 {digest}"))
    return f"{dataset['name']} ({', '.join(map(str, details)) or str(dataset['loaded'])[:10]})"
