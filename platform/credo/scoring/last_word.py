"""A curator's last word: what is accepted scores 1, and what is rejected 0."""

from collections.abc import Collection

from credo.model.verdict import ACCEPT, BELIEVE, Verdict
from credo.scoring.evidence import OFF_ROUTE, Evidence, Stop, spread_kinds
from credo.scoring.facts import Edge, Node, ancestors
from credo.scoring.lens import Lens
from credo.scoring.openings import INDEPENDENT, Opening, Start
from credo.store.seeds import Seed
from credo.trust import Rivals

ACCEPTED = "ACCEPTED"


class Overruled:
    """A seed's start, with a certain link to each accepted answer, even one without evidence."""

    def __init__(
        self, start: Start, words: list[tuple[Verdict, Node]], upward: Collection[str]
    ) -> None:
        standing: dict[Node, Verdict] = {}
        rejected = set[Node]()
        for verdict, node in words:
            if verdict.decision == ACCEPT:
                standing[node] = verdict
                rejected.discard(node)
            else:
                rejected.add(node)
                standing = {
                    other: earlier
                    for other, earlier in standing.items()
                    if other is not node and node not in ancestors([other], upward)
                }
        self._start = start
        self.is_bare = start.is_bare
        self.restated = start.restated
        self.denied = start.denied | dict.fromkeys(rejected, "a verdict")
        self.accepted = ancestors(standing, upward).union(standing)
        stops = {node: Stop(node, OFF_ROUTE) for node in sorted(self.accepted, key=lambda n: n.id)}
        for node, stop in stops.items():
            stop.kinds = set() if node.is_root else {node.kind}
            stop.onward = [(e, stops[e.target]) for e in node.edges or () if e.step in upward]
        spread_kinds(list(stops.values()))
        self._openings = [
            Opening(_acceptance(node, standing[node]), stop, INDEPENDENT)
            for node, stop in stops.items()
            if node in standing
        ]

    @property
    def kinds(self) -> set[str]:
        return self._start.kinds.union(*(opening.stop.kinds for opening in self._openings))

    def toward(self, kind: str, rivals: Rivals) -> list[Opening]:
        accepted = [opening for opening in self._openings if kind in opening.stop.kinds]
        return self._start.toward(kind, rivals) + accepted


def overrule(start: Start, seed: Seed, lens: Lens, evidence: Evidence) -> Start:
    """A verdict on a record that is not loaded, or is obsolete, waits."""
    verdicts = [verdict for verdict in lens.verdicts_of(seed) if verdict.decision != BELIEVE]
    if not verdicts:
        return start
    present = lens.records.present({verdict.record for verdict in verdicts})
    evidence.climb(present)
    words = [(v, evidence.node(v.record)) for v in verdicts if v.record in present]
    words = [(verdict, node) for verdict, node in words if node.probability]
    return Overruled(start, words, evidence.upward)


def _acceptance(node: Node, verdict: Verdict) -> Edge:
    remark = f"accepted by {verdict.who}" if verdict.who else "accepted"
    return Edge(ACCEPTED, node, 1.0, remark, evidence="IC")
