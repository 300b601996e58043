"""What the environment says of how the services are reached."""

import math
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Self
from urllib.parse import urlsplit

from credo.model import CredoError
from credo.server.jars import cache_folder

DAY = 86_400
MAX_DAYS = 30


@dataclass(frozen=True)
class Settings:
    mirror: str | None
    cache: Path
    #: The seconds for which a reply is fresh, and for which a service may keep silent.
    max_age: float
    timeout: float
    #: Multiplies every wait. A provider's limits are not the user's to lift, but a mirror's are.
    pace: float

    @classmethod
    def from_environment(cls) -> Self:
        mirror = os.environ.get("CREDO_LIVE_URL", "").strip().rstrip("/") or None
        if mirror and not mirror.startswith(("http://", "https://")):
            raise CredoError("CREDO_LIVE_URL must begin with http:// or https://")
        return cls(
            mirror,
            Path(os.environ.get("CREDO_LIVE_CACHE") or cache_folder() / "live").expanduser(),
            _number("CREDO_LIVE_DAYS", MAX_DAYS) * DAY,
            _number("CREDO_LIVE_TIMEOUT", 60, least=0.01),
            _number("CREDO_LIVE_PACE", 1) if mirror else 1,
        )

    def locate(self, url: str) -> str:
        """A mirror has each provider under the name of its host."""
        return f"{self.mirror}/{url.partition('://')[2]}" if self.mirror else url

    def unlocate(self, url: str) -> str:
        """Give the provider's address for one that may be the mirror's."""
        if self.mirror and url.startswith(f"{self.mirror}/"):
            return f"https://{url.removeprefix(f'{self.mirror}/')}"
        return url

    def host(self, url: str) -> str:
        return urlsplit(self.locate(url)).netloc.rpartition("@")[2]


def _number(variable: str, default: float, least: float = 0) -> float:
    try:
        number = float(os.environ.get(variable) or default)
    except ValueError:
        number = math.nan
    if not least <= number < math.inf:
        raise CredoError(f"{variable} must be a number, {least} or more")
    return number
