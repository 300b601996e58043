"""Tables that users make themselves: no column and no disagreement passes in silence."""

import pytest

from credo.loading.intake import Intake
from credo.loading.report import LoadReport
from credo.model import Origin, Skip, TextFile
from credo.pipeline.hits import read_hits
from credo.store.replies import Reply
from credo.trust import Profile
from files.reading import Reading, refusal
from files.test_mappings import LINK

P53, DNA = "UniProtKB:P04637", "GO:0003677"


def unread(found):
    return [skip.example for skip in found.every(Skip) if "not read" in skip.reason]


def report_of(found):
    report, profile = LoadReport("test", found.format, "loaded"), Profile.read("default")
    Intake(Reply("test", 0, ""), profile, report, "key", Origin("test")).take(found.claims)
    return report


@pytest.mark.parametrize(
    "header",
    [
        ("Protein ID", "GO ID", "Evidence Code", "Qualifier", "PMID", "Score"),
        ("Entry", "GO.term", "EvidenceCode", "Relation", "DB:Reference", "Confidence:"),
    ],
)
def test_the_usual_spellings_are_read(header, write):
    found = Reading(write("t", header, ("P04637", DNA, "ida", "enables", "PMID:1", 0.25)))
    said = {"evidence": "IDA", "qualifier": "enables", "reference": "PMID:1", "confidence": 0.25}
    assert (found.links, unread(found)) == ([("HAS_FUNCTION", P53, DNA, said)], [])


def test_each_kind_of_term_may_have_its_own_column(write):
    found = Reading(write("t", "query,GO,EC number,KO", f"P04637,{DNA},2.7.1.11,K00850"))
    assert {link.target for link in found.links} == {DNA, "EC:2.7.1.11", "KO:K00850"}


@pytest.mark.parametrize(
    ("mark", "qualifier", "type"),
    [
        *((mark, "enables", "LACKS_FUNCTION") for mark in ("NOT", "yes", "TRUE", "1", "x")),
        *((mark, "enables", "HAS_FUNCTION") for mark in ("", "no", "FALSE", "0", "-")),
        ("no", "NOT|enables", "LACKS_FUNCTION"),
        ("", "not_enables", "LACKS_FUNCTION"),
    ],
)
def test_a_column_of_denials(mark, qualifier, type, write):
    path = write("t", ("protein", "term", "NOT?", "qualifier"), ("P04637", DNA, mark, qualifier))
    assert [link.type for link in Reading(path).links] == [type]


@pytest.mark.parametrize(
    ("name", "fine", "cell", "problem"),
    [
        ("NOT", "", "maybe", "column 3 (not) is not NOT, yes"),
        ("score", "1", "250", "column 3 (score) is not a probability"),
        ("Retracted", "no", "yes", "column 3 (retracted) seems to deny this row"),
        ("modifier", "sure", "NOT", "column 3 (modifier) seems to deny this row"),
    ],
)
def test_what_changes_a_row_and_cannot_be_read_is_refused(name, fine, cell, problem, write):
    error = refusal(write("t", ("protein", "term", name), ("a", DNA, fine), ("b", DNA, cell)))
    assert (error.line, error.value, problem in error.problem) == (3, cell, True)


def test_a_mapping_must_heed_a_denial_or_say_that_it_does_not(write):
    path = write("t", "a,b,not", "x,y,1")
    assert "seems to deny" in refusal(path, mapping=write("m.toml", LINK)).problem
    assert Reading(path, mapping=write("m.toml", "[columns]\nnot = {}" + LINK)).links


@pytest.mark.parametrize(
    ("rows", "names"),
    [
        ([",protein,term,Lab notes,", f"0,a,{DNA},,"], ["column 1", "lab_notes"]),
        (["protein,term,evalue,score", f"a,{DNA},1e-9,250"], ["score"]),
        (["gene,protein,strand", "7157,P04637,+"], ["strand"]),
        (["representative,member,size", "a,b,2"], ["size"]),
        (["Query,Subject,E-value,gapopen,Species", "q,P04637,1e-9,0,human"], ["species"]),
    ],
)
def test_columns_that_are_not_read_are_named(rows, names, write):
    assert unread(Reading(write("t", *rows))) == names


