"""Which proteins to embed first, so that a part of the work gives most of its use."""

from collections import Counter
from collections.abc import Iterable

from credo.store.donors import Donor

#: An annotation from an experiment is worth so many others.
_EXPERIMENT = 4


def worth(donor: Donor) -> int:
    return len(donor.terms) + (_EXPERIMENT - 1) * donor.experiments


def distinct(donors: Iterable[Donor]) -> list[Donor]:
    """Keep the best-annotated protein of each sequence, in the order of their checksums."""
    ranked = sorted(donors, key=lambda donor: (worth(donor), donor.id))
    best = {donor.checksum: donor for donor in ranked}
    return [best[checksum] for checksum in sorted(best)]


def most_useful_first(donors: Iterable[Donor]) -> list[Donor]:
    """Order proteins by their annotations for each residue, less for each one like them before.

    Proteins are alike if they are in one cluster, or have the very same annotations.
    """
    seen, value = Counter[object](), dict[str, float]()
    ranked = sorted(donors, key=lambda donor: (-worth(donor) / donor.length, donor.checksum))
    for donor in ranked:
        groups = [frozenset(donor.terms), *donor.clusters]
        seen.update(groups)
        value[donor.id] = worth(donor) / donor.length / max(map(seen.__getitem__, groups)) ** 2
    return sorted(ranked, key=lambda donor: -value[donor.id])
