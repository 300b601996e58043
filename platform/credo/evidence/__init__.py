"""The sources of evidence, one to a module. `credo.model.evidence` has their contract."""

from functools import cache

from credo.evidence.families import Families
from credo.evidence.homologs import Homologs
from credo.evidence.identical import Identical
from credo.evidence.neighbours import Neighbours
from credo.evidence.supplied import Supplied
from credo.plugins import added_sources
from credo.scoring.rivals import ANY_OTHER, Sources


@cache
def sources() -> Sources:
    """Give the source of each type of link: Credo's own, and those of installed packages."""
    found = Identical(), Homologs(), Families(), Neighbours(), *added_sources().values()
    return {ANY_OTHER: Supplied()} | {
        type: source for source in found for type in source.link_types
    }
