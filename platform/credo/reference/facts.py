"""The part of the graph that some seeds reach, as arrays of nodes and edges."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

import numpy as np

from credo.model.paths import Evidence
from credo.reference.arrays import Flags, Floats, Ints, LinkClaim, Reference, Traits, offsets
from credo.reference.automaton import FAMILY_LINKS, Automaton
from credo.reference.claims import NO_GIVER, Links, links_on_routes, merge_repeats
from credo.trust.evidence import CURATED, ELECTRONIC

_CATALYTIC = frozenset({"GO:0003824"})


class Facts:
    """A node is a record with its aliases, and an edge is all the links that state one fact.

    Nodes are numbered by id, and a node's edges are sorted by step and target. Nothing that
    scoring reads therefore depends on the order of loading, or on the other seeds.
    """

    #: For each edge: its step, its end, its probability, and the number of its `evidence`.
    step: Ints
    target: Ints
    probability: Floats
    rests_on: Ints
    evidence: list[Evidence]

    def __init__(
        self, reference: Reference, automaton: Automaton, records: Ints, states: Ints
    ) -> None:
        self.reference, self.automaton = reference, automaton
        self._families: dict[int, dict[int, float]] = {}
        self._terms: dict[int, set[int]] = {}
        self._branches: dict[frozenset[str], Flags] = {}
        self._asked: dict[int, tuple[object, set[int]]] = {}
        links = links_on_routes(reference, automaton, records, states)
        members = np.unique(np.r_[records, links.target]).tolist()
        members.sort(key=reference.ids.__getitem__)
        self._records = np.array(members, np.intp)
        #: The node of each of the reference's records, or -1.
        self.node_of: Ints = np.full(len(reference.ids), -1, np.intp)
        self.node_of[members] = np.arange(len(members))

        rows, traits = reference.records[self._records], list(reference.traits)
        self.ids = [reference.ids[number] for number in members]
        self.names = [reference.names[number] or reference.ids[number] for number in members]
        self.traits: list[Traits] = [traits[number] for number in rows["traits"].tolist()]
        self.lengths: list[int] = rows["length"].tolist()
        self.presence: Floats = rows["presence"].copy()
        self.kinds = sorted({each.kind for each in traits})
        #: The number of the kind of answer that each node is, or -1 for a root.
        self.kind: Ints = np.array(
            [-1 if each.is_root else self.kinds.index(each.kind) for each in traits], np.intp
        )[rows["traits"]]

        claims = [LinkClaim(*claim) for claim in reference.claims]
        links = links._replace(
            subject=self.node_of[links.subject], target=self.node_of[links.target]
        )
        self._set_edges(merge_repeats(links, self.presence, claims, automaton))
        listed = np.array([bool(claim.with_ancestors) for claim in claims])[self._links.claim]
        if listed.any():
            self._set_edges(self._links.at(~self._implied(listed.nonzero()[0])))
        self._set_evidence(claims)

    def node(self, id: str) -> int | None:
        """Give the node that an id stands for, if it is among these facts."""
        number = self.reference.numbers.get(id)
        if number is None or not 0 <= self.reference.records["primary"][number] < len(self.node_of):
            return None
        node = int(self.node_of[self.reference.records["primary"][number]])
        return node if node >= 0 else None

    def nodes(self, ids: Iterable[str]) -> list[int]:
        """Give the node of each of some ids, which must all be among these facts."""
        nodes: list[int] = self.node_of[self.reference.primaries(ids)].tolist()
        return nodes

    def among(self, ids: Mapping[str, object]) -> set[int]:
        """Give the nodes that have one of some ids. Many seeds ask about the same ones."""
        if id(ids) not in self._asked:
            self._asked[id(ids)] = ids, {node for node in map(self.node, ids) if node is not None}
        return self._asked[id(ids)][1]

    def all_ids(self, node: int) -> list[str]:
        return self.reference.all_ids(int(self._records[node]))

    def edges(self, node: int, *steps: str) -> list[int]:
        """List the edges that leave a node by some steps, or by any."""
        start, end = self.starts[node : node + 2].tolist()
        if not steps:
            return list(range(start, end))
        codes = [self.automaton.codes[step] + more for step in steps for more in (0, 1)]
        bounds = (start + np.searchsorted(self.step[start:end], codes)).tolist()
        return [
            e
            for first, last in zip(bounds[::2], bounds[1::2], strict=True)
            for e in range(first, last)
        ]

    def targets(self, node: int, *steps: str) -> list[int]:
        targets: list[int] = self.target[self.edges(node, *steps)].tolist()
        return targets

    def subjects(self, step: str) -> list[int]:
        """List the nodes that some edge of a step leaves."""
        nodes: list[int] = self._links.subject[
            self._links.step == self.automaton.codes[step]
        ].tolist()
        return nodes

    def families(self, node: int) -> dict[int, float]:
        """Give a protein's domains and COGs, each with the probability that it has it."""
        if node not in self._families:
            edges = self.edges(node, *FAMILY_LINKS.values())
            pairs = self.target[edges].tolist(), self.probability[edges].tolist()
            self._families[node] = dict(zip(*pairs, strict=True))
        return self._families[node]

    def terms(self, family: int) -> set[int]:
        """Give the terms that a mapping such as pfam2go gives a family."""
        if family not in self._terms:
            self._terms[family] = set(self.targets(family, "HAS_FUNCTION"))
        return self._terms[family]

    def ancestors(self, terms: Iterable[int]) -> set[int]:
        found, pending = set[int](), list(terms)
        while pending:
            new = [parent for parent in self._parents.get(pending.pop(), ()) if parent not in found]
            found.update(new)
            pending += new
        return found

    def at_or_below(self, ids: frozenset[str]) -> Flags:
        """Flag the nodes that are one of some terms, or lie below one."""
        if ids not in self._branches:
            flags = self._branches[ids] = np.zeros(len(self.ids), np.bool_)
            flags[[node for id in ids if (node := self.node(id)) is not None]] = True
            upward = self._links.at(self.automaton.is_upward[self._links.step])
            while (new := flags[upward.target] & ~flags[upward.subject]).any():
                flags[upward.subject[new]] = True
        return self._branches[ids]

    @cached_property
    def is_catalytic(self) -> Flags:
        """Flag the EC numbers, and the GO terms for an enzyme's activity."""
        is_enzyme = np.array([each.type == "Enzyme" for each in self.traits], np.bool_)
        return is_enzyme | self.at_or_below(_CATALYTIC)

    @cached_property
    def frequency(self) -> Floats:
        """For each term the share of the loaded proteins that have it, or 0 if it is rare."""
        shares = {id: x for own in self.reference.frequent.shares.values() for id, x in own.items()}
        return np.array([shares.get(id, 0.0) for id in self.ids])

    @cached_property
    def background(self) -> Floats:
        """A row of each term's own rate, and one of the sum at or below it, as in `Frequent`."""
        rates = self.reference.frequent.rates
        return np.array([rates.get(id, (0.0, 0.0)) for id in self.ids]).reshape(-1, 2).T

    @cached_property
    def background_terms(self) -> dict[str, Ints]:
        """The terms that have a rate of their own, by kind."""
        (nodes,) = self.background[0].nonzero()
        numbers = set(self.kind[nodes].tolist()) - {-1}
        return {self.kinds[number]: nodes[self.kind[nodes] == number] for number in numbers}

    def evidence_of(self, edge: int) -> Evidence:
        return self.evidence[int(self.rests_on[edge])]

    def add_edges(self, edges: Sequence[tuple[int, float, Evidence]]) -> range:
        """Add edges that no node lists, by target, probability and evidence. Give their numbers."""
        first = len(self.step)
        steps = [self.automaton.codes[evidence.link] for _, _, evidence in edges]
        self.step = np.r_[self.step, np.array(steps, np.intp)]
        self.target = np.r_[self.target, np.array([edge[0] for edge in edges], np.intp)]
        self.probability = np.r_[self.probability, [edge[1] for edge in edges]]
        self.rests_on = np.r_[self.rests_on, len(self.evidence) + np.arange(len(edges))]
        self.evidence += (evidence for _, _, evidence in edges)
        self._classify_evidence()
        return range(first, len(self.step))

    def remarks(self) -> Iterator[tuple[str, str]]:
        """Yield what a user should hear of, each with the id of the record."""
        return ((t.remark, id) for id, t in zip(self.ids, self.traits, strict=True) if t.remark)

    @cached_property
    def _parents(self) -> dict[int, list[int]]:
        upward = self._links.at(self.automaton.is_upward[self._links.step])
        parents = defaultdict[int, list[int]](list)
        for term, parent in zip(upward.subject.tolist(), upward.target.tolist(), strict=True):
            parents[term].append(parent)
        return parents

    def _set_edges(self, links: Links) -> None:
        self._links = links
        self.starts = offsets(links.subject, len(self.ids))
        self.step, self.target, self.probability = links.step, links.target, links.probability

    def _implied(self, listed: Ints) -> Flags:
        """Flag the ancestors that a source lists beside a term, as it has one witness for all."""
        implied = np.zeros(len(self.step), np.bool_)
        subjects = self._links.subject[listed]
        for edges in np.split(listed, np.diff(subjects).nonzero()[0] + 1):
            terms = self.target[edges].tolist()
            ancestors = self.ancestors(terms)
            implied[edges] = [term in ancestors for term in terms]
        return implied

    def _set_evidence(self, claims: list[LinkClaim]) -> None:
        links, steps = self._links, self.automaton.steps
        key = (links.claim * len(steps) + links.step) * (len(self.ids) + 1) + links.giver
        _, firsts, self.rests_on = np.unique(key, return_index=True, return_inverse=True)
        self.evidence = [
            Evidence(
                steps[step],
                claims[claim].source,
                claims[claim].code,
                None if giver == NO_GIVER else self.ids[giver],
            )
            for step, claim, giver in zip(
                *(column[firsts].tolist() for column in (links.step, links.claim, links.giver)),
                strict=True,
            )
        ]
        self._classify_evidence()

    def _classify_evidence(self) -> None:
        codes = [evidence.code for evidence in self.evidence]
        self.is_curated = np.array([code in CURATED for code in codes], np.bool_)[self.rests_on]
        self.is_electronic = np.array([c == ELECTRONIC for c in codes], np.bool_)[self.rests_on]
