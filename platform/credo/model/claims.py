"""What a file says: records, links between them, and the rows that say nothing."""

import math
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

Attributes = Mapping[str, Any]

#: Who has assigned the annotations that Credo exports.
OURS = "Credo"


class Ref(NamedTuple):
    """A record under the name that the file gives it. The schema turns that into an id."""

    type: str
    name: str


class Record(NamedTuple):
    """One source's description of one thing."""

    ref: Ref
    attributes: Attributes


class Link(NamedTuple):
    """One source's claim that two things are related."""

    type: str
    subject: Ref
    target: Ref
    attributes: Attributes


class Origin(NamedTuple):
    """Where the claims that follow come from. Without one, the source is the file's name."""

    source: str | None = None
    release: str | None = None


class Skip(NamedTuple):
    """Something that was read and makes no claim, to be counted in the report."""

    reason: str
    example: str


class Vocabulary(NamedTuple):
    """What a file adds to the schema for as long as it is loaded. It precedes the claims."""

    record_types: tuple[str, ...] = ()
    link_types: tuple[str, ...] = ()
    #: Further routes from a sequence seed, in the notation of `Routes`.
    routes: tuple[str, ...] = ()


Claim = Record | Link | Origin | Skip | Vocabulary


def unless_ours(attributes: Attributes) -> Attributes:
    """Credo's own prediction gives no support when it comes back, or it would support itself.

    It loses its qualifier too, with which it would void others' annotations.
    """
    if str(attributes.get("assigned_by")).removeprefix("infores:").lower() != OURS.lower():
        return attributes
    return {k: v for k, v in attributes.items() if k != "qualifier"} | {"confidence": 0.0}


def strongest(links: Iterable[Link]) -> list[Link]:
    """Keep the best of several alignments of one pair. Other links all stay."""
    kept: dict[object, Link] = {}
    for position, link in enumerate(links):
        aligned = "bits" in link.attributes or "evalue" in link.attributes
        said = (link.attributes.get("evidence"), link.attributes.get("qualifier"))
        key = (link[:3], said) if aligned else position
        if key not in kept or strength(link.attributes) > strength(kept[key].attributes):
            kept[key] = link
    return list(kept.values())


def strength(alignment: Attributes) -> tuple[float, float]:
    """A key that orders alignments from the worst to the best."""
    return alignment.get("bits", 0.0), -alignment.get("evalue", math.inf)
