"""Sequences, ontologies and annotations, and the tables that tie their ids together."""

import pytest

from credo.model import Record
from credo.trust import Profile
from files.reading import SAMPLES, Reading, edited, refusal, sample
from world import PLAIN

P53 = "UniProtKB:P04637"
CLEAN = "MKWVTFISLLFLFSSAYSUOBZJX"

LINKS = {
    "annotations.tsv": f"""{P53} HAS_FUNCTION GO:0003677, {P53} LACKS_FUNCTION GO:0016301,
        UniProtKB:P0A6F5 IN_COG COG:COG0459, UniProtKB:P0A6F5 HAS_ACTIVITY EC:5.6.1.7,
        local:NA HAS_FUNCTION GO:0005524""",
    "genes.tsv": f"""NCBIGene:7157 ENCODES {P53}, NCBIGene:42 ENCODES UniProtKB:Q9VXX0,
        NCBIGene:7157 ASSOCIATED_WITH OMIM:151623, NCBIGene:7157 ASSOCIATED_WITH OMIM:114480""",
    "gaf.gaf": f"""{P53} HAS_FUNCTION GO:0003677, {P53} LACKS_FUNCTION GO:0016301,
        MGI:98834 HAS_FUNCTION GO:0003700""",
    "gpad.1.gpad": f"{P53} HAS_FUNCTION GO:0003677, {P53} LACKS_FUNCTION GO:0016301",
    "gene2go.tsv": "NCBIGene:7157 HAS_FUNCTION GO:0003677, NCBIGene:7157 LACKS_FUNCTION GO:0016301",
    "gene-info.tsv": "HGNC:11998 SAME_AS NCBIGene:7157, FB:FBgn0036414 SAME_AS NCBIGene:42",
    "gene2accession.tsv": "NCBIGene:7157 ENCODES RefSeq:NP_000537",
    "mim2gene.tsv": "NCBIGene:7157 ASSOCIATED_WITH OMIM:151623",
    "mim2gene.omim.txt": "NCBIGene:7157 ASSOCIATED_WITH OMIM:151623",
    "cog-definitions.tab": """COG:COG0459 IN_CATEGORY COGCategory:O,
        COG:COG0147 IN_CATEGORY COGCategory:E, COG:COG0147 IN_CATEGORY COGCategory:H""",
    "cog-members.csv": "RefSeq:NP_418567 IN_COG COG:COG0459, RefSeq:NP_415780 IN_COG COG:COG0147",
    "cogclassifier.tsv": """local:q1 IN_COG COG:COG0459, local:q2 IN_COG COG:COG0147,
        CDD:440227 SAME_AS COG:COG0459, CDD:439917 SAME_AS COG:COG0147""",
    "cddid.tbl": "CDD:440227 SAME_AS COG:COG0459, CDD:459972 SAME_AS Pfam:PF00870",
    "sifts.csv": f"{P53} HAS_STRUCTURE PDB:1TUP, UniProtKB:P0A6F5 HAS_STRUCTURE PDB:1E10",
    "sssom.tsv": "OMIM:151623 SAME_AS MONDO:0018875, DOID:3012 SAME_AS MONDO:0018875",
    "kgx-edges.tsv": """HGNC:11998 ASSOCIATED_WITH HP:0002664, GO:0005730 PART_OF GO:0005634,
        HGNC:11998 HAS_FUNCTION GO:0003677, HGNC:11998 LACKS_FUNCTION GO:0016301,
        HGNC:11998 HAS_FUNCTION GO:0003700""",
    "obo.obo": """GO:0003677 IS_A GO:0003676, GO:0003677 PART_OF GO:0006351,
        GO:0043566 SAME_AS GO:0003677, GO:0000001 SAME_AS GO:0003677""",
    "external2go.txt": """Pfam:PF00870 HAS_FUNCTION GO:0003677, PfamName:P53 SAME_AS Pfam:PF00870,
        Pfam:PF00870 HAS_FUNCTION GO:0008408, EC:1.-.-.- HAS_FUNCTION GO:0016491,
        EC:4.1.3.27 HAS_FUNCTION GO:0004049""",
    "genpept.gp": """NCBIGene:7157 ENCODES RefSeq:NP_000537, CDD:459972 SAME_AS Pfam:PF00870,
        RefSeq:NP_000537 HAS_ACTIVITY EC:3.1.11.2, RefSeq:NP_000537 HAS_DOMAIN Pfam:PF00870,
        RefSeq:NP_000537 HAS_FUNCTION GO:0003677, RefSeq:XP_000002 SAME_AS RefSeq:NP_000537""",
    "uniprot-idmapping.dat": f"""NCBIGene:7157 ENCODES {P53}, RefSeq:NP_000537 SAME_AS {P53},
        STRING:9606.ENSP00000269305 SAME_AS {P53}, {P53} HAS_STRUCTURE PDB:1TUP,
        UniProtKB:P0A6F5 IN_COG COG:COG0459""",
    "uniprot-idmapping-selected.tab": f"""NCBIGene:7157 ENCODES {P53}, GI:120407068 SAME_AS {P53},
        RefSeq:NP_000537 SAME_AS {P53}, GenBank:CAA26306 SAME_AS {P53},
        {P53} HAS_STRUCTURE PDB:1TUP, {P53} HAS_FUNCTION GO:0003677""",
    "uniprot-text.dat": f"""UniProtKB:Q15086 SAME_AS {P53}, UniProtKB:Q15087 SAME_AS {P53},
        GenBank:CAA26306 SAME_AS {P53}, RefSeq:NP_000537 SAME_AS {P53},
        STRING:9606.ENSP00000269305 SAME_AS {P53}, NCBIGene:7157 ENCODES {P53},
        {P53} HAS_ACTIVITY EC:3.1.11.2, {P53} HAS_STRUCTURE PDB:1TUP, {P53} HAS_DOMAIN Pfam:PF00870,
        {P53} ASSOCIATED_WITH OMIM:151623, {P53} HAS_FUNCTION GO:0003677, HGNC:11998 ENCODES {P53},
        {P53} IN_COG eggNOG:ENOG502QVY3, PfamName:P53 SAME_AS Pfam:PF00870""",
    "enzyme.dat": "EC:5.99.1.3 SAME_AS EC:5.6.2.2",
    "kog.txt": """eggNOG:KOG0001 IN_CATEGORY COGCategory:O,
        eggNOG:KOG0001 IN_CATEGORY COGCategory:R, eggNOG:KOG0002 IN_CATEGORY COGCategory:J""",
    "ncbifam.tsv": """NCBIfam:TIGR00337 HAS_FUNCTION GO:0003883,
        NCBIfam:TIGR00337 HAS_FUNCTION GO:0006221""",
}


