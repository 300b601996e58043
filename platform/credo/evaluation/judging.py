"""Compares Credo's rankings, and the baselines', with what is known."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence

import numpy as np

from credo.evaluation import measures
from credo.evaluation.baselines import FREQUENCY, Prediction, baselines
from credo.evaluation.cases import Case
from credo.evaluation.measures import Calibration, Curves, Scored
from credo.evaluation.results import CREDO, FINDINGS, Curve, Evaluation, Figure
from credo.evaluation.study import Opened, Study
from credo.model import CredoError
from credo.model.ranking import BACKGROUND, Ranking

#: Nothing lower than the first cut can change a measure.
LOWEST = 1 / measures.CUTS


class _Record:
    """All that was known and predicted of one kind."""

    def __init__(self) -> None:
        self.known: list[set[str]] = []
        self.predicted: dict[str, list[Prediction]] = defaultdict(list)


def judge(
    study: Study,
    cases: Sequence[Case],
    rank: Callable[[Opened], Ranking],
    rng: int,
) -> Evaluation:
    """A protein of which nothing of a kind is known is left out for that kind."""
    records: dict[str, _Record] = defaultdict(_Record)
    parents: dict[str, set[str]] = {}
    filed: dict[str, set[str]] = {}
    for opened in study.open(cases, "Evaluating"):
        ranking, facts = rank(opened), opened.start.walk.facts
        for kind, known in opened.known.items():
            records[kind].known.append(known)
            predictions = {CREDO: _of(ranking, kind), **baselines(opened, kind)}
            if FREQUENCY in predictions:
                predictions[FINDINGS] = _of(ranking, kind, BACKGROUND)
            for method, prediction in predictions.items():
                records[kind].predicted[method].append(prediction)
            for id in known.union(*(p.scores for p in predictions.values())).difference(parents):
                # A ranking that is out of date may have answers to which nothing leads now.
                parents[id] = set()
                if (node := facts.node(id)) is not None:
                    above = facts.targets(node, *study.schema.upward_links)
                    parents[id] = {facts.ids[n] for n in above if facts.kind[n] == facts.kind[node]}
                    if categories := facts.targets(node, "IN_CATEGORY"):
                        filed[id] = {facts.ids[category] for category in categories}
    if not records:
        raise CredoError("the known annotations are all obsolete terms or roots")
    order = {kind: number for number, kind in enumerate(study.schema.kinds)}
    figures, curves = list[Figure](), list[Curve]()
    for kind in sorted(records, key=order.__getitem__):
        for some, curve in _measure(kind, records[kind], parents, filed, rng):
            figures += some
            curves.append(curve)
    return Evaluation(tuple(figures), tuple(curves))


def accretion(known: Sequence[set[str]], parents: Mapping[str, set[str]]) -> dict[str, float]:
    """Give the bits that each term adds to its parents, going by the proteins that are judged.

    One protein with every term is added, so that a term which none of them has is not infinite.
    """
    having: dict[str, set[int]] = defaultdict(set)
    for number, terms in enumerate(known):
        for term in terms:
            having[term].add(number)
    with_parents = Counter(
        {
            term: len(set.intersection(*(having[p] for p in above))) if above else len(known)
            for term, above in parents.items()
        }
    )
    return {t: math.log2((with_parents[t] + 1) / (len(having[t]) + 1)) for t in parents}


def _of(ranking: Ranking, kind: str, but_for: str | None = None) -> Prediction:
    scores = {a.id: a.score for a in ranking.answers if a.kind == kind and a.basis != but_for}
    return Prediction(scores, [answer.id for answer in ranking.best(kind) if answer.rank == 1])


def _measure(
    kind: str,
    record: _Record,
    parents: Mapping[str, set[str]],
    filed: Mapping[str, set[str]],
    rng: int,
) -> Iterator[tuple[list[Figure], Curve]]:
    known, size = record.known, len(record.known)
    bits, counts = accretion(known, parents), measures.resamples(size, rng)
    known_bits = np.array([math.fsum(bits[term] for term in terms) for terms in known])
    for method, predictions in record.predicted.items():
        rows = [
            (number, score, term in known[number], bits[term])
            for number, prediction in enumerate(predictions)
            for term, score in prediction.scores.items()
            if score >= LOWEST
        ]
        protein, score, right, weight = np.array(rows, float).reshape(-1, 4).T
        scored = Scored(protein.astype(np.intp), score, right > 0)
        curves = Curves(scored, np.array([len(terms) for terms in known], float))
        weighted, calibration = Curves(scored, known_bits, weight), Calibration(scored, size)
        pairs = list(zip(predictions, known, strict=True))
        top = np.array([_share_right(p.first, terms, {}) for p, terms in pairs])
        values = {
            "fmax": curves.f(counts).max(axis=1),
            "weighted_fmax": weighted.f(counts).max(axis=1),
            "smin": weighted.distance(counts).min(axis=1),
            "aupr": curves.area(counts),
            "top1": measures.mean(top, counts),
            "coverage": measures.mean(1.0 - np.isnan(top), counts),
            "calibration_error": calibration.error(counts),
        }
        if kind == "cog" and filed:
            agreement = np.array([_share_right(p.first, terms, filed) for p, terms in pairs])
            values["top1_category"] = measures.mean(agreement, counts)
        precision, recall = (each[0].tolist() for each in curves.precision_and_recall(counts[:1]))
        points = [point for point in zip(recall, precision, strict=True) if any(point)]
        yield (
            [Figure(kind, method, name, *measures.interval(v), size) for name, v in values.items()],
            Curve(kind, method, points, calibration.bins()),
        )


def _share_right(first: list[str], known: Collection[str], filed: Mapping[str, set[str]]) -> float:
    """Answers that tie share the credit. With `filed`, one in any known category is right."""
    wanted = {each for id in known for each in filed.get(id, [id])}
    right = [not wanted.isdisjoint(filed.get(id, [id])) for id in first]
    return sum(right) / len(right) if right else math.nan
