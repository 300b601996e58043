"""Loaded proteins whose vectors, by a protein language model, are nearest to the seed's."""

from collections.abc import Collection, Iterable, Sequence

from credo.model.evidence import NEIGHBOUR_LINK, Library, NewLinks, Unsearched
from credo.model.paths import Alignment
from credo.model.ranking import NEIGHBOUR
from credo.model.records import NewLink, OwnLink
from credo.reference.arrays import Reference
from credo.reference.walk import Walk
from credo.scoring.rivals import Regions, Rival, SeedLink, SourceOfRelatives
from credo.trust import Rivals

#: An annotated hit of this identity, to this share of the seed, leaves neighbours nothing to add.
SETTLING_IDENTITY, SETTLING_SHARE = 80, 0.8


class Neighbours(SourceOfRelatives):
    """Finds neighbours among the vectors of `credo embed`. They compete with the homologs."""

    link_types = (NEIGHBOUR_LINK,)
    needs = "sequence"
    only_joins = True

    def find(self, seeds: Sequence[Unsearched], library: Library) -> NewLinks:
        if not library.has_vectors:
            return {}
        asked = [seed for seed in seeds if seed.sequence and not seed.supplied]
        near = [[x.target.id for x in seed.found if _is_near_copy(x, seed)] for seed in asked]
        annotated = library.annotated({id for ids in near for id in ids})
        pairs = zip(asked, near, strict=True)
        return library.neighbours([seed for seed, ids in pairs if annotated.isdisjoint(ids)])

    def basis(self, link: OwnLink, alignment: Alignment) -> str:
        return NEIGHBOUR

    def detail(self, link: OwnLink) -> str:
        cosine = link.attributes.get("cosine")
        return f"cosine {cosine:.2f}" if isinstance(cosine, float) else "neighbour"

    def further_steps(
        self, links: Iterable[OwnLink], reference: Reference
    ) -> list[tuple[str, str]]:
        return []

    def relatives(
        self, walk: Walk, links: Sequence[SeedLink], barred: Collection[int]
    ) -> "Nearest | None":
        own = [x for x in links if x.evidence.link == NEIGHBOUR_LINK and x.node not in barred]
        others = [x for x in links if x.evidence.link != NEIGHBOUR_LINK and x.position >= 0]
        return Nearest(walk, own, others) if own else None


def _is_near_copy(link: NewLink, seed: Unsearched) -> bool:
    aligned = Alignment.of(link.attributes, (len(seed.sequence), 0))
    is_close = (aligned.identity or 0) >= SETTLING_IDENTITY and aligned.of_query >= SETTLING_SHARE
    return link.type == "MATCHES" or (link.type == "SIMILAR_TO" and is_close)


def _lead(link: SeedLink) -> float:
    match link.attributes:
        case {"cosine": float(cosine), "decoy": float(decoy)}:
            return cosine - decoy
    return 1.0


class Nearest:
    """One seed's neighbours, beside its `others` links."""

    def __init__(self, walk: Walk, own: list[SeedLink], others: list[SeedLink]) -> None:
        self._walk, self._has_others = walk, bool(others)
        present = (link for link in own if walk.facts.presence[link.node])
        self._links = sorted(present, key=lambda link: (-link.qr, link.node))
        hits = (link for link in others if link.evidence.link in ("MATCHES", "SIMILAR_TO"))
        self._best_hit = min(hits, key=lambda link: (-link.qr, link.node), default=None)
        self.positions = [link.position for link in self._links]

    def join(self, hits: list[Rival], kind: str, rules: Rivals, regions: Regions) -> list[Rival]:
        """Let them compete in the seed's main region, be they hits already or not."""
        if not (rules.neighbours and rules.neighbours.weights("donor", kind)):
            return hits
        rivals = {hit.link.node: hit for hit in hits}
        for link in self._competing(kind):
            rival = rivals.get(link.node, Rival(link._replace(qs=1.0, qr=0.0), 0))
            if rival.region == 0:
                rivals[link.node] = rival._replace(closeness=link.qs * link.qr, lead=_lead(link))
        return list(rivals.values())

    def _competing(self, kind: str) -> list[SeedLink]:
        """Choose the neighbours that have a say in one kind of answer.

        A missing aspect of GO is merely unknown. But a protein with no EC number is mostly no
        enzyme, so it takes its share too, and neighbours do not overrule a best hit that has none.
        """
        leads = self._walk.leads_to(kind)
        having = [link for link in self._links if leads[link.position]]
        if kind in self._walk.facts.reference.schema.aspects or not having:
            return having
        is_overruled = self._best_hit and not leads[self._best_hit.position]
        # Even a domain gives a safer name.
        return [] if is_overruled or (kind == "product" and self._has_others) else self._links

    def shared(self, protein: int) -> None:
        return None

    def withholds(self, protein: int, edge: int) -> bool:
        return False
