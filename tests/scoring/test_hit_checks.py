"""Hits are checked against the sequences that they claim to be of."""

import hashlib
from pathlib import Path

import pytest

import credo
from credo.model import Link, Ref, TextFile
from credo.pipeline.hit_checks import QueryCheck, QueryFacts
from credo.pipeline.hits import read_hits
from world import DNA, HEADER, A, B, C, protein, scores

COLUMNS = ("qseqid", "sseqid", "qstart", "qend", "sstart", "send", "evalue", "bitscore")
SEQUENCE = protein(1, 80)


def md5(text):
    return hashlib.md5(text.encode()).hexdigest()


def check(**said):
    link = Link("SIMILAR_TO", Ref("Protein", "q"), Ref("Protein", A), said)
    checker = QueryCheck(TextFile(Path(__file__)))
    checker.check(link, QueryFacts.of(SEQUENCE, 0))
    checker.conclude(lambda note: None)


@pytest.mark.parametrize(
    ("fitting", "unfitting", "cause"),
    [
        ({"query_end": 81}, {"query_end": 82}, "residue 82 of a sequence of 80"),
        ({"query_start": 80}, {"query_start": 240, "query_end": 1}, "residue 240"),
        ({"query_length": 81}, {"query_length": 79}, "a length of 79, and it has 80"),
        ({"query_checksum": md5(SEQUENCE)}, {"query_checksum": md5("M")}, "checksum"),
        ({"query_checksum": md5(SEQUENCE + "*")}, {"query_length": 82}, "a length of 82"),
    ],
)
def test_what_a_file_states_of_a_query_must_be_so(fitting, unfitting, cause):
    check(**fitting)
    with pytest.raises(credo.InputError, match=cause):
        check(**unfitting)


@pytest.fixture
def annotate(db, write):
    db.load(
        write("p.faa", *(f">{id}\n{protein(id, 100)}" for id in (A, B, C, "LOC_1"))),
        write("t.tsv", HEADER, (A, DNA)),
    )

    def run(*ends):
        rows = (("q", target, 1, query, 1, end, "1e-30", 200) for target, query, end in ends)
        hits = write("hits.tsv", *rows)
        return next(db.annotate(write("q.faa", ">q", SEQUENCE), hits=hits, columns=COLUMNS))

    return run


def test_hits_of_another_genome_are_refused_with_their_line(db, annotate):
    with pytest.raises(credo.InputError, match="line 2: these results are of other sequences"):
        annotate((A, 80, 100), (B, 804, 100))
    assert db.batches() == []


def test_hits_to_another_reference_are_refused(annotate):
    for ends in ([(A, 80, 400)], [(A, 80, 100), (B, 80, 100), ("LOC_1", 80, 400)]):
        with pytest.raises(credo.InputError, match="other sequences than the loaded ones"):
            annotate(*ends)


def test_a_hit_to_a_revised_sequence_is_left_out_but_not_one_to_an_isoform(annotate, notes):
    ranking = annotate((A, 80, 400), (B, 80, 100), (f"{C}-2", 80, 400))
    assert scores(ranking, "protein").keys() == {f"UniProtKB:{B}", f"UniProtKB:{C}"}
    assert any(f"does not fit their hits: 1 (such as 'UniProtKB:{A}')" in note for note in notes)


@pytest.mark.parametrize(
    ("header", "fitting", "unfitting", "cause"),
    [
        ("pident,length", "80,100", "100,100", "100 identical residues"),
        ("pident,length,qstart,qend,sstart,send", "9,99,1,80,1,90", "9,500,1,80,1,90", "of 500"),
        ("qseq", f"{SEQUENCE[3:20]}--{SEQUENCE[20:]}", protein(2, 60), "shows residues"),
        ("qseq", f"{SEQUENCE[:9]}XXXX{SEQUENCE[13:].lower()}", protein(2, 60), "shows residues"),
    ],
)
def test_alignments_that_cannot_be(header, fitting, unfitting, cause, write):
    rows = f"qseqid,sseqid,evalue,{header}", f"q,{A},0,{fitting}", f"q,{B},0,{unfitting}"
    assert read(write("hits.csv", *rows[:2]))
    with pytest.raises(credo.InputError, match=cause):
        read(write("hits.csv", *rows))


@pytest.mark.parametrize(
    ("header", "fitting", "unfitting"),
    [
        ("start,end", "10,80", "600,800"),
        ("length", "30", "804"),
        ("protein length", "80", "30"),
        ("strand,end,qlen", "+,9000,80", "+,9000,30"),
    ],
)
def test_a_table_of_domains_is_checked(header, fitting, unfitting, write):
    assert read(write("a.csv", f"protein,domain,{header}", f"q,PF00870,{fitting}"))
    with pytest.raises(credo.InputError, match="other sequences"):
        read(write("b.csv", f"protein,domain,{header}", f"q,PF00870,{unfitting}"))


def test_a_subjects_range_is_read_under_its_plain_headings(write):
    header = "Query ID,Subject ID,Subject start,Subject end,E-value"
    [piece] = read(write("hits.csv", header, f"q,{A},5,400,0"))
    assert [piece["q"][0].attributes[f"target_{end}"] for end in ("start", "end")] == [5, 400]


def read(path):
    return list(read_hits(TextFile(path), {"q": QueryFacts.of(SEQUENCE, 0)}, lambda note: None))