@pytest.mark.parametrize("name", LINKS)
def test_the_links_of_a_sample(name):
    assert sample(name).triples() == {triple.strip() for triple in LINKS[name].split(",")}


@pytest.mark.parametrize("name", ["uniprot-text.dat", "uniprot-xml.xml", "uniprot-json.json"])
def test_uniprot_says_the_same_in_each_format_with_clean_gene_names(name):
    found = sample(name)
    assert found.content() == sample("uniprot-text.dat").content()
    assert found.link(P53, "GO:0003677") == {"evidence": "IDA", "assigned_by": "UniProtKB"}
    record = found.records[P53]
    assert (record["symbol"], record["synonyms"]) == ("TP53;1", ["P53", "LFS1"])
    assert (record["name"], record["taxon"]) == ("Cellular tumor antigen p53", 9606)


def test_the_numbers_of_enzyme_are_named():
    records = sample("enzyme.dat").records | sample("enzyme-classes.txt").records
    assert records["EC:1.13.11.25"] == {
        "name": "3,4-dihydroxy-9,10-secoandrosta-1,3,5(10)-triene-9,17-dione 4,5-dioxygenase",
        "synonyms": ["steroid 4,5-dioxygenase", "a second name"],
        "reactions": ["a + b = c"],
    }
    assert records["EC:1.1.1.5"] == {"name": "now EC:1.1.1.303 or EC:1.1.1.304"}
    assert records["EC:1.1.1.74"]["obsolete"]
    assert records["EC:1.14.13.-"]["name"] == (
        "oxidoreductases, acting on paired donors, with incorporation or reduction of molecular"
        " oxygen, with NADH or NADPH as one donor"
    )


def test_the_tables_of_hmms_give_names_and_cut_offs():
    assert sample("kofam-list.tsv").records == {
        "KO:K00001": {"name": "alcohol dehydrogenase [EC:1.1.1.1]", "domain_cutoff": 329.57},
        "KO:K00005": {"name": "glycerol dehydrogenase [EC:1.1.1.6]", "sequence_cutoff": 344.01},
        "KO:K01977": {"name": "16S ribosomal RNA"},
    }
    family = sample("ncbifam.tsv").records["NCBIfam:TIGR00337"]
    assert (family["name"], family["family_type"]) == ("CTP synthase", "equivalog")
    assert (family["sequence_cutoff"], family["domain_cutoff"]) == (500.5, 400)


