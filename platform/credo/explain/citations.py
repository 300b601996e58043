"""Traces the edges that were simulated back to the claims that they stand for."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from credo.explain.reasons import reasons
from credo.model import Attributes
from credo.model.explanation import Branch
from credo.model.paths import Evidence, aligned_range
from credo.model.routes import BACKWARD
from credo.query.context import SeedContext
from credo.reference.automaton import FAMILY_LINKS
from credo.scoring.start import INDEPENDENT
from credo.scoring.subgraph import SEED, Subgraph
from credo.store.provenance import Origins, Pair

#: The edges of one hop: a single fact, or a whole climb through the ontology.
Run = tuple[int, ...]


class Fact(NamedTuple):
    """An edge between two nodes of the facts. One that leaves the seed has no `subject`."""

    subject: int | None
    target: int
    evidence: Evidence


class Citations:
    """Reads the sources, papers and organisms behind one seed's evidence."""

    def __init__(self, origins: Origins, context: SeedContext) -> None:
        self._origins = origins
        self._context = context

    def claims(self, facts: Sequence[Fact]) -> list[list[Attributes]]:
        """Give the claims behind each fact, the strongest first."""
        omits = self._context.view.overlay.omits
        return [
            sorted((claim for claim in claims if not omits(claim)), key=_merit)
            for claims in self._origins.claims(list(map(self._pair, facts)))
        ]

    def tree(self, subgraph: Subgraph, paths: Sequence[list[int]]) -> tuple[Branch, ...]:
        """Merge paths as far as they begin alike."""
        ids, is_climb = subgraph.ids, subgraph.is_climb
        ways = [
            [
                tuple(run)
                for _, run in groupby(path, key=lambda edge: -1 if is_climb[edge] else edge)
            ]
            for path in paths
        ]
        lasts = sorted({run[-1] for way in ways for run in way})
        facts = {edge: _fact(subgraph, edge) for edge in lasts}
        claims = dict(zip(lasts, self.claims(list(facts.values())), strict=True))
        organisms = self._origins.organisms({ids[subgraph.targets[edge]] for edge in lasts})
        because = reasons(subgraph, lasts)

        def branches(rests: Iterable[list[Run]]) -> tuple[Branch, ...]:
            following: dict[Run, list[list[Run]]] = defaultdict(list)
            for first, *rest in filter(None, rests):
                following[first].append(rest)
            return tuple(branch(run, branches(later)) for run, later in following.items())

        def branch(run: Run, later: tuple[Branch, ...]) -> Branch:
            edge, (*passed, end) = run[-1], subgraph.targets[list(run)].tolist()
            chance = subgraph.probabilities[list(run)].prod() * subgraph.presence[passed].prod()
            best = next(iter(claims[edge]), {})
            return Branch(
                link=facts[edge].evidence.link,
                id=ids[end],
                name=subgraph.facts.names[facts[edge].target],
                probability=float(chance),
                presence=float(subgraph.presence[end]),
                qr=best.get("qr"),
                share=None if subgraph.groups[edge] == INDEPENDENT else float(chance),
                organism=organisms.get(ids[end]),
                query_range=aligned_range(best, "query"),
                target_range=aligned_range(best, "target"),
                remark=facts[edge].evidence.remark(),
                via=tuple(ids[number] for number in passed),
                next=later,
                because=because.get(edge, ()),
                **cited(claims[edge]),
            )

        return branches(ways)

    def _pair(self, fact: Fact) -> Pair:
        facts, (subject, target, evidence) = self._context.facts, fact
        type = evidence.link.lstrip(BACKWARD)
        types = sorted(FAMILY_LINKS.values()) if type in FAMILY_LINKS.values() else [type]
        if subject is None:
            return Pair([], types, facts.all_ids(target), self._context.seed.key)
        giver = facts.node(evidence.giver) if evidence.giver else None
        ends = facts.all_ids(subject if giver is None else giver), facts.all_ids(target)
        subjects, targets = reversed(ends) if evidence.link[0] == BACKWARD else ends
        return Pair(subjects, types, targets)


def cited(claims: Sequence[Attributes]) -> dict[str, Any]:
    """Give the strongest claim's evidence code, and the sources and papers of all claims."""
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


def _fact(subgraph: Subgraph, edge: int) -> Fact:
    source, target = subgraph.sources[edge], subgraph.targets[edge]
    subject = None if source == SEED else int(subgraph.nodes[source])
    return Fact(subject, int(subgraph.nodes[target]), subgraph.evidence(edge))


def _merit(claim: Attributes) -> tuple[float, str]:
    return -claim["qs"] * claim["qr"], repr(sorted(claim.items()))
