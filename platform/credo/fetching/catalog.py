"""The references that Credo knows by name. `catalog.toml` lists them, and explains the fields."""

import os
import re
import tomllib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from credo.model import CredoError
from credo.model.errors import excerpt


class Listed(NamedTuple):
    name: str
    about: str
    terms: str
    files: Sequence[str]
    megabytes: float
    growth: float
    needs: Sequence[str] = ()
    companions: Sequence[str] = ()
    members: Sequence[str] = ()
    joined: str | None = None
    checksums: str | None = None

    def unpacked(self, url: str) -> Sequence[str]:
        """Give the names of the files to load that one of its downloads yields."""
        if not url.endswith(".tar.gz"):
            return [file_name(url)]
        return [self.joined] if self.joined else self.members


@cache
def references() -> dict[str, Listed]:
    listed = tomllib.loads(files("credo.fetching").joinpath("catalog.toml").read_text("utf-8"))
    return {name: Listed(name, **fields) for name, fields in listed.items()}


def chosen(names: Sequence[str]) -> list[tuple[Listed, bool]]:
    """List references with all that they bring along, each with whether it is indispensable."""
    known, found = references(), dict[str, bool]()

    def add(name: str, is_needed: bool) -> None:
        for other in known[name].needs:
            add(other, is_needed)
        for other in known[name].companions:
            add(other, False)
        found[name] = is_needed or found.get(name, False)

    for name in names:
        if (key := re.sub(r"[-_. ]", "", name.lower()).replace("pfama", "pfam")) not in known:
            raise CredoError(
                f"no reference is named {excerpt(name)}; choose from {', '.join(known)}"
            )
        add(key, True)
    return [(known[name], is_needed) for name, is_needed in found.items()]


def file_name(url: str) -> str:
    return url.rpartition("/")[2]


def mirrored(url: str) -> str:
    """A mirror holds each provider's files in a folder named after its host."""
    mirror = os.environ.get("CREDO_DATA_URL")
    return f"{mirror.rstrip('/')}/{url.partition('://')[2]}" if mirror else url
