"""A genome's files, as NCBI's programs, GenomeTools and Biopython take them."""

import re
import subprocess
from collections import defaultdict
from copy import deepcopy
from datetime import date
from io import StringIO

import pytest
from Bio import SeqIO

from credo.export.archive import annotated
from credo.export.decoration import Annotated, decorate
from credo.export.fasta import write_faa, write_fna
from credo.export.feature_table import write_tbl
from credo.export.flat_files import write_flat
from credo.export.gff3 import write_gff3
from credo.export.provenance import Provenance
from credo.model import TextFile
from credo.model.annotation import Annotation, Called
from credo.model.progress import silent
from credo.model.ranking import Answer
from genome.dna import CODING, LAYOUTS, SPLICED, demo_dna, read, row

PROVENANCE = Provenance("1", "default", ("ref.faa",), date(2027, 1, 1))
NAME = "2',3'-cyclic \"nucleotide\" phosphodiesterase"


def annotation(seed, flags=()):
    answers = defaultdict(
        list, enzyme=[Answer("enzyme", 1, "EC:3.1.4.16", "", 0.9, 0, 1, True, "")]
    )
    name = Called(NAME, 0.9, "UniProtKB:P08331")
    return Annotation(seed, "b", name, None, answers, list(flags))


def write_all(contigs, folder):
    """Write every file, with one name for all proteins."""
    proteins = (cds for contig in contigs for _, cds in contig.coding() if cds.protein)
    names = {
        c.protein: annotation(c.protein, ["internal stop"] * ("*" in c.translation))
        for c in proteins
    }

    def final():
        return annotated(deepcopy(contigs), names, "ABC")

    writers = {
        "gff3": lambda out: write_gff3(final(), contigs, names, PROVENANCE, out),
        "genbank": lambda out: write_flat(final(), out, "genbank", PROVENANCE),
        "embl": lambda out: write_flat(final(), out, "embl", PROVENANCE),
        "tbl": lambda out: write_tbl(final(), out),
        "fsa": lambda out: write_fna(final(), out),
        "faa": lambda out: write_faa(final(), out),
    }
    for ending, write in writers.items():
        with (folder / f"out.{ending}").open("w") as out:
            write(out)


def check(folder, program, organism="Escherichia coli"):
    """Have each file read, and give the proteins that they all have."""

    def run(name, *arguments):
        subprocess.run([program(name), *arguments], cwd=folder, check=True, capture_output=True)

    run("gt", "gff3validator", "-typecheck", "so", "out.gff3")
    run(
        "tbl2asn",
        "-i",
        "out.fsa",
        "-M",
        "n",
        "-a",
        "r10k",
        "-l",
        "paired-ends",
        "-V",
        "b",
        "-j",
        f"[organism={organism}]",
    )
    run("asnval", "-i", "out.sqn", "-o", "out.log", "-R", "4")
    assert set(re.findall(r"valid \[(\S+)\]", (folder / "out.log").read_text())) == {
        "SEQ_DESCR.NoPubFound"
    }
    proteins = [str(entry.seq) for entry in SeqIO.parse(folder / "out.faa", "fasta")]
    for ending, format in (("genbank", "genbank"), ("embl", "embl"), ("gbf", "genbank")):
        features = (
            f for entry in SeqIO.parse(folder / f"out.{ending}", format) for f in entry.features
        )
        assert sorted(t for f in features for t in f.qualifiers.get("translation", ())) == sorted(
            proteins
        )
    for ending in ("genbank", "embl", "gff3"):
        assert [cds.translation for cds, _ in read(folder / f"out.{ending}")[1]] == proteins
    return proteins


def test_called_genes_with_partial_ones_a_gap_and_a_circle(write, tmp_path, program):
    dna = demo_dna()[0]
    pieces = (f">k{n}\n{dna[3_001 * n : 3_001 * n + 2_000 + n]}" for n in range(9))
    gapped = dna[40_000:43_000] + "N" * 50 + dna[43_500:46_000]
    path = write(
        "in.fna",
        *pieces,
        ">gapped",
        gapped,
        ">plasmid [topology=circular]",
        dna[60_000:70_000] + dna[55_000:60_000],
    )
    contigs, proteins = read(path)
    assert sum(at.is_partial for _, at in proteins) > 9
    assert any(len(cds.parts) == 2 for cds, _ in proteins)
    write_all(contigs, tmp_path)
    assert check(tmp_path, program) == [cds.translation for cds, _ in proteins]
    (first, *_) = (
        f for f in next(SeqIO.parse(tmp_path / "out.embl", "embl")).features if f.type == "CDS"
    )
    assert [first.qualifiers[name] for name in ("locus_tag", "product", "EC_number")] == [
        ["ABC_00001"],
        [NAME],
        ["3.1.4.16"],
    ]
    assert "similar to AA sequence:UniProtKB:P08331" in first.qualifiers["inference"]


def test_a_eukaryotes_genes_and_a_broken_one(write, tmp_path, program):
    rows = (
        *LAYOUTS["g1.t1"],
        row("CDS", 301, 483, "ID=broken", 0),
        row("snoRNA", 490, 560, "ID=r;product=U3"),
    )
    dna = SPLICED + CODING[:30] + "TGA" + CODING[33:] + "C" * 100
    contigs, _ = read(write("in.fna", ">s1", dna), write("in.gff", *rows))
    write_all(contigs, tmp_path)
    assert len(check(tmp_path, program, "Aspergillus niger")) == 1
    text = (tmp_path / "out.genbank").read_text()
    assert "join(11..120,171..263)" in text and "/pseudo\n" in text and '"snoRNA"' in text


def test_prokkas_genome_keeps_its_rnas(shared, tmp_path, program):
    contigs, proteins = read(shared / "genomes/MGYG000500002.gff.gz")
    small = [contig for contig in contigs if len(contig.dna) < 300_000]
    keys = [each.key for contig in small for gene in contig.features for each in gene.walk()]
    assert len(proteins) == 2346 and {"tRNA", "rRNA"} < set(keys)
    write_all(small, tmp_path)
    assert len(check(tmp_path, program)) == keys.count("CDS")
    assert (tmp_path / "out.tbl").read_text().count("\ttRNA\n") == keys.count("tRNA")


def decorated(path, name, **options):
    proteins = {name: Annotated(annotation(name), 60)}
    decorate(TextFile(path), proteins, PROVENANCE, out := StringIO(), silent, **options)
    return [line.split("\t")[8] for line in out.getvalue().splitlines() if "\tCDS\t" in line]


@pytest.mark.parametrize("name", LAYOUTS)
def test_each_part_of_a_cds_is_decorated_in_any_layout(name, write):
    found = decorated(write("in.gff3", *LAYOUTS[name]), name)
    assert len(found) == 2 and all("credo_ec=3.1.4.16" in each for each in found)


@pytest.mark.parametrize(
    ("given", "is_filled"),
    [("", True), (";product=hypothetical protein", True), (";product=kinase", False)],
)
def test_only_a_product_that_says_nothing_is_filled(given, is_filled, write):
    path = write("in.gff3", "##gff-version 3", row("CDS", 1, 183, f"ID=a{given};note=x", 0))
    (attributes,) = decorated(path, "a", fill_product=True)
    products = re.findall(r";product=([^;]*)", attributes)
    assert (
        products == [NAME.replace(",", "%2C") if is_filled else "kinase"] and "note=x" in attributes
    )
