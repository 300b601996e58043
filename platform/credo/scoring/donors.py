"""Who competes to give a seed its answers: its hits, and the members of its families."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from credo.model.identifiers import prefix_of
from credo.scoring.evidence import Evidence, Stop, by_lot
from credo.scoring.facts import Edge, Node, new_edge
from credo.scoring.transfer import Panel, odds, weigh
from credo.store.seeds import OwnLink
from credo.trust import Rivals
from credo.trust.evidence import ELECTRONIC

#: The divergence of a protein that no search has found, or whose identity is not stated.
REMOTE = 0.65
#: Two hits are to one region if they share this much of the shorter one.
OVERLAP = 0.3
MAX_REGIONS = 8
#: Members of a family that have no hit are left out if the hits leave them less than this share.
NEGLIGIBLE = 0.01
#: A link this probable is all but certain, so to toss its coin twice adds next to nothing.
SURE = 0.98
#: The links that say what a protein is or does, as against where else it is on record.
_ANNOTATIONS = frozenset(
    {"HAS_FUNCTION", "HAS_ACTIVITY", "HAS_DOMAIN", "IN_COG", "IN_CATEGORY"}
    | {"HAS_NAME", "HAS_SYMBOL", "IN_ORTHOLOG", "IN_PATHWAY"}
)


class Donor(NamedTuple):
    """A rival. One that is no hit has the seed's link to a family that they share, with Qr 0."""

    link: OwnLink
    stop: Stop
    kinship: float = 0.0
    region: int = 0


class Families:
    """A seed's own domains and COGs, and what they say of other proteins."""

    def __init__(
        self, links: Mapping[Node, OwnLink], evidence: Evidence, barred: Collection[Node]
    ) -> None:
        self._links = links
        self._databases = {prefix_of(family.id) for family in links}
        #: A doubtful hit to a family that gives functions itself would count again by its members.
        self._spoken_for = {
            family
            for family, link in links.items()
            if link.qs * link.qr < SURE
            and any(e.step == "HAS_FUNCTION" for e in family.edges or ())
        }
        members = (stop for family in links for stop in evidence.members(family))
        self.members = [stop for stop in dict.fromkeys(members) if stop.node not in barred]

    def of(self, protein: Node) -> tuple[list[Node], int]:
        """Give the families that a protein shares, and the number that the seed could share."""
        if not self._links:
            return [], 0
        known = [f for f in protein.families if prefix_of(f.id) in self._databases]
        return [family for family in known if family in self._links], len(known)

    def tie(self, protein: Node) -> tuple[float, OwnLink] | None:
        """Give the Jaccard index of the two sets of families, and the surest way through one."""
        shared, known = self.of(protein)
        if not (ways := [family for family in shared if family not in self._spoken_for]):
            return None
        chance, family = max(
            ((self._chance(family, protein), family) for family in ways),
            key=lambda pair: (pair[0], pair[1].id),
        )
        way = self._links[family]._replace(target=family.id, qs=chance, qr=0.0, identity=None)
        return len(shared) / (len(self._links) + known - len(shared)), way

    def holds_back(self, edge: Edge) -> bool:
        """Judge a term that goes with some of its donor's families, as pfam2go may say.

        If the seed is known to lack them all, the term stays behind. If it has one, it has the
        term by that route, and a homolog's electronic annotation is the same inference again.
        """
        if any(family in self._links for family in edge.goes_with):
            return edge.evidence == ELECTRONIC
        return any(prefix_of(family.id) in self._databases for family in edge.goes_with)

    def _chance(self, family: Node, protein: Node) -> float:
        link = self._links[family]
        return link.qs * link.qr * family.probability * protein.families[family]


