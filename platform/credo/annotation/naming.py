"""A name that is proposed for a protein, with what comes along with it."""

from collections.abc import Collection
from typing import NamedTuple

from credo.model.annotation import Called, Homolog


class Naming(NamedTuple):
    called: Called
    #: Whether it says what the protein is, and not only what it is like or what part it has.
    is_specific: bool = True
    #: The symbol and the EC numbers that its curated family gives to all members.
    symbol: str | None = None
    enzymes: Collection[str] = ()
    #: The homolog whose name it is, and that name before it was doubted or cut.
    donor: Homolog | None = None
    wording: str | None = None
    basis: str = ""
    #: Whether it is the name that the genome came with.
    is_given: bool = False

    @property
    def is_sure(self) -> bool:
        return self.is_specific and not self.called.text.startswith("putative ")
