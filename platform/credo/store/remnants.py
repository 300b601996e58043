"""Deletes every trace of what was removed or unloaded, from a copy that is about to be dumped.

A live graph keeps these traces for good reasons: an outdated ranking is still served, and `diff`
tells what an unload has cost.
"""

import re
from typing import Any

from credo.model.snapshot import Snapshot
from credo.store.graph import Graph, State
from credo.store.replies import Reply, write_replies
from credo.store.seeds import Seeds

#: The note of a ranking whose answers are left out.
_EMPTIED = "it rested on data that is no longer loaded, so its answers were not dumped"
#: Stands in a verdict's grounds for the lines that are left out, so that `diff` asks for a review.
_UNLOADED = "evidence that is no longer loaded"
_LINE = re.compile(r"(?P<subject>.*) > (?P<denial>NOT )?(?P<target>.*?)(?: \((?P<code>[^()]*)\))?")
_AT_ONCE = 200


def delete_remnants(graph: Graph, state: State, *, staged: str, reference: str) -> None:
    """Clean a settled graph that nothing else is using.

    `staged` is how the batch of a new version's seeds ends, and `reference` marks the seeds that
    have been searched against what is loaded now.
    """
    _delete_partial_batches(graph, staged)
    graph.repeat("remnants/hits", reference=reference, limit=_AT_ONCE)
    _empty_rankings(graph, state)
    _withdraw_replies(graph, state)
    graph.sweep()
    _prune_grounds(graph)
    graph.connection.run("remnants/locks")


def _delete_partial_batches(graph: Graph, staged: str) -> None:
    seeds = Seeds(graph)
    graph.connection.run("remnants/finish_batches", staged=staged)
    for (name,) in graph.connection.run("remnants/staged", staged=staged):
        seeds.delete(name)
    for batch in seeds.batches():
        if not batch.complete:
            seeds.delete(batch.name)
            seeds.forget(batch.name)


def _empty_rankings(graph: Graph, state: State) -> None:
    """Keep an outdated or a previous ranking only if all that it was made from is still loaded."""
    run = graph.connection.run
    # A live source's dataset does not count, as it keeps its key while its replies come and go.
    loaded = set(state.reference_keys)

    def is_stale(packed: bytes | None) -> bool:
        return packed is None or not loaded.issuperset(Snapshot.unpack(packed).datasets.values())

    ((keys,),) = run("seeds/keys")
    for start in range(0, len(keys), _AT_ONCE):
        rows = run("remnants/snapshots", keys=keys[start : start + _AT_ONCE])
        previous = [row["key"] for row in rows if row["before"] and is_stale(row["before"])]
        outdated = [row["key"] for row in rows if not row["current"] and is_stale(row["now"])]
        run("remnants/forget_previous", keys=previous)
        run("remnants/empty_rankings", keys=outdated, note=_EMPTIED)


def _withdraw_replies(graph: Graph, state: State) -> None:
    """Take back what live sources said of removed sequences, which may name their replies."""
    for key, names in graph.connection.run("remnants/replies"):
        write_replies(graph, state, key, {}, [Reply(name, 0, "") for name in names])
        graph.connection.run("remnants/forget_replies", key=key, replies=names)


def _prune_grounds(graph: Graph) -> None:
    run, pruned = graph.connection.run, list[list[Any]]()
    for element, seed, record, has_seed, grounds in run("remnants/grounds"):
        if not has_seed:
            pruned.append([element, None])
            continue
        facts = [_fact(line, seed) for line in map(_LINE.fullmatch, grounds) if line]
        kept = {fact["line"] for fact in facts if not fact["subject"] and fact["target"] == record}
        kept.update(run("remnants/facts", facts=facts)[0]["lines"])
        if kept != set(grounds):
            pruned.append([element, [*sorted(kept), _UNLOADED]])
    run("remnants/set_grounds", verdicts=pruned)


def _fact(line: re.Match[str], seed: str | None) -> dict[str, Any]:
    return {
        "line": line[0],
        "subject": None if line["subject"] == seed else line["subject"],
        "denies": bool(line["denial"]),
        "target": line["target"],
        "evidence": line["code"] or "",
    }
