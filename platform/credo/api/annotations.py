"""Reads proteins' annotations, after scoring the rankings that are out of date."""

from collections.abc import Callable, Iterator
from itertools import groupby

from credo.annotation.decision import Decision
from credo.annotation.families import CURATED_DATABASES, FAMILY_KINDS
from credo.annotation.paralogs import Claim, among_paralogs, is_one_genome
from credo.api.rankings import read
from credo.api.upkeep import ranked_proteins
from credo.model.annotation import Annotation, Family
from credo.model.identifiers import prefix_of
from credo.model.progress import Step
from credo.model.ranking import HIT_KINDS, Ranking
from credo.options import Settings
from credo.portions import portions
from credo.reference.organisms import Organisms
from credo.session import Session
from credo.store.provenance import Origins
from credo.store.seeds import Seed
from credo.store.settling import settled_state
from credo.store.verdicts import by_seed, read_verdicts

_AT_ONCE = 200


def annotations(
    session: Session, *, batch: str | None = None, min_score: float = 0.5
) -> list[Annotation]:
    """Give each protein's name, symbol, EC numbers, families, terms and flags, as exports do."""
    least = Settings(min_score=min_score).min_score
    return annotations_of(session, ranked_proteins(session, batch), least)


def annotations_of(
    session: Session, seeds: list[Seed], least: float, see: Callable[[Ranking], None] | None = None
) -> list[Annotation]:
    """Annotate the seeds of whole batches. Whoever wants to `see` the rankings gets all of each."""
    decided: list[Annotation] = []
    pairs = zip(seeds, _claims(session, seeds, least, see), strict=True)
    for _, own in groupby(pairs, key=lambda pair: pair[0].batch):
        (first, *_), claims = zip(*own, strict=True)
        if is_one_genome(claims, has_taxon=bool(first.taxon)):
            decided += among_paralogs(claims)
        else:
            decided += (claim.annotation for claim in claims)
    return decided


def _claims(
    session: Session, seeds: list[Seed], least: float, see: Callable[[Ranking], None] | None
) -> Iterator[Claim]:
    graph = session.graph()
    state, families = settled_state(graph), dict[str, Family]()
    origins, organisms = Origins(graph, state), Organisms(graph, state)
    verdicts = by_seed(v for v in read_verdicts(graph, state) if not v.withdrawn)
    rankings = read(session, seeds, () if see else HIT_KINDS)
    for number, some in enumerate(portions(zip(seeds, rankings, strict=True), _AT_ONCE)):
        session.progress(Step("Reading the rankings", number * _AT_ONCE, len(seeds)))
        proteins = origins.proteins([seed.key for seed, _ in some])
        ids = {a.id for _, ranking in some for a in ranking.answers if a.kind in FAMILY_KINDS}
        families |= origins.families(
            [i for i in ids - families.keys() if prefix_of(i) in CURATED_DATABASES]
        )
        for seed, ranking in some:
            if see:
                see(ranking)
            protein = proteins[seed.key]._replace(
                length=seed.length,
                fault=seed.fault,
                lineage=organisms.lineage(ranking.taxon_id or seed.taxon),
                verdicts=seed.own_verdicts(verdicts.get(seed.name, ())),
            )
            yield Decision(ranking, protein, least, families).claim()
