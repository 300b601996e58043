"""The results of BLAST and its kin, HMMER, InterProScan and eggNOG-mapper."""

import pytest

from credo.model import Link
from credo.trust import Profile
from files.reading import Reading, edited, refusal, sample

P53 = "UniProtKB:P04637"
NUMBERS = (85.0, 20, 3, 0, 1, 20, 101, 120)


def qr(link, profile="default"):
    return Profile.read(profile).metrics(link.type, link.attributes).own


def test_of_several_alignments_or_rounds_the_best_is_one_link():
    assert sample("blast-tabular.tsv").link("local:q1", P53) == {
        "identity": 85.0,
        "aligned": 20,
        "evalue": 1e-10,
        "bits": 50.1,
        "query_start": 1,
        "query_end": 20,
        "target_start": 101,
        "target_end": 120,
    }


@pytest.mark.parametrize("name", ["blast-xml.xml", "blast-xml.2.xml", "blast-text.txt"])
def test_every_blast_format_makes_the_same_links_with_queries_as_typed(name):
    found = sample(name)
    for link in found.links:
        link.attributes.pop("query_length", None)
        link.attributes.pop("target_length", None)
    assert found.content() == sample("blast-tabular.tsv").content()
    assert [e.subject.name for e in sample(name).every(Link)] == ["q1", "sp|Q00987|MDM2_HUMAN"]


@pytest.mark.parametrize(
    ("evalue", "is_strong"),
    [("0", True), ("0.0", True), ("1e-400", True), ("e-105", True), ("1", False), ("10", False)],
)
def test_evalues(evalue, is_strong, write):
    [link] = Reading(write("hits", ("q", "P04637", *NUMBERS, evalue, 400))).links
    for profile in ("default", "paper"):
        assert qr(link, profile) > 0.5 if is_strong else qr(link, profile) == 0


def test_layouts_of_one_hit(write):
    expected = Reading(write("blast", ("q", "P04637", *NUMBERS, 1e-9, 50))).links
    assert Reading(write("mmseqs", ("q", "P04637", 0.85, *NUMBERS[1:], 1e-9, 50))).links == expected
    assert Reading(write("longer", ("q", "P04637", *NUMBERS, 1e-9, 50, 9606))).links == expected
    reordered = write("reordered", "# Fields: evalue, subject id, query id", (1e-9, "P04637", "q"))
    assert Reading(reordered).link("local:q", P53) == {"evalue": 1e-9}


def test_a_layout_that_cannot_be_told_is_refused_and_can_be_declared(write):
    path = write("hits", ("q", "P04637", *NUMBERS, 300, 1e-9, 50))
    assert "`columns`" in str(refusal(path))
    columns = (
        "qseqid sseqid pident length mismatch gapopen qstart qend sstart send qlen evalue bits"
    )
    assert Reading(path, columns=columns.split()).link("local:q", P53)["evalue"] == 1e-9


def test_psiblast_rounds_in_a_table(write):
    row = ("q", "P04637", *NUMBERS)
    rounds = (
        "# PSIBLAST 2.15.0+",
        (*row, 1e-9, 50),
        "",
        (*row, 1e-30, 99),
        "Search has CONVERGED!",
    )
    assert Reading(write("hits", *rounds)).link("local:q", P53)["bits"] == 99


@pytest.mark.parametrize(
    ("subject", "title", "triple"),
    [
        ("pfam00870", "-", "HAS_DOMAIN Pfam:PF00870"),
        ("PF00870.21", "-", "HAS_DOMAIN Pfam:PF00870"),
        ("gnl|CDD|pfam00870", "-", "HAS_DOMAIN Pfam:PF00870"),
        ("gnl|CDD|223080", "COG0001, HemL, Aminotransferase", "IN_COG COG:COG0001"),
        ("CDD:223080", "cd00001, PTS, similar to COG0002", "HAS_DOMAIN CDD:cd00001"),
        ("CDD:223080", "-", "HAS_DOMAIN CDD:223080"),
        ("PS00001", "-", "SIMILAR_TO local:PS00001"),
        ("pdb|1TUP|a", "-", "SIMILAR_TO PDBChain:1TUP_a"),
    ],
)
def test_what_a_hit_is_to(subject, title, triple, write):
    path = write("hits", ("q", subject, 1e-9, title))
    found = Reading(path, columns=["qseqid", "sseqid", "evalue", "stitle"])
    assert {text for text in found.triples() if "SAME_AS" not in text} == {f"local:q {triple}"}


