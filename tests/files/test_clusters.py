"""Files of clusters."""

import pytest

from files.reading import Reading, edited, refusal, sample

A, B, C = (f"UniProtKB:P0000{n}" for n in (1, 2, 3))


def members(reading):
    return [(link.target, *link.attributes.values()) for link in reading.of("HAS_MEMBER")]


def clstr(write, *clusters):
    lines = []
    for number, names in enumerate(clusters):
        lines.append(f">Cluster {number}")
        lines += (
            f"{at}\t100aa, >{name}... {'at 90.00%' if at else '*'}" for at, name in enumerate(names)
        )
    return write("out.clstr", *lines)


def test_cd_hits_members_are_ranked_by_identity_after_the_starred_one():
    found = sample("cd-hit.clstr")
    assert members(found) == [
        (A, 0, 100),
        ("RefSeq:NP_000537", 1, 92.11),
        (B, 2, 71.5),
        ("local:contig_1_2", 0, 100),
    ]
    assert found.records["Cluster:sp|P00001|A_HUMAN"] == {"representative": A, "size": 3}


@pytest.mark.parametrize("clusters", [[["one_long_contig_nam"] * 2], [["one_long_contig_nam"]] * 2])
def test_ids_that_were_cut_to_the_same_start_are_refused(write, clusters):
    error = refusal(clstr(write, ["first"], *clusters, ["other", "one_long_contig_nam"]))
    assert "ambiguous" in error.problem and "-d 0" in error.problem


def test_an_id_that_looks_cut_short_makes_no_record(write):
    cut = ("gi|12345678|ref|NP_", "one_long_contig_nam")
    found = Reading(clstr(write, ["sp|P00001|ADH1B_HUM", cut[0], "P00002"], [cut[1], "P00003"]))
    assert [member[0] for member in members(found)] == [A, B]
    assert len(found.records) == 1
    assert [count for reason, count in found.skipped.items() if "-d 0" in reason] == [2]


@pytest.mark.parametrize("other", ["MGYG000000001_00002", "a_name_of_over_19_letters"])
def test_whole_ids_of_the_length_at_which_cd_hit_cuts_are_kept(write, other):
    assert len(Reading(clstr(write, ["MGYG000000001_00001", other])).links) == 2


@pytest.mark.parametrize(
    ("name", "old", "new", "problem", "line"),
    [
        ("cd-hit.clstr", "A_HUMAN... *", "A_HUMAN... at 99%", "0 representatives", 1),
        ("cd-hit.clstr", "92.11%", "192.11%", "neither", 4),
        ("cluster-table.tsv", "\tP00002", "\t", "column 2 (member) is empty", 3),
        ("cluster-table.ranked.tsv", "\t90\t", "\t190\t", "column 3 (identity)", 3),
        ("uniref-xml.xml", "representativeMember", "member", "representative", 3),
    ],
)
def test_a_broken_file_is_refused_with_its_line(tmp_path, name, old, new, problem, line):
    error = refusal(edited(name, tmp_path, (old, new)), name.partition(".")[0])
    assert (problem in error.problem, error.line) == (True, line)


def test_a_table_keeps_its_order_unless_it_has_figures():
    assert members(sample("cluster-table.tsv"))[:3] == [(A, 0), (C, 1), (B, 2)]
    assert members(sample("cluster-table.ranked.tsv"))[1:] == [(C, 1, 80, 84), (B, 2, 90, 72)]


def test_two_columns_are_clusters_only_if_they_say_so(write):
    rows = [("P00001", "P00002"), ("P00003", "P00003"), ("P00001", "P00004"), ("x", "y")]
    assert "cannot be told" in refusal(write("pairs.tsv", *rows)).problem
    expected = members(Reading(write("diamond.tsv", ("centroid", "member"), *rows)))
    assert expected[:4] == [(A, 0), (B, 1), ("UniProtKB:P00004", 2), (C, 0)]
    assert members(Reading(write("pairs.tsv", *rows), "cluster-table")) == expected
    swapped = write("swapped.tsv", *(row[::-1] for row in rows))
    assert members(Reading(swapped, columns=["member", "representative"])) == expected


def test_uniref_gives_primary_accessions_and_the_representatives_sequence():
    found = sample("uniref-xml.xml")
    assert members(found) == [("UniProtKB:Q00001", 0), (B, 1), ("UniParc:UPI0000000001", 2)]
    assert found.records["UniRef:UniRef50_Q00001"]["name"] == "Small kinase"
    protein = found.records["UniProtKB:Q00001"]
    assert (protein["sequence"], protein["source"]) == ("MKVLAAGIWDEHRSTY", "TrEMBL")
    assert found.origin == ("UniRef", "2024_01")
