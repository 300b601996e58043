"""Cuts the tutorial's genome from that of Vibrio cholerae N16961, and calls its genes.

    apt-get download ragout-examples && dpkg -x ragout-examples*.deb FOLDER
    python scripts/build_genome.py FOLDER

It writes the DNA, and the proteins and their positions as another annotator would have left them.
"""

import sys
from pathlib import Path

from build_samples import SAMPLES

from credo.export.fasta import write_entry
from credo.genome.dna import read_dna
from credo.genome.reading import Genome
from credo.model import TextFile
from credo.model.progress import silent

#: Each contig with the first and the last base that it has of chromosome I.
PIECES = {"contig_1": (330_001, 430_000), "contig_2": (2_540_001, 2_600_000)}


def main(folder):
    (source,) = Path(folder).rglob("O1_biovar.fasta.gz")
    chromosome = next(read_dna(TextFile(source))).dna
    with (SAMPLES / "genome.fna").open("w") as out:
        for name, (first, last) in PIECES.items():
            origin = f"Vibrio cholerae N16961 AE003852.1:{first}-{last}"
            write_entry(out, name, origin, chromosome[first - 1 : last])
    genome = Genome(TextFile(SAMPLES / "genome.fna"), prefix="DEMO")
    with (SAMPLES / "genome.faa").open("w") as faa, (SAMPLES / "genome.gff").open("w") as gff:
        gff.write("##gff-version 3\n")
        for contig, proteins in genome.read(silent, threads=1):
            gff.write(f"##sequence-region {contig.name} 1 {len(contig.dna)}\n")
            for cds, at in proteins:
                write_entry(faa, at.locus_tag, "hypothetical protein", cds.translation)
                said = f"ID={at.locus_tag};locus_tag={at.locus_tag};product=hypothetical protein"
                cells = contig.name, "Pyrodigal", "CDS", at.start, at.end, ".", at.strand, cds.phase
                print(*cells, said, sep="\t", file=gff)


if __name__ == "__main__":
    main(*sys.argv[1:])
