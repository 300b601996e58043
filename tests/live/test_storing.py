"""Replies as datasets."""

from pathlib import Path

import pytest

import credo
from credo.model.questions import About, Resembling
from credo.plugins import adapters
from credo.store.graph import GraphChangedError
from stubs import entry

ONE, TWO = "MKVLAAGIVGLLLAQWERTYHDNC", "MSTNPKPQRKTKRNTNRRPQDVKF"


def about(*accessions):
    return [About(f"UniProtKB:{name}", "Protein", frozenset()) for name in accessions]


def go(term, evidence="IDA"):
    return "GO", term, {"GoEvidenceType": evidence}


def everything(db):
    rows = db.cypher(
        "MATCH (r:Record) OPTIONAL MATCH (r)-[l]->(t) RETURN r, labels(r), type(l), l, t.id,"
        " COUNT { (r)<-[:DESCRIBES|MENTIONS]-() }"
    )
    return sorted(map(_in_order, rows), key=repr)


def _in_order(value):
    return {k: _in_order(value[k]) for k in sorted(value)} if isinstance(value, dict) else value


def test_a_source_has_one_dataset_that_calls_for_no_index(db, live, services):
    services.entries = {f"P{n:05}": entry(f"P{n:05}", go("GO:0000001")) for n in range(250)}
    asking = live("uniprot")
    for start in (0, 50, 100):
        assert asking.ask(about(*list(services.entries)[start : start + 150]))
    (dataset,) = db.datasets()
    counted = ("name", "live", "sequences", "hmms", "replies", "records", "links")
    assert [dataset[name] for name in counted] == ["live:uniprot", True, 0, 0, 250, 500, 500]
    assert sum(len(asked.fields["accessions"].split(",")) for asked in services.requests) == 250
    assert db.graph().state().reference_keys == []


def test_a_newer_reply_leaves_no_trace_of_the_older(db, live, services, monkeypatch):
    services.entries = {
        "P00001": entry("P00001", go("GO:0000001"), go("GO:0000002"), ("GeneID", "1")),
        "P00002": entry("P00002", go("GO:0000002")),
    }
    live("uniprot").ask(about("P00001", "P00002"))
    services.entries["P00001"] = entry("P00001", go("GO:0000003"), name="New") | {"genes": []}
    assert not live("uniprot").ask(about("P00001"))
    monkeypatch.setenv("CREDO_LIVE_DAYS", "0")
    assert live("uniprot").ask(about("P00001"))
    assert not live("uniprot").ask(about("P00001")), "the same reply again is nothing new"
    renewed, counts = everything(db), [(d["records"], d["links"]) for d in db.datasets()]
    db.unload("live:uniprot")
    live("uniprot").ask(about("P00001", "P00002"))
    assert (everything(db), counts) == (renewed, [(3, 3)])


def test_unloading_leaves_the_graph_as_it_was(db, live, services, write):
    db.load(write("own.faa", ">sp|P00001|A_HUMAN Own name", ONE))
    before = everything(db)
    services.entries["P00001"] = entry("P00001", go("GO:0000001"), sequence=ONE)
    services.structures["1ABC"] = "A structure", ["P00001"]
    live().ask([About("UniProtKB:P00001", "Protein", frozenset({"HAS_STRUCTURE"}))])
    assert everything(db) != before
    assert db.unload("live") == "live:pdb, live:uniprot"
    assert everything(db) == before
    assert not db.cypher("MATCH (mark:Credo) WHERE mark.reply IS NOT NULL RETURN mark")
    with pytest.raises(credo.CredoError, match="kept for the live sources"):
        db.load(write("other.faa", ">a", ONE), dataset="live:uniprot")


def test_a_new_profile_rates_replies_too(shared, db, live, services):
    services.gene_records["7157"] = (
        "<Entrezgene><Entrezgene_track-info><Gene-track><Gene-track_geneid>7157</Gene-track_geneid>"
        "</Gene-track></Entrezgene_track-info><Entrezgene_comments><Gene-commentary>"
        "<Gene-commentary_heading>RefSeq Status</Gene-commentary_heading><Gene-commentary_label>"
        "VALIDATED</Gene-commentary_label></Gene-commentary></Entrezgene_comments></Entrezgene>"
    )
    live("entrez-gene").ask([About("NCBIGene:7157", "Gene", frozenset({"ENCODES"}))])
    db.apply_profile("paper")
    assert db.cypher("MATCH (g:Gene) RETURN g.symbol AS symbol, g.pr AS pr") == [
        {"symbol": "TP53", "pr": 0.8}
    ]


