"""Lays curators' verdicts over a seed: what is accepted scores 1, and what is rejected 0."""

from collections.abc import Iterable
from dataclasses import replace

from credo.model.paths import ACCEPTED, Evidence
from credo.model.verdict import ACCEPT, Verdict
from credo.scoring.start import SeedEdges, Start, certain_link
from credo.trust import Rivals


def override(start: Start, verdicts: Iterable[Verdict]) -> Start:
    """Give a start a certain link to each accepted answer, and have it deny the rejected ones.

    Of two verdicts that disagree, the later wins. One on a record that is obsolete, or that the
    walk was not asked to climb from, waits.
    """
    walk, facts = start.walk, start.walk.facts
    accepted: dict[int, Verdict] = {}
    rejected: dict[int, Verdict] = {}
    for verdict in (each for each in verdicts if each.is_on_answer):
        if (node := facts.node(verdict.record)) is None or not facts.presence[node]:
            continue
        if verdict.decision == ACCEPT:
            if verdict.replace:
                kind, above = facts.traits[node].kind, facts.ancestors([node])
                rivals = (n for n, traits in enumerate(facts.traits) if traits.kind == kind)
                rejected |= dict.fromkeys((n for n in rivals if n not in above), verdict)
                accepted = {n: v for n, v in accepted.items() if n not in rejected}
            accepted[node] = verdict
            rejected.pop(node, None)
        else:
            rejected[node] = verdict
            accepted = {n: v for n, v in accepted.items() if node not in {n, *facts.ancestors([n])}}
    if not (accepted or rejected):
        return start
    links = [
        certain_link(walk, position, Evidence(ACCEPTED, code="IC", curator=verdict.who))
        for node, verdict in sorted(accepted.items())
        if (position := walk.position(node, facts.automaton.climbing)) is not None
    ]
    acceptance = Start.independent(walk, links)

    def toward(kind: str, rules: Rivals) -> SeedEdges:
        """Put the verdicts first, so that they win among equally certain paths."""
        return acceptance.toward(kind, rules).joined(start.toward(kind, rules))

    return replace(
        start,
        kinds=start.kinds | acceptance.kinds,
        toward=toward,
        denied={**start.denied, **dict.fromkeys(rejected, "a verdict")},
        barred=frozenset(node for node, verdict in rejected.items() if verdict.is_barring),
        accepted=frozenset(facts.ancestors(accepted).union(accepted)),
    )
