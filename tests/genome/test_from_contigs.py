"""From DNA, or from results alone, through Neo4j to files, and with a curator's word."""

import csv
import shutil
from io import StringIO

import pytest
from Bio import SeqIO

import credo
from genome.dna import LAYOUTS, PROTEIN, SPLICED
from genome.genome import NAMES
from world import DNA, KINASE, A, hit


def table(db, **options):
    db.export("table", out := StringIO(), **options)
    return list(csv.DictReader(out.getvalue().splitlines(), delimiter="\t"))


def test_a_genome_is_stored_with_its_batch_and_every_file_has_one_annotation(
    db, cli, write, tmp_path
):
    db.load(
        write("ref.faa", f">sp|{A}|A Catalase OS=Aspergillus niger GN=CAT1", PROTEIN[:-1] + "W")
    )
    models = write("in/genes.gff3", *LAYOUTS["XP_1.1"])
    genome = write("in/fungus.fna", ">s1", SPLICED)
    hits = write("in/hits.tsv", ("ABC_1", A, 98, 60, 1, 0, 1, 60, 1, 60, "1e-30", 120))
    cli(
        "annotate",
        genome,
        "--gff",
        models,
        "--hits",
        hits,
        "--locus-tag",
        "NEW",
        "--out-dir",
        "out",
    )
    assert db.cypher("MATCH (s:Seed) RETURN [s.name, s.contig, s.start, s.end] AS s") == [
        {"s": ["XP_1.1", "s1", 21, 253]}
    ]
    written = {path.name: path.read_text() for path in (tmp_path / "out").iterdir()}
    assert {name for name, text in written.items() if "catalase" in text} == {
        f"fungus.{end}" for end in ("tsv", "html", "faa", "gff3", "gbff", "embl", "tbl")
    }

    shutil.rmtree(tmp_path / "in")
    db.name("NEW_00001", "peroxisomal catalase A")
    db.symbol("XP_1.1", "catA")
    db.export("genbank", out := StringIO(), locus_tag="OTHER")
    said = SeqIO.read(StringIO(out.getvalue()), "genbank").features[-1].qualifiers
    assert [said[name] for name in ("locus_tag", "product", "gene")] == [
        ["OTHER_00001"],
        ["peroxisomal catalase A"],
        ["catA"],
    ]
    (row,) = table(db, locus_tag="OTHER")
    assert [row[name] for name in ("locus_tag", "best_hit", "identity", "coverage")] == [
        "OTHER_00001",
        f"UniProtKB:{A}",
        "98.0",
        "100",
    ]
    db.remove_batch("fungus.fna")
    assert db.cypher("MATCH (n:Genome) RETURN n") == []


def test_results_alone_name_their_proteins_in_their_own_words(db, write):
    def results(name, md5):
        match = (
            "Hamap",
            "MF_00009",
            "Endoribonuclease YbeY [ybeY].",
            1,
            150,
            "30.1",
            "T",
            "01-01-2024",
        )
        return write(name, ("p1", md5 * 32, 156, *match))

    list(db.annotate(hits=results("one.tsv", "a")))
    db.load(write("other.tsv", ("protein", "domain"), (A, "MF_00009")))
    db.unload("other.tsv")
    assert db.rank("p1").best("domain")[0].name == "Endoribonuclease YbeY [ybeY]."
    db.name("p1", "my own")
    list(db.annotate(hits=results("two.tsv", "b")))
    assert [(row["product"], row["gene"]) for row in table(db)] == [
        ("my own", ""),
        ("endoribonuclease YbeY", "ybeY"),
    ]
    with pytest.raises(credo.CredoError, match="came without DNA"):
        db.export("embl", StringIO(), batch="one.tsv")


def test_real_results_give_the_names_of_their_curated_families(db, shared):
    case = shared / "cases/eggnog-and-interproscan"
    list(db.annotate(case / "p55.faa", hits=[case / "egg.tsv", case / "ips.tsv"]))
    found = {each.seed[-5:]: each for each in db.annotations()}
    curated = [x for x in found.values() if str(x.product.source).startswith(("HAMAP", "NCBIfam"))]
    assert len([x for x in curated if "domain-containing" not in x.product.text]) == 29
    assert found["02176"].product.text == "UDP-N-acetylglucosamine 1-carboxyvinyltransferase"
    assert (found["00018"].answers["enzyme"], found["00018"].flags) == ([], ["sources disagree"])
    assert found["00212"].product.text == "prephenate dehydrogenase"


def test_an_accepted_number_replaces_its_rivals_and_need_not_be_loaded(genome, write):
    verdict = genome.accept("G_1", "5.6.2.1", replace=True)
    genome.remove_batch("genome.faa")
    list(
        genome.annotate(
            write("hits.tsv").with_name("genome.faa"),
            hits=write("h.tsv", hit("G_1", "P00002", 200)),
        )
    )
    assert [(a.id, a.score) for a in genome.rank("G_1").best("enzyme")] == [("EC:5.6.2.1", 1)]
    genome.withdraw(verdict.id)
    assert table(genome)[0]["ec"] == "EC:5.6.2.2"
    with pytest.raises(credo.CredoError, match="only an accepted EC number"):
        genome.accept("G_1", DNA, replace=True)


def test_a_gaf_has_the_curators_code_reference_name_and_denial(genome):
    genome.accept("G_2", KINASE, code="ida", reference="pmid: 123", who="Ada L")
    genome.reject("G_1", DNA, negate=True, code="IMP", reference="10.1000/xyz", who="Bo")
    genome.reject("G_3", KINASE)
    genome.export("gaf", out := StringIO())
    rows = [line.split("\t") for line in out.getvalue().splitlines() if line[0] != "!"]
    assert [(r[1], *r[3:7], r[14]) for r in rows if r[14] != "Credo"] == [
        ("G_1", "NOT|enables", DNA, "DOI:10.1000/xyz", "IMP", "Bo"),
        ("G_2", "enables", KINASE, "PMID:123", "IDA", "Ada_L"),
    ]
    assert len(rows) == len({(r[1], r[4]) for r in rows})


def test_many_verdicts_come_from_a_list_a_table_or_an_edited_export(genome, write, tmp_path):
    faulty = write("v.csv", "Protein,Decision,Answer", f"G_1,accept,{KINASE}", "G_9,name,x")
    with pytest.raises(credo.InputError, match="line 3: no seed is named 'G_9'"):
        genome.apply_verdicts(faulty)
    assert genome.verdicts() == []

    genome.apply_verdicts(write("list.txt", "# checked", *NAMES[:2]), accept=KINASE, why="assay")
    assert all(genome.rank(name).best("molecular_function")[0].score == 1 for name in NAMES[:2])

    genome.export("table", path := tmp_path / "t.tsv")
    with pytest.raises(credo.InputError, match="add the column `new_product`"):
        genome.apply_verdicts(path)
    edits = zip(
        path.read_text().splitlines(), ("new_product", "", "", "", "toxin <b>"), strict=True
    )
    path.write_text("".join(f"{line}\t{edit}\n" for line, edit in edits))
    (verdict,) = genome.apply_verdicts(path)
    assert (verdict.seed, table(genome)[3]["product"]) == ("G_4", "toxin <b>")

    genome.export_verdicts(tmp_path / "v.json")
    genome.withdraw(verdict.id)
    assert table(genome)[3]["product"] == "hypothetical protein"
    (tmp_path / "v.json").write_text((tmp_path / "v.json").read_text().replace("<b>", "B"))
    assert genome.import_verdicts(tmp_path / "v.json") == []
    assert table(genome)[3]["product"] == "toxin B"