def test_a_hit_to_identical_sequences_is_to_each(tmp_path):
    path = edited("blast-xml.xml", tmp_path, (">p53<", ">p53 &gt;sp|P02340.4| p53 &gt;big one<"))
    targets = {e.target for e in Reading(path).links if e.subject == "UniProtKB:Q00987"}
    assert targets == {"RefSeq:NP_000537", "UniProtKB:P02340"}


@pytest.mark.parametrize(
    ("name", "old", "new", "problem", "line"),
    [
        ("blast-xml.xml", ">blastp<", ">tblastn<", "hits to nucleotides", 4),
        ("blast-xml.xml", ">1e-10<", ">good<", "wrong number", 10),
        ("blast-xml.xml", "<Hsp_evalue>0</Hsp_evalue>", "", "lacks 'evalue'", 24),
        ("blast-text.txt", "PSIBLAST", "BLASTN", "hits to nucleotides", 1),
        ("blast-text.txt", "q1 a query", "x" * 68 + "\nx a query", "-outfmt 6", 7),
        ("blast-tabular.tsv", "\t0.5\t20.0", "\t0.5", "column 12 (bitscore) is missing", 2),
        ("hmmer.tbl", " 21.0 ", " ", "not those of HMMER", 3),
        ("hmmer.domtbl", "PF00870.21", "-", "'# Program: hmmscan'", 2),
        ("interproscan-tsv.tsv", "\tA profile", "", "column 8 (stop_location)", 3),
        ("interproscan-json.json", '"xref"', '"names"', "lacks 'xref'", 16),
        ("eggnog-mapper.tsv", "\ttrpE", "", "column 21 (pfams) is missing", 3),
    ],
)
def test_a_broken_result_is_refused_at_its_line(name, old, new, problem, line, tmp_path):
    error = refusal(edited(name, tmp_path, (old, new)))
    assert problem in error.problem
    assert error.line == line


def test_hmmer_judges_by_the_best_domain_and_tells_the_protein_without_a_footer():
    said = sample("hmmer.domtbl").link("local:q1", "Pfam:PF00870")
    assert (said["evalue"], said["query_start"], said["target_start"]) == (2e-59, 100, 2)


def test_only_a_curated_cut_off_makes_a_weak_evalue_strong(tmp_path):
    assert qr(sample("hmmer.tbl").links[1]) == 0.99
    assert qr(Reading(edited("hmmer.tbl", tmp_path, ("--cut_ga", ""))).links[1]) < 0.8


def test_phmmer_finds_proteins(tmp_path):
    found = Reading(edited("hmmer.tbl", tmp_path, ("hmmscan", "phmmer")))
    assert found.triples() == {"local:q1 SIMILAR_TO local:P53", "local:q1 SIMILAR_TO local:Own"}


@pytest.mark.parametrize("format", ["tsv", "xml", "json"])
def test_interproscan_gives_each_identical_protein_its_matches(format):
    found = sample(f"interproscan-{format}.{format}")
    assert found.content() == sample("interproscan-tsv.tsv").content()
    for protein in ("local:q1", "local:q2"):
        targets = sorted(link.target for link in found.links if link.subject == protein)
        assert targets == ["GO:0000976", "InterPro:IPR011615", "PROSITE:PS50000", "Pfam:PF00870"]
        assert found.link(protein, "Pfam:PF00870")["evalue"] == 1.1e-59
    # The profile's score of 17.9 would be a worthless e-value.
    assert {qr(link) for link in found.of("HAS_DOMAIN")} == {0.99}


def test_cd_search():
    found = sample("cd-search.tsv")
    assert found.triples() == {
        "local:q1 IN_COG COG:COG0459",
        "local:q1 HAS_DOMAIN CDD:cl02777",
        f"{P53} HAS_DOMAIN Pfam:PF00870",
        *sample("cddid.tbl").triples(),
    }
    assert found.link(P53, "Pfam:PF00870")["query_start"] == 100


def test_eggnog_mapper():
    found = sample("eggnog-mapper.tsv")
    assert sorted(link.target for link in found.links if link.subject == "local:q1") == [
        *("COG:COG0147", "COGCategory:E", "COGCategory:H", "EC:4.1.3.27"),
        *("GO:0000162", "GO:0004049", "GeneSymbol:trpE", "KO:K01657", "PfamName:Chorismate_bind"),
    ]
    assert found.origin == ("eggNOG-mapper", "2.1.12")
