"""Turns the links of sequence seeds into the starts of their rankings."""

import math
from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from credo.model.evidence import EvidenceSource
from credo.model.identifiers import prefix_of
from credo.model.paths import Alignment, Evidence
from credo.model.records import DENIAL, OwnLink, OwnLinks
from credo.reference.arrays import Reference
from credo.reference.automaton import step_to
from credo.reference.walk import Walk
from credo.scoring.background import background_edges
from credo.scoring.contest import Contest
from credo.scoring.parts import Parts
from credo.scoring.rivals import (
    ANY_OTHER,
    MAX_REGIONS,
    SURE,
    SeedLink,
    SourceOfRelatives,
    Sources,
    divergence,
    missing,
)
from credo.scoring.start import SeedEdges, Start
from credo.trust import Rivals

#: The step by which a seed's link enters the routes, and the node at its end.
Fact = tuple[str, int]


def walk_from(
    seeds: Iterable[OwnLinks],
    reference: Reference,
    sources: Sources,
    *,
    climbing: Iterable[str] = (),
    expanded: Iterable[str] = (),
) -> Walk:
    """Follow the routes from some seeds' links. The keywords are as for `Walk.of`."""
    links = [link for own in seeds for link in own.links]
    routes = {type: source.route for type, source in sources.items() if source.route}
    firsts = [(routes.get(link.type, link.type), link.target) for link in links]
    for source in _bringing_relatives(sources):
        firsts += source.further_steps((x for x in links if x.type in source.link_types), reference)
    climbing = [*climbing, *reference.frequent.rates]
    return Walk.of(reference, firsts, climbing=climbing, expanded=expanded)


def start_of(own: OwnLinks, walk: Walk, sources: Sources) -> Start:
    """Decide which of a seed's links count, once each, and who competes with whom."""
    facts = walk.facts
    nodes = facts.nodes([link.target for link in own.links])
    best = _strongest(own.links, nodes, walk)
    twins = {node for (_, node), link in best.items() if _source(sources, link).is_identity}
    denied = [node for step, node in best if step == DENIAL]
    denied += (term for twin in twins for term in facts.targets(twin, DENIAL))
    every = {fact: _seed_link(fact, link, own.length, walk, sources) for fact, link in best.items()}
    barred = twins.union(node for node, link in zip(nodes, own.links, strict=True) if not link.qs)
    found = (s.relatives(walk, list(every.values()), barred) for s in _bringing_relatives(sources))
    relatives = [each for each in found if each]
    repeats = _count_once(best, twins, walk)
    transferring = {s.group or type for type, s in sources.items() if s.transfers}
    # A protein with the seed's very sequence is no mere homolog as well.
    links = [
        link
        for fact, link in every.items()
        if fact in best
        and link.position >= 0
        and not _source(sources, best[fact]).only_joins
        and not (link.node in twins and link.group in transferring)
    ]
    links.sort(key=lambda link: (-link.qr, link.node, link.evidence.link))
    positions = np.array([link.position for link in links], np.intp)
    parts = Parts(facts, own.sequence)
    left_out = SeedEdges([], [], [], np.array(repeats, np.intp), np.zeros(len(repeats)))

    def leading_to(kind: str) -> list[SeedLink]:
        return [links[at] for at in walk.leads_to(kind)[positions].nonzero()[0].tolist()]

    def contest(hits: list[SeedLink], group: str, kind: str, rules: Rivals) -> Contest:
        if group not in transferring:
            return Contest(walk, hits, kind, Rivals(limit=rules.limit))
        silent = []
        if rules.transfer and rules.transfer.weights("silence", kind):
            aspects = facts.reference.schema.aspects
            said = aspects if kind in aspects else ("product", *aspects)
            speaks = np.logical_or.reduce([walk.leads_to(other)[positions] for other in said])
            places = (speaks & ~walk.leads_to(kind)[positions]).nonzero()[0].tolist()
            silent = [x for at in places if (x := links[at]).group == group and x.qs >= SURE]
        # Two sources may have found one protein, and the stronger link then stands for both.
        distinct = {hit.node: hit for hit in reversed(hits)}
        rivals = (x for x in hits if distinct[x.node] is x)
        return Contest(
            walk, rivals, kind, rules, relatives, silent, parts if rules.transfer else None
        )

    def toward(kind: str, rules: Rivals) -> SeedEdges:
        names = () if kind in rules.except_kinds else rules.groups
        groups: dict[str, list[SeedLink]] = {name: [] for name in names}
        others: list[SeedLink] = []
        for link in leading_to(kind):
            groups.get(link.group, others).append(link)
        edges = SeedEdges.independent(others)
        for number, (group, hits) in enumerate(groups.items()):
            if hits or (relatives and group in transferring):
                edges = edges.joined(_decided(contest(hits, group, kind, rules), number))
        edges = edges.joined(left_out)
        return background_edges(walk, edges, kind, rules) if own.length else edges

    further = [position for each in relatives for position in each.positions]
    kinds = walk.kinds_beyond(positions.tolist()) | (walk.kinds_beyond(further) - {"protein"})
    return Start(
        walk,
        links,
        kinds.union(facts.background_terms if own.length else ()),
        toward,
        relatives=further,
        is_sequence=True,
        has_links=bool(own.links),
        denied=dict.fromkeys(denied, "a denial"),
    )


