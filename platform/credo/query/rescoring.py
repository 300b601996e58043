"""Scores stored seeds again, be they sequences, queries or expanded ones."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from credo.model.ranking import Ranking
from credo.options import Settings
from credo.pipeline.distributed import executor_for
from credo.pipeline.executors import score_all
from credo.pipeline.scorer import Scorer
from credo.query.explorer import Explorer
from credo.session import Session
from credo.store.provenance import Origins
from credo.store.seeds import Seed


def rescore(
    session: Session,
    seeds: list[Seed],
    options: Mapping[str, Any],
    *,
    keep_settings: bool,
    scheduler: str | None = None,
) -> Iterator[Ranking]:
    """Yield each new ranking. With `keep_settings`, an option that is not given stays as it was."""
    graph, alike = session.graph(), defaultdict[Settings, list[Seed]](list)
    about = Origins(graph, graph.state()).seeds(
        [seed.key for seed in seeds] if keep_settings else []
    )
    for seed in (seed for seed in seeds if seed.key in about or not keep_settings):
        alike[Settings.of(about[seed.key].settings if keep_settings else {}, options)].append(seed)
    for settings, some in alike.items():
        plain = [seed._replace(current=False) for seed in some if not seed.explored]
        scorer = Scorer(graph, session.indexes, settings, len(plain))
        if plain:
            with executor_for(scorer, scheduler, session.workspace) as executor:
                yield from score_all(scorer, executor, plain)
        yield from Explorer(scorer).score([seed for seed in some if seed.explored])
