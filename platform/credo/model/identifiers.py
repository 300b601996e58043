"""One normal form for every spelling of an identifier."""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from credo.model.claims import Ref

LOCAL = "local"
#: The prefix of a sequence that live sources were asked about. Such a record is no answer.
ASKED = "MD5"
#: Neo4j indexes no value much over 8,000 bytes, and a character takes up to four.
_MAX_ID = 1_000
_CURIE = re.compile(r"([A-Za-z][\w-]*):(\S+)")
_VERSION = re.compile(r"\.\d+(?=\||$)")
#: AlphaFold DB's name for a model, or for its file. A long protein has several fragments.
ALPHAFOLD = re.compile(r"(?:AFDB:)?AF-(\w{6,10}(?:-\d+)?)-F(\d+)(?:-model_v\d.*)?")
_ISOFORM = re.compile(r"[A-Z0-9]{6}-\d+(?:(?![\w-])|(?=-F\d))")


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
    bare: bool | str = False
    capitals: bool = True

    def identify(self, accession: str) -> Identifier | None:
        match = self._accession.fullmatch(accession)
        if not match:
            return None
        kept = match[1].upper() if self.capitals and self.pattern != Namespace.pattern else match[1]
        return Identifier(f"{self.prefix}:{self.template.format(kept)}", self.type)

    def identify_bare(self, accession: str) -> Identifier | None:
        return (
            None if self._bare and not self._bare.fullmatch(accession) else self.identify(accession)
        )

    @cached_property
    def _bare(self) -> re.Pattern[str] | None:
        return re.compile(self.bare) if isinstance(self.bare, str) else None

    @cached_property
    def _accession(self) -> re.Pattern[str]:
        return re.compile(self.pattern, re.IGNORECASE | re.ASCII)


class Namespaces:
    """Recognises CURIEs, bare accessions and NCBI's `db|accession|` form."""

    def __init__(self, namespaces: Iterable[Namespace]) -> None:
        known = list(namespaces)
        self._bare = [namespace for namespace in known if namespace.bare]
        self.prefixes = sorted(namespace.prefix for namespace in known)
        self._by_prefix: dict[str, list[Namespace]] = {}
        for namespace in known:
            for spelling in (namespace.prefix, *namespace.also):
                self._by_prefix.setdefault(spelling.lower(), []).append(namespace)

    def identify(self, ref: Ref) -> Identifier:
        """Give a reference its id. A name that no database claims is `local:<name>`."""
        if found := self.recognise(ref.name, (ref.type,)):
            return found if len(found.id) <= _MAX_ID else Identifier(_shorten(found.id), found.type)
        name = _unwrap(ref.name)
        curie = _CURIE.fullmatch(name)
        id = f"{curie[1]}:{curie[2].removeprefix(curie[1] + ':')}" if curie else f"{LOCAL}:{name}"
        return Identifier(_shorten(id), ref.type)

    def recognise(self, name: str, types: Iterable[str]) -> Identifier | None:
        """Find the database of a name. One without a prefix must be of one of the `types`."""
        if model := ALPHAFOLD.fullmatch(name):
            return self._in_namespace("UniProtKB", model[1])
        if "|" in name:
            fields = name.removeprefix("gnl|").split("|")
            # A gi number is a last resort: the accession that follows it is what files share.
            for start in (2, 0) if fields[0] == "gi" else (0,):
                tag, accession, chain, *_ = *fields[start:], "", "", ""
                if tag == "pdb":
                    accession = f"{accession.upper()}_{chain}"
                if found := self._in_namespace(tag, accession):
                    return found
            name = _unwrap(name)
        if (curie := _CURIE.fullmatch(name)) and curie[1].lower() in self._by_prefix:
            return self._in_namespace(curie[1], curie[2].removeprefix(curie[1] + ":"))
        for namespace in self._bare:
            if namespace.type in types and (found := namespace.identify_bare(name)):
                return found
        return None

    def _in_namespace(self, prefix: str, accession: str) -> Identifier | None:
        for namespace in self._by_prefix.get(prefix.lower(), ()):
            if found := namespace.identify(accession):
                return found
        return None


def prefix_of(id: str) -> str:
    return id.partition(":")[0]


def is_isoform(name: str) -> bool:
    """Whether a name such as `sp|P04637-2|P53_HUMAN` is not of its entry's main sequence."""
    return _ISOFORM.search(name) is not None


def may_be_one_sequence(one: str, other: str) -> bool:
    """Whether two names of one record have the same isoform, and no versions that differ."""
    versions = {found[0] for name in (one, other) if (found := _VERSION.search(name))}
    return _ISOFORM.findall(one) == _ISOFORM.findall(other) and len(versions) < 2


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
