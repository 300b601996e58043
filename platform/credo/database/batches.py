"""The commands that take a batch as a unit, and that compare rankings with their last."""

from collections import Counter
from collections.abc import Collection, Iterator

from credo.database.rankings import RankingCommands
from credo.model import CredoError
from credo.model.batches import BatchInfo, Change, Diff, Doubt, Review, Share, Summary
from credo.model.errors import excerpt
from credo.scoring.settings import Settings
from credo.store.graph import State
from credo.store.library import run_named
from credo.store.rankings import hold_snapshots, read_snapshots
from credo.store.seeds import Seed
from credo.store.settling import steadily
from credo.store.verdicts import by_seed, read_grounds, read_verdicts

_DOUBTS = 10


class BatchCommands(RankingCommands):
    def batches(self) -> list[BatchInfo]:
        return [BatchInfo(*row) for row in run_named(self._graph(), "batches")]

    def remove_batch(self, batch: str) -> str:
        """Remove a batch with its seeds and rankings, and give its full name. Verdicts stay."""
        return self._batches().remove(batch)

    def summary(self, batch: str | None = None, *, min_score: float = 0.5) -> Summary:
        """Say how much of a batch, or of all proteins, is annotated, and what needs a curator."""
        graph, least = self._graph(), Settings(min_score=min_score).min_score
        seeds = self._proteins(batch)
        batch, size = seeds[0].batch if batch else None, len(seeds)
        rows = run_named(graph, "annotated", batch=batch, min_score=least)
        counts = {row["kind"]: row["proteins"] for row in rows}
        categories = run_named(graph, "cog-categories", batch=batch, min_score=least)
        doubts = [
            Doubt(seed, kind, *answer)
            for kind in ("product", "molecular_function")
            for seed, *answer, _ in run_named(graph, "worth-a-look", batch=batch, kind=kind)
        ]
        doubts.sort(key=lambda doubt: abs(doubt.score - 0.5))
        return Summary(
            ", ".join(dict.fromkeys(seed.batch for seed in seeds)),
            size,
            least,
            tuple(
                Share(kind, kind.replace("_", " "), counts[kind], counts[kind] / size)
                for kind in graph.state().schema.kinds
                if kind in counts
            ),
            tuple(Share(id, name, count, count / size) for id, name, count in categories),
            tuple(doubts[:_DOUBTS]),
        )

    def diff(
        self,
        *seeds: str,
        batch: str | None = None,
        kinds: Collection[str] = (),
        min_change: float = 0.1,
    ) -> Diff:
        """Compare rankings with their previous ones, after scoring those that are out of date."""
        from credo.curation.changes import changes, news

        if not 0 <= min_change <= 1:
            raise CredoError(f"min_change must be from 0 to 1, and is {min_change}")
        self._take_up_drafts()
        graph = self._graph()
        for kind in kinds:
            graph.state().schema.check_kind(kind)
        found = {seed.key: seed for seed in self._batches().find(seeds, batch)}
        self._bring_up_to_date([seed for seed in found.values() if not seed.current])
        order = {kind: place for place, kind in enumerate(graph.state().schema.kinds)}
        compared, told, listed = 0, dict[str, None](), list[Change]()
        for key, before, now in read_snapshots(graph, list(found)):
            seed, compared = found[key], compared + 1
            told |= dict.fromkeys(news(before, now))
            wanted = kinds or order
            own = (c for c in changes(seed, before, now, min_change) if c.kind in wanted)
            listed += sorted(own, key=lambda c: (order[c.kind], -abs(c.after - c.before), c.id))
        hold_snapshots(graph, list(found), held=False)
        among = found.values() if seeds or batch else None
        reviews = steadily(graph, lambda state: tuple(self._reviews(state, among)))
        return Diff(compared, tuple(told), tuple(listed), reviews)

    def _reviews(self, state: State, seeds: Collection[Seed] | None) -> Iterator[Review]:
        """Of several verdicts on one matter the latest counts, so to give one again settles it."""
        from credo.curation.grounds import grounds_of

        graph, kept = self._graph(), read_grounds(self._graph())
        latest = {v.matter: v for v in read_verdicts(graph, state) if not v.withdrawn}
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
        present = grounds_of(graph, state, self._explorer(Settings()), verdicts)
        for verdict in (verdict for verdict in verdicts if verdict.id in present):
            then, now = set(kept[verdict.id]), set(present[verdict.id])
            if then != now:
                yield Review(verdict, tuple(sorted(now - then)), tuple(sorted(then - now)))

    def _proteins(self, batch: str | None, *, are_distinct: bool = False) -> list[Seed]:
        """List the seeds that are sequences, each with a current ranking."""
        self._take_up_drafts()
        seeds = [s for s in self._batches().seeds(batch) if s.checksum]
        if not seeds:
            raise CredoError("no protein has been annotated here; `credo annotate` does that")
        ((name, uses),) = Counter(seed.name for seed in seeds).most_common(1)
        if are_distinct and uses > 1:
            raise CredoError(f"several seeds are named {excerpt(name)}; choose one --batch")
        self._bring_up_to_date([seed for seed in seeds if not seed.current])
        return [seed._replace(current=True) for seed in seeds]
