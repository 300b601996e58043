"""Proteins to be judged: stored seeds with a file of what is known, or hidden reference ones."""

import heapq
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from credo.model import CredoError, TextFile
from credo.model.progress import Note, Tally, silent
from credo.scoring.evidence import Evidence, by_lot
from credo.scoring.facts import Node
from credo.scoring.hits import read_hits
from credo.scoring.search import Search
from credo.store import hiding
from credo.store.graph import Graph, State
from credo.store.records import Records
from credo.store.seeds import Seed, Unsearched
from credo.store.supposing import Unrated, links_of_seeds
from credo.trust.evidence import EXPERIMENTAL

#: The links by which a file says what a protein is known to be or do.
_JUDGED = frozenset({"HAS_FUNCTION", "IN_COG", "IN_CATEGORY", "HAS_ACTIVITY", "HAS_DOMAIN"})

#: More proteins than this would cost much memory, and narrow no interval that matters.
MOST = 10_000

#: The type of a link and its target.
Fact = tuple[str, str]


class Case(NamedTuple):
    seed: Seed
    length: int
    links: list[Unrated]
    known: frozenset[Fact] = frozenset()


class Cases(NamedTuple):
    cases: list[Case]
    #: The records that must be taken not to exist, as they would give the answers away.
    hidden: frozenset[str] = frozenset()


def of_seeds(graph: Graph, state: State, seeds: Sequence[Seed]) -> list[Case]:
    """Seed queries have no sequence, and are left out."""
    found = links_of_seeds(graph, state, [seed.key for seed in seeds])
    return [Case(seed, *found[seed.key]) for seed in seeds if seed.key in found]


def with_truth(
    graph: Graph, state: State, seeds: Sequence[Seed], file: TextFile, *, experimental: bool
) -> Cases:
    names = {seed.name: None for seed in seeds}
    known: dict[str, frozenset[Fact]] = defaultdict(frozenset)
    for name, own in (pair for piece in read_hits(file, names, silent) for pair in piece.items()):
        known[name] |= {
            (type, target.id)
            for type, target, said in own
            if type in _JUDGED
            and state.profile.metrics(type, said).own
            and (not experimental or said.get("evidence") in EXPERIMENTAL)
        }
    judged = [seed for seed in seeds if known.get(seed.name)]
    if not judged:
        which = "experimental annotation" if experimental else "annotation"
        raise CredoError(f"{file.path} has no {which} of any of these seeds")
    if len({seed.name for seed in judged}) < len(judged):
        batches = ", ".join(dict.fromkeys(seed.batch for seed in judged))
        raise CredoError(f"some seeds are in several batches; choose with --batch: {batches}")
    if len(judged) < len(seeds):
        graph.progress(Note(f"{file.path} annotates {len(judged):,} of the {len(seeds):,} seeds"))
    if len(judged) > MOST:
        graph.progress(Note(f"Judging a sample of {MOST:,} of the {len(judged):,} seeds"))
        judged = heapq.nsmallest(MOST, judged, key=lambda seed: by_lot(seed.name))
    return Cases([c._replace(known=known[c.seed.name]) for c in of_seeds(graph, state, judged)])


def hidden(
    graph: Graph, state: State, search: Search, share: float, *, rng: int, experimental: bool
) -> Cases:
    """Draw some annotated proteins, and search with them as if they were new.

    Each keeps its domains, which come from its sequence. Its aliases and its gene go with it.
    """
    everyone = hiding.candidates(graph, state)
    if not everyone:
        raise CredoError(
            "no loaded protein has both a sequence and annotations, so none can be hidden"
        )
    count = min(MOST, max(1, round(share * len(everyone))))
    ids = heapq.nsmallest(count, everyone, key=lambda id: by_lot(f"{id} {rng}"))
    evidence = Evidence(
        Records(graph, state), state.schema, state.schema.routes["sequence"], Tally()
    )
    evidence.explore(("MATCHES", id) for id in ids)
    nodes = {evidence.node(id): id for id in ids}
    codes = EXPERIMENTAL if experimental else None
    known = {id: frozenset(_annotations(node, codes)) for node, id in nodes.items()}
    proteins = hiding.proteins(graph, state, [id for id in known if known[id]])
    if not proteins:
        raise CredoError(f"none of the {count:,} hidden proteins has such annotations; hide more")
    graph.progress(
        Note(f"Judging {len(proteins):,} of {len(everyone):,} proteins, hidden in memory")
    )
    hits = search.find([Unsearched(p.id, p.sequence, p.checksum, False, None) for p in proteins])
    cases = [
        Case(
            Seed(id, id, ""),
            len(sequence),
            [*domains, *((type, target.id, said) for type, target, said in hits[id])],
            known[id],
        )
        for id, sequence, _, domains in proteins
    ]
    gone = (id for node in nodes for bearer in _with_genes(node) for id in bearer.ids)
    return Cases(cases, frozenset(gone))


def _with_genes(protein: Node) -> list[Node]:
    return [protein, *(edge.target for edge in protein.edges or () if edge.step == "<ENCODES")]


def _annotations(protein: Node, codes: Collection[str] | None) -> Iterator[Fact]:
    for bearer in _with_genes(protein):
        for step, id, probability, evidence, _, _ in bearer.links:
            if (
                step in _JUDGED - {"HAS_DOMAIN"}
                and probability
                and (not codes or evidence in codes)
            ):
                yield step, id
