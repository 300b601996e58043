"""Finds where imported verdicts disagree with the stored ones."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cache

from credo.model.verdict import ACCEPT, BELIEVE, Conflict, Verdict
from credo.store.records import Records


def find_conflicts(
    ours: Iterable[Verdict], theirs: Iterable[Verdict], records: Records, upward: Collection[str]
) -> Iterator[Conflict]:
    stored, imported = _in_force(ours), _in_force(theirs)
    ids = {id for v in (*stored, *imported) for id in (v.subject, v.record) if id}
    primary = {id: group[0] for id, group in records.alias_groups(ids).items()}

    def topic(verdict: Verdict) -> tuple[str | None, ...]:
        if verdict.decision != BELIEVE:
            return verdict.seed, verdict.decision if verdict.is_naming else None
        ends = (id and primary.get(id, id) for id in (verdict.subject, verdict.record))
        return verdict.seed, verdict.link, *ends

    def disagree(one: Verdict, other: Verdict) -> bool:
        if one.is_naming:
            return one.record != other.record
        if one.decision == other.decision:
            return one.belief != other.belief
        accepted, rejected = (one, other) if one.decision == ACCEPT else (other, one)
        return rejected.record in at_or_above(accepted.record)

    @cache
    def at_or_above(record: str) -> set[str]:
        return {record, *records.above([record], upward)}

    by_topic = defaultdict(list)
    for verdict in stored:
        by_topic[topic(verdict)].append(verdict)
    for verdict in imported:
        for other in by_topic[topic(verdict)]:
            if _may_be_of_one_seed(other, verdict) and disagree(other, verdict):
                yield Conflict(other, verdict)


def _in_force(verdicts: Iterable[Verdict]) -> list[Verdict]:
    in_order = sorted(verdicts, key=lambda verdict: verdict.precedence)
    return list({v.matter: v for v in in_order if not v.withdrawn}.values())


def _may_be_of_one_seed(one: Verdict, other: Verdict) -> bool:
    if one.checksum and other.checksum:
        return one.checksum == other.checksum
    return None in (one.batch, other.batch) or one.batch == other.batch
