"""The names that a mapping may give to types and attributes. They become part of Cypher."""

import re
from collections.abc import Iterable

from credo.model import Vocabulary, standard_schema

#: The automaton of a route can double with each leg.
MAX_LEGS = 12

_OWN_TYPES = frozenset(
    {"Record", "Dataset", "Seed", "Batch", "Ranking", "Verdict", "Orphan", "Credo"}
    | {"Snapshot", "Token"}
    | {"DESCRIBES", "MENTIONS", "RANKS", "OF"}
)
_OWN_ATTRIBUTES = frozenset(
    {"id", "dataset", "given", "weight", "isoform", "supplied", "from", "to"}
    | {"release", "checksum", "hmm", "ps", "pr", "qs", "qr"}
)


def record_type(name: str) -> str:
    return _checked(name, r"[A-Z][A-Za-z0-9]{0,63}", "SparePart", _OWN_TYPES)


def link_type(name: str) -> str:
    return _checked(name, r"[A-Z][A-Z0-9_]{0,63}", "MADE_BY", _OWN_TYPES)


def attribute(name: str) -> str:
    return _checked(name, r"[a-z][a-z0-9_]{0,63}", "first_seen", _OWN_ATTRIBUTES)


def check_types(added: Vocabulary, record_types: Iterable[str], link_types: list[str]) -> None:
    """A type must be declared before it is used, so that a misspelt one is not a new one."""
    schema = standard_schema()
    known_records = schema.record_types.union(added.record_types)
    known_links = schema.link_types.union(added.link_types)
    if both := known_records & known_links:
        raise ValueError(f"{min(both)!r} cannot be both a record type and a link type")
    stepped = [type for route in added.routes for type in _types_on(route)]
    for key, used, known in (
        ("record_types", record_types, known_records),
        ("link_types", link_types + stepped, known_links),
    ):
        if unknown := [type for type in used if type not in known]:
            raise ValueError(f"there is no type {unknown[0]!r}; to add it, list it in schema.{key}")


def _types_on(route: str) -> list[str]:
    legs = route.split()
    if not legs or not all(re.fullmatch(r"<?\w+(\|<?\w+)*[?*]?", leg) for leg in legs):
        raise ValueError(f"{route!r} is not a route such as 'SIMILAR_TO? IN_COG|<ENCODES IS_A*'")
    if len(legs) > MAX_LEGS:
        raise ValueError(f"a route may have at most {MAX_LEGS} legs")
    return re.findall(r"\w+", route)


def _checked(name: str, form: str, example: str, reserved: frozenset[str]) -> str:
    if name in reserved:
        raise ValueError(f"Credo keeps the name {name!r} for itself")
    if not re.fullmatch(form, name):
        raise ValueError(f"{name!r} must be written like {example}, in at most 64 characters")
    return name
