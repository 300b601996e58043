"""Links keep the lengths and checksums that a file of results states."""

import pytest

from files.reading import Reading, edited, sample

P53 = "UniProtKB:P04637"
NAMES = ("query_length", "target_length", "query_checksum")


def stated(attributes):
    return tuple(map(attributes.get, NAMES))


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("blast-text.txt", []),
        ("blast-text.txt", [("Length=30", "  (30 letters)"), ("Length=393", "    Length = 393")]),
        (
            "blast-xml.xml",
            [
                (
                    "<Iteration_hits>",
                    "<Iteration_query-len>30</Iteration_query-len><Iteration_hits>",
                ),
                ("<Hit_hsps>", "<Hit_len>393</Hit_len><Hit_hsps>"),
            ],
        ),
        (
            "blast-xml.2.xml",
            [("<hits>", "<query-len>30</query-len><hits>"), ("<hsps>", "<len>393</len><hsps>")],
        ),
    ],
)
def test_blast_reports(name, changes, tmp_path):
    found = Reading(edited(name, tmp_path, *changes))
    assert stated(found.link("local:q1", P53)) == (30, 393, None)


def test_each_query_of_a_report_has_its_own_length():
    assert [link.attributes["query_length"] for link in sample("blast-text.txt").links] == [30, 20]


@pytest.mark.parametrize(
    ("target", "start", "end", "expected"),
    [
        ("P04637", 1, 20, (90, 393, None)),
        ("pfam00870", 1, 20, (90, None, None)),
        ("P04637", 1, 60, (None, 393, None)),
        ("P04637", 60, 1, (None, 393, None)),
    ],
    ids=["protein", "profile", "translated", "translated backward"],
)
def test_blast_tables(target, start, end, expected, write):
    header = ("qseqid", "sseqid", "length", "qstart", "qend", "evalue", "qlen", "slen")
    [link] = Reading(write("hits", header, ("q", target, 20, start, end, 1e-9, 90, 393))).links
    assert stated(link.attributes) == expected
    assert link.attributes["query_end"] == end


@pytest.mark.parametrize(
    ("program", "expected"),
    [("hmmsearch", (393, None)), ("hmmscan", (191, None)), ("phmmer", (191, 393))],
)
def test_hmmer_gives_the_lengths_of_proteins_only(program, expected, tmp_path):
    path = edited("hmmer.domtbl", tmp_path, ("# target", f"# Program: {program}\n# target"))
    [link] = Reading(path).links
    assert stated(link.attributes)[:2] == expected


@pytest.mark.parametrize("format", ["tsv", "xml", "json"])
def test_interproscan_gives_length_and_checksum_on_every_link(format, tmp_path):
    found = Reading(edited(f"interproscan-{format}.{format}", tmp_path, ("0" * 32, "AB" * 16)))
    assert {stated(link.attributes) for link in found.links} == {(393, None, "ab" * 16)}
