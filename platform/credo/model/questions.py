"""What a user or an expansion wants to know."""

from typing import NamedTuple


class Constraint(NamedTuple):
    """`symbol=BRCA1` or, if `partial`, `name~kinase`."""

    attribute: str
    value: str
    partial: bool = False


class Matching(NamedTuple):
    """Which records of a type meet all these constraints?"""

    type: str
    constraints: tuple[Constraint, ...]


class About(NamedTuple):
    """What is this record, and where do these steps, such as `<ENCODES`, lead from it?"""

    id: str
    type: str
    steps: frozenset[str]


class Resembling(NamedTuple):
    """Which proteins and families does this sequence match?"""

    sequence: str


Question = Matching | About | Resembling
