"""Traces the edges that were simulated back to the claims that they stand for."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from credo.curation.paths import Path, Paths
from credo.exploration.outline import Outline
from credo.model import Attributes
from credo.model.explanation import Hop
from credo.model.routes import BACKWARD
from credo.model.stretches import Span
from credo.scoring.facts import FAMILY_LINKS, Edge, Node
from credo.scoring.openings import INDEPENDENT
from credo.store.provenance import Pair, Provenance
from credo.store.seeds import Seed

#: An edge with the node that it leaves, which is None for the seed.
Fact = tuple[Node | None, Edge]


class Citations:
    def __init__(self, provenance: Provenance, outline: Outline, seed: Seed) -> None:
        self._provenance = provenance
        self._outline = outline
        self._seed = seed

    def claims(self, facts: Sequence[Fact]) -> list[list[Attributes]]:
        """Give the claims behind each edge, the strongest first."""
        omits = self._outline.lens.supposition.omits
        return [
            sorted((claim for claim in claims if not omits(claim)), key=_merit)
            for claims in self._provenance.claims([self._pair(*fact) for fact in facts])
        ]

    def tree(self, paths: Paths, strongest: Sequence[Path]) -> tuple[Hop, ...]:
        """Merge paths as far as they begin alike."""
        subgraph = paths.subgraph
        nodes: list[Node | None] = [None, *subgraph.numbers]
        ways = [paths.hops(path) for path in strongest]
        lasts = sorted({hop[-1] for way in ways for hop in way})
        facts = [
            (nodes[source], edge) for source, _, edge in map(subgraph.edges.__getitem__, lasts)
        ]
        claims = dict(zip(lasts, self.claims(facts), strict=True))
        organisms = self._provenance.organisms({edge.target.id for _, edge in facts})

        def branch(rests: Iterable[list[Path]]) -> tuple[Hop, ...]:
            following: dict[Path, list[list[Path]]] = defaultdict(list)
            for first, *rest in filter(None, rests):
                following[first].append(rest)
            return tuple(hop(run, branch(later)) for run, later in following.items())

        def hop(run: Path, later: tuple[Hop, ...]) -> Hop:
            *passed, edge = (subgraph.edges[position][2] for position in run)
            chance = math.prod(e.probability * e.target.probability for e in passed)
            best = next(iter(claims[run[-1]]), {})
            is_rival = subgraph.groups[run[-1]] != INDEPENDENT
            return Hop(
                link=edge.step,
                id=edge.target.id,
                name=edge.target.name,
                probability=chance * edge.probability,
                presence=edge.target.probability,
                qr=best.get("qr"),
                share=edge.probability if is_rival else None,
                organism=organisms.get(edge.target.id),
                query_range=span(best, "query"),
                target_range=span(best, "target"),
                remark=f"member of {edge.by_way_of}" if edge.by_way_of else edge.remark,
                via=tuple(e.target.id for e in passed),
                next=later,
                **cited(claims[run[-1]]),
            )

        return branch(ways)

    def _pair(self, source: Node | None, edge: Edge) -> Pair:
        type = edge.step.lstrip(BACKWARD)
        types = sorted(FAMILY_LINKS) if type in FAMILY_LINKS else [type]
        if source is None:
            return Pair([], types, edge.target.ids, self._seed.key)
        giver = self._outline.evidence.get(edge.giver)
        subjects, targets = (giver or source).ids, edge.target.ids
        if edge.step[0] == BACKWARD:
            subjects, targets = targets, subjects
        return Pair(subjects, types, targets)


def cited(claims: Sequence[Attributes]) -> dict[str, Any]:
    """The evidence code is the strongest claim's, and the sources and papers are all claims'."""
    supporting = [claim for claim in claims if claim["qr"]] or claims
    papers = (
        paper
        for claim in supporting
        for paper in re.split(r"[|,\s]+", str(claim.get("reference", "")))
    )
    return {
        "sources": tuple(dict.fromkeys(str(claim.get("source", "")) for claim in supporting)),
        "evidence": claims[0].get("evidence") if claims else None,
        "papers": tuple(dict.fromkeys(filter(None, papers))),
    }


def span(claim: Attributes, side: str) -> Span | None:
    start, end = claim.get(f"{side}_start"), claim.get(f"{side}_end")
    return (min(start, end), max(start, end)) if start and end else None


def _merit(claim: Attributes) -> tuple[float, str]:
    return -claim["qs"] * claim["qr"], repr(sorted(claim.items()))
