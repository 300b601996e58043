"""Clusters the loaded sequences, and writes clusters as a table that can be loaded."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from numpy.typing import NDArray

from credo.clusters.alignment import greedy
from credo.clusters.partition import Partition
from credo.clusters.sequences import Sequences
from credo.model import CredoError
from credo.model.contracts import Clusterer
from credo.model.progress import Note, Progress, Step
from credo.portions import portions

#: As in CD-HIT and the paper, sequences of this many residues or fewer are left out.
TOO_SHORT = 10


def make_clusters(
    sequences: Sequences, clusterer: Clusterer, identity: float, threads: int, progress: Progress
) -> Partition:
    """Apply the greedy rule of Chen et al. to the longest sequence of each protein."""
    longest = np.array(sorted(sequences.longest_of_each_id().values()))
    numbers = longest[sequences.lengths[longest] > TOO_SHORT]
    if not len(numbers):
        raise CredoError(f"no loaded protein has more than {TOO_SHORT} residues")
    if short := len(longest) - len(numbers):
        progress(Note(f"Proteins of {TOO_SHORT} residues or fewer join no cluster: {short:,}"))
    progress(Step(label := f"Clustering {len(numbers):,} proteins"))
    with TemporaryDirectory(prefix="credo-") as scratch:
        fasta = sequences.part(numbers, Path(scratch, "proteins.faa")).fasta
        found = []
        for some in portions(clusterer.cluster(fasta, identity=identity, threads=threads), 1_000):
            found += some
            progress(Step(label, len(found), len(numbers)))
    leaders, members = (np.array([row[at] for row in found], np.int64) for at in (0, 1))
    identities = np.array([row.identity for row in found], np.float64)
    if np.isnan(identities).any():
        leaders, identities = greedy(sequences, leaders, members, identity, threads, progress)
    made = Partition.unclustered(len(sequences))
    made.representative[members], made.identity[members] = leaders, identities
    made.rank[members] = leaders != members
    made.names.update((number, "") for number in numbers[made.rank[numbers] == 0].tolist())
    return made


def write_table(
    partition: Partition, similarity: NDArray[np.float64], ids: list[str], path: Path
) -> None:
    """Write the format `cluster-table`, with members in the order of their similarity."""
    order = partition.ranked_by(similarity).in_order
    columns = partition.representative[order], order, partition.identity[order], similarity[order]
    with path.open("w", encoding="utf-8") as table:
        table.write("representative\tmember\tidentity\tsimilarity\n")
        table.writelines(
            f"{ids[leader]}\t{ids[member]}\t{identity:.2f}\t{score:.2f}\n"
            for leader, member, identity, score in zip(*(c.tolist() for c in columns), strict=True)
            if leader in partition.names
        )
