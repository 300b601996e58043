"""Real DNA from the demo, and genes that are made to measure."""

import random
from importlib.resources import files

from Bio.Data.CodonTable import standard_dna_table

from credo.genome.dna import read_dna
from credo.genome.reading import Genome
from credo.model import TextFile
from world import protein

DEMO = files("credo_cli") / "samples" / "genome.fna"
CODONS = {residue: codon for codon, residue in standard_dna_table.forward_table.items()}
PROTEIN = "M" + protein("spliced", 59)
CODING = "".join(map(CODONS.get, PROTEIN)) + "TAA"
#: The gene's exons are 21..120 and 171..253, with ten bases before its start and after its stop.
SPLICED = "C" * 20 + CODING[:100] + "GT" + "C" * 46 + "AG" + CODING[100:] + "C" * 47


def demo_dna():
    return [contig.dna for contig in read_dna(TextFile(DEMO))]


def noise(length, seed=0):
    return "".join(random.Random(seed).choices("ACGT", [3, 2, 2, 3], k=length))


def read(path, gff=None, notes=None, **options):
    """Give a genome's contigs, and each protein's CDS and place."""
    genome = Genome(TextFile(path), [TextFile(gff)] if gff else [], **options)
    pairs = list(genome.read(([] if notes is None else notes).append, threads=2))
    return [contig for contig, _ in pairs], [each for _, proteins in pairs for each in proteins]


def row(type, start, end, attributes, phase=".", strand="+", contig="s1"):
    return contig, "tool", type, start, end, ".", strand, phase, attributes


def transcript(gene, mrna, parent, first, second=None):
    """Give the rows of the spliced gene, from the attributes of each."""
    return [
        row("gene", 11, 263, gene),
        row("mRNA", 11, 263, mrna),
        *(row("exon", *ends, parent) for ends in ((11, 120), (171, 263))),
        row("CDS", 21, 120, first, 0),
        row("CDS", 171, 253, second or first, 2),
    ]


#: The layouts of the usual gene predictors and databases, by their protein's name in FASTA.
LAYOUTS = {
    "g1.t1": transcript(
        "ID=g1",
        "ID=g1.t1;Parent=g1",
        "Parent=g1.t1",
        "ID=g1.t1.CDS1;Parent=g1.t1;",
        "ID=g1.t1.CDS2;Parent=g1.t1;",
    ),
    "m-mRNA-1": transcript(
        "ID=m", "ID=m-mRNA-1;Parent=m", "Parent=m-mRNA-1", "ID=m-mRNA-1:cds;Parent=m-mRNA-1"
    ),
    "ENSP1.3": transcript(
        "ID=gene:G1",
        "ID=transcript:T1;Parent=gene:G1",
        "Parent=transcript:T1",
        "ID=CDS:ENSP1;Parent=transcript:T1;protein_id=ENSP1;version=3",
    ),
    "XP_1.1": transcript(
        "ID=gene-A;locus_tag=ABC_1",
        "ID=rna-XM_1.1;Parent=gene-A;transcript_id=XM_1.1",
        "Parent=rna-XM_1.1",
        "ID=cds-XP_1.1;Parent=rna-XM_1.1;protein_id=XP_1.1;locus_tag=ABC_1",
    ),
    "Sb1.1.p": transcript(
        "ID=Sb1.v3;Name=Sb1",
        "ID=Sb1.1.v3;Name=Sb1.1;Parent=Sb1.v3",
        "Parent=Sb1.1.v3",
        "Parent=Sb1.1.v3",
    ),
}
