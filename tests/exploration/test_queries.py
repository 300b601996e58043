import csv
import io

import pytest

import credo
from exploration.genes import DOMAIN, HUMAN, MOUSE, OTHER, D, files, gene_info, uniprot
from world import (
    CATALYTIC,
    DNA,
    KINASE,
    NUCLEIC,
    PROTEIN_KINASE,
    ROOT,
    A,
    B,
    C,
    gaf,
    near,
    protein,
    scores,
)

PA, PB, PC, PD = uniprot(A, B, C, D)
PFAM2GO = f"Pfam:PF00069 Pkinase > GO:protein kinase activity ; {PROTEIN_KINASE}"
GENE2GO = "#tax_id\tGeneID\tGO_ID\tEvidence\tQualifier\tGO_term\tPubMed\tCategory"


def gene2go(gene, term, code="IDA", qualifier="enables"):
    return 9606, gene, term, code, qualifier, "x", "-", "Function"


def test_a_gene_gets_its_proteins_functions_domains_and_diseases_each_counted_once(genes, write):
    genes.load(write("gene2go", GENE2GO, gene2go(1, PROTEIN_KINASE)), write("pfam2go", PFAM2GO))
    ranking = genes.query("NCBIGene:1")
    assert scores(ranking, "protein") == {PA: 1, PB: 1}
    assert scores(ranking) == near({PROTEIN_KINASE: 0.9, KINASE: 0.9, CATALYTIC: 0.9})
    assert scores(ranking, "domain") == near({DOMAIN: 0.8})
    assert scores(ranking, "phenotype") == {"OMIM:113705": 1}
    assert (ranking.stopped, ranking.incomplete) == ("exhausted", ())
    assert genes.rank("NCBIGene:1") == ranking


def test_a_term_gets_what_has_it_or_a_term_below_scored_as_the_other_way_round(genes, write):
    genes.load(write("gene2go", GENE2GO, gene2go(1, PROTEIN_KINASE), gene2go(1, KINASE, "IEA")))
    found = scores(genes.query(KINASE), "protein")
    assert found == near({PA: 0.95, PB: 0.95, PC: 0.5})
    assert found == near({id: scores(genes.query(id))[KINASE] for id in found})
    assert scores(genes.query(ROOT), "protein").keys() == {PA, PB, PC, PD}
    assert scores(genes.query(NUCLEIC), "gene") == near({OTHER: 0.9})


def test_a_denial_voids_the_annotations_of_its_own_record_only(genes, write):
    genes.load(write("not.gaf", "!gaf-version: 2.2", gaf(A, KINASE, qualifier="NOT|enables")))
    assert scores(genes.query(A)) == {}
    assert scores(genes.query(PROTEIN_KINASE), "protein") == near({PB: 0.5})
    assert scores(genes.query("Protein:name~kinase"))[PROTEIN_KINASE] == near(0.25)
    assert scores(genes.query(HUMAN))[PROTEIN_KINASE] == near(0.5)


def test_each_way_of_matching_has_its_probability(genes):
    for query, kind, expected in [
        ("Gene:symbol=KIN1", "gene", {HUMAN: 1, MOUSE: 0.9, OTHER: 0.6}),
        ("gene: symbol = \u2019KIN1\u2019, taxon=NCBITaxon:9606", "gene", {HUMAN: 1, OTHER: 0.6}),
        ("Gene:symbol=b-2", "gene", {OTHER: 0.6}),
        ("Gene:symbol~kin", "gene", {HUMAN: 0.5, MOUSE: 0.5, OTHER: 0.3}),
        ("Gene:taxon=10090", "gene", {MOUSE: 1}),
        ("Gene:id=GeneID:3", "gene", {OTHER: 1}),
        ("Gene:3", "gene", {OTHER: 1}),
        ("BND2", "gene", {OTHER: 1}),
        ("Protein:name~kinase", "protein", {PA: 0.5, PB: 0.5, PC: 0.5}),
        ("Protein:name~one tyrosine", "protein", {PA: 0.5}),
        ("Protein:name=Hexokinase, short,length=150", "protein", {PB: 1}),
        (f"sp|{D}|X", "protein", {PD: 1}),
        ("GO:0043566", "protein", {PD: 0.9}),
        ("dna binding", "protein", {PD: 0.81}),
        ("PF00069", "protein", {PA: 0.8, PB: 0.8, PC: 0.8}),
        ("OMIM:113705", "protein", {PA: 1, PB: 1}),
    ]:
        assert scores(genes.query(query), kind) == near(expected), query


def test_mistakes_get_a_suggestion(genes):
    for query, message in [
        ("Gen:symbol=KIN1", "no type 'Gen'; did you mean Gene?"),
        ("Gene:symbl=KIN1", "attribute 'symbl'; did you mean symbol?"),
        ("symbol=KIN1", "names no type"),
        ("Gene:symbol=", "symbol is given no value"),
        ("Gene:=KIN1", "is not a constraint"),
        (f"Gene:UniProtKB:{A}", "is a Protein"),
        (" ", "the query is empty"),
        ("x" * 3000, "at most 2,000 characters"),
    ]:
        with pytest.raises(credo.CredoError) as refusal:
            genes.query(query)
        assert message in str(refusal.value)


