"""The contest of one group of rivals for one kind of answer."""

from collections.abc import Iterable, Sequence

import numpy as np

from credo.model.stretches import overlap
from credo.reference.arrays import Flags, Floats, Ints, spans
from credo.reference.walk import Walk
from credo.scoring.features import Panel
from credo.scoring.parts import Finding, Parts
from credo.scoring.rivals import (
    ANNOTATIONS,
    MAX_REGIONS,
    Regions,
    Relatives,
    Rival,
    SeedLink,
)
from credo.scoring.transfer import weigh
from credo.trust import Rivals


class Contest:
    """The rivals, each with what it could give.

    `silent` are hits, from the strongest down, that have other annotations but none of the kind.
    """

    def __init__(
        self,
        walk: Walk,
        hits: Iterable[SeedLink],
        kind: str,
        rules: Rivals,
        relatives: Sequence[Relatives] = (),
        silent: Sequence[SeedLink] = (),
        parts: Parts | None = None,
    ) -> None:
        self.rules, self.kind = rules, kind
        regions, sizes = Regions(rules.regions), [0] * MAX_REGIONS
        self.rivals: list[Rival] = []
        for hit in hits:
            region = regions.of(hit.span)
            if sizes[region] < rules.limit:
                sizes[region] += 1
                self.rivals.append(Rival(hit, region))
        for each in relatives:
            self.rivals = each.join(self.rivals, kind, rules, regions)
        donors, edges = self._annotations(walk)
        passes = self._passing(donors, edges, relatives if rules.transfer else ())
        #: The edges of the rivals' annotations that may pass, and those that may not.
        self.annotations, self.withheld = edges[passes], edges[~passes]
        donors, terms = donors[passes], walk.facts.target[self.annotations]
        #: What the donors' features say of some of the annotations, by their numbers.
        self.findings = self._findings(donors, terms, parts) if parts else {}
        self.panel = self._panel(walk, donors, terms, relatives, silent)

    def outcome(self) -> tuple[Floats, Floats]:
        """Give each rival's chance of being the donor, and each annotation's of passing then."""
        outcome = weigh(self.panel, self.rules, self.kind)
        return outcome.shares, outcome.chances

    def _annotations(self, walk: Walk) -> tuple[Ints, Ints]:
        """Give the number of the rival and the edge for each annotation of the kind."""
        positions = np.array([rival.link.position for rival in self.rivals], np.intp)
        moves, donors = spans(walk.starts[positions], walk.starts[positions + 1])
        edges = walk.edge[moves]
        is_annotation = walk.facts.automaton.among(ANNOTATIONS)[walk.facts.step[edges]]
        wanted = is_annotation & walk.leads_to(self.kind)[walk.next[moves]]
        return donors[wanted], edges[wanted]

    def _passing(self, donors: Ints, edges: Ints, relatives: Sequence[Relatives]) -> Flags:
        passes = np.ones(len(edges), np.bool_)
        for each in relatives:
            pairs = zip(donors.tolist(), edges.tolist(), strict=True)
            passes &= np.array(
                [not each.withholds(self.rivals[d].link.node, e) for d, e in pairs], np.bool_
            )
        return passes

    def _findings(self, donors: Ints, terms: Ints, parts: Parts) -> dict[int, Finding]:
        links = {
            number: (link.node, link.evidence.alignment)
            for number, (link, *_) in enumerate(self.rivals)
            if link.qr and link.evidence.alignment and parts.knows(link.node)
        }
        if not links:
            return {}
        (asked,) = (np.isin(donors, list(links)) & parts.concerns(self.kind, terms)).nonzero()
        return {at: parts.find(*links[donors[at]], terms[at]) for at in asked.tolist()}

    def _panel(
        self,
        walk: Walk,
        donors: Ints,
        terms: Ints,
        relatives: Sequence[Relatives],
        silent: Sequence[SeedLink],
    ) -> Panel:
        links, facts = [rival.link for rival in self.rivals], walk.facts
        group = np.array([rival.region for rival in self.rivals], np.intp)
        figures = [(x.qs, x.qr, x.divergence, *x.missing) for x in links]
        qs, qr, divergence, lacking, unaligned = np.array(figures, float).reshape(-1, 5).T
        foreign = np.zeros(len(links))
        for each in relatives:
            for at, link in enumerate(links):
                if (shared := each.shared(link.node)) is not None:
                    foreign[at], unaligned[at] = 1 - shared, min(unaligned[at], 1 - shared)
        outdone = np.zeros((2, MAX_REGIONS))
        bests = {rival.region: rival.link for rival in reversed(self.rivals)} if silent else {}
        for region, best in bests.items():
            stronger = [x.qr for x in silent if x.qr > best.qr and overlap(x.span, best.span)]
            outdone[:, region] = len(stronger), max(stronger, default=0)
        placed, lost_active, lost_binding = np.zeros((3, len(terms)))
        for at, finding in self.findings.items():
            placed[at], lost_active[at], lost_binding[at], _ = finding
        keys = terms * MAX_REGIONS + group[donors]
        return Panel(
            group=group,
            qs=qs,
            qr=qr,
            kinship=np.array([rival.kinship for rival in self.rivals], float),
            closeness=np.array([rival.closeness for rival in self.rivals], float),
            lead=np.array([rival.lead for rival in self.rivals], float),
            divergence=divergence,
            lacking=lacking,
            unaligned=unaligned,
            foreign=foreign,
            top=np.full(len(links), qr.max(initial=0)),
            silent=outdone[0, group],
            top_silent=outdone[1, group],
            donor=donors,
            fact=np.sort(keys).searchsorted(keys),
            probability=facts.probability[self.annotations],
            frequency=facts.frequency[terms],
            catalytic=facts.is_catalytic[terms].astype(float),
            placed=placed,
            lost_active=lost_active,
            lost_binding=lost_binding,
        )
