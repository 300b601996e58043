"""Loaded proteins that have the seed's very sequence, and so are the seed's own entries."""

from collections.abc import Sequence

from credo.model.evidence import EvidenceSource, Library, NewLinks, Unsearched
from credo.model.identifiers import Identifier
from credo.model.paths import Alignment
from credo.model.records import NewLink, OwnLink


class Identical(EvidenceSource):
    """Finds proteins by their checksum, even for a seed whose hits are supplied."""

    link_types = ("MATCHES",)
    needs = "sequence"
    is_identity = True

    def find(self, seeds: Sequence[Unsearched], library: Library) -> NewLinks:
        found = library.identical({seed.checksum for seed in seeds})
        return {
            seed.key: [
                NewLink("MATCHES", Identifier(id, "Protein"), {"source": "checksum"})
                for id in found.get(seed.checksum, ())
            ]
            for seed in seeds
        }

    def basis(self, link: OwnLink, alignment: Alignment) -> None:
        return None

    def detail(self, link: OwnLink) -> str:
        return "same sequence"
