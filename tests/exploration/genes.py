"""Three genes, small enough to work out by hand.

KIN1 (human) encodes A and its isoform B. Kin1 (mouse) encodes C. BND2, once called KIN1, encodes D.
"""

from world import DNA, KINASE, ONTOLOGY, PROTEIN_KINASE, A, B, C, gaf, protein

D = "P00004"
HUMAN, MOUSE, OTHER = "NCBIGene:1", "NCBIGene:2", "NCBIGene:3"
DOMAIN = "Pfam:PF00069"


def uniprot(*accessions):
    return [f"UniProtKB:{accession}" for accession in accessions]


def gene_info(number, taxon, symbol, synonyms, name):
    start = (taxon, number, symbol, "-", synonyms, "-", "1", "-", name, "protein-coding")
    return (*start, symbol, name, "O", "-", "20240101", "-")


def files(write):
    names = {A: "Tyrosine kinase one", B: "Hexokinase, short", C: "Kinase one", D: "Binder"}
    return [
        write("go.obo", *ONTOLOGY),
        write("p.faa", *(f">sp|{id}|X {name}\n{protein(id)}" for id, name in names.items())),
        write(
            "gene_info",
            gene_info(1, 9606, "KIN1", "-", "kinase 1"),
            gene_info(2, 10090, "Kin1", "-", "kinase 1"),
            gene_info(3, 9606, "BND2", "KIN1|B-2", "binder 2"),
        ),
        write(
            "genes.tsv",
            ("gene", "protein", "phenotype"),
            (1, f"{A};{B}", "113705"),
            (2, C, "-"),
            (3, D, "-"),
        ),
        write(
            "a.gaf",
            "!gaf-version: 2.2",
            gaf(A, PROTEIN_KINASE, "IDA"),
            gaf(B, PROTEIN_KINASE, "IEA"),
            gaf(C, KINASE, "IEA"),
            gaf(D, DNA, "IDA"),
        ),
        write("domains.tsv", ("protein", "domain"), (A, DOMAIN), (B, DOMAIN), (C, DOMAIN)),
    ]


def load_genes(db, write):
    db.apply_profile(write("profile.toml", PROFILE))
    db.load(*files(write))


PROFILE = """
name = "round"
[links]
HAS_FUNCTION = { qr = ["evidence", "qualifier"] }
HAS_DOMAIN = { qr = 0.8 }
SIMILAR_TO = { qr = 0.7 }
[scales.evidence]
shape = "lookup"
attribute = "evidence"
unknown = 0.5
values = { IDA = 0.9 }
[scales.qualifier]
shape = "lookup"
attribute = "qualifier"
unknown = 0.0
values = { enables = 1.0 }
"""
