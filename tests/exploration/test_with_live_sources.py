import json
import subprocess
import sys

import pytest

from exploration.genes import load_genes
from replay import replay
from world import near, protein, scores

TP53 = "Gene:symbol=TP53,taxon=9606"
#: Runs a command, and lists every address that its Python looks up or connects to.
WATCHED = """
import atexit, json, sys
seen = set()
def watch(event, arguments):
    if event in ("socket.connect", "socket.sendto"):
        seen.add(tuple(arguments[1][:2]))
    elif event == "socket.getaddrinfo":
        seen.add(tuple(arguments[:2]))
sys.addaudithook(watch)
import credo
with credo.connect(sys.argv[1]) as db:
    live = sys.argv[3] == "live"
    db.query("Gene:symbol=KIN1", live=live)
    if not live:
        db.expand("Gene:symbol=KIN1")
        list(db.annotate(sys.argv[2]))
        list(db.score())
print(json.dumps(list(seen)))
"""


@pytest.fixture
def services(tmp_path, shared, monkeypatch):
    with replay(tmp_path, shared) as replayed:
        for name, value in replayed.environment.items():
            monkeypatch.setenv(name, value)
        yield replayed


def test_tp53_joins_gene_uniprot_and_interpro_and_its_pfam_match_counts_once(db, services, write):
    db.apply_profile(write("half.toml", 'name = "half"\n[links]\nHAS_DOMAIN = { qr = 0.5 }'))
    ranking = db.query(TP53, live=True)
    assert ranking.incomplete == ()
    assert scores(ranking, "gene")["NCBIGene:7157"] == 1
    assert scores(ranking, "protein")["UniProtKB:P04637"] == 1
    sources = db.cypher(
        "MATCH (:Record {id: 'UniProtKB:P04637'})-[l]->(:Record {id: 'Pfam:PF00870'})"
        " RETURN DISTINCT l.source"
    )
    assert len(sources) == 2
    assert scores(ranking, "domain")["Pfam:PF00870"] == near(0.5)
    assert scores(ranking)["GO:0003677"] == 1
    assert scores(ranking, "structure") and scores(ranking, "phenotype")

    asked = len(services.requests)
    assert list(db.score()) == [ranking]
    assert db.query(TP53, live=True) == ranking
    assert len(services.requests) == asked


def test_a_failed_source_marks_the_ranking_until_it_answers(db, cli, services):
    services.on("interpro/api", 500, always=True)
    done = cli("query", "P04637", "--live", "--json")
    assert {row["incomplete"] for row in json.loads(done.stdout)} == {"interpro"}
    assert "The source interpro failed" in done.stderr
    assert db.rank("P04637").incomplete == next(db.score()).incomplete == ("interpro",)
    assert db.query("P04637").incomplete == ("interpro",)
    assert db.expand("P04637", "PF00870", live=["pdb"]).incomplete == ("interpro",)
    services.on("interpro/api", services.usual, always=True)
    assert db.query("P04637", live=True).incomplete == ()


def test_the_budget_of_requests_is_kept_and_named(db, services, notes):
    assert db.query(TP53, live=True, max_requests=3).incomplete
    assert len(services.requests) <= 3
    assert any("budget of requests is spent" in note for note in notes)


def test_a_protein_is_annotated_with_nothing_loaded_and_scored_again_offline(db, services, write):
    (ranking,) = db.annotate(write("q.faa", f">q\n{services.variant}"), live=True)
    assert ranking.incomplete == ()
    assert ranking.best("protein")[0].id == "UniProtKB:P36952"
    assert "endopeptidase inhibitor" in ranking.best("molecular_function")[0].name
    assert ranking.best("cog")[0].id == "COG:COG4826"
    assert ranking.best("cog_category")
    assert list(db.score()) == [ranking]
    assert all("MD5" not in answer.id for answer in db.query("PF00079").answers)


def test_an_interrupted_run_does_not_pass_for_one_without_hits(db, services, write, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("credo.live.Live.ask", interrupt)
    with pytest.raises(KeyboardInterrupt):
        db.annotate(write("q.faa", f">q\n{services.variant}"), live=["ncbi-blast"])
    assert next(db.score()).note == "incomplete: no whole answer from ncbi-blast"


def test_a_list_that_was_cut_marks_the_ranking_each_time(db, services):
    found = {"esearchresult": {"count": "900", "idlist": ["7157"] * 200}}
    services.on("esearch.*db=gene", found, always=True)
    for _ in range(2):
        assert db.query("Gene:symbol=TP53", live=["entrez-gene"]).incomplete == ("entrez-gene",)


def test_expanding_asks_about_the_named_record(db, services):
    db.query("P04637", live=["uniprot"])
    db.expand("P04637", "PF00870", live=["uniprot"])
    assert services.asked("pfam-PF00870")


def test_without_live_nothing_but_neo4j_is_contacted(db, write, tmp_path, monkeypatch):
    def contacted(mode):
        command = [sys.executable, "-c", WATCHED, db.workspace.path, fasta, mode]
        return {(host, int(port)) for host, port in json.loads(subprocess.check_output(command))}

    load_genes(db, write)
    fasta = write("q.faa", f">q\n{protein('P00001')}")
    neo4j = "127.0.0.1", int(db.server.start().uri.rpartition(":")[2])
    with replay(tmp_path) as services:
        for name, value in services.environment.items():
            monkeypatch.setenv(name, value)
        assert contacted("offline") == {neo4j}
        assert contacted("live") > {neo4j}
