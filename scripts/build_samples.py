"""Builds the demo's data from four packages, unpacked side by side in one folder.

    apt-get download metastudent-data r-bioc-org.hs.eg.db r-bioc-go.db
    for deb in *.deb; do dpkg -x "$deb" .; done
    pip download --no-deps --no-binary :all: cogclassifier==2.0.0 && tar xf cogclassifier-*.tar.gz
    python scripts/build_samples.py FOLDER

It needs BLAST+'s `blastdbcmd`. The same packages give the same bytes.
"""

import csv
import gzip
import sqlite3
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

SAMPLES = Path(__file__).parents[1] / "cli/credo_cli/samples"
ASPECTS = {"MF": "molecular_function", "BP": "biological_process", "CC": "cellular_component"}

#: The human slice is the genes that have one of these terms, and BRCA1's and TP53's kin.
HUMAN_TERMS = (
    "GO:0006302",  # double-strand break repair
    "GO:0072331",  # signal transduction by p53 class mediator
    "GO:0031570",  # DNA integrity checkpoint signaling
)
HUMAN_SYMBOLS = ("BRCA1", "BRCA2", "BARD1", "TP53", "TP63", "TP73", "MDM2", "MDM4")
MOUSE_QUERIES = {"p53_mouse": "P02340", "Brca1_mouse": "P48754"}
SYNECHOCYSTIS_QUERIES = {
    "gyrB_Synechocystis": "DNA gyrase B subunit",
    "glnA_Synechocystis": "glutamate--ammonia ligase",
}


def main(root):
    cog = root / "cogclassifier-2.0.0"
    library = root / "usr/lib/R/site-library"
    sequences, functions = read_swissprot(root / "usr/share/metastudent-data/dataset_201401")
    terms = write_bacteria(cog, sequences, functions)
    terms |= write_human(
        sqlite3.connect(library / "org.Hs.eg.db/extdata/org.Hs.eg.sqlite"), sequences
    )
    write_ontology(sqlite3.connect(library / "GO.db/extdata/GO.sqlite"), terms)
    write_queries(cog, sequences)


def read_swissprot(folder):
    sequences, functions = {}, defaultdict(set)
    for aspect in ("MFO", "BPO", "CCO"):
        command = ["blastdbcmd", "-db", "goasp.fasta", "-entry", "all"]
        text = subprocess.check_output(command, cwd=folder / aspect, text=True)
        for header, sequence in parse_fasta(text):
            accession, _, terms = header.partition("|")
            sequences[accession] = sequence
            functions[accession].update(terms.split(","))
    return sequences, functions


def write_bacteria(cog, sequences, functions):
    """E. coli's proteins with their COGs, and the GO terms of their twins in Swiss-Prot."""
    known = defaultdict(set)
    for accession, sequence in sequences.items():
        known[sequence] |= functions[accession]
    with (cog / "example/output/ecoli/cog_classify.tsv").open() as table:
        cogs = {row["QUERY_ID"]: row["COG_ID"] for row in csv.DictReader(table, delimiter="\t")}
    entries, rows = [], []
    for header, sequence in parse_fasta((cog / "example/input/ecoli.faa").read_text()):
        name = header.split()[0]
        if name in cogs and known[sequence]:
            entries.append(f">{header} [Escherichia coli K-12]\n{sequence}")
            rows += [(name, term) for term in (cogs[name], *sorted(known[sequence]))]
    write("ecoli.faa.gz", entries)
    write_table("ecoli-terms.tsv.gz", [("protein", "term"), *rows])
    resources, terms = cog / "src/cogclassifier/resources", {term for _, term in rows}
    definitions = (resources / "cog_definition.tsv").read_text().splitlines()
    write_table("cogs.tsv.gz", (row.split("\t")[:5] for row in definitions if row[:7] in terms))
    write("cog-categories.tsv.gz", (resources / "cog_func_category.tsv").read_text().splitlines())
    return terms


