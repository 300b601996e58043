"""How much one exploration may spend."""

from dataclasses import dataclass, fields
from numbers import Integral

from credo.model import CredoError

RECORDS = 5_000
LINKS = 20_000
REQUESTS = 200
_LARGEST = 10_000_000


@dataclass(frozen=True)
class Budget:
    """The records to expand, the links to follow, and the requests to send to live sources."""

    max_records: int = RECORDS
    max_links: int = LINKS
    max_requests: int = REQUESTS

    def __post_init__(self) -> None:
        for name in (field.name for field in fields(self)):
            value = getattr(self, name)
            if not isinstance(value, Integral) or not 1 <= int(value) <= _LARGEST:
                raise CredoError(f"{name} must be from 1 to {_LARGEST:,}, and is {value!r}")


def spent(budget: str) -> str:
    return f"the budget of {budget} is spent, so answers may be missing; raise --max-{budget}"
