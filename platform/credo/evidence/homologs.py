"""Loaded proteins that align with the seed."""

from collections.abc import Sequence

from credo.model.evidence import EvidenceSource, Library, NewLinks, Unsearched
from credo.model.paths import Alignment
from credo.model.ranking import PARTIAL, PREDICTED
from credo.model.records import OwnLink


class Homologs(EvidenceSource):
    """Finds hits with a search engine. They compete to give the seed their annotations."""

    link_types = ("SIMILAR_TO",)
    needs = "sequence"
    transfers = True

    def find(self, seeds: Sequence[Unsearched], library: Library) -> NewLinks:
        return library.search(seeds, "sequence")

    def basis(self, link: OwnLink, alignment: Alignment) -> str:
        return PARTIAL if alignment.is_partial else PREDICTED
