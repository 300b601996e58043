"""The evidence that a verdict was given on, as lines that can be compared with a later time's."""

from collections.abc import Iterator, Sequence

from credo.curation.paths import Paths
from credo.exploration.explorer import Explorer
from credo.exploration.outline import Outline
from credo.model.verdict import BELIEVE, Verdict
from credo.scoring.lens import alias_groups
from credo.scoring.subgraph import SEED, Subgraph
from credo.store.graph import Graph, State
from credo.store.records import Records
from credo.store.seeds import Seeds


def grounds_of(
    graph: Graph, state: State, explorer: Explorer, verdicts: Sequence[Verdict]
) -> dict[str, list[str]]:
    """Give each verdict's evidence, by its id. One whose seed is not there has none to give."""
    found: dict[str, list[str]] = {}
    of_seeds: dict[tuple[str, str | None], list[Verdict]] = {}
    for verdict in verdicts:
        if verdict.seed:
            of_seeds.setdefault((verdict.seed, verdict.batch), []).append(verdict)
        else:
            found[verdict.id] = sorted(set(_claims(Records(graph, state), state, verdict)))
    for (name, batch), own in of_seeds.items():
        for seed in Seeds(graph).find(name, batch)[:1]:
            outline = explorer.outline(seed, explorer.plan(seed), state)
            for verdict in (v for v in own if v.checksum in (None, seed.checksum)):
                found[verdict.id] = sorted(set(_support(outline, verdict)))
    return found


def _support(outline: Outline, verdict: Verdict) -> Iterator[str]:
    """For an answer, each fact that leads to it. For a hit, all that is said of its target."""
    records, state = outline.lens.records, outline.state
    if verdict.decision == BELIEVE:
        yield from _claims(records, state, verdict)
    elif records.present([verdict.record]):
        outline.evidence.climb([verdict.record])
        node = outline.evidence.node(verdict.record)
        subgraph = Subgraph(outline.start, node.kind, state.profile.rivals)
        paths, nodes = Paths(subgraph, state.schema.upward_links), list(subgraph.numbers)
        for position in filter(paths.is_fact, paths.leading_to(subgraph.numbers.get(node, SEED))):
            source, _, edge = subgraph.edges[position]
            if source != SEED:
                yield _line(nodes[source - 1].id, edge.target.id, edge.evidence)
            elif edge.target.kind == node.kind:
                yield _line(str(verdict.seed), edge.target.id, edge.evidence)


def _claims(records: Records, state: State, verdict: Verdict) -> Iterator[str]:
    """For a belief in a record, its links. For one in a link between records, that link."""
    subject = verdict.subject or verdict.record
    names = alias_groups(records, {subject, verdict.record})
    steps = [verdict.link] if verdict.subject and verdict.link else state.schema.link_types
    for record in records.pull(names.get(subject, []), set(steps) - {"SAME_AS", "HAS_MEMBER"}):
        for step, other, _, evidence, *_ in record.links:
            if not verdict.subject or other in names.get(verdict.record, ()):
                yield _line(subject, f"NOT {other}" if "LACKS" in step else other, evidence)


def _line(subject: str, target: str, evidence: str | None) -> str:
    return f"{subject} > {target} ({evidence})" if evidence else f"{subject} > {target}"