def test_trembl_is_trusted_less_except_by_the_paper(tmp_path):
    unreviewed = Reading(edited("uniprot-text.dat", tmp_path, ("Reviewed", "Unreviewed")))
    records = [sample("uniprot-text.dat").records[P53], unreviewed.records[P53]]
    assert [record["source"] for record in records] == ["Swiss-Prot", "TrEMBL"]
    for profile, ps in (("default", [1, 0.8]), ("paper", [1, 1])):
        assert [Profile.read(profile).metrics("Protein", r).source for r in records] == ps


def test_a_demerged_accession_is_an_alias_of_each_successor(write):
    entry = '{"entryType": "Inactive", "primaryAccession": "Q00007", "inactiveReason":'
    path = write("old.json", entry, '{"mergeDemergeTo": ["P63150", "P63151"]}}')
    assert {link.target for link in Reading(path).links} == {"UniProtKB:P63150", "UniProtKB:P63151"}


def test_refseq_status_is_kept_in_lower_case():
    for name in ("genpept.gp", "gene2accession.tsv"):
        assert sample(name).records["RefSeq:NP_000537"]["status"] == "reviewed"


@pytest.mark.parametrize(
    "sequence",
    [CLEAN + "*", CLEAN.lower() + ".", "1 MKWVTFISLL FLFSS-AYS\n\n21 UOB--ZJX", CLEAN + "\n; note"],
)
def test_a_sequence_is_cleaned(sequence, write):
    assert Reading(write("a.faa", ">a", sequence)).records["local:a"]["sequence"] == CLEAN


@pytest.mark.parametrize(
    ("header", "id"),
    [
        ("sp|P04637|P53_HUMAN", P53),
        ("sp|P04637-2|P53_HUMAN", P53),
        ("gi|1|ref|NP_000537.3|", "RefSeq:NP_000537"),
        ("gnl|Prokka|X_1 a > b", "local:X_1"),
        ("contig_1_2 # 3 # 98", "local:contig_1_2"),
        ("1234_1", "local:1234_1"),
    ],
)
def test_a_name_is_kept_as_typed_and_gets_its_id(header, id, write):
    found = Reading(write("a.faa", f">{header}", CLEAN))
    assert ([r.ref.name for r in found.every(Record)], [*found.records]) == (
        header.split()[:1],
        [id],
    )


def test_two_sequences_with_one_id(write):
    assert Reading(write("same.faa", ">a", CLEAN, ">a", CLEAN)).skipped.total() == 1
    error = refusal(write("other.faa", ">a", CLEAN, ">a", "MKV"))
    assert (error.line, error.problem) == (3, "this id has a different sequence on line 1")


def test_nucleotides_are_refused(write):
    assert "nucleotides" in refusal(write("a.fna", ">a", "ACGTTGCA" * 10)).problem


@pytest.mark.parametrize("name", ["gaf.gaf", "gpad.gpad", "kgx-edges.tsv"])
def test_contributing_is_no_support_and_eco_ids_become_codes(name):
    profile = Profile.read(PLAIN)
    links = sample(name).of("HAS_FUNCTION")
    found = {link.target: profile.metrics(link.type, link.attributes) for link in links}
    assert found == {"GO:0003677": (1, 0.9, ()), "GO:0003700": (1, 0, ())}


@pytest.mark.parametrize(("code", "qr", "is_known"), [("ND", 0, True), ("ECO:9", 0.5, False)])
def test_no_data_and_unknown_evidence(code, qr, is_known, tmp_path):
    link = Reading(edited("gaf.gaf", tmp_path, ("IDA", code))).links[0]
    metrics = Profile.read("default").metrics(link.type, link.attributes)
    assert (metrics.own, not metrics.unknown) == (qr, is_known)


def test_names_stay_text():
    genes = sample("genes.tsv").records
    assert [
        (gene["symbol"], gene["name"]) for gene in (genes["NCBIGene:42"], genes["NCBIGene:43"])
    ] == [
        ("nan", "1-Mar"),
        ("NA", "007"),
    ]
    fly = sample("gene-info.tsv").records["NCBIGene:42"]
    assert (fly["name"], fly["synonyms"]) == ('"nanchung" channel', ["NA", "007"])
    assert [link.attributes["chain"] for link in sample("sifts.csv").links] == ["A", "a", "NA"]
    assert sample("obo.obo").records["GO:0003677"]["name"] == "DNA binding, #1 > others"