class Contest:
    """The rivals of one type of link for one kind of answer, each with what it could give."""

    def __init__(
        self,
        hits: Sequence[Donor],
        families: Families,
        kind: str,
        rivals: Rivals,
        silent: Sequence[OwnLink] = (),
    ) -> None:
        self._silent = silent
        self._kind, self._rivals, self._families = kind, rivals, families
        self.donors = _choose(hits, families, kind, rivals)
        #: Each annotation with the number of its donor.
        self.annotations = [
            (number, edge, later)
            for number, donor in enumerate(self.donors)
            for edge, later in donor.stop.onward
            if kind in later.kinds
            and edge.step in _ANNOTATIONS
            and not (edge.goes_with and rivals.transfer and families.holds_back(edge))
        ]

    def panel(self) -> Panel:
        facts: dict[tuple[int, Node], int] = {}
        regions = [donor.region for donor in self.donors]
        measures = np.array([self._measure(donor) for donor in self.donors]).reshape(-1, 7).T
        qs, qr, kinship, divergence, coverage, surveyed, silent = measures
        donors = [number for number, _, _ in self.annotations]
        numbers = [
            facts.setdefault((regions[number], edge.target), len(facts))
            for number, edge, _ in self.annotations
        ]
        return Panel(
            group=np.array(regions, np.intp),
            qs=qs,
            qr=qr,
            kinship=kinship,
            divergence=divergence,
            coverage=coverage,
            surveyed=surveyed,
            silent=silent,
            donor=np.array(donors, np.intp),
            fact=np.array(numbers, np.intp),
            probability=np.array([edge.probability for _, edge, _ in self.annotations]),
        )

    def outcome(self) -> list[tuple[Donor, float]]:
        """Give each donor its share, and a stop whose edges hold as they do for this seed."""
        shares, passing = weigh(self.panel(), self._rivals, self._kind)
        donors = self.donors
        if self._rivals.transfer:
            donors = [
                Donor(d.link, _without_annotations(d.stop), d.kinship, d.region) for d in donors
            ]
            for (number, edge, later), p in zip(self.annotations, passing.tolist(), strict=True):
                donors[number].stop.onward.append((new_edge((*edge[:2], p, *edge[3:])), later))
        return list(zip(donors, shares.tolist(), strict=True))

    def _measure(self, donor: Donor) -> tuple[float, ...]:
        link, protein = donor.link, donor.stop.node
        shared, known = self._families.of(protein)
        aligned = link.share_of_target(protein.length) if link.qr else 0.0
        coverage = max(aligned, len(shared) / max(known, 1))
        divergence = REMOTE if link.identity is None else min(1, max(0, 1 - link.identity / 100))
        silent = next((hit.qr for hit in self._silent if _overlap(hit.span, link.span)), 0.0)
        return link.qs, link.qr, donor.kinship, divergence, coverage, bool(known), silent


def _choose(hits: Sequence[Donor], families: Families, kind: str, rivals: Rivals) -> list[Donor]:
    """Take the strongest hits of each region, and let the likest members of families join them."""
    regions = _Regions(rivals.regions)
    donors: dict[Node, Donor] = {}
    sizes = [0] * MAX_REGIONS
    for hit in hits:
        region = regions.of(hit.link)
        if sizes[region] < rivals.limit:
            sizes[region] += 1
            donors[hit.stop.node] = hit._replace(region=region) if region else hit
    members = [s for s in families.members if kind in s.kinds and kind != s.node.kind]
    if not (members and rivals.family_odds):
        return list(donors.values())
    others = sorted((s for s in members if s.node not in donors), key=lambda s: by_lot(s.node.id))
    kin = [(stop, tie) for stop in others if (tie := families.tie(stop.node))]
    kin = sorted(kin, key=lambda pair: -pair[1][0])[: rivals.limit]
    kin += [(d.stop, tie) for node, d in donors.items() if (tie := families.tie(node))]
    total = sum(likeness for _, (likeness, _) in kin)
    of_hits = np.bincount(
        np.array([donor.region for donor in donors.values()], np.intp),
        odds(np.array([donor.link.qr for donor in donors.values()])),
        MAX_REGIONS,
    )
    for stop, (likeness, way) in kin:
        donor = donors.get(stop.node) or Donor(way, stop, region=regions.of(way))
        if donor.link.qr or rivals.family_odds >= NEGLIGIBLE * of_hits[donor.region]:
            donors[stop.node] = donor._replace(kinship=way.qs * likeness / total)
    return list(donors.values())


class _Regions:
    """The first link to a stretch of the seed founds a region, which later ones join."""

    def __init__(self, wanted: bool) -> None:
        self._wanted = wanted
        self._spans: list[tuple[int, int]] = []

    def of(self, link: OwnLink) -> int:
        if not (self._wanted and (span := link.span)):
            return 0
        for number, founded in enumerate(self._spans):
            if _overlap(span, founded):
                return number
        if len(self._spans) == MAX_REGIONS:
            return 0
        self._spans.append(span)
        return len(self._spans) - 1


def _overlap(one: tuple[int, int] | None, other: tuple[int, int] | None) -> bool:
    if not (one and other):
        return True
    (start, end), (first, last) = one, other
    return min(end, last) - max(start, first) >= OVERLAP * min(end - start, last - first)


def _without_annotations(stop: Stop) -> Stop:
    copy = Stop(stop.node, stop.state)
    copy.kinds = stop.kinds
    copy.onward = [pair for pair in stop.onward if pair[0].step not in _ANNOTATIONS]
    return copy
