"""The seed's domains and COGs, and the other proteins that have them."""

from collections.abc import Collection, Iterable, Sequence

import numpy as np

from credo.model.evidence import Library, NewLinks, Unsearched
from credo.model.identifiers import prefix_of
from credo.model.ranking import PREDICTED
from credo.model.records import OwnLink, stable_hash
from credo.model.routes import KIN
from credo.reference.arrays import Reference
from credo.reference.automaton import FAMILY_LINKS
from credo.reference.walk import Walk
from credo.scoring.features import odds
from credo.scoring.rivals import MAX_REGIONS, SURE, Regions, Rival, SeedLink, SourceOfRelatives
from credo.trust import Rivals
from credo.trust.evidence import ELECTRONIC

#: Members that are no hits are left out if the hits leave them less than this share.
NEGLIGIBLE = 0.01


class Families(SourceOfRelatives):
    """Finds families by their HMMs. A sample of each one's members joins the homologs."""

    link_types = tuple(FAMILY_LINKS.values())
    needs = "hmm"

    def find(self, seeds: Sequence[Unsearched], library: Library) -> NewLinks:
        return library.search(seeds, "hmm")

    def further_steps(
        self, links: Iterable[OwnLink], reference: Reference
    ) -> list[tuple[str, str]]:
        families = set(reference.primaries({link.target for link in links}).tolist())
        return [(KIN, id) for some in reference.sample_members(families).values() for id in some]

    def relatives(
        self, walk: Walk, links: Sequence[SeedLink], barred: Collection[int]
    ) -> "Members | None":
        own = [
            x for x in links if x.evidence.link in self.link_types and walk.facts.presence[x.node]
        ]
        return Members(walk, own, links, barred) if own else None


class Members:
    """The members of one seed's families, and what those families say of any other protein."""

    def __init__(
        self, walk: Walk, own: list[SeedLink], links: Sequence[SeedLink], barred: Collection[int]
    ) -> None:
        self._walk, self._facts = walk, walk.facts
        facts, self._links = walk.facts, {link.node: link for link in own}
        self._databases = {prefix_of(facts.ids[family]) for family in self._links}
        #: A doubtful hit to a family that gives functions itself would count again by its members.
        self._counted_already = {x.node for x in own if x.qs * x.qr < SURE and facts.terms(x.node)}
        #: The terms that a program has inferred for the seed, as InterProScan does from families.
        self._inferred = {link.node for link in links if link.evidence.code == ELECTRONIC}
        records = facts.reference.primaries(facts.ids[family] for family in self._links).tolist()
        ids = [id for some in facts.reference.sample_members(records).values() for id in some]
        nodes = sorted(
            set(facts.nodes(ids)).difference(barred), key=lambda n: stable_hash(facts.ids[n])
        )
        found = ((node, walk.first_position(KIN, node)) for node in nodes)
        self._members = {node: position for node, position in found if position is not None}
        self.positions = list(self._members.values())
        self._compared: dict[int, tuple[list[int], list[int]]] = {}

    def join(self, hits: list[Rival], kind: str, rules: Rivals, regions: Regions) -> list[Rival]:
        """Let the members that share the most families with the seed join its hits."""
        leads, traits = self._walk.leads_to(kind), self._facts.traits
        members = [n for n, at in self._members.items() if leads[at] and traits[n].kind != kind]
        if not (members and rules.family_odds):
            return hits
        rivals = {hit.link.node: hit for hit in hits}
        ties = [(node, tie) for node in members if node not in rivals and (tie := self._tie(node))]
        ties = sorted(ties, key=lambda pair: -pair[1][0])[: rules.limit]
        ties += [(node, tie) for node in rivals if (tie := self._tie(node))]
        total = sum(likeness for _, (likeness, _, _) in ties)
        of_hits = np.bincount(
            np.array([hit.region for hit in hits], np.intp),
            odds(np.array([hit.link.qr for hit in hits])),
            MAX_REGIONS,
        )
        for node, (likeness, chance, family) in ties:
            kinship = chance * likeness / total
            if node in rivals:
                rivals[node] = rivals[node]._replace(kinship=kinship)
            elif rules.family_odds >= NEGLIGIBLE * of_hits[region := regions.of(family.span)]:
                rivals[node] = Rival(self._link_to(node, chance, family), region, kinship)
        return list(rivals.values())

    def shared(self, protein: int) -> float | None:
        shared, known = self._compare(protein)
        return len(shared) / len(known) if known else None

    def withholds(self, protein: int, edge: int) -> bool:
        """Judge a term that goes with some of its donor's families, as pfam2go may say.

        If the seed is known to lack them all, the term stays behind. If it has one, it has the
        term by that route, and a homolog's electronic annotation is the same inference again. So
        it is where no mapping is loaded, and a program has given the seed that term.
        """
        facts, (shared, known) = self._facts, self._compare(protein)
        if not known:
            return False
        term = int(facts.target[edge])
        if shared and (term in self._inferred or any(term in facts.terms(f) for f in shared)):
            return bool(facts.is_electronic[edge])
        return any(term in facts.terms(family) for family in known)

    def _compare(self, protein: int) -> tuple[list[int], list[int]]:
        """Give the families that a protein shares, and all of its that the seed could share."""
        if protein not in self._compared:
            ids, families = self._facts.ids, self._facts.families(protein)
            known = [family for family in families if prefix_of(ids[family]) in self._databases]
            self._compared[protein] = [each for each in known if each in self._links], known
        return self._compared[protein]

    def _tie(self, protein: int) -> tuple[float, float, SeedLink] | None:
        """Give the Jaccard index of the two sets of families, and the surest way through one."""
        (shared, known), facts = self._compare(protein), self._facts
        ways = [self._links[family] for family in shared if family not in self._counted_already]
        if not ways:
            return None
        has = facts.families(protein)
        chance, family = max(
            (x.qs * x.qr * facts.presence[x.node] * has[x.node], x.node) for x in ways
        )
        likeness = len(shared) / (len(self._links) + len(known) - len(shared))
        return likeness, float(chance), self._links[family]

    def _link_to(self, member: int, chance: float, family: SeedLink) -> SeedLink:
        """Make the way to a member. It has no alignment, so all its odds come from its kinship."""
        evidence = family.evidence._replace(link="SIMILAR_TO", family=self._facts.ids[family.node])
        return SeedLink(
            self._members[member],
            member,
            qs=chance,
            qr=0.0,
            evidence=evidence,
            basis=PREDICTED,
            span=family.span,
        )
