from files.reading import SAMPLES
from genome.genome import NAMES, OF_A, OF_B, OF_C, annotate, load_reference
from world import A, B, hit, near, protein, scores

GYRB = "Product:dna_gyrase_subunit_b"


def test_homologs_that_agree_outvote_the_best_hit(genome):
    ranking = genome.rank("G_1")
    assert [(a.name, a.score) for a in ranking.best("product")] == [
        ("DNA gyrase subunit B", near(OF_B + OF_C)),
        ("DNA gyrase subunit A", near(OF_A)),
    ]
    assert scores(ranking, "gene_symbol")["GeneSymbol:gyrB"] == near(OF_B + OF_C)
    for kind, id in (
        ("enzyme", "EC:5.6.2.2"),
        ("cog", "COG:COG0187"),
        ("kegg_ortholog", "KO:K02470"),
    ):
        assert list(scores(ranking, kind)) == [id]
    assert genome.rank("G_2").best("product") == []


def test_a_name_is_explained_and_judged_like_any_answer(genome):
    why = genome.explain("G_1", "DNA gyrase, B chain", without=B)
    assert why.id == GYRB and [hop.name for hop in why.paths] == ["DNA gyrase subunit B"]
    assert genome.accept("G_2", "DNA gyrase subunit B").record == GYRB
    genome.reject("G_1", "gyrB")
    assert list(scores(genome.rank("G_1"), "gene_symbol")) == ["GeneSymbol:gyrA"]
    assert {a.id for a in genome.query("GeneSymbol:gyrA").best("protein")} == {f"UniProtKB:{A}"}


def test_paralogs_that_differ_add_up_to_their_general_name(db, write):
    names = (f">p{n} sensor histidine kinase {s}" for n, s in enumerate(("KdpD", "EnvZ", "PhoR")))
    db.load(write("r.faa", *(f"{name}\n{protein(name, 100)}" for name in names)))
    hits = write("h.tsv", *(hit("q", f"p{n}", 200) for n in range(3)))
    (ranking,) = db.annotate(write("q.faa", ">q", protein(1, 100)), hits=hits)
    assert ranking.best("product")[0].name == "sensor histidine kinase"


def test_names_go_with_their_dataset(db, write):
    load_reference(db, write)
    db.unload("ref.faa")
    assert db.cypher("MATCH (n:Product|GeneSymbol) RETURN n") == []


def test_eggnog_gives_a_symbol_an_ortholog_and_each_pathway_once(db, write):
    load_reference(db, write)
    text = (SAMPLES / "eggnog-mapper.tsv").read_text().replace("\nq1\t", "\nG_1\t")
    results = write("e.tsv", text.replace("ko:K01657\t-", "ko:K01657\tko00400,map00400"))
    annotate(db, write)
    db.load(write("cogs.tsv", ("protein", "term"), (A, "COG0147")))
    (ranking, *_) = db.annotate(results.with_name("genome.faa"), hits=results)
    assert ranking.seed == NAMES[0]
    kinds = ("gene_symbol", "kegg_ortholog", "kegg_pathway")
    assert [a.id for a in ranking.answers if a.kind in kinds] == [
        "GeneSymbol:trpE",
        "KO:K01657",
        "KEGGPathway:map00400",
    ]
