"""Writes rankings back, and reads them again."""

from collections.abc import Callable, Collection, Iterator, Mapping

from credo.model import Attributes, CredoError
from credo.model.ranking import Answer, Ranking, in_order
from credo.model.snapshot import Result, Shown, Snapshot
from credo.store.connection import Transaction
from credo.store.graph import Graph, State
from credo.store.verdicts import judged_since

#: For each attempt at a ranking that new verdicts keep overtaking, whether it is the final one.
ATTEMPTS = (False, False, True)
_AT_ONCE = 500


def write_rankings(
    state: State, results: Mapping[str, Result], settings: Attributes, *, is_final: bool
) -> Callable[[Transaction], set[str]]:
    """Prepare the work that replaces some seeds' rankings, so that it is ready before the lock.

    That work gives the keys of the seeds on which a verdict was given meanwhile. Their rankings
    are left out or, if this attempt `is_final`, are stored as out of date.
    """
    datasets = {dataset["name"]: dataset["key"] for dataset in state.datasets}
    ids: dict[str, int] = {}
    rows: list[Attributes] = [
        {
            "key": key,
            "answers": [[ids.setdefault(a.id, len(ids)), *a[:2], *a[4:]] for a in ranking.answers],
            "snapshot": Snapshot(
                state.profile.label, datasets, support, _shown(ranking, support)
            ).packed(),
            "properties": {
                **settings,
                **ranking.to_dict(),
                "paths": ranking.packed_paths,
                "name": f"ranking of {ranking.seed}",
            },
        }
        for key, (ranking, support) in results.items()
    ]

    def write(transaction: Transaction) -> set[str]:
        overtaken = left_out = judged_since(transaction, state).intersection(results)
        if overtaken and is_final:
            left_out = set(transaction.run("rankings/current", keys=list(overtaken))[0]["keys"])
        kept = [row for row in rows if row["key"] not in left_out]
        transaction.run("rankings/delete", keys=[row["key"] for row in kept])
        ((written,),) = transaction.run("rankings/create", ids=list(ids), rankings=kept)
        if written < len(kept):
            raise replaced_meanwhile(kept[0]["properties"]["batch"])
        if overtaken != left_out:
            transaction.run("rankings/outdate", keys=list(overtaken - left_out))
        return overtaken

    return write


def replaced_meanwhile(batch: str) -> CredoError:
    return CredoError(f"another command replaced the batch {batch} meanwhile")


def read_rankings(
    graph: Graph,
    keys: list[str],
    settings: Attributes | None = None,
    except_kinds: Collection[str] = (),
) -> dict[str, Ranking]:
    """Read stored rankings: with `settings`, only the current ones that were made with those."""
    rows = graph.connection.run(
        "rankings/read",
        keys=keys,
        settings=settings,
        except_kinds=list(except_kinds),
    )
    return {
        key: Ranking(
            answers=in_order(map(Answer._make, answers)), incomplete=tuple(incomplete), **properties
        )
        for key, properties, incomplete, answers in rows
    }


def without_paths(graph: Graph, keys: list[str]) -> set[str]:
    """Tell which rankings were stored with their evidence as text alone."""
    return set(graph.connection.run("rankings/without_paths", keys=keys)[0]["keys"])


def read_snapshots(graph: Graph, keys: list[str]) -> Iterator[tuple[str, Snapshot, Snapshot]]:
    """Yield the previous and the present snapshot of each seed that has both."""
    for start in range(0, len(keys), _AT_ONCE):
        rows = graph.connection.run("rankings/snapshots", keys=keys[start : start + _AT_ONCE])
        for key, before, now in rows:
            yield key, Snapshot.unpack(before), Snapshot.unpack(now)


def hold_snapshots(graph: Graph, keys: list[str], *, held: bool) -> None:
    """While a seed's previous ranking is held, no later one takes its place."""
    graph.connection.run("rankings/hold", keys=keys, held=held)


def _shown(ranking: Ranking, kinds: Collection[str]) -> dict[str, Shown]:
    specific = (a for a in ranking.answers if a.specific and a.kind in kinds)
    return {a.id: Shown(a.kind, a.name, a.evidence) for a in specific}
