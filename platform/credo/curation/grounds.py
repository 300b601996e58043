"""The evidence that a verdict was given on, as lines that can be compared with a later time's."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from credo.curation.paths import Paths
from credo.exploration.explorer import Explorer
from credo.model.verdict import BELIEVE, Verdict
from credo.scoring.facts import Node
from credo.scoring.lens import alias_groups
from credo.scoring.openings import Start
from credo.scoring.subgraph import SEED, Subgraph
from credo.store.graph import Graph, State
from credo.store.records import Records
from credo.store.seeds import Seed, Seeds
from credo.store.verdicts import by_seed


def grounds_of(
    graph: Graph, state: State, explorer: Explorer, verdicts: Sequence[Verdict]
) -> dict[str, list[str]]:
    """Give each verdict's evidence, by its id. One whose seed is not there has none to give."""
    records = Records(graph, state)
    judged = _by_first_seed(graph, verdicts)
    of_seeds = (verdict for own in judged.values() for verdict in own)
    beliefs = [
        v for v in (*of_seeds, *(v for v in verdicts if not v.seed)) if v.decision == BELIEVE
    ]
    found = {v.id: sorted(set(lines)) for v, lines in _claims(records, state, beliefs)}
    present = records.present({verdict.record for verdict in verdicts})
    judged = {
        key: own
        for key, given in judged.items()
        if (own := [v for v in given if v.decision != BELIEVE])
    }
    for seed, start, evidence in explorer.unjudged_starts(Seeds(graph).keyed(judged), state):
        evidence.climb(present.intersection(verdict.record for verdict in judged[seed.key]))
        support = _Support(start, state)
        for verdict in judged[seed.key]:
            node = evidence.node(verdict.record) if verdict.record in present else None
            found[verdict.id] = sorted(set(support.lines(seed.name, node))) if node else []
    return found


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


class _Support:
    """Lists the facts that lead from one seed to its answers."""

    def __init__(self, start: Start, state: State) -> None:
        rivals, upward = state.profile.rivals, state.schema.upward_links
        self._paths = cache(lambda kind: Paths(Subgraph(start, kind, rivals), upward))

    def lines(self, seed: str, answer: Node) -> Iterator[str]:
        paths = self._paths(answer.kind)
        subgraph = paths.subgraph
        nodes = list(subgraph.numbers)
        for position in filter(paths.is_fact, paths.leading_to(subgraph.numbers.get(answer, SEED))):
            source, _, edge = subgraph.edges[position]
            if source != SEED:
                yield _line(nodes[source - 1].id, edge.target.id, edge.evidence)
            elif edge.target.kind == answer.kind:
                yield _line(seed, edge.target.id, edge.evidence)


def _claims(
    records: Records, state: State, beliefs: Sequence[Verdict]
) -> Iterator[tuple[Verdict, list[str]]]:
    """For a belief in a record or a hit, list that record's links. For one in a link, that link."""
    names = alias_groups(records, {id for v in beliefs for id in (v.subject, v.record) if id})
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
