"""The sequence searches, on recorded reports and hand-made ones."""

import json
import re

import pytest

from credo.model.questions import Resembling
from findings import Found
from stubs import md5


@pytest.mark.parametrize("name", ["blastp_nr.xml2.xml", "blastp_nr_2026.xml", "blastp_no_hits.xml"])
def test_ncbi_blast_reports(name, services, recorded):
    services.on("CMD=Put", recorded("blast/put_accepted.html"))
    services.on("RID=VCZM3MWB014", report := recorded(f"blast/{name}"))
    links = Found("ncbi-blast", Resembling("MKV")).links("SIMILAR_TO")
    assert len(links) >= report.count(b"<Hit>")
    assert {subject for subject, _ in links} <= {f"MD5:{md5('MKV')}"}
    assert all({"evalue", "bits", "identity"} <= set(link) for link in links.values())


def test_ncbi_blast_refusals(services, recorded):
    services.on("CMD=Put", recorded("blast/put_rejected.html"))
    assert "Query string not found" in Found("ncbi-blast", Resembling("MKV")).failures[0]
    gave_up = "<BlastXML2><message>CPU usage limit was exceeded</message></BlastXML2>"
    services.on("CMD=Get", gave_up)
    assert "gave up" in Found("ncbi-blast", Resembling("MKV")).failures[0]


def test_psi_blast_reads_ebi_json(services, recorded):
    report = json.loads(recorded("ebi-jobs/ncbiblast_P35858.json"))
    services.on("result/.*/json", report, always=True)
    sequence = report["hits"][0]["hit_hsps"][0]["hsp_qseq"]
    found = Found("psi-blast", Resembling(sequence))
    assert [target for _, target in found.links("MATCHES")] == ["UniProtKB:P35858"]
    assert len(found.links("SIMILAR_TO")) == len(report["hits"]) - 1


def test_a_second_round_adds_homologs_and_rescores_none(services):
    services.homologs["MKV"] = [("P00001", 9, 2, 50, 1), ("P00002", 9, 1, 20, 2)]
    links = Found("psi-blast", Resembling("MKV")).links("SIMILAR_TO").values()
    assert sorted((link["round"], link["bits"]) for link in links) == [(1, 50), (2, 40)]
    assert services.asked("psiblast/run")[1].fields["selectedHits"] == "P00001"


def test_cd_search_maps_queries_by_number(services, recorded):
    table = recorded("cdsearch/hits_full.tsv")
    sequences = ["M" + "K" * n for n in range(int(re.findall(rb"Q#(\d+)", table)[-1]))]
    services.on(
        "tdata",
        *(recorded(f"cdsearch/status_{s}.txt") for s in ("running",) * 2 + ("done",)),
        table,
    )
    found = Found("cd-search", *map(Resembling, sequences))
    assert found.links("IN_COG")[f"MD5:{md5('M')}", "COG:COG3321"]["bits"] == 696.51
    assert (f"MD5:{md5('M')}", "SMART:SM00829") in found.links("HAS_DOMAIN")
    assert ("CDD:225858", "COG:COG3321") in found.links("SAME_AS")


def test_an_incomplete_cd_search_is_a_failure(services, recorded):
    services.on("cdsid=", recorded("cdsearch/status_done_with_warning.txt"))
    assert "may be incomplete" in Found("cd-search", Resembling("MKV")).failures[0]
