"""Writes a synthetic Swiss-Prot of the real size and shape, and its companions.

    python benchmarks/synthetic_swissprot.py SWISSPROT FOLDER [ENTRIES]

SWISSPROT is the folder that swissprot.py wrote. The accessions, sequences and GO terms are those of
2014, and mutated copies make up the number. Proteins with the same terms form a family, whose
cross-references, comments and features are drawn from recent entries or made up, at about the
rates of Swiss-Prot in 2025. The result has the bulk of the real file and none of its meaning.
"""

import csv
import gzip
import hashlib
import random
import re
import sys
from collections import defaultdict
from pathlib import Path

from numpy import base_repr
from xopen import xopen

from harness import SHARED

ENTRIES = 573_000
#: For each database of families: its mean number of lines in an entry, and its ids and their count.
FAMILIES = {
    "InterPro": (4.4, "IPR{:06}", 32_000),
    "Pfam": (1.5, "PF{:05}", 18_000),
    "SUPFAM": (1.13, "SSF{:05}", 1_900),
    "FunFam": (0.97, "3.40.50.300:FF:{:06}", 100_000),
    "PANTHER": (0.88, "PTHR{:05}", 60_000),
    "PROSITE": (0.86, "PS{:05}", 2_600),
    "Gene3D": (0.84, "3.40.50.{}", 5_000),
    "CDD": (0.68, "cd{:05}", 15_000),
    "NCBIfam": (0.6, "NF{:06}", 8_000),
    "HAMAP": (0.58, "MF_{:05}", 2_400),
    "SMART": (0.36, "SM{:05}", 1_300),
    "PRINTS": (0.26, "PR{:05}", 2_100),
    "PIRSF": (0.19, "PIRSF{:06}", 3_200),
}
#: The mean number of each of an entry's own cross-references, and a line for a serial number.
OWN = {
    "EMBL": (1.76, lambda n: f"X{n:07}; AA{chr(65 + n % 26)}{n:07}.1; -; Genomic_DNA."),
    "RefSeq": (1.1, lambda n: f"WP_{n:09}.1; NC_{n % 10**6:06}.1."),
    "KEGG": (0.84, lambda n: f"eco:b{n}; -."),
    "STRING": (0.59, lambda n: f"511145.x{n}; -."),
    "GeneID": (0.5, lambda n: f"{n}; -."),
    "PDB": (
        0.6,
        lambda n: f"{1 + n % 7}{base_repr(1296 + n % 45_007, 36)}; X-ray; 2.20 A; A/B=1-99.",
    ),
}
#: The mean number of each other part of an entry. Of the GO terms of 2014, so large a share stays.
RATES = {"citation": 2.3, "comment": 3.6, "feature": 9.4, "DR": 9, "secondary": 0.42, "GO": 0.66}
CODES = ["IEA:InterPro"] * 4 + ["IBA:GO_Central", "IDA:MGI"]
ORGANISMS = 14_800


def count(rng, mean):
    return int(mean + rng.random())


def real_parts():
    """Cut the recent entries into blocks: at most 30 of a kind from one, and none very long."""
    text = gzip.decompress((SHARED / "genomes/uniprot-2025.dat.gz").read_bytes()).decode()
    patterns = {
        "citation": r"^RN   .*\n(?:R[^N]   .*\n)+",
        "comment": r"^CC   -!- (?!FUNCTION|DISEASE).*\n(?:CC    .*\n)*",
        "function": r"^CC   -!- FUNCTION.*\n(?:CC    .*\n)*",
        "feature": r"^FT   \w+ +\d.*\n(?:FT    .*\n)*",
        "DR": r"^DR   (?:AlphaFoldDB|SMR|HOGENOM|OrthoDB|OMA|Proteomes|BioCyc|PaxDb|PIR);.*\n",
        "lineage": r"^(?:OC   .*\n)+",
        "tail": r"^PE   .*\n(?:KW   .*\n)*",
    }
    parts = defaultdict(list)
    for entry in text.split("\n//\n"):
        for kind, pattern in patterns.items():
            parts[kind] += [b for b in re.findall(pattern, entry, re.MULTILINE) if len(b) < 1_100][
                :30
            ]
    return parts


