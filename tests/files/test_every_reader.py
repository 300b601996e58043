"""What holds for all formats, tried on a small sample of each."""

import bz2
import gzip
import random
import subprocess
import sys
from contextlib import suppress
from importlib.metadata import entry_points

import pytest

from credo.model import InputError, Link, Record, standard_schema
from credo.trust import Profile
from files.reading import SAMPLES, Reading, refusal, sample

NAMES = sorted(path.name for path in SAMPLES.iterdir())
each_sample = pytest.mark.parametrize("name", NAMES)


def test_every_reader_has_a_sample():
    readers = {point.name for point in entry_points(group="credo.readers")}
    assert {name.partition(".")[0] for name in NAMES} == readers - {"mapping", "hmm"}


@each_sample
def test_one_reader_recognises_it_whatever_the_file_is_called(name, tmp_path):
    (tmp_path / "download").write_bytes((SAMPLES / name).read_bytes())
    assert Reading(tmp_path / "download").format == name.partition(".")[0]


@each_sample
@pytest.mark.parametrize(
    "save",
    [
        gzip.compress,
        bz2.compress,
        lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n"),
        lambda data: data.decode().replace("\n", "\r\n").encode("utf-16"),
        lambda data: b"\n\n" + data + b"\n\n",
        lambda data: data.rstrip(b"\n"),
        lambda data: data.replace(b"\n", b" \n"),
        lambda data: data + b"\xef\xbb\xbf" + data,
    ],
    ids=[
        "gzip",
        "bzip2",
        "windows",
        "UTF-16",
        "blank lines",
        "no final newline",
        "padded",
        "joined",
    ],
)
def test_how_it_was_saved_changes_nothing(name, save, tmp_path):
    (tmp_path / name).write_bytes(save((SAMPLES / name).read_bytes()))
    found, expected = Reading(tmp_path / name), sample(name)
    assert found.records == expected.records
    assert set(map(repr, found.links)) == set(map(repr, expected.links))


@each_sample
def test_the_size_of_the_pieces_in_which_it_is_read_changes_nothing(name, monkeypatch):
    expected = sample(name).content()
    monkeypatch.setattr("credo.model.text._CHUNK", 7)
    monkeypatch.setattr("credo.model.text._HEAD_CHUNKS", 10_000)
    assert sample(name).content() == expected


@each_sample
def test_damage_is_an_input_error_or_harmless(name, tmp_path):
    text, chance = (SAMPLES / name).read_text("utf-8"), random.Random(name)
    profile, path = Profile.read("default"), tmp_path / name
    for _ in range(60):
        at = chance.randrange(len(text))
        new = chance.choice(["", "", "\t", "\n", " ", '"', "-", "x", "9" * 30, "é", "|", ";"])
        path.write_text(text[:at] + new + text[at + chance.choice([0, 1, 5, 40, 9999]) :], "utf-8")
        with suppress(InputError):
            for link in Reading(path, name.partition(".")[0]).links:
                assert 0 <= profile.metrics(link.type, link.attributes).own <= 1


@each_sample
def test_a_download_that_broke_off_is_refused(name, tmp_path):
    packed = gzip.compress((SAMPLES / name).read_bytes())
    (tmp_path / "part.gz").write_bytes(packed[:-12])
    assert "cut short" in refusal(tmp_path / "part.gz").problem


@pytest.mark.parametrize(
    "name", [n for n in NAMES if n.endswith(("xml", "json", "gp", "text.dat", "text.txt"))]
)
def test_a_format_with_an_ending_is_refused_without_it(name, tmp_path):
    text = (SAMPLES / name).read_text("utf-8")
    (tmp_path / name).write_text(text[: text.rstrip().rindex("\n") + 1], "utf-8")
    error = refusal(tmp_path / name)
    assert "cut short" in error.problem
    assert error.line > 5


@pytest.mark.parametrize(
    ("content", "problem", "line"),
    [
        (b" \n", "empty", None),
        (b"<!DOCTYPE html>\n<html>Bad gateway</html>", "web page", None),
        (b">a\nMKV\n>b caf\xe9\nMKV\n", "not UTF-8", 3),
        (b">a\n" + b"M" * 10_500_000, "a line may have at most", 2),
        (b"{\\rtf1\\ansi\n>a\\par\nMKV}", "this is RTF", 1),
        (b"%PDF-1.7\n", "this is a PDF", 1),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "Word or Excel file", 1),
        (">a\nMKV".encode("utf-16")[:-1], "not UTF-8", None),
    ],
    ids=["empty", "web page", "Latin-1", "endless line", "RTF", "PDF", "xls", "half UTF-16"],
)
def test_what_is_not_data_is_named(content, problem, line, tmp_path):
    (tmp_path / "file").write_bytes(content)
    error = refusal(tmp_path / "file")
    assert problem in error.problem
    assert error.line == line


def test_an_id_has_one_type_and_attributes_can_be_stored():
    schema, types = standard_schema(), {}
    reserved = {"id", "dataset", "given", "weight", "isoform", "ps", "pr", "qs", "qr", "from", "to"}
    for reading in map(sample, NAMES):
        for claim in reading.every(Link | Record):
            assert reserved.isdisjoint(claim.attributes)
            for ref in claim[1:3] if isinstance(claim, Link) else claim[:1]:
                id, type = schema.namespaces.identify(ref)
                assert types.setdefault(id, type) == type
        for link in reading.links:
            assert link.type in schema.link_types
            assert all(isinstance(v, str | int | float) for v in link.attributes.values())


def test_recognising_a_file_imports_no_parser():
    script = (
        "import sys, credo.model, credo.plugins;"
        f"credo.plugins.find_reader(credo.model.TextFile({str(SAMPLES / 'uniprot-xml.xml')!r}));"
        "print(sorted({'lxml', 'ijson', 'numpy'} & sys.modules.keys()))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"
