"""Tables as spreadsheets save them: workbooks, other delimiters and numbers, and titles."""

import csv
import re
import zipfile
from datetime import date

import pytest
from openpyxl import Workbook

import credo
from credo.model.dialect import split_cells
from files.reading import SAMPLES, Reading, refusal, sample
from world import near

TABLES = sorted(
    path.name
    for path in SAMPLES.iterdir()
    if path.suffix in (".tsv", ".tab", ".csv", ".gaf", ".gpad", ".tbl", ".domtbl")
)
HIT = ("q", "P04637", 85.5, 20, 3, 0, 1, 20, 101, 120, 1.5e-10, 50.5)
NUMBER = re.compile(r"-?(0|[1-9]\d*)(\.\d+)?([eE][-+]\d+)?")


def rows_of(name):
    lines = (SAMPLES / name).read_text("utf-8").splitlines()
    if name.startswith("hmmer"):
        return [line.split() for line in lines]
    return [split_cells(line, "," if name.endswith("csv") else "\t") for line in lines]


def workbook(path, *sheets, change=lambda book: None):
    book = Workbook()
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"Table {number}")
        for row in rows:
            sheet.append(row)
    change(book)
    book.save(path)
    return path


# That sample's last columns are empty, and a workbook keeps no trace of such columns.
@pytest.mark.parametrize("name", [n for n in TABLES if n != "uniprot-idmapping-selected.tab"])
def test_every_table_as_a_workbook(name, tmp_path):
    rows = [[float(c) if NUMBER.fullmatch(c) else c for c in row] for row in rows_of(name)]
    found = Reading(workbook(tmp_path / "saved", [["Our results"], [], *rows]))
    assert found.content() == sample(name).content()


@pytest.mark.parametrize("name", TABLES)
def test_every_table_with_semicolons_decimal_commas_and_a_title(name, tmp_path):
    rows = [[c.replace(".", ",") if NUMBER.fullmatch(c) else c for c in r] for r in rows_of(name)]
    width = max(map(len, rows))
    with (tmp_path / "saved.csv").open("w", encoding="utf-8-sig", newline="") as saved:
        padded = ([*row, *[""] * width][:width] for row in (["Our results"], [], *rows))
        csv.writer(saved, delimiter=";").writerows(padded)
    assert Reading(tmp_path / "saved.csv").content() == sample(name).content()


@pytest.mark.parametrize("name", ["blast-tabular.tsv", "interproscan-tsv.tsv", "genes.tsv"])
def test_whole_numbers_with_a_point(name, write):
    rows = [[f"{c}.0" if re.fullmatch(r"[1-9]\d*", c) else c for c in r] for r in rows_of(name)]
    assert Reading(write("saved", *rows)).content() == sample(name).content()


def test_a_title_without_a_header_is_named(write):
    found = Reading(write("hits", "Hits of May", ("Database:", "nr"), HIT))
    assert (len(found.links), found.skipped) == (1, {"lines above the table": 2})


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("q;P04637;85,123;20;3;0;1;20;101;120;0;1,250", (85.123, 1.25)),
        ("q;P04637;85.123;20;3;0;1;20;101;120;1,00E-10;50.1", (85.123, 50.1)),
        ("q\tP04637\t85,123\t20\t3\t0\t1\t20\t101\t120\t0\t1250", (85.123, 1250)),
    ],
)
def test_three_decimals_that_can_be_told(row, expected, write):
    [link] = Reading(write("hits", row)).links
    assert (link.attributes["identity"], link.attributes["bits"]) == expected


@pytest.mark.parametrize(
    ("identity", "length", "bits", "problem"),
    [
        ("85.5", "20", "1,250", "column 12 (bitscore) seems to have a thousands separator"),
        ("85,5", "20", "1.250", "column 12 (bitscore) seems to have a thousands separator"),
        ("85.5", "1.000", "50", "column 4 (length) seems to have a thousands separator"),
        ("85.5", "20.5", "50", "column 4 (length) cannot have this value"),
    ],
)
def test_a_number_that_cannot_be_told_is_refused(identity, length, bits, problem, write):
    error = refusal(write("hits", HIT, ("r", "P04637", identity, length, *HIT[4:11], bits)))
    assert (error.line, problem in error.problem) == (2, True)


def test_an_edge_list_in_a_workbook(tmp_path):
    rows = [["Network"], [None, "from", "to", "p"], [None, 1, 2, 0.5], [None, 2, 3, 0.5]]
    graph = credo.read_graph(workbook(tmp_path / "edges.xlsx", rows))
    assert credo.reliability(graph, "1")["3"] == near(0.25)


def test_of_several_sheets_one_may_hold_a_table(tmp_path):
    def hide(book):
        book["Table 3"].sheet_state = "hidden"

    sheets = [["Read me"], ["Made in May"]], [[], [None, *HIT]], [["old", *HIT[1:]]]
    found = Reading(workbook(tmp_path / "one.xlsx", *sheets, change=hide))
    assert found.triples() == {"local:q SIMILAR_TO UniProtKB:P04637"}
    error = refusal(workbook(tmp_path / "two.xlsx", *sheets))
    assert "the sheets 'Table 2' and 'Table 3' hold data" in error.problem


