"""A seed's own links: which of them count for a kind of answer, and with what probability."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, Protocol

from credo.model.identifiers import prefix_of
from credo.model.ranking import EXTENT
from credo.scoring.donors import SURE, Contest, Donor, Families
from credo.scoring.evidence import Evidence, Stop
from credo.scoring.facts import DENIAL, FAMILY_LINKS, INHERITED, Edge, Node, new_edge
from credo.scoring.transfer import of_kind
from credo.store.seeds import OwnLink
from credo.trust import Rivals

INDEPENDENT = -1
HOMOLOGY = "SIMILAR_TO"
#: An alignment is partial if it has less than this share of either protein.
PARTIAL = 0.5


class Opening(NamedTuple):
    """The first edge of some paths. Of the edges of one `group`, at most one holds in a trial."""

    edge: Edge
    stop: Stop
    group: int


class Start(Protocol):
    """What ranking needs to know of a seed, be it a sequence or a query."""

    is_bare: bool
    #: What scores 0 with all below it, with the cause, and what scores 1 all the same.
    denied: dict[Node, str]
    accepted: set[Node]
    restated: set[int]

    @property
    def kinds(self) -> set[str]: ...

    def toward(self, kind: str, rivals: Rivals) -> list[Opening]: ...


class Openings:
    def __init__(self, links: Sequence[OwnLink], evidence: Evidence) -> None:
        best: dict[tuple[str, Node], OwnLink] = {}
        for link in sorted(
            links, key=lambda link: (link.qs * link.qr, link.qr, _remark(link), link.span or ())
        ):
            if link.qs * link.qr:
                node = evidence.node(link.target)
                type = node.reached_by(link.type)
                best[type, node] = link if type == link.type else link._replace(type=type)
        listed = [fact for fact, link in best.items() if link.with_ancestors]
        implied = evidence.implied(node for _, node in listed)
        for fact in listed:
            if fact[1] in implied:
                del best[fact]
        identical = {node for type, node in best if type == "MATCHES"}
        disbelieved = {evidence.node(link.target) for link in links if not link.qs}
        families = {n: link for (t, n), link in best.items() if t in FAMILY_LINKS and n.probability}
        self._families = Families(families, evidence, identical | disbelieved)
        self.is_bare = not links
        self.accepted: set[Node] = set()
        #: The terms that the seed's own links deny, or a record with its very sequence does.
        denied = [node for type, node in best if type == DENIAL]
        denied += (e.target for node in identical for e in node.edges or () if e.step == DENIAL)
        self.denied = dict.fromkeys(denied, "a denial")
        #: The `id` of each edge that only repeats what a stronger way says.
        self.restated = _count_once(best, identical)
        self._links = [
            (link, stop)
            for (type, node), link in best.items()
            if not (type == HOMOLOGY and node in identical)
            and (stop := evidence.first_stop(type, link.target))
        ]
        self._links.sort(key=lambda pair: (-pair[0].qr, pair[1].node.id, pair[0].type))

    @property
    def kinds(self) -> set[str]:
        of_kin = {k for stop in self._families.members for k in stop.kinds - {stop.node.kind}}
        return of_kin.union(*(stop.kinds for _, stop in self._links))

    @property
    def stops(self) -> list[Stop]:
        """Every stop at which a path may begin."""
        return [*(stop for _, stop in self._links), *self._families.members]

    @property
    def firsts(self) -> list[tuple[float, Stop]]:
        """Where each link leads, with its probability before any rivalry, the strongest first."""
        return [(link.qs * link.qr, stop) for link, stop in self._links]

    def toward(self, kind: str, rivals: Rivals) -> list[Opening]:
        """Give the links that lead on to an answer of one kind, so that no other dilutes them."""
        openings = self.beside_homologs(kind, rivals)
        if homologs := self.homologs(kind, rivals):
            openings += _openings(homologs, len(rivals.groups))
        return openings

    def homologs(self, kind: str, rivals: Rivals) -> Contest | None:
        """Give the contest of the homologs, if the profile makes rivals of them for this kind."""
        if HOMOLOGY not in rivals.groups or kind in rivals.except_kinds:
            return None
        is_heeded = rivals.transfer and of_kind(rivals.transfer.silence, kind)
        named = self._leading("product", HOMOLOGY) if is_heeded else []
        silent = [hit.link for hit in named if kind not in hit.stop.kinds and hit.link.qs >= SURE]
        return Contest(self._leading(kind, HOMOLOGY), self._families, kind, rivals, silent)

    def beside_homologs(self, kind: str, rivals: Rivals) -> list[Opening]:
        groups = [] if kind in rivals.except_kinds else rivals.groups
        openings = [
            Opening(_edge(link, stop.node, link.qs * link.qr), stop, INDEPENDENT)
            for link, stop in self._links
            if kind in stop.kinds and link.type not in groups
        ]
        for group, type in enumerate(dict.fromkeys(groups)):
            if type != HOMOLOGY and (leading := self._leading(kind, type)):
                plain = Rivals(limit=rivals.limit)
                openings += _openings(Contest(leading, self._families, kind, plain), group)
        return openings

    def _leading(self, kind: str, type: str) -> list[Donor]:
        return [
            Donor(link, stop)
            for link, stop in self._links
            if link.type == type and kind in stop.kinds
        ]


def open_seeds(links: Mapping[str, list[OwnLink]], evidence: Evidence) -> dict[str, Openings]:
    """Pull all that some sequence seeds reach by their own links."""
    every = [link for own in links.values() for link in own]
    evidence.explore((link.type, link.target) for link in every)
    evidence.explore_families({link.target for link in every if link.type in FAMILY_LINKS})
    return {key: Openings(own, evidence) for key, own in links.items()}


def _count_once(best: dict[tuple[str, Node], OwnLink], identical: set[Node]) -> set[int]:
    """Keep the strongest of the ways to one fact, and give the `id` of the other ways' edges.

    One way is the seed's own link, which leaves `best` if it loses. Another is through the records
    with its very sequence. Each database of families is one more, as a Pfam match and its InterPro
    entry are one finding; two families of one database do add up.
    """
    ways: dict[tuple[str, Node], dict[str, list[tuple[Edge, float]]]] = {}
    for (type, node), link in best.items():
        for edge in node.edges or () if type == "MATCHES" or type in INHERITED else ():
            if type == "MATCHES":
                way, chance = type, edge.probability / len(identical)
            elif edge.step in INHERITED[type]:
                way, chance = prefix_of(node.id), link.qs * link.qr * edge.probability
            else:
                continue
            ways.setdefault((edge.step, edge.target), {}).setdefault(way, []).append((edge, chance))
    restated: set[int] = set()
    for fact, edges in ways.items():
        strengths = {
            way: _either([c for _, c in found], way == "MATCHES") for way, found in edges.items()
        }
        winner = max(sorted(strengths), key=strengths.__getitem__)
        if fact in best and best[fact].qs * best[fact].qr >= strengths[winner]:
            winner = ""
        else:
            best.pop(fact, None)
        restated.update(
            id(edge) for way, found in edges.items() if way != winner for edge, _ in found
        )
    return restated


def _either(chances: list[float], exclusive: bool) -> float:
    return math.fsum(chances) if exclusive else 1 - math.prod(1 - c for c in sorted(chances))


def _openings(contest: Contest, first_group: int) -> list[Opening]:
    return [
        Opening(_edge(link, stop.node, share, is_kin=not link.qr), stop, first_group + region)
        for (link, stop, _, region), share in contest.outcome()
    ]


def _edge(link: OwnLink, target: Node, probability: float, *, is_kin: bool = False) -> Edge:
    if is_kin:
        way = f"{link.target} ({remark})" if (remark := _remark(link)) else link.target
        return Edge(HOMOLOGY, target, probability, "member", by_way_of=way)
    remark, is_partial = _described(link, target.length)
    return new_edge(
        (link.type, target, probability, remark, False, link.evidence, (), is_partial, "")
    )


@lru_cache(256)
def _described(link: OwnLink, target_length: int | None) -> tuple[str, bool]:
    """Give a link's remark, and whether it is partial. Each kind of answer asks again."""
    shares = link.share_of_query, link.share_of_target(target_length)
    if link.type == HOMOLOGY and min(shares) < PARTIAL:
        return ", ".join(filter(None, (_remark(link), EXTENT.format(*shares)))), True
    return _remark(link), False


def _remark(link: OwnLink) -> str:
    if link.type == "MATCHES":
        return "same sequence"
    if link.identity is not None:
        return f"{link.identity:.0f}% identity"
    if link.evalue is not None:
        return f"e-value {link.evalue:.0e}"
    return link.evidence or ""