def test_no_match_says_so_and_stores_nothing(genes):
    assert genes.query("Gene:symbol=NONE").note == "no Gene matches"
    assert "none is loaded" in genes.query("Cog:name~x").note
    assert "no record has" in genes.query("P99999").note
    assert "the type Gene?" in genes.query("Gen:KIN1").note
    assert "commas" in genes.query("Gene:symbol=KIN1 AND taxon=9606").note
    assert genes.cypher("MATCH (s:Seed) RETURN s") == []


def test_text_stays_text(genes, write):
    names = ['a" OR name:*', "x') DELETE n //", "back\\", "(+)-1,4 [b] ^~", "--", "\u03b2\u03b3"]
    rows = [gene_info(10 + n, 9606, name, "-", name) for n, name in enumerate(names)]
    genes.load(write("odd/gene_info", *rows))
    for n, name in enumerate(names):
        for query in (f"Gene:symbol={name}", f"Gene:name~{name}"):
            assert scores(genes.query(query), "gene") == {f"NCBIGene:{10 + n}": 1}, query


def test_a_symbol_joins_a_gene_and_a_protein_of_one_taxon(genes, write, notes):
    headers = ["P00005|X a OX=9606 GN=BND2", "P00006|X b OX=7227 GN=BND2", "P00007|X c GN=LONE"]
    genes.load(write("more.faa", *(f">sp|{header}\n{protein(header)}" for header in headers)))
    assert scores(genes.query(OTHER), "protein") == near({PD: 1, "UniProtKB:P00005": 0.9})
    assert scores(genes.query("P00005"), "gene") == near({OTHER: 0.9})
    assert scores(genes.query("Gene:symbol=LONE"), "protein") == {"UniProtKB:P00007": 1}
    assert "No loaded gene matches, so proteins that do are used" in notes


def test_a_key_goes_before_a_symbol_and_isoforms_count_once_without_their_gene(genes, write):
    headers = [
        f"P0000{n}|X a OX=9606 GN={symbol}" for n, symbol in enumerate(("BND2", "ISO", "ISO"), 5)
    ]
    genes.load(
        write("more.faa", *(f">sp|{header}\n{protein(header)}" for header in headers)),
        write("keys.tsv", ("gene", "protein"), (9, "P00005")),
        write("iso.tsv", ("protein", "domain"), ("P00006", DOMAIN), ("P00007", DOMAIN)),
    )
    assert scores(genes.query(OTHER), "protein") == {PD: 1}
    assert scores(genes.query("Gene:symbol=ISO"), "domain") == near({DOMAIN: 0.8})


def test_a_query_is_a_seed_that_is_scored_again_after_a_load(genes, write):
    genes.query("Gene:symbol=BND2")
    genes.query("Gene:symbol=BND2")
    genes.load(write("new/gene_info", gene_info(4, 7227, "BND2", "-", "binder")))
    assert not genes.rank("Gene:symbol=BND2").current
    (ranking,) = genes.score(outdated=True)
    assert scores(ranking, "gene") == {OTHER: 1, "NCBIGene:4": 1}
    assert scores(ranking)[DNA] == near(0.9)
    rows = genes.cypher("MATCH (s:Seed)-[l:MATCHES]->(g) RETURN s.query, l.qr, g.id ORDER BY g.id")
    assert [tuple(row.values()) for row in rows] == [
        ("Gene:symbol=BND2", 1, id) for id in (OTHER, "NCBIGene:4")
    ]


def test_the_order_of_loading_changes_nothing(genes, write):
    ask = lambda: [genes.query(q, max_records=3) for q in ("Gene:symbol=KIN1", CATALYTIC)]  # noqa: E731
    first = ask()
    for dataset in genes.datasets():
        genes.unload(dataset["name"])
    genes.load(*reversed(files(write)))
    assert ask() == first


def test_the_types_that_a_mapping_adds_can_be_asked_for(db, request):
    example = request.config.rootpath / "examples/suppliers"
    db.load(example / "deliveries.csv", mapping=example / "deliveries.toml")
    (row,) = db.cypher("MATCH (p:Part)-[:SUPPLIED_BY]->(s) RETURN p.id, s.id LIMIT 1")
    assert row["s.id"] in scores(db.query(f"Part:id={row['p.id']}", min_score=0), "supplier")
    assert row["p.id"] in scores(db.query(row["s.id"], min_score=0), "part")


def test_the_command(genes, cli):
    done = cli("query", "Gene:symbol='KIN1',taxon=10090", "--kind", "protein")
    (row,) = csv.DictReader(io.StringIO(done.stdout), delimiter="\t")
    assert (row["id"], row["evidence"]) == (PC, f"{MOUSE} (other case) > {PC}")
    assert "nothing is left to expand" in done.stderr
    assert "did you mean Gene?" in cli.refusal("query", "Gnee:symbol=KIN1")
