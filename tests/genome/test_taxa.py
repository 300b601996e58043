import pytest

import credo
from files.reading import SAMPLES
from genome.genome import annotate, load_reference
from world import BINDING, DNA, KINASE, NUCLEIC, scores

#: Each taxon with its parent and its name.
TREE = {
    1: (1, "root"),
    2: (1, "Bacteria"),
    1117: (2, "Cyanobacteriota"),
    1148: (1117, "Synechocystis sp. PCC 6803"),
    1386: (2, "Bacillus"),
    562: (2, "Escherichia coli"),
    2759: (1, "Eukaryota"),
    33090: (2759, "Viridiplantae"),
    55087: (2759, "Bacillus"),
    12908: (1, "unclassified sequences"),
    256318: (12908, "metagenome"),
}
UNION = "NCBITaxon_Union:0000002"
GROUPINGS = f"[Term]\nid: {UNION}\nunion_of: NCBITaxon:1117\nunion_of: NCBITaxon:33090 ! plants"
CONSTRAINTS = (
    f"[Term]\nid: {NUCLEIC}\nrelationship: RO:0002162 {UNION}",
    f"[Term]\nid: {KINASE}\nproperty_value: RO:0002161 NCBITaxon:1117",
    # Of a taxon that the taxonomy lacks, nobody can say who is outside it.
    f"[Term]\nid: {BINDING}\nrelationship: in_taxon NCBITaxon:999999",
)


def row(*cells):
    return "\t|\t".join(map(str, cells)) + "\t|"


@pytest.fixture
def taxa(db, write):
    load_reference(db, write)
    db.load(
        write(
            "nodes.dmp", *(row(id, parent, "no rank", "", 0) for id, (parent, _) in TREE.items())
        ),
        write(
            "names.dmp", *(row(id, name, "", "scientific name") for id, (_, name) in TREE.items())
        ),
        write("merged.dmp", row(469598, 562)),
        write("groupings.obo", GROUPINGS),
        write("constraints.obo", *CONSTRAINTS),
    )
    return db


def test_only_what_the_organism_cannot_have_is_ruled_out(taxa, write):
    for taxon, possible in (
        (None, {DNA, KINASE}),
        (1148, {DNA}),
        ("escherichia  coli", {KINASE}),
        ("NCBITaxon:469598", {KINASE}),
        ("Bacteria", {DNA, KINASE}),
    ):
        assert scores(annotate(taxa, write, taxon=taxon)[0]).keys() & {DNA, KINASE} == possible


def test_explain_names_the_constraint_and_a_curator_may_overrule_it(taxa, write, tmp_path):
    annotate(taxa, write, taxon=562)
    why = taxa.explain("G_1", DNA)
    assert why.score == 0 and why.paths
    for words in (NUCLEIC, f"only in {UNION}", "Escherichia coli (NCBITaxon:562)"):
        assert words in why.reason
    taxa.accept("G_1", DNA)
    assert scores(taxa.rank("G_1"))[DNA] == 1
    taxa.export("gaf", tmp_path / "out.gaf")
    assert "\ttaxon:562\t" in (tmp_path / "out.gaf").read_text()
    assert taxa.cypher("MATCH (t:Record {id: $id}) RETURN t.name", id=KINASE) == [
        {"t.name": "kinase activity"}
    ]


def test_a_taxon_that_cannot_be_placed_is_refused(taxa, write):
    for taxon, complaint in (
        (4242, "has no taxon '4242'"),
        ("Bacillus", r"1386 in Bacteria .* or 55087 in Eukaryota"),
        ("metagenome", "no one organism"),
    ):
        with pytest.raises(credo.CredoError, match=complaint):
            annotate(taxa, write, taxon=taxon)
    for dataset in ("nodes.dmp", "constraints.obo"):
        taxa.unload(dataset)
        with pytest.raises(credo.CredoError, match="credo fetch taxonomy"):
            annotate(taxa, write, taxon=562)
    assert taxa.batches() == []


def test_an_organism_of_uniprot_is_placed_by_the_names_of_its_ancestors(db, write):
    load_reference(db, write)
    entry = (SAMPLES / "uniprot-text.dat").read_text()
    organisms = {
        71: ("Nostoc sp. (strain PCC 7120)", "Bacteria; Cyanobacteriota; Nostoc"),
        72: ("Bacillus cereus", "Bacteria; Bacillus"),
        # An old name may hide a cyanobacterium, so this one is known only as a bacterium.
        73: ("Anabaena sp.", "Bacteria; Cyanobacteria; Anabaena"),
    }
    entries = (
        entry.replace("Homo sapiens (Human)", name)
        .replace("Eukaryota; Metazoa;\nOC   Homo", lineage)
        .replace("=9606", f"={id}")
        .replace("P04637", f"P000{id}")
        for id, (name, lineage) in organisms.items()
    )
    groups = (
        f"[Term]\nid: NCBITaxon:{id}\nname: {name} <x>\nis_a: NCBITaxon:{parent}"
        for id, (parent, name) in TREE.items()
    )
    db.load(write("entries.dat", *entries), write("constraints.obo", *CONSTRAINTS))
    with pytest.raises(credo.CredoError, match=r"no ancestor of Nostoc .* `credo fetch taxa`"):
        annotate(db, write, taxon=71)
    db.load(write("taxa.obo", *groups), write("groupings.obo", GROUPINGS))
    for taxon, possible in ((71, {DNA}), ("bacillus cereus", {KINASE}), (73, {DNA, KINASE})):
        assert scores(annotate(db, write, taxon=taxon)[0]).keys() & {DNA, KINASE} == possible
    with pytest.raises(credo.CredoError, match=r"close relative, such as 71 for Nostoc sp\. \("):
        annotate(db, write, taxon="Nostoc punctiforme")
