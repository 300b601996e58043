import csv
import gzip
import re
import subprocess
from io import StringIO

import pytest

import credo
from genome.genome import HITS, NAMES, OF_B, OF_C, annotate
from world import DNA, HEADER, KINASE, ONTOLOGY, PLAIN, A, B, hit, near, protein

CDS = "contig\tProdigal:2.6\tCDS\t{}\t{}\t.\t+\t0\t{}"
GFF = (
    "##gff-version 3",
    "##sequence-region contig 1 2000",
    "contig\tprokka\tgene\t1\t303\t.\t+\t.\tID=G_1_gene;locus_tag=G_1",
    CDS.format(1, 303, "ID=G_1;Parent=G_1_gene;locus_tag=G_1;product=2%2C3-old name"),
    CDS.format(401, 703, "ID=second;Name=x;locus_tag=G_2;"),
    CDS.format(801, 1103, "ID=G_3;locus_tag=G_3;Ontology_term=GO:0000001"),
    CDS.format(1201, 1503, "ID=G_9;locus_tag=G_9"),
    "##FASTA",
    ">contig",
    "ACGT" * 500,
)


def test_the_table_has_a_row_for_each_protein_and_names_fall_back(genome, cli, tmp_path):
    import pandas

    for name, read in (
        ("t.tsv", pandas.read_table),
        ("t.csv", pandas.read_csv),
        ("t.xlsx", pandas.read_excel),
    ):
        genome.export("table", tmp_path / name)
        table = read(tmp_path / name, index_col="protein")
        assert table["product"].to_dict() == {
            "G_1": "DNA gyrase subunit B",
            "G_2": "hypothetical protein",
            "G_3": "PAS domain-containing protein",
            "G_4": "hypothetical protein",
        }
        row = table.loc["G_1"]
        assert (row.gene, row.ec, row.cog, row.ko) == ("gyrB", "EC:5.6.2.2", "COG0187", "K02470")
        assert row.molecular_function == f"DNA binding ({DNA})"
        assert [row.product_score, row.molecular_function_score] == [near(OF_B + OF_C)] * 2
    cli("export", "table", "-o", "t.tsv.gz")
    assert (
        gzip.decompress((tmp_path / "t.tsv.gz").read_bytes()) == (tmp_path / "t.tsv").read_bytes()
    )
    assert cli("export", "table").stdout == (tmp_path / "t.tsv").read_text()


def test_a_part_of_a_protein_does_not_get_the_wholes_name(genome, write, tmp_path):
    annotate(genome, write, hits=[("G_1", B, 60, 30, 9, 0, 1, 30, 1, 30, "1e-20", 200)])
    genome.export("table", tmp_path / "t.tsv")
    _, name, _, gene, *_ = (tmp_path / "t.tsv").read_text().splitlines()[1].split("\t")
    assert (name, gene) == ("DNA gyrase subunit B domain-containing protein", "")


def exported_name(db, tmp_path):
    db.export("table", tmp_path / "t.tsv")
    return (tmp_path / "t.tsv").read_text().splitlines()[1].split("\t")[1]


def test_a_protein_with_all_of_its_homolog_and_much_more_is_not_named_after_it(
    genome, write, tmp_path
):
    hits = write("long.tsv", ("long", B, 60, 100, 9, 0, 1, 100, 1, 100, "1e-20", 200))
    list(genome.annotate(write("long.faa", ">long", protein(1, 300)), hits=hits))
    genome.remove_batch("genome.faa")
    assert exported_name(genome, tmp_path) == "DNA gyrase subunit B domain-containing protein"


@pytest.mark.parametrize(("identity", "hedge"), [(50, "putative "), (95, "")])
def test_homologs_that_word_a_name_differently_give_it(db, write, tmp_path, identity, hedge):
    names = [
        "transposase",
        *(
            f"{kind} lactate permease".strip()
            for kind in ("", "large inner", "minor outer", "small acidic", "major basic")
        ),
    ]
    db.load(write("r.faa", *(f">p{n} {name}\n{protein(n, 100)}" for n, name in enumerate(names))))
    hits = write(
        "h.tsv",
        *(hit("q", f"p{n}", 200 + 5 * (n == 0), identity=identity) for n in range(len(names))),
    )
    list(db.annotate(write("q.faa", ">q", protein(99, 100)), hits=hits))
    assert exported_name(db, tmp_path) == f"{hedge}lactate permease"


def test_a_curators_name_comes_before_one_that_is_as_sure(genome, write, tmp_path):
    list(
        genome.annotate(
            write("same.faa", ">same", protein(A, 100)), hits=write("h.tsv", hit("same", A, 200))
        )
    )
    genome.remove_batch("genome.faa")
    assert exported_name(genome, tmp_path) == "DNA gyrase subunit A"
    genome.accept("same", "DNA gyrase subunit B")
    assert exported_name(genome, tmp_path) == "DNA gyrase subunit B"


def test_a_spreadsheet_changes_no_name(genome, write, tmp_path):
    from openpyxl import load_workbook

    names = ("=1+1", "SEPT7", "007", "2310009E13", "mar", "a,b")
    annotate(genome, write, names, [hit("=1+1", B, 100)])
    genome.export("table", tmp_path / "t.csv")
    firsts = [line.split(",")[0] for line in (tmp_path / "t.csv").read_text().splitlines()[1:]]
    assert firsts == ["'=1+1", "'SEPT7", "'007", "'2310009E13", "mar", '"a']
    genome.export("table", tmp_path / "t.xlsx")
    cells = load_workbook(tmp_path / "t.xlsx").active["A"][1:]
    assert [(cell.value, cell.data_type) for cell in cells] == [(name, "s") for name in names]


