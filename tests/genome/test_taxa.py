import pytest

import credo
from files.reading import SAMPLES
from genome.genome import annotate, load_reference
from world import BINDING, DNA, HEADER, KINASE, NUCLEIC, ONTOLOGY, A, B, hit, protein, scores, term

NUCLEUS, ORGANELLE = "GO:0005634", "GO:0043231"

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
        ("none", {DNA, KINASE}),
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
    taxa.unload("nodes.dmp")
    with pytest.raises(credo.CredoError, match="credo fetch taxonomy"):
        annotate(taxa, write, taxon=1117)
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
    assert scores(annotate(db, write, taxon=71)[0]).keys() >= {DNA, KINASE}
    db.load(write("taxa.obo", *groups), write("groupings.obo", GROUPINGS))
    for taxon, possible in ((71, {DNA}), ("bacillus cereus", {KINASE}), (73, {DNA, KINASE})):
        assert scores(annotate(db, write, taxon=taxon)[0]).keys() & {DNA, KINASE} == possible
    with pytest.raises(credo.CredoError, match=r"close relative, such as 71 for Nostoc sp\. \("):
        annotate(db, write, taxon="Nostoc punctiforme")


@pytest.fixture
def genome(db, write):
    """Twelve proteins are most like a bacterium's, and each has a weaker hit in a nucleus."""
    place = {"namespace": "cellular_component"}
    terms = term(NUCLEUS, "nucleus", f"is_a: {ORGANELLE}", **place), term(ORGANELLE, "bag", **place)
    proteins = [f">{A} x [Escherichia coli]", protein(1), f">sp|{B}|Y y OX=9606", protein(2)]
    db.load(write("go.obo", *ONTOLOGY, *terms), write("p.faa", *proteins))
    db.load(write("terms.tsv", HEADER, (A, DNA), (B, NUCLEUS)))
    names = [f"q{number}" for number in range(12)]
    hits = (hit(name, *each, identity=42) for name in names for each in ((A, 200), (B, 100)))
    return write("q.faa", *(f">{name}\n{protein(name)}" for name in names)), write("h.tsv", *hits)


def test_the_hits_show_a_batchs_taxon_unless_one_is_given(db, genome, notes):
    def places(**options):
        first, *_ = db.annotate(genome[0], hits=genome[1], **options)
        return first.taxon, scores(first, "cellular_component").keys()

    assert places() == ("Bacteria, inferred for the batch", set())
    assert any("show Bacteria" in note for note in notes)
    assert "only in Eukaryota" in db.explain("q0", NUCLEUS).reason
    assert "came through terms" in db.explain("q0", ORGANELLE).reason
    assert places(taxon="none") == (None, {NUCLEUS, ORGANELLE})
    assert places(taxon="Mus musculus") == ("Mus musculus (NCBITaxon:10090)", {NUCLEUS, ORGANELLE})


def test_a_rejection_lists_what_goes_with_it(db, genome, notes):
    list(db.annotate(genome[0], hits=genome[1], taxon="none"))
    db.reject("q0", NUCLEUS)
    db.reject("q1", NUCLEUS, too_specific=True)
    assert notes.count(f"{ORGANELLE} bag goes with it") == 1
    assert [ORGANELLE in scores(db.rank(q), "cellular_component") for q in ("q0", "q1")] == [
        False,
        True,
    ]
