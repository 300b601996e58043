"""What each adapter makes of recorded replies, and of hand-made pages and redirects."""

import gzip
import json

import pytest

from credo.model.questions import Constraint, Matching, Resembling
from findings import Found, about
from stubs import entry, md5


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
    proteins = {id for id in found.records if not id.startswith("NCBIGene:")}
    assert proteins == {"UniProtKB:P00001", "UniProtKB:Q00002"}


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


def test_interproscan_6_is_asked_for_its_own_applications(services, recorded, monkeypatch):
    monkeypatch.setenv("CREDO_INTERPROSCAN", "iprscan6")
    services.on("iprscan6/run", recorded("ebi-jobs/iprscan5_run.txt"))
    services.on("iprscan6/status", "FINISHED")
    services.on("iprscan6/result", recorded("ebi-jobs/iprscan5_excerpt.json"))
    assert Found("interpro", Resembling("MKW")).links("HAS_DOMAIN")
    (job,) = services.asked("iprscan6/run")
    assert job.fields["appl"] == "Pfam,SUPERFAMILY,SMART,CDD"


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
