"""Tells which organism's constraints hold for a seed: the one given, or the one that hits show."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from credo.model import Attributes
from credo.model.clades import Lineage, name_of
from credo.model.progress import Note
from credo.pipeline.gathering import Found, Gatherer
from credo.reference.organisms import Organism, Organisms
from credo.scoring.kinship import FEWEST_VOTES, OWN, Vote, Witness, agreed, vote_of
from credo.scoring.start import Start
from credo.store.graph import Graph, State
from credo.store.records import Records
from credo.store.seeds import Seed, Seeds

#: So many proteins of a batch vote. Their sequences alone decide which.
SAMPLE = 300
#: The bits and the identity of a protein with the seed's very sequence.
_SAME = 1e9, 100
_TO_PROTEINS = "MATCHES", "SIMILAR_TO"

#: The type of a seed's link, its target and its attributes.
_Link = tuple[str, str, Attributes]


class Placed(NamedTuple):
    """A seed's taxon, and the words for it."""

    taxon: int | None = None
    text: str | None = None


class Placer:
    """Places seeds at one revision. It writes nothing."""

    def __init__(self, graph: Graph, organisms: Organisms) -> None:
        self._seeds, self._organisms = Seeds(graph), organisms
        self._of_batches: dict[str, Lineage] = {}

    def place(self, seed: Seed, start: Start) -> Placed:
        """A protein has its batch's taxon, unless it is very like one of another clade."""
        if seed.taxon is not None:
            return Placed(seed.taxon, self._organisms.name(seed.taxon)) if seed.taxon else Placed()
        if not start.is_sequence:
            return Placed()
        if seed.batch not in self._of_batches:
            self._of_batches[seed.batch] = self._seeds.inferred(seed.batch)
        facts, shared = start.walk.facts, self._of_batches[seed.batch]
        links = ((x.evidence.link, facts.ids[x.node], x.attributes or {}) for x in start.links)
        vote = _vote(links, self._organisms.lineages(facts.reference.organisms))
        own = vote.sure
        is_apart = own[: len(shared)] != shared[: len(own)] and vote.identity >= OWN[-1]
        if shared and not (is_apart or vote.is_stranger):
            return Placed(shared[-1], f"{name_of(shared[-1])}, inferred for the batch")
        return Placed(own[-1], f"{name_of(own[-1])}, inferred from its hits") if own else Placed()


def infer_taxon(
    graph: Graph, state: State, gatherer: Gatherer, batch: str, found: Found | None
) -> None:
    """Store what a batch's proteins agree on, unless that is known. `found` has unstored hits."""
    seeds = Seeds(graph)
    sample = seeds.to_place(batch, state, SAMPLE)
    if len(sample) < FEWEST_VOTES:
        return
    new = dict(found.links if found else {})
    new |= gatherer.find([seed for seed in sample if seed.key not in new]).links
    links: list[list[_Link]] = [
        [(type, target.id, said) for type, target, said in new.get(key, ())]
        + [
            (type, target, said)
            for type, target, _, _, said in own.links
            if key not in new or said.get("supplied") is not False
        ]
        for key, own in seeds.links(state, [seed.key for seed in sample]).items()
    ]
    organisms: Mapping[str, Organism] = Records(graph, state).organisms(
        {target for own in links for _, target, _ in own}
    )
    lineages = Organisms(graph, state).lineages(organisms)
    lineage = agreed(_vote(own, lineages) for own in links)
    if lineage and lineage != seeds.inferred(batch):
        said = f"The hits of {batch} show {name_of(lineage[-1])}, and what those cannot have"
        graph.progress(Note(f"{said} is ruled out; --taxon overrides that"))
    seeds.place(batch, state, lineage)


def _vote(links: Iterable[_Link], lineages: Mapping[str, Lineage]) -> Vote:
    witnesses = []
    for type, target, said in links:
        figures = _SAME if type == "MATCHES" else (said.get("bits"), said.get("identity"))
        if figures[0] and figures[1] and (type in _TO_PROTEINS or target in lineages):
            witnesses.append(Witness(figures[0], figures[1], lineages.get(target, ())))
    return vote_of(witnesses)
