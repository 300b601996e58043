"""Compares a seed's ranking with its previous one, and says what lies behind each change."""

from collections.abc import Collection, Iterator

from credo.model.batches import Change
from credo.model.snapshot import Snapshot, Support
from credo.store.seeds import Seed

_NONE = Support([], {}, {}, [])
_NAMED = 3


def changes(seed: Seed, before: Snapshot, now: Snapshot, least: float) -> Iterator[Change]:
    """List the answers that are specific in either ranking, and whose score differs by `least`."""
    for id, shown in (before.shown | now.shown).items():
        old, new = (snapshot.support.get(shown.kind, _NONE) for snapshot in (before, now))
        was, score = (support.answers.get(id, (0.0, 0))[0] for support in (old, new))
        if was != score and round(abs(score - was), 5) >= least:
            change = "gained" if not was else "lost" if not score else "moved"
            paths = [each.shown[id].evidence for each in (before, now) if id in each.shown]
            cause = _cause(id, old, new, paths, before.profile != now.profile)
            about = id, shown.name, was, score, cause, shown.evidence
            yield Change(seed.name, shown.kind, change, *about, seed.batch)


def news(before: Snapshot, now: Snapshot) -> Iterator[str]:
    if before.profile != now.profile:
        yield f"the profile was {before.profile}, and is {now.profile}"
    for name in sorted(before.datasets | now.datasets):
        old, new = before.datasets.get(name), now.datasets.get(name)
        if old != new:
            yield f"{name} was {'replaced' if old and new else 'loaded' if new else 'unloaded'}"


def _cause(id: str, old: Support, new: Support, paths: list[str], is_new_profile: bool) -> str:
    if id in new.ruled_out:
        return f"ruled out by {new.ruled_out[id]}"
    if id in old.ruled_out:
        return f"no longer ruled out by {old.ruled_out[id]}"
    if (id in old.accepted) != (id in new.accepted):
        return "accepted by a verdict" if id in new.accepted else "no longer accepted by a verdict"
    was, is_now = old.of(id), new.of(id)
    rivals = set(old.witnesses), set(new.witnesses)
    causes = [
        "the profile has changed" if is_new_profile else "",
        _listed("now supported by", is_now - was),
        _listed("no longer supported by", was - is_now),
        _listed("new rivals:", rivals[1] - rivals[0] - is_now),
        _listed("former rivals:", rivals[0] - rivals[1] - was),
    ]
    if any(causes):
        return "; ".join(filter(None, causes))
    if len(set(paths)) > 1:
        return f"its strongest path was {paths[0]}"
    return _listed("changed annotations of, or belief in,", is_now | was)


def _listed(words: str, ids: Collection[str]) -> str:
    more = f" and {len(ids) - _NAMED} more" if len(ids) > _NAMED else ""
    return f"{words} {', '.join(sorted(ids)[:_NAMED])}{more}" if ids else ""
