"""A seed's own links: which of them count for a kind of answer, and with what probability."""

import math
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from credo.model.identifiers import prefix_of
from credo.scoring.evidence import Evidence, Stop
from credo.scoring.facts import DENIAL, INHERITED, Edge, Node
from credo.store.seeds import OwnLink
from credo.trust import Rivals

INDEPENDENT = -1
MAX_ODDS = 1e9


class Opening(NamedTuple):
    """The first edge of some paths. Of the edges of one `group`, at most one holds in a trial."""

    edge: Edge
    stop: Stop
    group: int


class Start(Protocol):
    """What ranking needs to know of a seed, be it a sequence or a query."""

    is_bare: bool
    denied: set[Node]
    restated: set[int]

    @property
    def kinds(self) -> set[str]: ...

    def toward(self, kind: str, rivals: Rivals) -> list[Opening]: ...


class Openings:
    def __init__(self, links: Sequence[OwnLink], evidence: Evidence) -> None:
        best: dict[tuple[str, Node], OwnLink] = {}
        for link in sorted(links, key=lambda link: (link.qs * link.qr, link.qr, _remark(link))):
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
        self.is_bare = not links
        #: The terms that the seed's own links deny, or a record with its very sequence does.
        self.denied = {node for type, node in best if type == DENIAL} | {
            edge.target for node in identical for edge in node.edges or () if edge.step == DENIAL
        }
        #: The `id` of each edge that only repeats what a stronger way says.
        self.restated = _count_once(best, identical)
        self._links = [
            (link, stop)
            for (type, node), link in best.items()
            if not (type == "SIMILAR_TO" and node in identical)
            and (stop := evidence.first_stop(type, link.target))
        ]
        self._links.sort(key=lambda pair: (-pair[0].qr, pair[1].node.id, pair[0].type))

    @property
    def kinds(self) -> set[str]:
        return {kind for _, stop in self._links for kind in stop.kinds}

    @property
    def firsts(self) -> list[tuple[float, Stop]]:
        """Where each link leads, with its probability before any rivalry, the strongest first."""
        return [(link.qs * link.qr, stop) for link, stop in self._links]

    def toward(self, kind: str, rivals: Rivals) -> list[Opening]:
        """Give the links that lead on to an answer of one kind, so that no other dilutes them.

        Rival i holds with probability Qs·oᵢ / (1 + Σo), where o = Qr / (1 - Qr). That is the
        chance that it is the true one, given that at most one is; alone, it is Qs·Qr.
        """
        groups = [] if kind in rivals.except_kinds else rivals.groups
        leading = [(link, stop) for link, stop in self._links if kind in stop.kinds]
        openings = [
            _opening(link, stop, link.qr, INDEPENDENT)
            for link, stop in leading
            if link.type not in groups
        ]
        for group, type in enumerate(dict.fromkeys(groups)):
            members = [(link, stop) for link, stop in leading if link.type == type][: rivals.limit]
            total = 1 + sum(_odds(link.qr) for link, _ in members)
            openings += [
                _opening(link, stop, _odds(link.qr) / total, group) for link, stop in members
            ]
        return openings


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


def _odds(probability: float) -> float:
    return min(MAX_ODDS, probability / (1 - probability)) if probability < 1 else MAX_ODDS


def _opening(link: OwnLink, stop: Stop, share: float, group: int) -> Opening:
    return Opening(Edge(link.type, stop.node, link.qs * share, _remark(link)), stop, group)


def _remark(link: OwnLink) -> str:
    if link.type == "MATCHES":
        return "same sequence"
    if link.identity is not None:
        return f"{link.identity:.0f}% identity"
    if link.evalue is not None:
        return f"e-value {link.evalue:.0e}"
    return link.evidence or ""