def family_lines(terms, parts, enzymes):
    """Give the lines that the proteins with some GO terms share: their DE, CC, DR and FT."""
    rng = random.Random(" ".join(terms))
    number = rng.randrange(130_000)
    word = "".join(rng.choices("bdglmnprst", k=3)) + rng.choice("aeiou") + "-binding"
    rule = " {ECO:0000255|HAMAP-Rule:MF_00001}" * rng.randrange(2)
    names = f"DE   RecName: Full=Synthetic {word} protein {number % 40}{rule};\n"
    numbers = sorted({enzymes[term] for term in terms if term in enzymes})
    names += "".join(f"DE            EC={each}{rule};\n" for each in numbers)
    gene = "".join(rng.choices("abcdefghilmnprstuv", k=3)) + rng.choice("ABCDE")
    comments = rng.choice(parts["function"]).replace("FUNCTION: ", f"FUNCTION: ({number}) ")
    comments += "".join(rng.sample(parts["comment"], count(rng, RATES["comment"])))
    references = [
        f"DR   GO; {term}; F:a term; {rng.choice(CODES)}.\n"
        for term in terms
        if rng.random() < RATES["GO"]
    ]
    for database, (mean, form, size) in FAMILIES.items():
        # A few families are very large, and most are small.
        for id in sorted({int(size * rng.random() ** 2) for _ in range(count(rng, mean))}):
            references.append(f"DR   {database}; {form.format(id)}; Fam_{id}; 1.\n")
    if rng.random() < 0.59:
        group = rng.choice(["COG{:04}"] * 4 + ["KOG{:04}", "ENOG502{:04}"])
        references.append(f"DR   eggNOG; {group.format(rng.randrange(1, 4_800))}; root.\n")
    features = "".join(
        rng.sample(parts["feature"], count(rng, 2 * rng.random() * RATES["feature"]))
    )
    return f"{names}GN   Name={gene};\n", comments, "".join(references), features


def entry(rng, serial, accession, sequence, family, parts):
    names, comments, references, features = family
    organism = int(ORGANISMS * rng.random() ** 4)
    own = [
        f"DR   {database}; {line(10 * serial + at + 1)}\n"
        for database, (mean, line) in OWN.items()
        for at in range(count(rng, mean))
    ]
    secondary = f" A0A{serial // 1000:03}B{serial % 1000:03};" * count(rng, RATES["secondary"])
    tens = [sequence[at : at + 10] for at in range(0, len(sequence), 10)]
    return "".join(
        [
            f"ID   S{serial}_SYNTH   Reviewed;   {len(sequence)} AA.\n",
            f"AC   {accession};{secondary}\n",
            "DT   01-JAN-2000, integrated into UniProtKB/Swiss-Prot.\n" * 3,
            names,
            f"OS   Synthetica species{organism}.\n",
            parts["lineage"][organism % len(parts["lineage"])],
            f"OX   NCBI_TaxID={5_000_000 + organism};\n",
            *rng.sample(parts["citation"], count(rng, RATES["citation"])),
            comments,
            f"CC   {'-' * 75}\nCC   Synthetic, from parts of UniProt's entries (CC BY 4.0)\n" * 2,
            *own,
            *rng.sample(parts["DR"], count(rng, RATES["DR"])),
            references,
            rng.choice(parts["tail"]),
            features,
            f"SQ   SEQUENCE   {len(sequence)} AA;  1 MW;  0 CRC64;\n",
            *(f"     {' '.join(tens[at : at + 6])}\n" for at in range(0, len(tens), 6)),
            "//\n",
        ]
    )


