"""Several sources, one graph."""

from credo.model.questions import About, Constraint, Matching, Resembling
from stubs import md5

TP53 = Matching("Gene", (Constraint("symbol", "TP53"), Constraint("taxon", "9606")))
PROTEIN = frozenset({"HAS_FUNCTION", "HAS_DOMAIN", "HAS_STRUCTURE", "<ENCODES"})
UPWARD = frozenset({"IS_A", "PART_OF"})


def links(db, id, type):
    rows = db.cypher(
        f"MATCH (:Record {{id: $id}})-[l:{type}]->(t) RETURN t.id AS id, l.source AS source", id=id
    )
    return sorted((row["id"], row["source"]) for row in rows)


def record(db, id):
    return db.cypher("MATCH (r:Record {id: $id}) RETURN r", id=id)[0]["r"]


def test_tp53_joins_gene_uniprot_and_interpro(shared, db, live, services):
    asking = live()
    assert asking.ask([TP53])
    assert record(db, "NCBIGene:7157")["omim"] == "191170"
    assert asking.ask([TP53, About("NCBIGene:7157", "Gene", frozenset({"ENCODES"}))])
    assert links(db, "NCBIGene:7157", "ENCODES") == [("UniProtKB:P04637", "UniProtKB")]
    assert asking.ask([About("UniProtKB:P04637", "Protein", PROTEIN)])
    assert not services.asked("accessions"), "the search has brought the entry"
    domains = links(db, "UniProtKB:P04637", "HAS_DOMAIN")
    assert [source for id, source in domains if id == "Pfam:PF00870"] == ["InterPro", "UniProtKB"]
    assert record(db, "Pfam:PF00870")["name"] == "P53 DNA-binding domain"
    assert ("GO:0003677", "InterPro") in links(db, "InterPro:IPR002117", "HAS_FUNCTION")
    assert links(db, "RefSeq:NP_000537", "SAME_AS") == [("UniProtKB:P04637", "UniProtKB")]
    assert ("OMIM:151623", "UniProtKB") in links(db, "UniProtKB:P04637", "ASSOCIATED_WITH")
    assert record(db, "UniProtKB:P04637")["release"] == "2026_04"
    assert (asking.failures, asking.unanswered, asking.spent) == ({}, {}, False)
    assert asking.requests == len(services.requests)


def test_a_sequence_gets_homologs_families_and_their_names(shared, db, live, services):
    asking = live()
    assert asking.ask([Resembling(services.maspin), Resembling(services.variant)])
    same, other = (f"MD5:{md5(s)}" for s in (services.maspin, services.variant))
    both = [("UniProtKB:P36952", "NCBI BLAST"), ("UniProtKB:P36952", "PSI-BLAST")]
    assert links(db, same, "MATCHES") == links(db, other, "SIMILAR_TO") == both
    assert links(db, same, "SIMILAR_TO") == links(db, other, "MATCHES") == []
    assert links(db, same, "HAS_DOMAIN") == [("Pfam:PF00079", s) for s in ("CD-Search", "InterPro")]
    assert ("Pfam:PF00079", "InterProScan") in links(db, other, "HAS_DOMAIN")
    assert links(db, other, "IN_COG") == [("COG:COG4826", "CD-Search")]
    assert len(services.asked("iprscan5/run")) == 1

    asking.ask(
        [
            About("COG:COG4826", "Cog", frozenset({"IN_CATEGORY"})),
            About("GO:0003677", "GoTerm", UPWARD),
        ]
    )
    assert "protease inhibitor" in record(db, "COG:COG4826")["name"]
    assert links(db, "COG:COG4826", "IN_CATEGORY") == [("COGCategory:O", "COG")]
    assert "protein turnover" in record(db, "COGCategory:O")["name"]
    assert record(db, "GO:0003677")["namespace"] == "molecular_function"
    assert db.cypher("MATCH (:Record {id: 'GO:0003677'})-[:IS_A*]->(t {name: 'binding'}) RETURN t")
    assert not asking.ask([About("GO:0005488", "GoTerm", UPWARD)])
    assert len(services.asked("QuickGO")) == 2
    assert asking.failures == {}