def test_a_reply_clears_only_the_rankings_that_it_concerns(db, live, services, write):
    db.load(
        write(
            "terms.tsv", ("protein", "term"), ("P00001", "GO:0000001"), ("NP_000002", "GO:0000002")
        )
    )
    hits = [
        (q, t, 90, 20, 0, 0, 1, 20, 1, 20, 1e-30, 200)
        for q, t in (("a", "P00001"), ("b", "NP_000002"))
    ]
    list(db.annotate(write("q.faa", ">a", ONE, ">b", TWO), hits=[write("hits.tsv", *hits)]))

    def stale_after(*questions):
        db.cypher("MATCH (r:Ranking) SET r.current = true")
        assert live("uniprot", "ncbi-blast").ask(questions)
        return [
            row["s"] for row in db.cypher("MATCH (r:Ranking {current: false}) RETURN r.seed AS s")
        ]

    services.entries = {
        "P00001": entry("P00001"),
        "P00002": entry("P00002", ("RefSeq", "NP_000002.1")),
        "P00003": entry("P00003", go("GO:0000001")),
        "P00004": entry("P00004"),
    }
    services.homologs[TWO] = [("P00004", 30, 20, 80, 1)]
    assert stale_after(*about("P00003")) == []
    assert stale_after(*about("P00001")) == ["a"]
    assert stale_after(*about("P00002")) == ["b"]
    assert stale_after(Resembling(TWO)) == ["b"]
    assert stale_after(*about("P00004")) == ["b"]


def test_a_new_protein_concerns_a_query_of_its_term_but_not_of_its_fellow(
    db, live, services, write
):
    stanzas = ("[Term]", "id: GO:0000001", "name: upper", "[Term]", "id: GO:0000002", "name: lower")
    db.load(write("go.obo", "format-version: 1.2", *stanzas, "is_a: GO:0000001"))
    db.load(write("terms.tsv", ("protein", "term"), ("P00001", "GO:0000002")))
    db.query("GO:0000001")
    db.query("P00001")
    services.entries["P00002"] = entry("P00002", go("GO:0000002"))
    live("uniprot").ask(about("P00002"))
    assert db.cypher("MATCH (r:Ranking {current: true}) RETURN r.seed AS s") == [{"s": "P00001"}]


def test_a_reply_outdates_the_queries_that_its_new_records_match(db, live, services, write):
    entries = (
        f">sp|{id}|X {name}\n{ONE}" for id, name in [("P00001", "A kinase"), ("P00003", "A lyase")]
    )
    db.load(write("p.faa", *entries))
    for query in ("Protein:name~kinase", "Protein:name~lyase", "P00001"):
        db.query(query)
    named = {"proteinDescription": {"recommendedName": {"fullName": {"value": "Another Kinase"}}}}
    services.entries["P00002"] = entry("P00002") | named
    live("uniprot").ask(about("P00002"))
    assert [ranking.seed for ranking in db.rankings() if not ranking.current] == [
        "Protein:name~kinase"
    ]


def test_a_scoring_under_way_begins_again_but_not_for_an_empty_reply(db, live, services):
    graph = db.graph()
    state = graph.state()
    live("uniprot").ask(about("P00001"))
    graph.confirm(state)
    services.entries["P00002"] = entry("P00002")
    live("uniprot").ask(about("P00002"))
    with pytest.raises(GraphChangedError):
        graph.confirm(state)


def test_the_service_in_the_manual_works_as_a_third_partys(db, live, services, monkeypatch):
    manual = (Path(__file__).parents[2] / "docs/adapters.md").read_text("utf-8")
    module = {}
    exec(manual.partition("## Services")[2].split("```")[1].removeprefix("py"), module)
    monkeypatch.setitem(adapters("credo.services"), "family-names", module["FamilyNames"]())
    services.on("entry/pfam/PF00870", {"metadata": {"name": {"name": "p53"}}})
    assert live("family-names").ask([About("Pfam:PF00870", "Domain", frozenset())])
    assert db.cypher("MATCH (d:Domain) RETURN d.name AS name") == [{"name": "p53"}]
