"""Says in plain words why a link of a contest is as strong as it is."""

from collections.abc import Collection, Iterator

import numpy as np

from credo.reference.arrays import Floats
from credo.scoring.contest import Contest
from credo.scoring.features import Panel, features_of
from credo.scoring.neighbours import SLIGHT_LEAD, Side
from credo.scoring.parts import NOTHING
from credo.scoring.subgraph import Subgraph
from credo.scoring.transfer import Outcome, weigh
from credo.trust.transfer import Transfer

#: A feature is worth words if it halves the odds, or about doubles them.
_TELLING = 0.7
#: A chance of this much or more needs no excuse.
_SURE = 0.95
_MUCH = 0.2
#: The words for a feature's lowering an annotation's chance.
_DOUBTS = {
    "distance": "the homolog is remote",
    "outvoted": "other homologs lack it",
    "crowd": "such a homolog shares only some of so many annotations",
    "foreign": "the homolog has domains that this protein lacks",
}


def reasons(subgraph: Subgraph, edges: Collection[int]) -> dict[int, tuple[str, ...]]:
    """Give the reasons for those of some edges that a contest has weighed."""
    found = {}
    for first, contest in subgraph.seed_edges.contests:
        if transfer := contest.rules.transfer:
            outcome = weigh(contest.panel, contest.rules, contest.kind)
            homologs = Side.of(contest.panel, contest.panel.is_homolog)
            passing = features_of(homologs.panel, contest.rules.family_odds).passing
            terms = np.zeros((len(contest.annotations), len(passing)))
            terms[homologs.annotations] = passing.T * (
                transfer.weights("passing", contest.kind) or 0
            )
            numbers = {edge: number for number, edge in enumerate(contest.annotations.tolist())}
            for edge in edges:
                if 0 <= edge - first < len(contest.rivals):
                    found[edge] = tuple(_of_rival(contest.panel, outcome, edge - first))
                elif (number := numbers.get(int(subgraph.edges[edge]))) is not None:
                    found[edge] = tuple(_of_annotation(contest, outcome, number, terms[number]))
    return found


def _of_rival(panel: Panel, outcome: Outcome, number: int) -> Iterator[str]:
    is_beside = panel.group == panel.group[number]
    if (count := int(is_beside.sum())) > 1:
        place = 1 + int((outcome.chosen[is_beside] > outcome.chosen[number]).sum())
        rivals = "homologs" if panel.is_homolog[is_beside].all() else "proteins"
        stretch = " for this stretch" if panel.is_homolog[number] else ""
        yield f"number {place} of the {count} {rivals} that compete{stretch}"
    if not panel.is_homolog[number]:
        yield "it counts by its vector alone"
    elif panel.closeness[number]:
        yield "it is a neighbour by embedding too"
    if not panel.is_homolog[is_beside].any() and panel.lead[is_beside].max() <= SLIGHT_LEAD:
        yield "lowered, as a shuffled protein is about as near as any neighbour"
    if panel.missing[number] - panel.missing[is_beside & panel.is_homolog].min(initial=1) >= _MUCH:
        yield "less of it is aligned than of another"
    if panel.qr[is_beside].max() < panel.top[number]:
        yield "another stretch has a stronger homolog"
    if (none := 1 - outcome.chosen[is_beside].sum()) >= _MUCH:
        yield f"with a chance of {none:.0%} none is a true donor"
    if outcome.credence[number] < 0.8 * panel.qs[number]:
        hits = "hit has" if panel.silent[number] == 1 else "hits have"
        yield f"lowered, as {panel.silent[number]:.0f} stronger {hits} no answer of this kind"


def _of_annotation(contest: Contest, outcome: Outcome, number: int, terms: Floats) -> Iterator[str]:
    by_name = dict(zip(Transfer.FEATURES["passing"], terms.tolist(), strict=True))
    telling = sorted(
        (name for name in _DOUBTS if by_name[name] <= -_TELLING), key=by_name.__getitem__
    )
    doubts = [_DOUBTS[name] for name in telling if outcome.passes[number] < _SURE]
    finding = contest.findings.get(number, NOTHING)
    if not contest.panel.is_homolog[contest.panel.donor[number]]:
        if outcome.carried[number] < _SURE:
            yield "lowered, as the hits show that this protein may lack what carries it"
        elif outcome.passes[number] < _SURE:
            yield "lowered, as a neighbour shares only some of what it does"
        return
    if finding.losses:
        doubts[:0] = (f"the homolog's {loss} here" for loss in finding.losses)
    elif finding.placed < 0:
        doubts.insert(0, "the part of the homolog that carries it is not aligned")
    elif outcome.carried[number] < _SURE:
        doubts.insert(0, "only a part of the homolog is aligned")
    if finding.placed > 0:
        yield "the part of the homolog that carries it is aligned"
    if by_name["support"] >= _TELLING:
        yield "other homologs have it too"
    if doubts:
        yield f"lowered, as {' and '.join(doubts)}"
    elif outcome.passes[number] < _SURE:
        yield "lowered, as even a good homolog does not share all that it does"
