"""What each adapter makes of recorded replies, and of hand-made pages and redirects."""

import gzip
import json
import re
from contextlib import closing

import pytest

from credo.live.asking import batched, look_up
from credo.live.settings import Settings
from credo.live.sources import find_services
from credo.live.web import Commons
from credo.model import Link, Record, standard_schema
from credo.model.questions import About, Constraint, Matching, Resembling
from stubs import entry, md5

identify = standard_schema().namespaces.identify


class Found:
    """What one source says to some questions, without the graph."""

    def __init__(self, source, *questions):
        services = find_services([source])
        wanted = [(source, topic) for q in questions for topic in services[source].topics(q)]
        commons, events = Commons(Settings.from_environment(), 100), []
        batches = batched(services, dict.fromkeys(wanted))
        with closing(look_up(services, batches, commons, events.append)) as outcomes:
            outcomes = list(outcomes)
        self.failures = [outcome.failure for outcome in outcomes if outcome.failure]
        self.notes = [event.text for event in events if hasattr(event, "text")]
        claims = [c for outcome in outcomes for said in outcome.findings.values() for c in said]
        self._links = [claim for claim in claims if isinstance(claim, Link)]
        self.records = {}
        for claim in claims:
            if isinstance(claim, Record):
                self.records.setdefault(identify(claim.ref).id, {}).update(claim.attributes)

    def links(self, type):
        assert not self.failures
        return {
            (identify(link.subject).id, identify(link.target).id): link.attributes
            for link in self._links
            if link.type == type
        }


def about(id, *steps):
    return About(id, "", frozenset(steps))


@pytest.fixture
def recorded(shared):
    return lambda name: (shared / "replies" / name).read_bytes()


def test_a_full_gene_record(services, recorded):
    services.on("efetch", gzip.decompress(recorded("eutils/efetch_gene_4747.xml.gz")))
    found, gene = Found("entrez-gene", about("NCBIGene:4747", "ENCODES")), "NCBIGene:4747"
    assert found.records[gene] == {"status": "reviewed"}
    assert set(found.links("ENCODES")) == {(gene, "RefSeq:NP_006149")}
    assert found.links("HAS_FUNCTION")[gene, "GO:0042802"] == {
        "evidence": "IPI",
        "qualifier": "enables",
    }
    assert len(found.links("ASSOCIATED_WITH")) == 3
    assert found.records["OMIM:607734"] == {"name": "Charcot-Marie-Tooth disease type 1F"}
    assert {alias for alias, _ in found.links("SAME_AS")} == {
        "HGNC:7739",
        "Ensembl:ENSG00000277586",
    }


def test_a_gene_without_steps_needs_only_its_summary(services, recorded):
    services.on("esummary", recorded("eutils/esummary_gene_6392.json"))
    assert Found("entrez-gene", about("NCBIGene:6392")).records["NCBIGene:6392"]["symbol"] == "SDHD"
    assert len(services.requests) == 1
    services.on("esummary", recorded("eutils/esummary_invalid_uid.json"))
    found = Found("entrez-gene", about("NCBIGene:1"))
    assert (found.failures, found.records) == ([], {})


@pytest.mark.parametrize(
    ("source", "type", "taken"), [("entrez-gene", "Gene", 200), ("entrez-protein", "Protein", 50)]
)
def test_entrez_pages_up_to_its_bound_and_says_so(source, type, taken, services):
    def page(asked):
        start = int(asked.fields["retstart"])
        ids = [str(id + 1) for id in range(start, start + 25)]
        return {"esearchresult": {"count": "700", "retstart": str(start), "idlist": ids}}

    services.on("esearch", page, always=True)
    found = Found(source, Matching(type, (Constraint("symbol", 'a" OR b[x]'),)))
    assert services.requests[0].fields["term"].startswith('"a OR b x"[Gene Name] AND ')
    assert services.requests[-1].fields["id"] == ",".join(map(str, range(1, taken + 1)))
    assert f"took the first {taken} of 700" in found.notes[0]