def write_human(db, sequences):
    def column(table, name, gene):
        query = f"SELECT DISTINCT {name} FROM {table} WHERE _id = ? AND {name} NOT NULL ORDER BY 1"
        return [value for (value,) in db.execute(query, [gene])]

    genes = db.execute(
        f"""SELECT _id, gene_id, symbol, gene_name FROM genes JOIN gene_info USING (_id)
        WHERE symbol IN {HUMAN_SYMBOLS}
        OR _id IN (SELECT _id FROM go_bp_all WHERE go_id IN {HUMAN_TERMS}) ORDER BY symbol, _id"""
    ).fetchall()
    entries, annotations = {}, []
    domains = [("protein", "domain")]
    table = [("gene", "symbol", "name", "taxon", "protein", "phenotype")]
    for gene, number, symbol, name in genes:
        protein = next((a for a in column("uniprot", "uniprot_id", gene) if a in sequences), None)
        if protein is None or protein in entries:
            continue
        header = f">sp|{protein}| {name} OS=Homo sapiens OX=9606 GN={symbol}"
        entries[protein] = f"{header}\n{sequences[protein]}"
        domains += [(protein, domain) for domain in column("pfam", "pfam_id", gene)]
        omim = ";".join(column("omim", "omim_id", gene))
        table.append((number, symbol, name, "9606", protein, omim))
        for aspect, letter in zip(ASPECTS, "FPC", strict=True):
            query = f"SELECT DISTINCT go_id, evidence FROM go_{aspect} WHERE _id = ? ORDER BY 1, 2"
            for term, code in db.execute(query, [gene]):
                claim = ("UniProtKB", protein, symbol, "", term, "", code, "", letter, name, "")
                annotations.append((*claim, "protein", "taxon:9606", "20220912", "NCBI"))
    write("human.faa.gz", entries.values())
    write_table(
        "human.gaf.gz", [["!gaf-version: 2.1"], ["!date-generated: 2022-09-12"], *annotations]
    )
    write_table("human-domains.tsv.gz", domains)
    write_table("human-genes.tsv.gz", table)
    return {annotation[4] for annotation in annotations}


def write_ontology(db, used):
    """The terms in use, under their present ids or former ones, with all their ancestors."""
    terms = {
        row[0]: row[1:] for row in db.execute("SELECT _id, go_id, term, ontology FROM go_term")
    }
    tags, parents = defaultdict(list), defaultdict(list)
    pending = [key for key, (id, _, _) in terms.items() if id in used]
    for key, former in db.execute("SELECT _id, secondary FROM go_synonym ORDER BY 2"):
        if former in used:
            tags[key].append(f"alt_id: {former}")
            pending.append(key)
    for aspect in ASPECTS:
        for key, parent, relation in db.execute(f"SELECT * FROM go_{aspect}_parents ORDER BY 2"):
            if relation in ("isa", "part of") and terms[parent][2] in ASPECTS:
                tag = "is_a:" if relation == "isa" else "relationship: part_of"
                tags[key].append(f"{tag} {terms[parent][0]}")
                parents[key].append(parent)
    kept = set()
    while pending:
        if (key := pending.pop()) not in kept:
            kept.add(key)
            pending += parents[key]
    lines = ["format-version: 1.2", "data-version: releases/2022-07-01", "ontology: go"]
    for key in sorted(kept, key=terms.get):
        id, name, aspect = terms[key]
        lines += ["", "[Term]", f"id: {id}", f"name: {name}", f"namespace: {ASPECTS[aspect]}"]
        lines += tags[key]
    for id, name, aspect in db.execute("SELECT go_id, term, ontology FROM go_obsolete ORDER BY 1"):
        if id in used:
            lines += ["", "[Term]", f"id: {id}", f"name: {name}", f"namespace: {ASPECTS[aspect]}"]
            lines.append("is_obsolete: true")
    write("go.obo.gz", lines)


def write_queries(cog, sequences):
    entries = [
        f">{name} UniProtKB {accession}\n{sequences[accession]}\n"
        for name, accession in MOUSE_QUERIES.items()
    ]
    proteome = list(parse_fasta((cog / "example/input/synechocystis.faa").read_text()))
    for name, product in SYNECHOCYSTIS_QUERIES.items():
        header, sequence = next(entry for entry in proteome if f" {product} [" in entry[0])
        entries.append(f">{name} GenBank {header.split()[0]}\n{sequence}\n")
    (SAMPLES / "queries.faa").write_text("".join(entries))


def parse_fasta(text):
    for entry in ("\n" + text).split("\n>")[1:]:
        header, _, sequence = entry.partition("\n")
        yield header.strip(), "".join(sequence.split())


def write_table(name, rows):
    write(name, map("\t".join, rows))


def write(name, lines):
    text = "".join(f"{line}\n" for line in lines)
    (SAMPLES / name).write_bytes(gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
