"""Makes up the tutorial's genome from the demo's E. coli proteins, as Prokka would write it.

    python scripts/build_genome.py

Each protein has a random share of its residues changed, up to nearly all. The positions of the
genes mean nothing.
"""

import gzip
import random

from build_samples import SAMPLES, parse_fasta

PROTEINS = 150
RESIDUES = "ACDEFGHIKLMNPQRSTVWY"


def main():
    chance = random.Random(0)
    reference = list(parse_fasta(gzip.decompress((SAMPLES / "ecoli.faa.gz").read_bytes()).decode()))
    entries, features, start = [], [], 101
    for number, (_, sequence) in enumerate(chance.sample(reference, PROTEINS), 1):
        tag, share, end = (
            f"DEMO_{number:05}",
            chance.uniform(0.1, 0.8),
            start + 3 * len(sequence) + 2,
        )
        changed = (chance.choice(RESIDUES) if chance.random() < share else r for r in sequence)
        entries.append(f">{tag} hypothetical protein\n{''.join(changed)}\n")
        attributes = f"ID={tag};locus_tag={tag};product=hypothetical protein"
        features.append(f"contig_1\tmade_up\tCDS\t{start}\t{end}\t.\t+\t0\t{attributes}\n")
        start = end + 101
    (SAMPLES / "genome.faa").write_text("".join(entries))
    header = f"##gff-version 3\n##sequence-region contig_1 1 {start}\n"
    (SAMPLES / "genome.gff").write_text(header + "".join(features))


if __name__ == "__main__":
    main()