def test_a_line_of_a_workbook_is_its_row(tmp_path):
    rows = [["protein", "term", "note"], ["a", "GO:0000001", "two\nlines"], [], ["b", "banana"]]
    assert refusal(workbook(tmp_path / "terms.xlsx", rows)).line == 4


@pytest.mark.parametrize(
    ("symbols", "form"), [(["TP53", date(2024, 9, 7)], "yyyy-mm-dd"), ([date(2024, 9, 7)], "d-mmm")]
)
def test_a_date_that_was_a_name_is_refused(symbols, form, tmp_path):
    def show(book):
        book["Table 1"].cell(len(symbols) + 1, 2).number_format = form

    rows = [["gene", "symbol", "protein"], *([n, s, "P04637"] for n, s in enumerate(symbols, 1))]
    error = refusal(workbook(tmp_path / "genes.xlsx", rows, change=show))
    assert f"the cell B{len(rows)} is a date" in error.problem


def test_a_column_of_dates_is_no_fault(tmp_path):
    rows = [["protein", "term", "checked"], ["a", "GO:0000001", date(2024, 9, 7)]]
    assert len(Reading(workbook(tmp_path / "terms.xlsx", rows)).links) == 1


@pytest.mark.parametrize(
    "rows",
    [[[n, n] for n in range(3000)], [["x" * 30_000, 1]] * 10, [[None] * 9_000 + [1], *[[1]] * 20]],
    ids=["large", "one text many times", "far column"],
)
def test_what_a_workbook_unpacks_to_is_bounded(rows, tmp_path, monkeypatch):
    monkeypatch.setattr("credo.model.workbook.MAX_UNPACKED", 100_000)
    assert "at most 100,000 bytes" in refusal(workbook(tmp_path / "big.xlsx", rows)).problem


@pytest.mark.parametrize(
    ("part", "problem"),
    [
        ("word/document.xml", "a Word file"),
        ("content.xml", "OpenDocument"),
        ("hits.tsv", "unpack it"),
        ("xl/workbook.xml", "damaged"),
    ],
)
def test_other_archives_are_named(part, problem, tmp_path):
    with zipfile.ZipFile(tmp_path / "file", "w") as archive:
        archive.writestr(part, "<x/>")
    assert problem in refusal(tmp_path / "file").problem


def test_a_workbook_that_broke_off_is_refused(tmp_path):
    path = workbook(tmp_path / "hits.xlsx", [HIT])
    path.write_bytes(path.read_bytes()[:-100])
    assert "cut short" in refusal(path).problem


def test_a_formula_counts_by_its_saved_value_and_must_have_one(tmp_path):
    rows = [["protein", "term", "NOT"], ["a", "GO:0000001", '=IF(1=2,"NOT","")']]
    path = workbook(tmp_path / "new.xlsx", rows)
    assert "C2 of 'Table 1' is a formula with no saved value" in refusal(path).problem
    with zipfile.ZipFile(path) as new, zipfile.ZipFile(tmp_path / "saved.xlsx", "w") as saved:
        for name in new.namelist():
            saved.writestr(name, new.read(name).replace(b'<c r="C2"', b'<c r="C2" t="str"'))
    assert [link.type for link in Reading(tmp_path / "saved.xlsx").links] == ["HAS_FUNCTION"]


def test_merged_cells_lists_in_a_cell_and_months(tmp_path):
    def arrange(book):
        for cells in ("A1:D1", "A3:A4", "D3:D4"):
            book["Table 1"].merge_cells(cells)
        book["Table 1"]["C3"].number_format = "mmm-yy"

    rows = [
        ["Our results"],
        ["Protein", "GO\nterm", "Date", "NOT"],
        ["a", "GO:0000001\nGO:0000002", date(2020, 1, 1), "NOT"],
        [None, "GO:0000003"],
        ["b", "GO:0000004"],
    ]
    assert Reading(workbook(tmp_path / "t.xlsx", rows, change=arrange)).triples() == {
        *(f"local:a LACKS_FUNCTION GO:000000{n}" for n in "123"),
        "local:b HAS_FUNCTION GO:0000004",
    }


@pytest.mark.parametrize("title", [["Table S3", "BLAST hits", 2026], ["Hits", "by Ann", "May"]])
def test_a_title_of_several_cells(title, tmp_path):
    found = Reading(workbook(tmp_path / "hits.xlsx", [title, HIT]))
    assert (len(found.links), found.skipped) == (1, {"lines above the table": 1})


@pytest.mark.parametrize("header", [[], ["from,to,p"]])
def test_an_edge_lists_title_may_have_commas(header, write):
    rows = "Table S1, edges of the network, 2026", *header, "Table 1,Table 2,0.5"
    graph = credo.read_graph(write("edges.csv", *rows))
    assert credo.reliability(graph, "Table 1")["Table 2"] == near(0.5)