def proteins(swissprot, size):
    """Yield accessions, sequences and GO terms, with the proteins of one family together."""
    terms = defaultdict(list)
    for protein, term in map(str.split, (swissprot / "full.tsv").open()):
        terms[protein].append(term)
    lines = (swissprot / "full.faa").read_text().split()
    real = [
        (header[1:], sequence) for header, sequence in zip(lines[::2], lines[1::2], strict=True)
    ]
    rng, made = random.Random(0), []
    for number in range(size - len(real)):
        id, sequence = rng.choice(real)
        copy = f"A0A{number // 1000:03}C{number % 1000:03}"
        made.append((copy, sequence.replace("I", "V", 3).replace("D", "E", 3)))
        terms[copy] = terms[id]
    for id, sequence in sorted(rng.sample(real + made, size), key=lambda each: terms[each[0]]):
        yield id, sequence, terms[id]


def write_companions(folder, parts, mappings):
    """Write real files where the shared folder has them, and else stand-ins made from those."""
    copies = {
        "go-basic.obo": "benchmarks/swissprot/go.obo.gz",
        "ec2go": "corpus/external2go/ec2go.gz",
        "cog-24.def.tab": "corpus/cog/cog_definition.tsv.gz",
        "cog-24.fun.tab": "corpus/cog/cog_func_category.tsv",
        "go-taxon-groupings.obo": "genomes/go-taxon-groupings.obo",
    }
    texts = {name: xopen(SHARED / path).read() for name, path in copies.items()}
    named = {number: name.removesuffix(" activity") for number, name, _ in mappings}
    texts["enzyme.dat"] = "".join(f"ID   {n}\nDE   {name}.\n//\n" for n, name in named.items())
    texts["enzclass.txt"] = "".join(f"{n}. -. -.-  Class {n}.\n" for n in range(1, 8))
    texts["kog"] = "".join(f"[R] KOG{n:04} Synthetic group {n}\n" for n in range(1, 4_800))
    constraints, taxa = "", {}
    for kind in ("only", "never"):
        with (SHARED / f"genomes/{kind}_in_taxon.tsv").open() as table:
            for term, _, taxon, label, *_ in list(csv.reader(table, delimiter="\t"))[1:]:
                taxon = taxa[label] = taxon.replace(":Union_", "_Union:")
                constraints += f"[Term]\nid: {term}\nrelationship: {kind}_in_taxon {taxon}\n"
    parents = {"NCBITaxon:1": ("root", "NCBITaxon:1")}
    for lineage in parts["lineage"]:
        parent = "NCBITaxon:1"
        for name in filter(taxa.get, re.findall(r"(\w[\w ]*)[;.]", lineage.replace("OC ", ";"))):
            parents.setdefault(taxa[name], (name, parent))
            parent = taxa[name]
    texts["go-computed-taxon-constraints.obo"] = constraints
    texts["ncbitaxon_import.obo"] = "".join(
        f"[Term]\nid: {id}\nname: {name}\nis_a: {parent}\n"
        for id, (name, parent) in parents.items()
    )
    for name, text in texts.items():
        (folder / name).write_text(text)
    sums = {p.name: hashlib.md5(p.read_bytes()).hexdigest() for p in folder.iterdir()}
    for listing in ("checksums.md5", "RELEASE.metalink"):
        (folder / listing).write_text("".join(f"{md5}  {name}\n" for name, md5 in sums.items()))


def main(swissprot, folder, size=ENTRIES):
    folder.mkdir(exist_ok=True)
    ec2go = xopen(SHARED / "corpus/external2go/ec2go.gz").read()
    mappings = re.findall(r"^EC:(\d\.\d+\.\d+\.\d+) > GO:(.*) ; (GO:\d+)", ec2go, re.MULTILINE)
    enzymes = {term: number for number, _, term in mappings}
    parts, rng, last, written = real_parts(), random.Random(0), None, 0
    with xopen(folder / "uniprot_sprot.dat.gz", "wt", compresslevel=2) as file:
        for serial, (accession, sequence, terms) in enumerate(proteins(swissprot, size)):
            if terms != last:
                last, family = terms, family_lines(terms, parts, enzymes)
            written += file.write(entry(rng, serial, accession, sequence, family, parts))
    write_companions(folder, parts, mappings)
    print(f"{size:,} entries, {written / 1e9:.2f} GB")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:3]), *map(int, sys.argv[3:]))
