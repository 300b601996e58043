"""One normal form for every spelling of an identifier."""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from credo.model.claims import Ref

LOCAL = "local"
#: Neo4j indexes no value much over 8,000 bytes, and a character takes up to four.
_MAX_ID = 1_000
_CURIE = re.compile(r"([A-Za-z][\w-]*):(\S+)")
_ISOFORM = re.compile(r"[A-Z0-9]{6}-\d+(?![\w-])")


class Identifier(NamedTuple):
    """A record's CURIE, and the type of record that it names."""

    id: str
    type: str


@dataclass(frozen=True)
class Namespace:
    """A database whose accessions are known. `schema.toml` explains the fields."""

    prefix: str
    type: str
    pattern: str = "(.+)"
    template: str = "{}"
    also: tuple[str, ...] = ()
    bare: bool = False

    def identify(self, accession: str) -> Identifier | None:
        match = re.fullmatch(self.pattern, accession, re.IGNORECASE)
        if not match:
            return None
        kept = match[1] if self.pattern == Namespace.pattern else match[1].upper()
        return Identifier(f"{self.prefix}:{self.template.format(kept)}", self.type)


class Namespaces:
    """Recognises CURIEs, bare accessions and NCBI's `db|accession|` form."""

    def __init__(self, namespaces: Iterable[Namespace]) -> None:
        known = list(namespaces)
        self._bare = [namespace for namespace in known if namespace.bare]
        self._by_prefix = {
            spelling.lower(): namespace
            for namespace in known
            for spelling in (namespace.prefix, *namespace.also)
        }

    @property
    def prefixes(self) -> list[str]:
        return sorted({namespace.prefix for namespace in self._by_prefix.values()})

    def identify(self, ref: Ref) -> Identifier:
        """Give a reference its id. A name that no database claims is `local:<name>`."""
        if found := self.recognise(ref.name, (ref.type,)):
            return found._replace(id=_shorten(found.id))
        name = _unwrap(ref.name)
        curie = _CURIE.fullmatch(name)
        id = f"{curie[1]}:{curie[2].removeprefix(curie[1] + ':')}" if curie else f"{LOCAL}:{name}"
        return Identifier(_shorten(id), ref.type)

    def recognise(self, name: str, types: Iterable[str]) -> Identifier | None:
        """Find the database of a name. One without a prefix must be of one of the `types`."""
        if "|" in name:
            fields = name.removeprefix("gnl|").split("|")
            # A gi number is a last resort: the accession that follows it is what files share.
            for start in (2, 0) if fields[0] == "gi" else (0,):
                if found := self._in_namespace(*fields[start : start + 2]):
                    return found
            name = _unwrap(name)
        if curie := _CURIE.fullmatch(name):
            return self._in_namespace(curie[1], curie[2].removeprefix(curie[1] + ":"))
        for namespace in self._bare:
            if namespace.type in types and (found := namespace.identify(name)):
                return found
        return None

    def _in_namespace(self, prefix: str = "", accession: str = "") -> Identifier | None:
        namespace = self._by_prefix.get(prefix.lower())
        return namespace.identify(accession) if namespace else None


def prefix_of(id: str) -> str:
    return id.partition(":")[0]


def is_isoform(name: str) -> bool:
    """Whether a name such as `sp|P04637-2|P53_HUMAN` is not of its entry's main sequence."""
    return _ISOFORM.search(name) is not None


def _unwrap(name: str) -> str:
    """Drop the wrapping that NCBI's programs put round a local name."""
    fields = name.split("|")
    if (fields[0], len(fields)) in (("lcl", 2), ("gnl", 3)) and fields[-1]:
        return fields[-1]
    return name


def _shorten(id: str) -> str:
    if len(id) <= _MAX_ID:
        return id
    return f"{id[:100]}~{hashlib.sha256(id.encode()).hexdigest()[:32]}"
