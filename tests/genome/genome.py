"""A genome of four proteins. The first has three homologs, two of which agree on its name."""

from world import DNA, HEADER, KINASE, ONTOLOGY, PLAIN, A, B, C, hit, protein

D = "P00004"
REFERENCE = (
    f">sp|{A}|A DNA gyrase subunit A OS=Bacillus subtilis GN=gyrA\n{protein(A, 100)}",
    f">{B} 5.6.2.2~~~gyrB~~~DNA gyrase, B chain~~~COG0187\n{protein(B, 100)}",
    f">sp|{C}|C DNA gyrase subunit B OS=Escherichia coli GN=GyrB\n{protein(C, 100)}",
    f">{D} hypothetical protein\n{protein(D, 100)}",
)
NAMES = ("G_1", "G_2", "G_3", "G_4")
HITS = (hit("G_1", A, 120), hit("G_1", B, 119), hit("G_1", C, 118), hit("G_2", D, 400))
#: Their odds are (bits / 40) cubed.
OF_A, OF_B, OF_C = (bits**3 / (40**3 + 120**3 + 119**3 + 118**3) for bits in (120, 119, 118))


def load_reference(db, write):
    db.apply_profile(PLAIN)
    db.load(
        write("go.obo", *ONTOLOGY),
        write("ref.faa", *REFERENCE),
        write("terms.tsv", HEADER, (A, KINASE), (B, DNA), (C, DNA), (B, "K02470")),
        write("pfam2go", "Pfam:PF00989 PAS > GO:kinase activity ; GO:0016301"),
    )


def annotate(db, write, names=NAMES, hits=HITS, **options):
    fasta = write("genome.faa", *(f">{name}\n{protein(n, 100)}" for n, name in enumerate(names)))
    domains = write("domains.tsv", ("protein", "domain"), (names[2], "PF00989"))
    return list(db.annotate(fasta, hits=[write("hits.tsv", *hits), domains], **options))
