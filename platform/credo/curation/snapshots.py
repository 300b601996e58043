"""Snapshots of the evidence that a verdict was given on, as lines to compare with later ones."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cache

from credo.model.batches import Review
from credo.model.verdict import BELIEVE, Verdict
from credo.pipeline.gathering import CHUNK
from credo.pipeline.scorer import Scorer
from credo.query.explorer import Explorer
from credo.scoring.start import Start
from credo.scoring.subgraph import SEED, Subgraph
from credo.store.graph import Graph, State
from credo.store.records import Records
from credo.store.seeds import Seed, Seeds
from credo.store.verdicts import by_seed, read_grounds, read_verdicts, write_grounds


def take_snapshots(scorer: Scorer, state: State) -> None:
    """Keep with each new verdict the evidence that there is, for `diff` to compare with."""
    known = read_grounds(scorer.graph)
    verdicts = read_verdicts(scorer.graph, state)
    if found := _evidence(
        scorer, state, [v for v in verdicts if not (v.id in known or v.withdrawn or v.is_naming)]
    ):
        write_grounds(scorer.graph, state, found)


def reviews(scorer: Scorer, seeds: Collection[Seed] | None, state: State) -> tuple[Review, ...]:
    """List the verdicts, on some seeds or on any, whose evidence has changed since.

    Of several verdicts on one matter the latest counts, so to give one again settles it.
    """
    kept = read_grounds(scorer.graph)
    latest = {v.matter: v for v in read_verdicts(scorer.graph, state) if not v.withdrawn}
    verdicts = [verdict for verdict in latest.values() if verdict.id in kept]
    if seeds is not None:
        groups = by_seed(verdicts)
        own = {
            verdict.id
            for seed in seeds
            for verdict in groups.get(seed.name, ())
            if verdict.is_about(seed.name, seed.batch, seed.checksum)
        }
        verdicts = [verdict for verdict in verdicts if not verdict.seed or verdict.id in own]
    present = _evidence(scorer, state, verdicts)
    pairs = ((v, set(kept[v.id]), set(present[v.id])) for v in verdicts if v.id in present)
    return tuple(
        Review(verdict, tuple(sorted(now - then)), tuple(sorted(then - now)))
        for verdict, then, now in pairs
        if then != now
    )


def _evidence(scorer: Scorer, state: State, verdicts: Sequence[Verdict]) -> dict[str, list[str]]:
    """Give each verdict's evidence, by its id. One whose seed is not there has none to give."""
    graph = scorer.graph
    judged = _by_first_seed(graph, verdicts)
    present = [*(v for own in judged.values() for v in own), *(v for v in verdicts if not v.seed)]
    beliefs = [verdict for verdict in present if verdict.decision == BELIEVE]
    found = {v.id: lines for v, lines in _claims(Records(graph, state), state, beliefs)}
    keys = [key for key, own in judged.items() if any(v.id not in found for v in own)]
    for seed, start in _starts(scorer, state, Seeds(graph).keyed(keys)):
        subgraph_of = cache(lambda kind, start=start: Subgraph(start, kind, state.profile.rivals))
        for verdict in (verdict for verdict in judged[seed.key] if verdict.id not in found):
            found[verdict.id] = []
            if (node := start.walk.facts.node(verdict.record)) is not None:
                subgraph = subgraph_of(start.walk.facts.traits[node].kind)
                found[verdict.id] += _support(seed.name, subgraph, node)
    return {id: sorted(set(lines)) for id, lines in found.items()}


def _starts(scorer: Scorer, state: State, seeds: list[Seed]) -> Iterator[tuple[Seed, Start]]:
    if plain := [seed for seed in seeds if not seed.explored]:
        scorer.gatherer.complete(plain)
    for first in range(0, len(plain), CHUNK):
        chunk = plain[first : first + CHUNK]
        yield from zip(chunk, scorer.starts(chunk, state)[0], strict=True)
    explorer = Explorer(scorer)
    for seed in (seed for seed in seeds if seed.explored):
        yield seed, explorer.context(seed, explorer.plan(seed), state).start


def _by_first_seed(graph: Graph, verdicts: Sequence[Verdict]) -> dict[str, list[Verdict]]:
    """Give each verdict one of its seeds, by key: that of its own batch, if that is still there."""
    seeds = defaultdict[str, list[Seed]](list)
    for seed in Seeds(graph).with_names(by_seed(verdicts)):
        seeds[seed.name].append(seed)
    judged = defaultdict[str, list[Verdict]](list)
    for verdict in verdicts:
        own = [
            s for s in seeds[verdict.seed or ""] if verdict.is_about(s.name, s.batch, s.checksum)
        ]
        if own:
            judged[min(own, key=lambda seed: seed.batch != verdict.batch).key].append(verdict)
    return judged


def _support(seed: str, subgraph: Subgraph, answer: int) -> Iterator[str]:
    """List each fact that leads to an answer."""
    edges = subgraph.leading_to(subgraph.numbers.get(answer, SEED)) & ~subgraph.is_climb
    for edge in edges.nonzero()[0].tolist():
        source, target = subgraph.sources[edge], subgraph.targets[edge]
        if source != SEED or subgraph.is_answer[target]:
            code = subgraph.evidence(edge).code
            yield _line(subgraph.ids[source] or seed, subgraph.ids[target], code)


def _claims(
    records: Records, state: State, beliefs: Sequence[Verdict]
) -> Iterator[tuple[Verdict, list[str]]]:
    """For a belief in a record or a hit, list that record's links. For one in a link, that link."""
    names = records.alias_groups({id for v in beliefs for id in (v.subject, v.record) if id})
    ids = {id for verdict in beliefs for id in names.get(verdict.subject or verdict.record, ())}
    steps = state.schema.link_types - {"SAME_AS", "HAS_MEMBER"}
    links = {record.id: record.links for record in records.pull(sorted(ids), steps)}
    for verdict in beliefs:
        subject, targets = verdict.subject or verdict.record, names.get(verdict.record, ())
        lines = [
            _line(subject, f"NOT {other}" if "LACKS" in step else other, evidence)
            for id in names.get(subject, ())
            for step, other, _, evidence, *_ in links[id]
            if not verdict.subject or (step == verdict.link and other in targets)
        ]
        yield verdict, lines


def _line(subject: str, target: str, evidence: str | None) -> str:
    return f"{subject} > {target} ({evidence})" if evidence else f"{subject} > {target}"