def test_goatools_reads_the_gene_to_go_table(genome, tmp_path):
    from goatools.anno.idtogos_reader import IdToGosReader

    genome.export("gene2go", tmp_path / "go.tsv")
    read = IdToGosReader(tmp_path / "go.tsv").id2gos
    assert read.keys() == {"G_1", "G_3"}
    assert DNA in read["G_1"] and KINASE not in read["G_1"] and KINASE in read["G_3"]


def test_the_gff3_is_valid_and_all_that_it_had_is_untouched(genome, cli, write, program):
    original = write("genome.gff", *GFF)
    said = cli("export", "gff3", "--gff", original, "-o", "out.gff").stderr
    assert "no CDS" in said and "'G_4'" in said
    text = original.with_name("out.gff").read_text()
    subprocess.run([program("gt"), "gff3validator", "-"], input=text, text=True, check=True)
    first, comment, *rest = text.splitlines()
    assert comment.startswith("# ") and "profile plain" in comment
    bare = [re.sub(";credo_product=.*", "", line) for line in (first, *rest)]
    assert bare == [line.removesuffix(";") for line in GFF]
    added = dict(pair.split("=") for pair in rest[2].split("\t")[8].split(";"))
    assert [added[tag] for tag in ("credo_product", "credo_gene", "credo_ec", "Ontology_term")] == [
        "DNA gyrase subunit B",
        "gyrB",
        "5.6.2.2",
        DNA,
    ]
    assert f"credo_go={KINASE}" in rest[4] and "credo" not in rest[1] + rest[5]


@pytest.mark.parametrize(
    ("lines", "complaint"),
    [
        ([">contig", "ACGT"], "not GFF3"),
        ([GFF[0], CDS.format(1, 303, "ID=x").replace("\t", " ")], "line 2: .* nine columns"),
        ([GFF[0], CDS.format(1, 303, "ID=other_1")], "no CDS has a protein's name"),
        ([GFF[0], CDS.format(1, 90, "locus_tag=G_1")], "another genome"),
        ([GFF[0], CDS.format(1, 903, "locus_tag=G_1")], "another genome"),
        ([GFF[0], CDS.format(1, 303, "ID=G_1;credo_product=x")], "give the original"),
    ],
)
def test_a_gff3_that_does_not_fit_is_refused(genome, write, tmp_path, lines, complaint):
    with pytest.raises(credo.InputError, match=complaint):
        genome.export("gff3", tmp_path / "out.gff", gff=write("genome.gff", *lines))
    assert not (tmp_path / "out.gff").exists()


def test_batches_are_listed_summarised_and_removed(genome, cli, write):
    annotate(genome, write, NAMES, HITS[:1], batch="other")
    genome.accept("G_1", KINASE, batch="other")
    assert [batch[:3] for batch in genome.batches()] == [("genome.faa", 4, 4), ("other", 4, 4)]
    summary = genome.summary("genome")
    shares = {share.id: share.share for share in summary.kinds}
    assert (summary.proteins, shares["product"], shares["molecular_function"]) == (4, 0.5, 0.5)
    assert summary.doubts[0].seed == "G_3"
    assert "kind\tproduct\tproduct\t4\t0.5" in cli("batch", "summary").stdout
    assert len(genome.cypher("depends-on", id=f"UniProtKB:{B}", batch="other")) == 0
    with pytest.raises(credo.NotFoundError, match="no batch is named 'othr'"):
        genome.cypher("unannotated", batch="othr")
    cli("batch", "remove", "other")
    assert genome.cypher("MATCH (n:Seed|Ranking|Snapshot) RETURN count(n) AS n") == [{"n": 12}]
    assert [b.name for b in genome.batches()] == ["genome.faa"] and len(genome.verdicts()) == 1


@pytest.mark.parametrize(
    ("length", "stretches", "flags"),
    [
        (150, [(1, 150)], ""),
        (90, [(1, 90)], "fragment"),
        (320, [(1, 150), (171, 320)], "possible fusion; partial"),
        (900, [(1, 150)], "partial"),
    ],
)
def test_what_is_doubtful_is_flagged_and_is_not_asserted_in_a_gaf(
    db, write, length, stretches, flags
):
    db.apply_profile(PLAIN)
    db.load(write("go.obo", *ONTOLOGY), write("t.tsv", HEADER, (A, DNA), (B, DNA)))
    db.load(write("p.faa", f">{A}", protein(1), f">{B}", protein(2)))
    hits = (
        ("q", target, 90, end - start + 1, 9, 0, start, end, 1, end - start + 1, "1e-50", 200)
        for target, (start, end) in zip((A, B), stretches, strict=False)
    )
    list(db.annotate(write("q.faa", ">q", protein(0, length)), hits=write("h.tsv", *hits)))
    db.export("table", table := StringIO())
    db.export("gaf", claims := StringIO())
    assert next(csv.DictReader(table.getvalue().splitlines(), delimiter="\t"))["flags"] == flags
    assert (DNA in claims.getvalue()) == (not flags)
