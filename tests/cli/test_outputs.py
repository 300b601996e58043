"""A result never destroys an input, and a file holds what its name says."""

import csv
import gzip
import json
import os
import stat
import subprocess
import sys

import openpyxl
import pytest

import credo
from credo.outputs import format_of
from credo.writing import replacing
from curation.case import annotate, load_case


@pytest.fixture
def case(db, write):
    load_case(db, write)
    annotate(db, write)
    return db


def test_no_command_overwrites_an_input(case, cli, tmp_path, write):
    (tmp_path / "link.tsv").symlink_to("a.gaf")
    edges = write("edges.tsv", ("a", "b", 0.5))
    for arguments, owner in [
        (["export", "table", "-o", "q.faa"], "the batch q.faa"),
        (["rank", "-o", "hits.tsv"], "the batch q.faa"),
        (["report", "-o", "go.obo"], "the dataset go.obo"),
        (["verdict", "export", "p.faa"], "the dataset p.faa"),
        (["reliability", edges, "--seed", "a", "-o", "link.tsv"], "the dataset a.gaf"),
    ]:
        before = (tmp_path / arguments[-1]).read_bytes()
        assert f"is an input of {owner}" in cli.refusal(*arguments)
        assert (tmp_path / arguments[-1]).read_bytes() == before


def test_an_input_that_credo_wrote_is_overwritten_unless_it_was_edited(case, tmp_path):
    case.export("gaf", mine := tmp_path / "mine.gaf")
    case.load(mine)
    case.export("gaf", mine, min_score=0.9)
    assert "score 0.9 or more" in mine.read_text()
    mine.write_text(mine.read_text() + "! checked by Ann\n")
    with pytest.raises(credo.CredoError, match=r"is an input of the dataset mine\.gaf"):
        case.export("gaf", mine)


def test_a_file_holds_what_its_name_says(case, cli, tmp_path):
    for name in ("r.tsv", "r.csv", "r.xlsx", "r.json"):
        cli("rank", "-o", name)
    header, *rows = csv.reader((tmp_path / "r.tsv").read_text().splitlines(), delimiter="\t")
    assert list(csv.reader((tmp_path / "r.csv").read_text().splitlines())) == [header, *rows]
    expected = [(row[3], float(row[5])) for row in rows]
    first, *cells = openpyxl.load_workbook(tmp_path / "r.xlsx").active.values
    assert (list(first), [(row[3], row[5]) for row in cells]) == (header, expected)
    listed = json.loads((tmp_path / "r.json").read_text())
    assert [(row["id"], row["score"]) for row in listed] == expected
    case.export("table", tmp_path / "t.csv.gz")
    assert gzip.decompress((tmp_path / "t.csv.gz").read_bytes()).startswith(b"protein,product,")
    assert "no .xlsx file" in cli.refusal("export", "gaf", "-o", "g.xlsx")
    assert not list(tmp_path.glob("*g.xlsx"))


def test_the_file_on_standard_input_is_not_overwritten(write, tmp_path):
    with (path := write("q.faa", ">q", "MKWVTF")).open() as piped:
        done = subprocess.run(
            [sys.executable, "-m", "credo_cli", "annotate", "-", "-o", path],
            stdin=piped,
            env=os.environ | {"CREDO_HOME": str(tmp_path / ".credo")},
            capture_output=True,
            text=True,
            check=False,
        )
    assert (done.returncode, "is an input" in done.stderr) == (1, True)
    assert path.read_text() == ">q\nMKWVTF\n"


def test_json_is_not_written_under_the_name_of_a_table(tmp_path):
    with pytest.raises(credo.CredoError, match=r"use \.json"):
        format_of(tmp_path / "a.tsv", ["json"])
    assert format_of(tmp_path / "a.tsv", ["gaf"]) == "gaf"
    assert format_of(tmp_path / "a.htm", ["html"]) == "html"


@pytest.mark.parametrize(
    "ending", ["xls", "ODS", "pdf", "html.gz", "xlsx.gz", "xlsb", "xltx", "htm", "h5", "sqlite"]
)
def test_a_name_of_another_format_is_refused(tmp_path, ending):
    with pytest.raises(credo.CredoError, match="cannot write"):
        format_of(tmp_path / f"a.{ending}", ["tsv", "csv", "xlsx"])


@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_file_keeps_its_mode_even_while_it_is_written(write, tmp_path, mode):
    (path := write("out.tsv", "old")).chmod(mode)
    with replacing(path) as stream:
        stream.write("new")
        assert {stat.S_IMODE(file.stat().st_mode) for file in tmp_path.iterdir()} == {mode}
    assert (path.read_text(), stat.S_IMODE(path.stat().st_mode)) == ("new", mode)