def test_a_protein_record_survives_an_unknown_id_beside_it(services, recorded):
    services.on("id=NP_002736&", recorded("eutils/efetch_protein_NP_002736.gp.xml"))
    services.on("NP_9", (400, {}, recorded("eutils/efetch_unknown_id_400.txt")), always=True)
    found = Found("entrez-protein", about("RefSeq:NP_002736"), about("RefSeq:NP_9"))
    protein = found.records["RefSeq:NP_002736"]
    assert (protein["status"], protein["symbol"], protein["omim"]) == (
        "reviewed",
        "MAPK1",
        "176948",
    )
    assert (len(protein["sequence"]), protein["sequence"][:3]) == (360, "MAA")
    assert set(found.links("ENCODES")) == {("NCBIGene:5594", "RefSeq:NP_002736")}
    assert ("RefSeq:NP_002736", "CDD:cd07849") in found.links("HAS_DOMAIN")


def test_uniprot_entries_with_diseases_and_inactive_ones(services, recorded):
    for name in ("entry_P05067", "inactive_deleted", "inactive_demerged"):
        item = json.loads(recorded(f"uniprot/{name}.json"))
        services.entries[item["primaryAccession"]] = item
    found = Found("uniprot", *(about(f"UniProtKB:{a}") for a in ("P05067", "I8FBX0", "Q00007")))
    assert found.records["OMIM:104300"] == {"name": "Alzheimer disease 1"}
    assert ("UniProtKB:Q00007", "UniProtKB:P63151") in found.links("SAME_AS")
    assert "UniProtKB:I8FBX0" not in found.records
    assert len(services.requests) == 1


def test_a_merged_accession_becomes_an_alias(services):
    services.entries["P23141"] = entry("P23141")
    services.on("Q00015.json", (303, {"Location": "/uniprotkb/P23141?from=Q00015"}, ""))
    found = Found("uniprot", about("UniProtKB:Q00015"))
    assert set(found.links("SAME_AS")) == {("UniProtKB:Q00015", "UniProtKB:P23141")}


def test_uniprot_pages_by_its_link_header(services):
    onward = "https://rest.uniprot.org/uniprotkb/search?fields=id,name&cursor=2"
    services.on(
        "query=", (200, {"Link": f'<{onward}>; rel="next"'}, {"results": [entry("P00001")]})
    )
    services.on("cursor=2", {"results": [entry("P00002")]})
    assert len(Found("uniprot", about("Pfam:PF00001", "<HAS_DOMAIN")).records) == 2


def test_unreviewed_entries_only_for_the_genes_without_a_reviewed_one(services):
    unreviewed = {"entryType": "UniProtKB unreviewed (TrEMBL)"}
    services.entries = {
        "P00001": entry("P00001", ("GeneID", "1")),
        "Q00001": entry("Q00001", ("GeneID", "1")) | unreviewed,
        "Q00002": entry("Q00002", ("GeneID", "2")) | unreviewed,
    }
    found = Found("uniprot", about("NCBIGene:1", "ENCODES"), about("NCBIGene:2", "ENCODES"))
    assert set(found.records) == {"UniProtKB:P00001", "UniProtKB:Q00002"}


def test_interpro_pages_and_reads_the_score_as_an_evalue(services, recorded):
    first = json.loads(recorded("interpro/pfam_P0A031.json"))
    first["next"] = "https://www.ebi.ac.uk/interpro/api/entry/all/protein/uniprot/P0A031/?cursor=x"
    services.on("entry/all", first, recorded("interpro/tp53_entries.json"))
    links = Found("interpro", about("UniProtKB:P0A031", "HAS_DOMAIN")).links("HAS_DOMAIN")
    assert len(links) == 2 + 9
    assert links["UniProtKB:P0A031", "Pfam:PF00091"]["evalue"] == 2.3e-50


@pytest.mark.parametrize(
    ("onward", "words"),
    [("http://127.0.0.1:1/more", "another host"), ("entry/all/more", "round in a circle")],
)
def test_pages_lead_neither_elsewhere_nor_on_for_ever(onward, words, services):
    services.on("entry/all", {"results": [], "next": onward}, always=True)
    assert words in Found("interpro", about("UniProtKB:P00001", "HAS_DOMAIN")).failures[0]


