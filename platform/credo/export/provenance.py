"""What made some rankings, for whoever receives them."""

from datetime import UTC, date, datetime
from importlib.metadata import version
from typing import NamedTuple, Self

from credo.store.graph import State


class Provenance(NamedTuple):
    """The versions of Credo, of the profile and of the datasets, and the day."""

    credo: str
    profile: str
    datasets: tuple[str, ...]
    day: date

    @classmethod
    def of(cls, state: State) -> Self:
        return cls(
            version("credo-graph"),
            state.profile.label,
            tuple(map(_describe, state.datasets)),
            datetime.now(UTC).date(),
        )

    def __str__(self) -> str:
        return f"Credo {self.credo}; profile {self.profile}; data: {', '.join(self.datasets)}"


def _describe(dataset: dict[str, object]) -> str:
    release, digest = dataset.get("release"), str(dataset.get("sha256", ""))[:12]
    details = filter(None, (release and f"release {release}", digest and f"sha256 {digest}"))
    return f"{dataset['name']} ({', '.join(map(str, details)) or str(dataset['loaded'])[:10]})"