def _strongest(links: list[OwnLink], nodes: list[int], walk: Walk) -> dict[Fact, OwnLink]:
    """Keep the likeliest link for each fact, and no term that is only listed as an ancestor."""
    best: dict[Fact, OwnLink] = {}
    for link, node in zip(links, nodes, strict=True):
        if link.qs * link.qr:
            fact = step_to(link.type, walk.facts.traits[node].type), node
            if (other := best.setdefault(fact, link)) is not link and _merit(link) > _merit(other):
                best[fact] = link
    if listed := {fact for fact, link in best.items() if link.attributes.get("with_ancestors")}:
        implied = walk.facts.ancestors(node for _, node in listed)
        return {f: link for f, link in best.items() if not (f in listed and f[1] in implied)}
    return best


def _seed_link(fact: Fact, link: OwnLink, length: int, walk: Walk, sources: Sources) -> SeedLink:
    (step, node), said, source = fact, link.attributes, _source(sources, link)
    lengths = length, walk.facts.lengths[node] or said.get("target_length", 0)
    alignment = Alignment.of(said, lengths if source.transfers else None)
    detail, position = source.detail(link), walk.first_position(source.route or step, node)
    evidence = Evidence(step, said.get("source"), said.get("evidence"), None, detail, alignment)
    return SeedLink(
        -1 if position is None else position,
        node,
        link.qs,
        link.qr,
        evidence,
        source.basis(link, alignment),
        source.group or step,
        alignment.query_range,
        divergence(alignment),
        missing(alignment, *lengths),
        said,
    )


def _decided(contest: Contest, number: int) -> SeedEdges:
    if not contest.rivals:
        return SeedEdges([], [], [])
    shares, passing = contest.outcome()
    links = [rival.link for rival in contest.rivals]
    for at, finding in contest.findings.items():
        if finding.lost_active:
            link = links[donor := contest.panel.donor[at]]
            links[donor] = link._replace(evidence=link.evidence._replace(detail=finding.losses[0]))
    return SeedEdges(
        links,
        shares.tolist(),
        [number * MAX_REGIONS + rival.region for rival in contest.rivals],
        np.concatenate([contest.annotations, contest.withheld]),
        np.concatenate([passing, np.zeros(len(contest.withheld))]),
        [(0, contest)],
    )


def _count_once(best: dict[Fact, OwnLink], twins: set[int], walk: Walk) -> list[int]:
    """Keep the strongest of the ways to one fact, and list the edges of the other ways.

    One way is the seed's own link, which leaves `best` if it loses. Another is through the records
    with its very sequence. Each database of families is one more, as a Pfam match and its InterPro
    entry are one finding; two families of one database do add up.
    """
    facts, inherited = walk.facts, walk.facts.reference.schema.inherited
    ways: dict[Fact, dict[str, list[tuple[int, float]]]] = defaultdict(lambda: defaultdict(list))
    starts = [("", 1 / len(twins), facts.edges(twin)) for twin in sorted(twins)]
    for (step, node), link in best.items():
        if step in inherited:
            given = facts.edges(node, *inherited[step])
            starts.append((prefix_of(facts.ids[node]), link.qs * link.qr, given))
    for way, chance, edges in starts:
        columns = (
            column[edges].tolist() for column in (facts.step, facts.target, facts.probability)
        )
        for edge, code, target, own in zip(edges, *columns, strict=True):
            ways[facts.automaton.steps[code], target][way].append((edge, chance * own))
    repeats: list[int] = []
    for fact, found in ways.items():
        if len(found) == 1 and fact not in best:
            continue
        strengths = {
            way: _either([c for _, c in some], exclusive=not way) for way, some in found.items()
        }
        winner: str | None = max(sorted(strengths), key=strengths.__getitem__)
        if fact in best and best[fact].qs * best[fact].qr >= max(strengths.values()):
            winner = None
        else:
            best.pop(fact, None)
        repeats += (edge for way, some in found.items() if way != winner for edge, _ in some)
    return repeats


def _either(chances: list[float], *, exclusive: bool) -> float:
    return math.fsum(chances) if exclusive else 1 - math.prod(1 - c for c in sorted(chances))


def _merit(link: OwnLink) -> tuple[float, float, str]:
    return link.qs * link.qr, link.qr, repr(sorted(link.attributes.items()))


def _source(sources: Sources, link: OwnLink) -> EvidenceSource:
    return sources.get(link.type) or sources[ANY_OTHER]


def _bringing_relatives(sources: Sources) -> list[SourceOfRelatives]:
    return [each for each in dict.fromkeys(sources.values()) if isinstance(each, SourceOfRelatives)]