@pytest.mark.parametrize(
    "name", ["=1+1", "`x` <script>", 'a\t"b"\nc', "long " * 4000 + "name"], ids=len
)
def test_any_name_is_kept_whole(name, write):
    quoted = name.replace('"', '""')
    path = write("genes.csv", "gene,protein,name", f'1,P04637,"{quoted}"')
    assert Reading(path).records["NCBIGene:1"]["name"] == name


def test_a_conditional_parent_is_no_parent(tmp_path):
    condition = '{gci_relation="part_of", gci_filler="NCBITaxon:1"} ! nucleic'
    assert not Reading(edited("obo.obo", tmp_path, ("! nucleic", condition))).of("IS_A")


def test_a_partial_ec_number_with_one_term_is_the_class_where_classes_have_no_other_form(write):
    path = write("ec2go", "EC:1.-.-.- > GO:oxidoreductase activity ; GO:0016491")
    assert Reading(path).triples() == {"EC:1.-.-.- HAS_FUNCTION GO:0016491"}


def test_a_stated_score_and_release():
    assert [e.attributes for e in sample("string-links.txt").links] == [
        {"confidence": 0.999},
        {"confidence": 0.15},
    ]
    for name in ("gaf.gaf", "mim2gene.omim.txt", "sssom.tsv", "sifts.csv", "external2go.txt"):
        assert sample(name).origin.release.replace("/", "-") == "2024-01-31"


@pytest.mark.parametrize(
    ("name", "old", "new", "problem", "line"),
    [
        ("gaf.gaf", "\tNOT|enables", "", "column 7 (evidence) is empty", 4),
        ("gaf.gaf", "\tP53\t", "\tP53\ta\tb\tc\t", "column 18", 3),
        ("gaf.gaf", "\tgene\t", "\t", "column 14 (date)", 5),
        ("gaf.gaf", "\t", " ", "is missing", 3),
        ("gpad.gpad", "\tNOT", "", "column 2 (negation)", 3),
        ("annotations.tsv", "\tIMP\tNOT|enables", "", "column 3 (evidence) is missing", 3),
        ("annotations.tsv", "GO:0016301", "16301", "column 2 (term) is not a GO", 3),
        ("genes.tsv", "7157", "7.16E+03", "column 1 (gene)", 2),
        ("mim2gene.tsv", "191170", "#N/A", "spreadsheet", 3),
        ("string-links.txt", "150", "0.15", "column 3 (combined_score)", 3),
        ("external2go.txt", " ; GO:0004049", "", "not of the form", 6),
        ("genpept.gp", "26 aa", "26 bp", "nucleotides", 1),
        ("genpept.gp", " dlwkll", "", "states 26 residues, and has 20", 1),
        ("uniprot-text.dat", "AC   ", "XX   ", "no AC line", 1),
        ("uniprot-text.dat", "OX   ", "DE   ", "out of order", 1),
        ("uniprot-json.json", '"Q15086", ', '"Q15086" ', "JSON is broken", 4),
        ("uniprot-xml.xml", "</gene>", "", "XML is broken", 51),
        ("obo.obo", "id: GO:0000002\n", "", "exactly one id", 21),
    ],
)
def test_a_broken_row_is_refused_at_its_line(name, old, new, problem, line, tmp_path):
    error = refusal(edited(name, tmp_path, (old, new)))
    assert problem in error.problem
    assert error.line == line


@pytest.mark.parametrize(
    ("name", "old", "new", "line"),
    [("uniprot-text.dat", "26 AA.", "27 AA.", 1), ("uniprot-xml.xml", "</gene>", "", 51)],
)
def test_lines_are_counted_through_a_long_file(name, old, new, line, tmp_path):
    text = (SAMPLES / name).read_text("utf-8")
    (tmp_path / name).write_text(text * 500 + text.replace(old, new), "utf-8")
    assert refusal(tmp_path / name).line == 500 * text.count("\n") + line


def test_an_entry_without_its_end_does_not_swallow_the_next(tmp_path):
    text = (SAMPLES / "uniprot-text.dat").read_text("utf-8")
    (tmp_path / "two").write_text(text.removesuffix("//\n") + text, "utf-8")
    assert refusal(tmp_path / "two").line == text.count("\n")
