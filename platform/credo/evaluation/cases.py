"""Proteins to be judged: stored seeds with a file of what is known, or hidden reference ones."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from credo.model import CredoError, TextFile
from credo.model.errors import parameter
from credo.model.evidence import NEIGHBOUR_LINK, Unsearched
from credo.model.identifiers import Identifier
from credo.model.progress import Note, silent
from credo.model.records import NewLink, OwnLink, OwnLinks, stable_hash
from credo.model.sequence import sequence_properties
from credo.pipeline.gathering import CHUNK, Gatherer
from credo.pipeline.hits import read_hits
from credo.reference.arrays import Reference
from credo.store import hiding
from credo.store.graph import Graph, State
from credo.store.records import Records
from credo.store.seeds import Seed, Seeds
from credo.trust.evidence import EXPERIMENTAL

#: The links by which a file says what a protein is known to be or do.
_JUDGED = frozenset({"HAS_FUNCTION", "IN_COG", "IN_CATEGORY", "HAS_ACTIVITY", "HAS_DOMAIN"})

#: More proteins than this would cost much memory, and narrow no interval that matters.
MOST = 10_000

#: The type of a link and its target.
Fact = tuple[str, str]


class Case(NamedTuple):
    """A protein to judge: its links, which an overlay rates anew, and what is known of it."""

    seed: Seed
    own: OwnLinks
    known: frozenset[Fact] = frozenset()
    #: Whether it is a small piece of the protein of which that is known, and so has none of it.
    is_piece: bool = False


class Cases(NamedTuple):
    cases: list[Case]
    #: The records that must be taken not to exist, as they would give the answers away.
    hidden: frozenset[str] = frozenset()


def of_seeds(graph: Graph, state: State, seeds: Sequence[Seed]) -> list[Case]:
    """Make cases of stored seeds. Queries have no sequence, and are left out."""
    found: dict[str, OwnLinks] = {}
    for start in range(0, len(seeds), CHUNK):
        found |= Seeds(graph).links(state, [seed.key for seed in seeds[start : start + CHUNK]])
    return [Case(seed, found[seed.key]) for seed in seeds if seed.key in found]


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
        raise CredoError(
            f"some seeds are in several batches; choose with {parameter('batch')}: {batches}"
        )
    if len(judged) < len(seeds):
        graph.progress(Note(f"{file.path} annotates {len(judged):,} of the {len(seeds):,} seeds"))
    if len(judged) > MOST:
        graph.progress(Note(f"Judging a sample of {MOST:,} of the {len(judged):,} seeds"))
        judged = heapq.nsmallest(MOST, judged, key=lambda seed: stable_hash(seed.name))
    return Cases([c._replace(known=known[c.seed.name]) for c in of_seeds(graph, state, judged)])


def hidden(
    graph: Graph, state: State, gatherer: Gatherer, share: float, *, rng: int, experimental: bool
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
    ids = heapq.nsmallest(count, everyone, key=lambda id: stable_hash(f"{id} {rng}"))
    reference = Reference(Records(graph, state), state.schema, state.schema.routes["sequence"])
    drawn = dict(zip(reference.primaries(ids).tolist(), ids, strict=True))
    bearers = {id: _with_genes(reference, record) for record, id in drawn.items()}
    codes = EXPERIMENTAL if experimental else None
    known = {id: frozenset(_annotations(reference, own, codes)) for id, own in bearers.items()}
    proteins = hiding.proteins(graph, state, [id for id in known if known[id]])
    if not proteins:
        raise CredoError(f"none of the {count:,} hidden proteins has such annotations; hide more")
    graph.progress(
        Note(f"Judging {len(proteins):,} of {len(everyone):,} proteins, hidden in memory")
    )
    hits = gatherer.links_of([Unsearched(p.id, p.sequence, p.checksum) for p in proteins], state)
    cases = []
    for id, sequence, _, domains in proteins:
        found = [*domains, *((type, target.id, said) for type, target, said in hits[id])]
        links = [OwnLink(type, target, 1.0, 1.0, said) for type, target, said in found]
        cases.append(Case(Seed(id, id, ""), OwnLinks(len(sequence), links, sequence), known[id]))
    gone = (id for own in bearers.values() for record in own for id in reference.all_ids(record))
    return Cases(cases, frozenset(gone))


def with_neighbours(
    graph: Graph,
    state: State,
    gatherer: Gatherer,
    cases: list[Case],
    bars: Callable[[OwnLink], bool],
) -> list[Case]:
    """Find the neighbours of the cases that went without, for the sake of a hit that is barred."""
    lacking = {
        case.seed.key: case.own
        for case in cases
        if any(map(bars, case.own.links)) and all(x.type != NEIGHBOUR_LINK for x in case.own.links)
    }
    supplied = Seeds(graph).supplied(lacking)
    seeds = []
    for key, (_, links, sequence) in lacking.items():
        left = (x for x in links if not bars(x))
        found = [NewLink(x.type, Identifier(x.target, "Protein"), x.attributes) for x in left]
        checksum = sequence_properties(sequence)["checksum"]
        seeds.append(Unsearched(key, sequence, checksum, key in supplied, found=found))
    for key, found in gatherer.links_of(seeds, state, only=NEIGHBOUR_LINK).items():
        new = (
            OwnLink(x.type, x.target.id, 1, 1, x.attributes)
            for x in found
            if x.type == NEIGHBOUR_LINK
        )
        lacking[key] = lacking[key]._replace(links=[*lacking[key].links, *new])
    return [case._replace(own=lacking.get(case.seed.key, case.own)) for case in cases]


def _with_genes(reference: Reference, protein: int) -> list[int]:
    genes = [id for claim, id in reference.supported_links(protein) if claim.step == "<ENCODES"]
    return [protein, *reference.primaries(genes).tolist()]


def _annotations(
    reference: Reference, bearers: list[int], codes: Collection[str] | None
) -> Iterator[Fact]:
    for claim, id in (link for bearer in bearers for link in reference.supported_links(bearer)):
        if claim.step in _JUDGED - {"HAS_DOMAIN"} and (not codes or claim.code in codes):
            yield claim.step, id
