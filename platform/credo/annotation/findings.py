"""What a ranking has found of a protein, in the forms that its annotation is decided from."""

from collections.abc import Mapping

from credo.annotation.families import Families
from credo.annotation.flags import fused_parts, is_fragment
from credo.annotation.homologs import Homologs
from credo.model.annotation import Family, Protein
from credo.model.paths import ACCEPTED
from credo.model.ranking import CONNECTED, Answer, Ranking
from credo.model.verdict import NAME, SYMBOL

#: From this identity up, a protein is the same as its homolog. If it has only a part, it is broken.
SAME = 60


class Findings:
    """Those of one protein. Its answers count from the score `least` up."""

    def __init__(
        self, ranking: Ranking, protein: Protein, least: float, families: Mapping[str, Family]
    ) -> None:
        self.ranking, self.protein, self.least = ranking, protein, least
        self.homologs = Homologs(ranking)
        self.families = Families(ranking, protein.length, least, families)
        self.accepted = [a for a in ranking.answers if a.score == 1 and self._is_accepted(a)]
        said = {v.decision: v.record for v in protein.verdicts if v.is_naming}
        #: What a curator has given or accepted.
        self.own_name = said.get(NAME) or self._accepted_name("product")
        self.own_symbol = said.get(SYMBOL) or self._accepted_name("gene_symbol")
        self.is_cut_off = bool(protein.locus and protein.locus.is_partial)
        self.is_fragment = is_fragment(self.homologs) and not self.is_cut_off
        self.fused = fused_parts(self.homologs)
        is_short = self.is_fragment and self.homologs.all[0].identity >= SAME
        #: Whether it cannot do what its homologs do, unless a curator says otherwise.
        self.is_broken = bool(protein.stops or is_short) and not self.own_name

    def best(self, kind: str, least: float | None = None) -> list[Answer]:
        """List the specific answers of a kind. A protein has one COG, so an accepted one is it."""
        accepted = [answer for answer in self.accepted if answer.kind == kind]
        if accepted and kind == "cog":
            return accepted
        least = self.least if least is None else least
        found = (a for a in self.ranking.best(kind) if a.score >= least and _is_stated(a))
        return sorted(found, key=lambda a: (a.rank, -a.score, a not in accepted, a.id))

    def _accepted_name(self, kind: str) -> str | None:
        return next((answer.name for answer in self.accepted if answer.kind == kind), None)

    def _is_accepted(self, answer: Answer) -> bool:
        first, *rest = self.ranking.paths(answer)[0]
        return first.evidence.link == ACCEPTED and not rest


def _is_stated(answer: Answer) -> bool:
    """Leave out what was only expanded to, and eggNOG's own groups, which would pass for COGs."""
    return answer.basis != CONNECTED and not answer.id.startswith("eggNOG:ENOG")
