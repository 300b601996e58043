"""What a user or another program says of the seed itself, such as a GO term."""

from credo.model.evidence import EvidenceSource
from credo.model.paths import Alignment
from credo.model.ranking import PREDICTED
from credo.model.records import OwnLink
from credo.trust.evidence import CURATED


class Supplied(EvidenceSource):
    """Stands for every type of link that no other source has."""

    def basis(self, link: OwnLink, alignment: Alignment) -> str | None:
        """Take a link for a prediction if it has a score, and no curator's evidence code."""
        said = link.attributes
        has_score = said.get("confidence", 1) < 1 or "evalue" in said or "bits" in said
        return PREDICTED if has_score and said.get("evidence") not in CURATED else None