def test_ready_matches_leave_out_predictions_and_a_scan_serves_the_rest(services, recorded):
    matches = json.loads(recorded("interpro-matches/019E72422B4EBA0F352981C70C23F123.json"))
    pfam = next(match for match in matches["matches"] if match["source"] == "Pfam")
    guess = {
        **pfam,
        "source": "InterPro-N",
        "signature": {**pfam["signature"], "accession": "PF99999"},
    }
    services.matches["MKV"] = [*matches["matches"], guess]
    services.on("iprscan5/run", recorded("ebi-jobs/iprscan5_run.txt"))
    services.on("iprscan5/status", "QUEUED", "FINISHED")
    services.on("iprscan5/result", recorded("ebi-jobs/iprscan5_excerpt.json"))
    links = Found("interpro", Resembling("MKV"), Resembling("MKW")).links("HAS_DOMAIN")
    assert links[f"MD5:{md5('MKV')}", "Pfam:PF18765"]["evalue"] == 0.0052
    assert (f"MD5:{md5('MKV')}", "Pfam:PF99999") not in links
    assert (f"MD5:{md5('MKW')}", "SUPERFAMILY:SSF82771") in links


def test_quickgo_pages_and_keeps_denials(services, recorded):
    rows = json.loads(recorded("quickgo/annotations_P15056.json"))["results"]
    more = [{**rows[1], "goId": f"GO:9{number:06}"} for number in range(400)]
    services.annotations["P15056"] = rows + more
    found = Found("quickgo", about("UniProtKB:P15056", "HAS_FUNCTION"))
    assert found.links("LACKS_FUNCTION")["UniProtKB:P15056", "GO:0031267"]["evidence"] == "IPI"
    assert ("UniProtKB:P15056", "GO:9000399") in found.links("HAS_FUNCTION")
    assert len(services.requests) == 3
    assert len(Found("quickgo", about("GO:9000007", "<HAS_FUNCTION")).links("HAS_FUNCTION")) == 1


def test_quickgo_follows_only_is_a_and_part_of(services, recorded):
    services.on("terms/", recorded("quickgo/terms.json"))
    found = Found("quickgo", about("GO:0004672", "<IS_A"))
    assert ("GO:0004674", "GO:0004672") in found.links("IS_A")
    assert ("GO:0045859", "GO:0004672") not in found.links("IS_A") | found.links("PART_OF")
    assert found.records["GO:0004672"]["name"] == "protein kinase activity"


def test_merged_and_replaced_terms_become_aliases(services):
    old = {"id": "GO:0000002", "name": "obsolete", "isObsolete": True}
    new = {"id": "GO:0000003", "name": "current"}
    replaced = {**old, "replacements": [{"id": new["id"], "type": "replaced_by"}]}
    services.on("terms/", {"results": [old, new]})
    services.on("complete", {"results": [replaced, {**new, "secondaryIds": ["GO:0000001"]}]})
    links = Found("quickgo", about("GO:0000001"), about("GO:0000002")).links("SAME_AS")
    assert set(links) == {("GO:0000001", "GO:0000003"), ("GO:0000002", "GO:0000003")}


def test_pdb_pages_and_gives_each_protein_its_own(services, recorded):
    services.structures = {f"1{n:03X}": ("A title", [f"P0000{n % 2}"]) for n in range(1_100)}
    questions = (about(f"UniProtKB:P0000{n}", "HAS_STRUCTURE") for n in range(2))
    links = Found("pdb", *questions).links("HAS_STRUCTURE")
    assert len(links) == 1_100
    assert ("UniProtKB:P00001", "PDB:1001") in links
    services.structures["1AB2"] = "Abl", ["P00519"]
    services.on("rcsbsearch", recorded("pdb/rcsb_search_P00519.json"), 204)
    assert Found("pdb", about("UniProtKB:P00519", "HAS_STRUCTURE")).records["PDB:1AB2"]["name"]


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
    assert [(link["round"], link["bits"]) for link in links] == [(1, 50), (2, 40)]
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
