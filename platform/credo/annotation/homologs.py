"""A protein's homologs, and which of them give an answer, as its ranking's paths tell."""

from credo.model.annotation import Homolog
from credo.model.paths import Alignment
from credo.model.ranking import Answer, Ranking

_SAME = Alignment(identity=100)


class Homologs:
    """Those of one protein."""

    def __init__(self, ranking: Ranking) -> None:
        self._table = table = ranking.path_table
        found = []
        for hop in (table.hop(end) for end, *_ in table.ends.values() if table.before[end] < 0):
            if hop.kind == "protein" and not hop.evidence.family:
                if hop.evidence.link == "MATCHES":
                    found.append(Homolog(hop.id, hop.name, _SAME, 1.0))
                elif hop.evidence.link == "SIMILAR_TO" and hop.evidence.alignment:
                    found.append(Homolog(hop.id, hop.name, hop.evidence.alignment, hop.probability))
        #: From the best to the worst.
        self.all = sorted(found, key=_weakness)
        self._by_id = {homolog.id: homolog for homolog in self.all}

    def giving(self, answer: Answer) -> list[Homolog]:
        """List those at the start of an answer's strongest paths. Its own links give none."""
        table = self._table
        firsts = (table.hop(table.hops_to(end)[0]) for end in table.ends.get(answer.id, ()))
        # Of a large family, a donor may be too weak to be listed among the hits.
        donors = {
            hop.id: self._by_id.get(hop.id)
            or Homolog(hop.id, hop.name, hop.evidence.alignment or Alignment(), hop.probability)
            for hop in firsts
            if hop.kind == "protein"
        }
        return list(donors.values())

    @property
    def has_twin(self) -> bool:
        """Whether a loaded protein has the very same sequence."""
        return bool(self.all) and self.all[0].alignment is _SAME


def _weakness(homolog: Homolog) -> tuple[bool, float, float, float, str]:
    hit = homolog.alignment
    matched = hit.of_query * homolog.identity
    return hit is not _SAME, -homolog.probability, hit.evalue or 0, -matched, homolog.id