def test_every_such_column_reaches_the_report_of_a_load_and_of_hits(write):
    names = ["one", "two", "three", "four", "five"]
    mapped = Reading(write("t", ("a", "b", *names), "x\ty" + "\t" * 5), mapping=write("m", LINK))
    hits, notes = write("hits", ("protein", "term", *names), ("q", DNA, *names)), []
    list(read_hits(TextFile(hits), {"q": None}, notes.append))
    for text in ("".join(report_of(mapped).describe()), notes[0].text):
        assert all(f"'{name}'" in text for name in names)


def test_a_table_that_credo_exported_is_no_evidence(write):
    path = write("t", ("protein", "product", "product_score", "ec"), ("a", "x", 0.9, "2.7.1.11"))
    assert "format cannot be told" in refusal(path).problem


def test_rows_that_describe_a_record_differently_are_counted(write):
    rows = [
        ("gene", "symbol", "taxon", "protein"),
        (1, "abcA", 562, "a"),
        (1, "abcB", 562, "b"),
        (2, "xyzA", 562, "c"),
        (1, "abcA", 562, "d"),
        (1, "", 562, "e"),
        (2, "xyzA", 9606, "f"),
    ]
    found = Reading(write("genes.tsv", *rows))
    assert found.records["NCBIGene:1"]["symbol"] == "abcA"
    [line] = report_of(found).skipped
    assert line.endswith("which stands: 2 (such as '1 (symbol)', '2 (taxon)')")


def test_spellings_of_a_product_are_no_disagreement(write):
    path = write("a.faa", ">a Enolase", "MKWVTF", ">b enolase", "MKWVTY", ">c ENOLASE", "MKWVTH")
    assert not report_of(Reading(path)).skipped.counts


@pytest.mark.parametrize(
    ("name", "denying", "affirming"),
    [
        ("Annotation qualifier", "NOT enables", "enables"),
        ("NOT qualifier", "yes", "no"),
        ("Negative", "TRUE", "FALSE"),
        ("NOT", "WAHR", "FALSCH"),
        ("NOT", "VRAI", "FAUX"),
        ("NOT", "VERDADERO", "FALSO"),
    ],
)
def test_other_spellings_of_a_denial(name, denying, affirming, write):
    path = write("t", ("protein", "term", name), ("a", DNA, denying), ("b", DNA, affirming))
    assert [link.type for link in Reading(path).links] == ["LACKS_FUNCTION", "HAS_FUNCTION"]


@pytest.mark.parametrize(
    ("name", "cell"), [("how", "NOT enables"), ("how", "not involved in"), ("NOT flag", "yes")]
)
def test_a_denial_under_an_unknown_heading_is_refused(name, cell, write):
    rows = ("protein", "term", name, "note"), ("a", DNA, "", "not tested"), ("b", DNA, cell, "")
    error = refusal(write("t", *rows))
    assert (error.line, "seems to deny" in error.problem) == (3, True)


@pytest.mark.parametrize(("name", "code"), [("Evidence Code", "ND"), ("ECO ID", "ECO:0000307")])
def test_a_code_is_read_rather_than_free_text(name, code, write):
    found = Reading(write("t", ("protein", "term", "Evidence", name), ("a", DNA, "a blot", code)))
    assert (found.links[0].attributes, unread(found)) == ({"evidence": "ND"}, ["evidence"])


@pytest.mark.parametrize(
    ("ids", "cell", "targets"),
    [
        ("GO ID", "DNA binding", {DNA}),
        ("Term ID", "DNA binding", {DNA}),
        ("GO ID", "EC:2.7.1.11", {DNA, "EC:2.7.1.11"}),
    ],
)
def test_a_column_of_terms_beside_their_ids(ids, cell, targets, write):
    found = Reading(write("t", ("Protein", ids, "Term"), ("P04637", DNA, cell)))
    assert {link.target for link in found.links} == targets
    assert unread(found) == ["term"] * (len(targets) == 1)


def test_quickgos_download(write):
    header = "GENE PRODUCT DB,GENE PRODUCT ID,QUALIFIER,GO TERM,ECO ID,GO EVIDENCE CODE"
    found = Reading(write("t", header, f"UniProtKB,P04637,NOT|enables,{DNA},ECO:0000314,IDA"))
    said = {"evidence": "IDA", "qualifier": "enables"}
    assert found.links == [("LACKS_FUNCTION", P53, DNA, said)]
