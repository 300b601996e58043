"""KEGG orthologs from KofamScan, HMMER and eggNOG-mapper, and other layouts of such results."""

import io
from pathlib import Path

import pytest
from pyhmmer.easel import Alphabet, TextSequence
from pyhmmer.plan7 import Background, Builder

from credo.trust import Profile
from files.reading import Reading, edited, refusal, sample
from world import PLAIN, protein

DEFAULT = Profile.read("default")
#: A workspace keeps its profile, in which orthologs may be rated by e-value alone, or not at all.
PROFILES = [
    *map(Profile.read, ("default", "paper", PLAIN)),
    Profile(DEFAULT.text.replace('["evidence", "family"]', '["evidence", "expectation"]')),
]


def qr(link, profile):
    return profile.metrics(link.type, link.attributes).own


@pytest.mark.parametrize("profile", PROFILES, ids=["default", "paper", "plain", "stored"])
def test_only_rows_above_their_threshold_are_strong(profile):
    above, below, unknown = sample("kofamscan.txt").links
    assert [link.attributes.get("threshold") for link in (above, below)] == ["curated", None]
    assert qr(above, profile) > 0.95
    assert 0 < qr(below, profile) <= 0.125
    assert 0 < qr(unknown, profile) <= 0.25


def test_both_detailed_formats_agree_with_or_without_their_header(write):
    text, table = sample("kofamscan.txt"), sample("kofamscan.tsv")
    assert text.content() == table.content()
    assert text.records["KO:K02622"] == {"name": 'topoisomerase IV subunit B, "parE"'}
    assert text.skipped == table.skipped == {"proteins without a match": 1}
    for found in (text, table):
        starred = [line for line in Path(found.path).read_text().splitlines() if line[0] == "*"]
        assert Reading(write("starred", *starred)).links == text.links[:1]


def test_the_mapper_formats_list_only_curated_rows(write):
    found = sample("kofamscan.mapper.tsv")
    assert found.triples() == sample("kofamscan.txt").triples()
    assert [link.attributes for link in found.links] == [{"threshold": "curated"}] * 3
    one_line = write("ko", "q3", ("q1", "K02470", "K02622"), ("q2", "K99999"))
    assert Reading(one_line).links == found.links


def test_a_broken_row_of_kofamscan(tmp_path):
    error = refusal(edited("kofamscan.txt", tmp_path, ("400.0", "high")))
    assert (error.line, error.problem) == (4, "column 5 (score) cannot have this value")


@pytest.mark.parametrize("footer", [[], ["# Program: hmmsearch"]])
def test_kegg_profiles_in_a_table_of_hmmer(footer, write):
    row = "g1 - K02470 - 1e-99 330.0 0.1 1e-99 330.0 0.1 1.0 1 0 0 1 1 1 1 -"
    found = Reading(write("hits", row, *footer))
    assert (found.triples(), found.records) == ({"local:g1 IN_ORTHOLOG KO:K02470"}, {})
    assert all(0.2 < qr(found.links[0], profile) <= 0.5 for profile in PROFILES)


def test_kegg_profiles_in_a_library_are_scanned_as_orthologs(db, write):
    amino, text = Alphabet.amino(), io.BytesIO()
    member = TextSequence(name="K02470", sequence=protein(1)).digitize(amino)
    Builder(amino).build(member, Background(amino))[0].write(text)
    db.load(write("kofam.hmm", text.getvalue().decode()))
    [ranking] = db.annotate(write("q.faa", ">q", protein(1)))
    assert [(a.kind, a.id) for a in ranking.answers] == [("kegg_ortholog", "KO:K02470")]


@pytest.mark.parametrize(
    "rest",
    [
        "",
        "\ttaxonomic scope\teggNOG OGs\tbest eggNOG OG"
        "\tCOG Functional cat.\teggNOG free text desc.",
    ],
    ids=["short header", "full header"],
)
def test_eggnog_mapper_2_0(rest, tmp_path):
    change = "BiGG_Reaction", f"BiGG_Reaction{rest}"
    found = Reading(edited("eggnog-mapper.2.0.tsv", tmp_path, change))
    assert sorted(link.target for link in found.links) == [
        *("COG:COG0187", "COGCategory:K", "COGCategory:L", "EC:5.6.2.2"),
        *("GO:0003918", "GO:0005524", "GeneSymbol:gyrB", "KO:K02470"),
    ]
    assert found.records["local:q1"] == {"description": "A type II topoisomerase"}


@pytest.mark.parametrize("sources", ["(InterPro,PANTHER)", "(InterPro|PANTHER)", "(InterPro, X-1)"])
def test_a_go_id_of_interproscan_may_name_several_sources(sources, tmp_path):
    change = "(InterPro)", f"{sources}|GO:0005524(PANTHER)"
    found = Reading(edited("interproscan-tsv.tsv", tmp_path, change))
    assert {link.target for link in found.of("HAS_FUNCTION")} == {"GO:0000976", "GO:0005524"}
