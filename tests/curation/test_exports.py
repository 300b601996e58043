import pytest

import credo
from curation.case import BY_A, GAF, PA, PC, PROFILE, annotate
from world import DNA, KINASE, PROTEIN_KINASE, A, B, C, gaf, hit, near, protein, scores

HOSTILE = "=x</script><img/src=x/onerror=alert(1)>'\"`$&"


def test_biopython_reads_the_gaf(case, cli, tmp_path):
    from Bio.UniProt.GOA import gafiterator

    cli("export", "gaf", "--taxon", 562, "-o", "out.gaf")
    with (tmp_path / "out.gaf").open() as file:
        rows = list(gafiterator(file))
    assert [(r["DB_Object_ID"], r["GO_ID"]) for r in rows if r["DB_Object_ID"] == "other"] == [
        ("other", DNA)
    ]
    row = next(r for r in rows if r["GO_ID"] == PROTEIN_KINASE)
    said = (row[name] for name in ("Evidence", "Qualifier", "With", "Taxon_ID", "Assigned_By"))
    assert tuple(said) == ("IEA", ["enables"], [PA], ["taxon:562"], "Credo")
    header = (tmp_path / "out.gaf").read_text()
    for version in (
        "!credo-version: 0",
        "!trust-profile: rivals",
        "!dataset: go.obo (release small",
    ):
        assert version in header


def test_cafaeval_reads_the_cafa_file(case, tmp_path, write):
    from cafaeval.parser import gt_parser, obo_parser, pred_parser

    case.export("cafa", tmp_path / "out.txt")
    ontologies = obo_parser(tmp_path / "go.obo")
    truth = gt_parser(write("truth.tsv", ("q", KINASE)), ontologies)
    (read,) = pred_parser(tmp_path / "out.txt", ontologies, truth, "max").values()
    column = ontologies["molecular_function"].terms_dict[PROTEIN_KINASE]["index"]
    assert read.matrix[read.ids["q"], column] == near(BY_A)


def test_the_kgx_files_fit_the_biolink_model(case, tmp_path):
    import pandas
    from biolink_model.datamodel import pydanticmodel_v2 as biolink

    case.export("kgx", tmp_path / "out")
    nodes, edges = (
        pandas.read_csv(tmp_path / f"out_{part}.tsv", sep="\t", keep_default_na=False)
        for part in ("nodes", "edges")
    )
    assert all(hasattr(biolink, category.removeprefix("biolink:")) for category in nodes.category)
    assert {*edges.subject, *edges.object} <= {*nodes.id}
    assert "profile rivals" in nodes.description[0]
    lists = ("category", "has_evidence")
    read = {
        (edge.subject, edge.object): edge
        for row in edges.to_dict("records")
        for edge in [biolink.Association(**row | {name: [row[name]] for name in lists})]
    }
    edge = read["local:q", PROTEIN_KINASE]
    assert (edge.has_confidence_score, edge.knowledge_level) == (near(BY_A), "prediction")


def test_an_export_that_is_loaded_back_supports_nothing(case, write, tmp_path):
    """The seed is B itself, which gets a term from A that it would then have of its own."""
    fasta, hits = write("b.faa", f">{B}\n{protein(B)}"), write("b.tsv", hit(B, A, 120))
    (before,) = case.annotate(fasta, hits=hits)
    case.export("gaf", tmp_path / "out.gaf", batch="b.faa")
    case.export("kgx", tmp_path / "out", batch="b.faa")
    assert f"UniProtKB\t{B}\t{B}\tenables\t{PROTEIN_KINASE}" in (tmp_path / "out.gaf").read_text()
    case.load(*(tmp_path / name for name in ("out.gaf", "out_nodes.tsv", "out_edges.tsv")))
    assert scores(next(case.score(B))) == scores(before)
    (again,) = case.annotate(fasta, hits=[hits, tmp_path / "out.gaf"])
    assert scores(again) == scores(before)


def test_exports_are_current_and_leave_out_queries_and_expansions(case, write, tmp_path):
    case.load(write("d.tsv", ("protein", "domain"), (C, "PF00001"), (A, "PF00001")))
    case.query(A)
    for record in ("PF00001", A):
        case.expand("other", record)
    assert PROTEIN_KINASE in scores(case.rank("other"))
    case.load(write("c.gaf", GAF, gaf(C, KINASE, "IEA")))
    case.export("cafa", tmp_path / "out.txt")
    rows = {
        tuple(line.split("\t")[:2])
        for line in (tmp_path / "out.txt").read_text().splitlines()[3:-1]
    }
    assert {seed for seed, _ in rows} == {"q", "other"}
    assert ("other", KINASE) in rows and ("other", PROTEIN_KINASE) not in rows


def test_two_seeds_of_one_name_are_not_mixed(case, write, tmp_path):
    list(case.annotate(write("2.faa", f">q\n{protein(5)}"), hits=write("2.tsv", hit("q", A, 50))))
    with pytest.raises(credo.CredoError, match="choose one `batch`"):
        case.export("gaf", tmp_path / "out.gaf")
    assert not (tmp_path / "out.gaf").exists()


def test_a_hostile_name_stays_text(case, write, tmp_path):
    ranking, _ = annotate(case, write, HOSTILE)
    assert "<img" not in ranking._repr_html_()
    for format in ("gaf", "cafa", "kgx"):
        case.export(format, tmp_path / f"out{format}")
    for path in tmp_path.glob("out*"):
        rows = [line.split("\t") for line in path.read_text().splitlines() if "\t" in line]
        assert len(set(map(len, rows))) == 1
        assert any(HOSTILE in cell for row in rows for cell in row)
        assert not any(cell.startswith("=") for row in rows for cell in row)


def test_loaded_predictions_do_not_crowd_out_a_familys_annotated_members(case, write, tmp_path):
    members = [f"N{n}" for n in range(100)]
    case.apply_profile(
        write("kin.toml", PROFILE.replace("rivals = {", "rivals = { family_odds = 10.0,"))
    )
    domains = write("d.tsv", ("protein", "domain"), *((id, "PF00001") for id in (*members, C)))
    fasta = write("n.faa", *(f">{id}\n{protein(id)}" for id in members[:40]))
    case.load(domains)
    before = scores(next(case.annotate(fasta, hits=domains, trials=1000)))
    assert before[DNA] > 0.5
    list(case.score(batch="n.faa", trials=1000))
    case.export("gaf", tmp_path / "n.gaf", batch="n.faa")
    case.export("kgx", tmp_path / "n", batch="n.faa")
    case.load(*(tmp_path / name for name in ("n.gaf", "n_nodes.tsv", "n_edges.tsv")))
    assert scores(next(case.score("N0", trials=1000))) == before
    assert case.cypher("MATCH (t:Record {id: $id}) RETURN t.source", id=DNA) == [{"t.source": "GO"}]
    assert [row["said_of"] for row in case.cypher("evidence", seed="N0", term=DNA)] == [PC]
    case.load(write("others.tsv", ("protein", "term"), *((id, KINASE) for id in members)))
    assert case.explain("N0", DNA, without="others.tsv").score == before[DNA]
