"""What is no protein in a FASTA file is named, and what is one is never refused."""

import gzip

import pytest

from credo.model import InputError, TextFile
from credo.pipeline.queries import read_queries
from files.reading import Reading, refusal
from world import protein

ONE, TWO = ("M" + protein(seed, 149) for seed in (1, 2))
FAULTS = {
    "": "without a sequence",
    "X" * 40: "nothing but X",
    "Met Lys Trp Val Thr Phe": "three-letter codes",
    "MET-LYS-TRP-VAL": "three-letter codes",
    "atggcgaaacgtctgtaa": "nucleotides",
    "ACGTTGCA" * 10: "nucleotides",
    "Sequence unavailable": "words instead",
    "P04637": "words instead",
}


def wrapped(sequence, width=60):
    return [sequence[at : at + width] for at in range(0, len(sequence), width)]


def queries(path, notes=None):
    return list(read_queries(TextFile(path), ([] if notes is None else notes).append))


@pytest.mark.parametrize(("text", "cause"), FAULTS.items())
def test_one_odd_entry_is_named_and_stops_nothing(text, cause, write):
    path, notes = write("q.faa", ">a", ONE, ">odd", text, ">b", TWO), []
    first, odd, last = queries(path, notes)
    assert (first.sequence, odd.sequence, last.sequence) == (ONE, "", TWO)
    assert (first.fault, cause in odd.fault) == (None, True)
    [note] = notes
    assert all(part in note.text for part in (str(path), cause, "line 3: 'odd'"))
    assert "sequence" not in Reading(path).records["local:odd"]


def test_a_file_without_a_protein_is_refused_with_each_cause(write):
    rows = (row for n, text in enumerate(FAULTS) for row in (f">s{n}", text))
    problem = refusal(write("q.faa", *rows)).problem
    assert all(cause in problem for cause in FAULTS.values())
    assert "line 3 ('s1') has a sequence of nothing but X" in problem


@pytest.mark.parametrize("width", [60, 1000])
@pytest.mark.parametrize(
    "header",
    [
        "thrA from E coli",
        "thrA",
        "THRA",
        "seq2",
        "P04637",
        "sp|P04637|P53",
        "X_1 kinase",
        "a kinase " * 20,
    ],
)
def test_a_header_that_has_lost_its_sign(header, width, write):
    above = wrapped(ONE, width)
    error = refusal(write("q.faa", ">a", *above, header, *wrapped(TWO, width)))
    assert (error.line, error.value) == (len(above) + 2, header.strip())
    assert "lost its '>'" in error.problem


def test_files_that_were_joined_without_a_line_end(write):
    assert "line of its own" in refusal(write("q.faa", ">a", f"{ONE}>b", TWO)).problem


@pytest.mark.parametrize(
    "lines",
    [
        wrapped(ONE.lower()),
        wrapped(ONE[:70].lower() + ONE[70:]),
        [
            f"{60 * n + 1} {' '.join(wrapped(line, 10))}"
            for n, line in enumerate(wrapped(ONE.lower()))
        ],
        [f"{line} {60 * n + 60}" for n, line in enumerate(wrapped(ONE))],
        [f"{60 * n + 1}{line}" for n, line in enumerate(wrapped(ONE))],
        wrapped(ONE[:65] + "-" * 50 + ONE[65:] + "*"),
        [f"{ONE[:7]} {ONE[7:30]}  {ONE[30:]}"],
        [" ".join(ONE)],
        [ONE[:60], ONE[60:120], ONE[120:] + "*"],
        [ONE[:60], ONE[60:]],
    ],
    ids=[
        "lower",
        "masked",
        "GenBank",
        "counted",
        "glued",
        "gaps",
        "spaces",
        "spread",
        "stop",
        "odd",
    ],
)
@pytest.mark.parametrize("header", [[">q"], []], ids=["header", "bare"])
def test_untidy_sequences_are_proteins(header, lines, write):
    assert [query[:4] for query in queries(write("q.faa", *header, *lines))] == [
        ("q", ONE, None, None)
    ]


@pytest.mark.parametrize(
    ("name", "sequence"),
    [("sp|P00001|A", "GCCGTACNGATCAGC"), ("a", "GAGAGAGAGAGAGA"), ("a", "XXXXXXXXXXXXKX")],
)
def test_odd_but_real_peptides_keep_their_sequences(name, sequence, write):
    assert queries(write("q.faa", ">first", ONE, f">{name}", sequence))[1].sequence == sequence


def test_a_bare_sequence_is_a_query_named_after_its_file_but_no_reference(tmp_path):
    (path := tmp_path / "my gene.txt.gz").write_bytes(gzip.compress(ONE.encode()))
    assert [query[:2] for query in queries(path)] == [("my_gene", ONE)]
    assert "no header line" in refusal(path, "fasta").problem


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ([ONE + TWO, TWO], "line 2: a second sequence"),
        ([*wrapped(ONE), "", *wrapped(TWO)], "line 5: a second sequence"),
        (["gyrB", *wrapped(ONE)], "line 1: this looks like a name"),
        (["Dear Sam, here it is"], "line 1: ',' is not an amino acid; no line starts with '>'"),
        (["P04637"], "line 1: this looks like a name"),
        ([("q1", ONE)], "line 1: this looks like a name"),
        (["ATGGCGAAACGTCTGTAA"], "nucleotides"),
        ([ONE, ">b", TWO], "line 1: this sequence has no header"),
    ],
)
def test_what_is_not_one_bare_sequence(lines, message, write):
    with pytest.raises(InputError, match=message):
        queries(write("q.txt", *lines))


@pytest.mark.parametrize(
    "text",
    ["queries.faa", "glutamine synthetase", "protein kinase", "DNA gyrase", "insulin", "Kinase"],
)
def test_a_name_is_no_bare_sequence(text, write):
    with pytest.raises(InputError, match="looks like a name"):
        queries(write("q.txt", text))


@pytest.mark.parametrize("text", ["SIINFEKL", "siinfekl", "MKUVTF", "mkwvtfisll flfss", "MK..LA"])
def test_a_bare_peptide_is_no_name(text, write):
    assert queries(write("q.txt", text))[0].sequence


@pytest.mark.parametrize(
    "first",
    [
        [*wrapped(ONE), ""],
        wrapped(ONE + "*"),
        [*wrapped(ONE), "*"],
        [ONE[:40], ""],
        [ONE + TWO + "*"],
    ],
)
def test_two_proteins_below_one_header_are_refused(first, write):
    error = refusal(write("q.faa", ">a", *first, *wrapped(TWO)))
    assert (error.line, "a second sequence" in error.problem) == (len(first) + 2, True)


def test_blank_lines_and_stops_within_one_sequence_are_harmless(write):
    lines = ONE[:60], "", TWO[:59] + "*", TWO[:60], "", ONE[:20], ""
    assert len(queries(write("q.faa", ">a", *lines))[0].sequence) == 200


@pytest.mark.parametrize(("sign", "stops"), [("*", 1), (".", 1), ("..", 0), (".-", 0)])
def test_a_stop_inside_is_counted_and_keeps_its_place(sign, stops, write):
    (query,) = queries(write("q.faa", ">a", ONE + sign + TWO + "."))
    assert (query.sequence, query.stops) == (ONE + "X" * stops + TWO, stops)
