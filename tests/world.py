"""A graph small enough to work out by hand.

molecular_function
  binding ── nucleic acid binding ── DNA binding
  catalytic activity ── kinase activity ── protein kinase activity
"""

import json
import random
from pathlib import Path

import pytest

ROOT, BINDING, CATALYTIC = "GO:0003674", "GO:0005488", "GO:0003824"
NUCLEIC, DNA, KINASE, PROTEIN_KINASE = "GO:0003676", "GO:0003677", "GO:0016301", "GO:0004672"
A, B, C = "P00001", "P00002", "P00003"
FUNCTION = "molecular_function"
#: A profile with round values, which no fit changes.
PLAIN = Path(__file__).with_name("plain.toml")


def term(id, name, *tags, namespace=FUNCTION):
    return "\n".join(["", "[Term]", f"id: {id}", f"name: {name}", f"namespace: {namespace}", *tags])


ONTOLOGY = (
    "format-version: 1.2\ndata-version: small\nontology: go",
    term(ROOT, FUNCTION),
    term(BINDING, "binding", f"is_a: {ROOT}"),
    term(NUCLEIC, "nucleic acid binding", f"is_a: {BINDING}"),
    term(DNA, "DNA binding", f"is_a: {NUCLEIC}", "alt_id: GO:0043566"),
    term(CATALYTIC, "catalytic activity", f"is_a: {ROOT}"),
    term(KINASE, "kinase activity", f"is_a: {CATALYTIC}"),
    term(PROTEIN_KINASE, "protein kinase activity", f"is_a: {KINASE}"),
)
HEADER = ("protein", "term")


def gaf(protein, term, code="IDA", qualifier="enables", name=""):
    claim = ("UniProtKB", protein, protein, qualifier, term, "PMID:1", code, "", "F", name, "")
    return (*claim, "protein", "taxon:9606", "20240101", "UniProt", "", "")


def hit(query, target, bits, evalue="1e-20", identity=50):
    return query, target, identity, 100, 50, 0, 1, 100, 1, 100, evalue, bits


def protein(number, length=150):
    return "".join(random.Random(number).choices("ACDEFGHIKLMNPQRSTVWY", k=length))


def mutant(sequence, share=0.15):
    rng = random.Random(sequence)
    return "".join(rng.choice("ADEKLS") if rng.random() < share else r for r in sequence)


def scores(ranking, kind=FUNCTION):
    return {answer.id: answer.score for answer in ranking.answers if answer.kind == kind}


def near(expected):
    """Twice the default half-width of an interval: about four standard errors."""
    return pytest.approx(expected, abs=0.01)


def contents(db):
    """Every record and every claim, in a form that can be compared."""
    rows = db.cypher("MATCH (r:Record) RETURN labels(r) AS labels, r")
    for row in rows:
        row["labels"].sort()
    rows += db.cypher(
        "MATCH (a)-[l]->(b:Record) WHERE a:Record OR a:Dataset"
        " RETURN coalesce(a.id, a.name) AS a, type(l) AS type, b.id AS b, l"
    )
    rows += db.cypher("MATCH (d:Dataset) RETURN d.name, d.state, d.sha256")
    return sorted(json.dumps(row, sort_keys=True) for row in rows)
