"""Records and links as they are read from the store, before scoring turns them into arrays."""

import hashlib
from collections.abc import Collection, Iterable
from typing import Any, NamedTuple, Protocol

from credo.model.claims import Attributes
from credo.model.identifiers import Identifier

#: A denial. It is read for the last word that it may have, but no route follows it.
DENIAL = "LACKS_FUNCTION"

#: A link of a record: the step, the other end's id, Qs times Qr, its `evidence`, `qualifier`,
#: `with_ancestors` and `source`, and the values of any further attributes that were asked for.
#: There are millions, so it is a plain tuple.
PulledLink = tuple[str, str, float, str | None, str | None, bool | None, str | None, Any]


class Pulled(NamedTuple):
    """A record as it is stored, under its own id."""

    id: str
    labels: list[str]
    name: str
    probability: float
    namespace: str | None = None
    obsolete: bool | None = None
    subsets: list[str] | None = None
    source: str | None = None
    length: int | None = None
    #: For each SAME_AS: the other end, whether this record is the alias, and the values asked for.
    same: list[tuple[str, bool, Any]] = []  # noqa: RUF012
    links: list[PulledLink] = []  # noqa: RUF012
    #: If attributes were asked for: each claim's standing, and its values.
    claims: list[tuple[int, list[Any]]] | None = None
    taxon: int | None = None
    organism: str | None = None
    #: A protein's features, as in `ACT_SITE 375`, and its sequence if some are sites.
    features: list[str] | None = None
    sequence: str | None = None


class RecordSource(Protocol):
    """What records are read from: the store, or a view of it."""

    def pull(self, ids: list[str], steps: Collection[str]) -> Iterable[Pulled]: ...


class NewLink(NamedTuple):
    """A link from a seed that has not been rated yet."""

    type: str
    target: Identifier
    attributes: Attributes


class OwnLink(NamedTuple):
    """A rated link from a seed, with the attributes that its source gave it."""

    type: str
    target: str
    qs: float
    qr: float
    attributes: Attributes


class OwnLinks(NamedTuple):
    """All the links of one sequence seed, with that sequence's length and, if known, residues."""

    length: int
    links: list[OwnLink]
    sequence: str = ""


def stable_hash(id: str) -> bytes:
    """Give a sort key that favours no species or database, and no order of loading."""
    return hashlib.blake2s(id.encode()).digest()
