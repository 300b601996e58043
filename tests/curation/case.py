"""One query with three homologs, whose odds are 27, 8 and 1, so that their shares are of 37.

A is a protein kinase by experiment (0.9), B a kinase electronically (0.5), and C binds DNA (0.9).
The seed `other` has only C.
"""

from world import DNA, KINASE, ONTOLOGY, PROTEIN_KINASE, A, B, C, gaf, hit, protein

PA, PB, PC = (f"UniProtKB:{id}" for id in (A, B, C))
BY_A, BY_B, BY_C = 0.9 * 27 / 37, 0.5 * 8 / 37, 0.9 * 1 / 37
GAF = "!gaf-version: 2.2"
PROFILE = """
name = "rivals"
rivals = { groups = ["MATCHES", "SIMILAR_TO"], except_kinds = ["protein"] }
[links]
SIMILAR_TO = { qr = "homology" }
HAS_FUNCTION = { qr = "evidence" }
[scales]
homology = { shape = "hill", attribute = "bits", half = 40, power = 3 }
evidence = { shape = "lookup", attribute = "evidence", unknown = 0.5, values = { IDA = 0.9 } }
"""


def load_case(db, write):
    db.apply_profile(write("rivals.toml", PROFILE))
    db.load(
        write("go.obo", *ONTOLOGY),
        write(
            "p.faa",
            *(f">sp|{id}|X Protein {id} OS=Mus musculus\n{protein(id)}" for id in (A, B, C)),
        ),
        write("a.gaf", GAF, gaf(A, PROTEIN_KINASE), gaf(C, DNA)),
        write("b.gaf", GAF, gaf(B, KINASE, "IEA")),
    )


def annotate(db, write, name="q", sequence=protein(1)):  # noqa: B008
    hits = [hit(name, A, 120), hit(name, B, 80), hit(name, C, 40), hit("other", C, 120)]
    fasta = write("q.faa", f">{name} a query\n{sequence}", f">other\n{protein(2)}")
    return list(db.annotate(fasta, hits=write("hits.tsv", *hits)))
